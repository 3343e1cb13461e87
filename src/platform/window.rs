//! The window: minifb opens it, reports its input and, except on X11, shows its frames.

use std::thread;
use std::time::{Duration, Instant};

use minifb::{ScaleMode, UseGPU, WindowOptions};

use super::keyboard::Keyboard;
use super::layout::{HEIGHT, Layout, WIDTH};
use super::mouse::Mouse;
#[cfg(target_os = "linux")]
use super::x11;
use crate::app::WindowStyle;
use crate::gfx::upscale;
use crate::input::Signal;

const TITLE: &str = "Block Party";

/// minifb's mouse buttons are polled, so a click is sure to be seen only if it lasts this long.
const POLL_EVERY: Duration = Duration::from_millis(4);
/// minifb does not say when a window is uncovered, so an unchanged frame is shown again this often.
const REPAINT_EVERY: Duration = Duration::from_millis(250);

/// Why there is no window.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WindowError {
    #[error(
        "cannot open a window: {0}\nWithout a display, `blockparty 2048 --text` and \
         `blockparty myblock --text` play at the console."
    )]
    Open(String),
    #[error("cannot draw in the window")]
    Present(#[source] minifb::Error),
    #[cfg(target_os = "linux")]
    #[error("the connection to the display was lost")]
    Lost,
}

pub(super) struct Window {
    #[cfg(target_os = "linux")]
    x11: Option<x11::Link>,
    /// Declared before `enlarged`, and so dropped first: Windows repaints from that buffer.
    native: minifb::Window,
    enlarged: Vec<u32>,
    /// When minifb was last given a frame, and for a window of what size.
    presented: Option<(Instant, (usize, usize))>,
    style: WindowStyle,
    keyboard: Keyboard,
    mouse: Mouse,
    focused: bool,
}

impl Window {
    /// Opens the program's first window. Call it before any thread that runs C code has started.
    pub fn open(style: WindowStyle) -> Result<Self, WindowError> {
        cfg_select! {
            target_os = "linux" => x11::preferring_x11(|| Self::create(style)),
            _ => Self::create(style),
        }
    }

    fn create(style: WindowStyle) -> Result<Self, WindowError> {
        let options = WindowOptions {
            borderless: style.borderless,
            title: !style.borderless,
            resize: true,
            // The frame arrives enlarged, since minifb's own scaling is not by whole numbers.
            scale_mode: ScaleMode::Center,
            use_gpu: UseGPU::Disabled,
            ..WindowOptions::default()
        };
        let scale = usize::from(style.scale.max(1));
        let mut native = minifb::Window::new(TITLE, WIDTH * scale, HEIGHT * scale, options)
            .map_err(|error| WindowError::Open(cause(error)))?;
        native.set_target_fps(0);
        let keyboard = Keyboard::default();
        native.set_input_callback(Box::new(keyboard.clone()));
        Ok(Self {
            mouse: Mouse::new(&native),
            #[cfg(target_os = "linux")]
            x11: x11::Link::attach(&mut native),
            native,
            enlarged: Vec::new(),
            presented: None,
            style,
            keyboard,
            focused: false,
        })
    }

    pub fn is_open(&self) -> bool {
        #[cfg(target_os = "linux")]
        if self.x11.as_ref().is_some_and(x11::Link::is_destroyed) {
            return false;
        }
        self.native.is_open()
    }

    /// Follows the settings. minifb can change neither size nor border, so those take a new window.
    pub fn restyle(
        &mut self,
        style: WindowStyle,
        sink: &mut impl FnMut(Signal),
    ) -> Result<(), WindowError> {
        if (style.scale, style.borderless) != (self.style.scale, self.style.borderless) {
            *self = Self::create(style)?;
            // The key that changed the setting would never be seen to come up.
            sink(Signal::FocusLost);
        } else if style.scanlines != self.style.scanlines {
            self.style = style;
            self.presented = None;
        }
        Ok(())
    }

    /// Gives `sink` all input until `deadline`, and sleeps between.
    pub fn listen_until(
        &mut self,
        deadline: Instant,
        sink: &mut impl FnMut(Signal),
    ) -> Result<(), WindowError> {
        loop {
            self.sleep(deadline.saturating_duration_since(Instant::now()))?;
            let is_last = Instant::now() >= deadline;
            self.native.update();
            self.report(sink);
            if !self.is_open() {
                // This reports it if the window went because its connection did.
                return self.sleep(Duration::ZERO);
            } else if is_last {
                return Ok(());
            }
        }
    }

    /// Sleeps for up to `time`: less, when there may be input.
    fn sleep(&self, time: Duration) -> Result<(), WindowError> {
        #[cfg(target_os = "linux")]
        if let Some(link) = &self.x11 {
            return link.sleep(time);
        }
        thread::sleep(time.min(POLL_EVERY));
        Ok(())
    }

    fn report(&mut self, sink: &mut impl FnMut(Signal)) {
        self.keyboard.drain(sink);
        #[cfg(target_os = "linux")]
        if let Some(link) = &mut self.x11 {
            link.listen(Layout::fitting(self.native.get_size()), sink);
        }
        self.mouse.listen(&mut self.native, sink);
        // A new window is inactive for some frames, and on macOS minifb's answer is wrong.
        let focused = self.native.is_active();
        if self.focused && !focused && !cfg!(target_os = "macos") {
            sink(Signal::FocusLost);
        }
        self.focused = focused;
    }

    /// Shows `frame`. One that has not `changed` costs nothing unless the window needs it again.
    pub fn present(&mut self, frame: &[u32], changed: bool) -> Result<(), WindowError> {
        let size = self.native.get_size();
        let layout = Layout::fitting(size);
        #[cfg(target_os = "linux")]
        if let Some(link) = &mut self.x11 {
            link.present(frame, changed, layout, self.style.scanlines);
            return Ok(());
        }
        let is_fresh = |(at, old): (Instant, _)| old == size && at.elapsed() < REPAINT_EVERY;
        if !changed && self.presented.is_some_and(is_fresh) {
            return Ok(());
        }
        self.presented = Some((Instant::now(), size));
        let (width, height) = (WIDTH * layout.scale, HEIGHT * layout.scale);
        self.enlarged.resize(width * height, 0);
        upscale(frame, WIDTH, layout.scale, self.style.scanlines, &mut self.enlarged);
        self.native
            .update_with_buffer(&self.enlarged, width, height)
            .map_err(WindowError::Present)?;
        // That call also takes in events, and the next would forget its part of the wheel.
        self.mouse.gather_wheel(&self.native);
        Ok(())
    }
}

fn cause(error: minifb::Error) -> String {
    match error {
        minifb::Error::WindowCreate(cause) if cause == "XOpenDisplay failed" => {
            "no X11 or Wayland display answers".into()
        }
        minifb::Error::WindowCreate(cause) => cause,
        other => other.to_string(),
    }
}
