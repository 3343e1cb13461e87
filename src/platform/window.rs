//! What the loop needs of a window, on any system.

use std::time::Duration;

use minifb::{ScaleMode, UseGPU, WindowOptions};

use super::layout::Size;
use crate::app::WindowStyle;
use crate::input::{Keymap, Signal};

const TITLE: &str = "Block Party";

/// Why there is no window.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WindowError {
    #[error("cannot open a window: {0}")]
    Open(String),
    #[error("cannot draw in the window")]
    Present(#[source] minifb::Error),
    #[cfg(target_os = "linux")]
    #[error("the connection to the display was lost")]
    Lost,
}

#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only X11 makes every kind"))]
pub(super) enum WindowEvent {
    Signal(Signal),
    /// The keyboard's layout, at the start and whenever it may have changed.
    Keymap(Keymap),
    /// The window has entered or left full screen, perhaps at the desktop's command.
    FullScreen(bool),
    Warning(String),
}

/// Ends a wait in [`Window::poll`], from any thread.
pub(super) type Waker = Box<dyn Fn() + Send>;

pub(super) trait Window {
    fn is_open(&self) -> bool;

    /// Undoes the close button. It stays closed if the system has closed it, as for a logout.
    fn keep_open(&mut self) -> Result<(), WindowError>;

    /// Where nothing gives windows the focus, as with no window manager, each counts as having it.
    fn has_focus(&self) -> bool;

    /// Applies the display settings.
    fn set_style(&mut self, style: WindowStyle) -> Result<(), WindowError>;

    /// Waits up to `time` for input, and passes each event to `sink`.
    fn poll(
        &mut self,
        time: Duration,
        sink: &mut dyn FnMut(WindowEvent),
    ) -> Result<(), WindowError>;

    /// A window whose waits are short anyway needs none.
    fn waker(&self) -> Waker {
        Box::new(|| {})
    }

    /// Tells the desktop that the player is active.
    fn reset_screen_saver(&mut self);

    /// Shows `frame`. One that has not `changed` costs nothing unless the window needs it again.
    fn present(&mut self, frame: &[u32], changed: bool) -> Result<(), WindowError>;
}

pub(super) fn native_options(style: WindowStyle) -> WindowOptions {
    WindowOptions {
        borderless: style.borderless,
        title: !style.borderless,
        resize: true,
        // The frame arrives enlarged, since minifb's own scaling makes pixels of uneven size. On
        // macOS it is counted in pixels and the window in points.
        scale_mode: if cfg!(target_os = "macos") { ScaleMode::Stretch } else { ScaleMode::Center },
        use_gpu: UseGPU::Disabled,
        ..WindowOptions::default()
    }
}

pub(super) fn open_native(
    (width, height): Size,
    options: WindowOptions,
) -> Result<minifb::Window, WindowError> {
    let mut native = minifb::Window::new(TITLE, width, height, options).map_err(|error| {
        WindowError::Open(match error {
            minifb::Error::WindowCreate(cause) if cause.starts_with("Failed to connect") => {
                "no X11 or Wayland display answers".into()
            }
            minifb::Error::WindowCreate(cause) => cause,
            other => other.to_string(),
        })
    })?;
    native.set_target_fps(0);
    Ok(native)
}
