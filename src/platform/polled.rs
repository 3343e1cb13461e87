//! A window whose input and frames go through minifb: on Wayland, Windows and macOS.

use std::thread;
use std::time::{Duration, Instant};

use super::layout::{Area, Layout, Size};
use super::mouse::{self, Buttons, Mouse, Pointer};
use super::picture::Picture;
use super::window::{Report, Window, WindowError};
use crate::app::WindowStyle;
use crate::input::Signal;

/// minifb's mouse buttons are polled, so a click is sure to be seen only if it lasts this long.
const POLL_EVERY: Duration = Duration::from_millis(4);
/// minifb does not say when a window is uncovered, so an unchanged frame is shown again this often.
const REPAINT_EVERY: Duration = Duration::from_millis(250);

/// What minifb leaves undone, or gets wrong, on one system.
pub(super) trait Desktop: Sized {
    /// What minifb reports for one notch of the wheel away from the player.
    const NOTCH: f32;
    /// Whether a pointer that has been hidden can be shown again at once.
    const HIDES_POINTER: bool;
    /// Whether minifb paints an uncovered window from the last buffer that it was given.
    const REPAINTS_ITSELF: bool = false;

    fn open(style: WindowStyle) -> Result<(Self, minifb::Window), WindowError>;

    /// Changes the window in place. Returns false if that takes a new window.
    fn restyle(&mut self, old: WindowStyle, new: WindowStyle) -> bool;

    /// Gives `sink` the keys, and whatever else has happened apart from the mouse and the focus.
    fn report(&mut self, sink: &mut dyn FnMut(Report));

    fn is_open(&self, native: &minifb::Window) -> bool {
        native.is_open()
    }

    fn is_active(&self, native: &mut minifb::Window) -> bool {
        native.is_active()
    }

    fn buttons(&self, native: &minifb::Window) -> Buttons {
        mouse::held_buttons(native)
    }

    /// Returns false if it cannot, and minifb must send the whole window.
    fn show_part(&self, _area: Area, _pixels: &[u32]) -> bool {
        false
    }

    /// In pixels.
    fn size(&self, native: &minifb::Window) -> Size {
        native.get_size()
    }

    fn pointer(&self, native: &minifb::Window) -> Pointer {
        let in_window = native.get_unscaled_mouse_pos(minifb::MouseMode::Pass).unwrap_or_default();
        Pointer { in_window, on_desktop: in_window }
    }
}

pub(super) struct Polled<D> {
    /// Fields are dropped in order. This refers to the window, and Windows repaints the window
    /// from `enlarged`.
    desktop: D,
    native: minifb::Window,
    /// The whole window, margins included.
    enlarged: Vec<u32>,
    picture: Picture,
    /// When minifb was last given a frame, and for a window of what size.
    presented: Option<(Instant, Size)>,
    style: WindowStyle,
    mouse: Mouse,
    /// `None` until the window has first had the focus.
    focused: Option<bool>,
    /// Keys that were held in the window before this one will never be seen to come up.
    is_replacement: bool,
}

impl<D: Desktop> Polled<D> {
    pub fn open(style: WindowStyle) -> Result<Self, WindowError> {
        let (desktop, native) = D::open(style)?;
        Ok(Self {
            desktop,
            native,
            enlarged: Vec::new(),
            picture: Picture::new(),
            presented: None,
            style,
            mouse: Mouse::new(D::NOTCH, D::HIDES_POINTER),
            focused: None,
            is_replacement: false,
        })
    }
}

impl<D: Desktop> Window for Polled<D> {
    fn is_open(&self) -> bool {
        self.desktop.is_open(&self.native)
    }

    fn has_focus(&self) -> bool {
        self.focused != Some(false)
    }

    fn restyle(&mut self, style: WindowStyle) -> Result<(), WindowError> {
        let old = std::mem::replace(&mut self.style, style);
        if old != style && !self.desktop.restyle(old, style) {
            // The system counts how often the pointer is hidden, whatever the window.
            self.mouse.show(&mut self.native);
            *self = Self::open(style)?;
            self.is_replacement = true;
        }
        Ok(())
    }

    fn listen(&mut self, time: Duration, sink: &mut dyn FnMut(Report)) -> Result<(), WindowError> {
        thread::sleep(time.min(POLL_EVERY));
        self.native.update();
        self.desktop.report(&mut |report| {
            if let Report::FullScreen(is_on) = report {
                self.style.full_screen = is_on;
            }
            sink(report);
        });
        let mut signal = |signal| sink(Report::Signal(signal));
        if std::mem::take(&mut self.is_replacement) {
            signal(Signal::FocusLost);
        }
        if self.desktop.is_active(&mut self.native) {
            self.focused = Some(true);
        } else if self.focused == Some(true) {
            self.focused = Some(false);
            signal(Signal::FocusLost);
        }
        let layout = Layout::fitting(self.desktop.size(&self.native), self.style.whole_scale);
        let (pointer, held) =
            (self.desktop.pointer(&self.native), self.desktop.buttons(&self.native));
        // The pointer is reported even while it is over another program's window.
        let has_focus = self.has_focus();
        let mut if_focused = |change| {
            if has_focus {
                signal(change)
            }
        };
        self.mouse.listen(&mut self.native, pointer, held, layout, &mut if_focused);
        Ok(())
    }

    fn present(&mut self, frame: &[u32], changed: bool) -> Result<(), WindowError> {
        let size @ (width, height) = self.desktop.size(&self.native);
        if width == 0 || height == 0 {
            // Minimised. What changes meanwhile is made up for by a whole frame.
            self.presented = None;
            return Ok(());
        }
        let is_resized = self.presented.is_none_or(|(_, old)| old != size);
        let is_new = self.picture.fit(size, self.style) || is_resized;
        if is_new {
            self.enlarged.clear();
            self.enlarged.resize(width * height, 0);
            self.picture.invalidate();
        }
        let is_old = |(at, _): (Instant, Size)| at.elapsed() >= REPAINT_EVERY;
        let mut is_due = is_new || (!D::REPAINTS_ITSELF && self.presented.is_some_and(is_old));
        self.picture.update(frame, changed, |area, pixels| {
            is_due = is_due || !self.desktop.show_part(area, pixels);
            for (y, row) in (area.y..).zip(pixels.chunks_exact(area.width)) {
                self.enlarged[y * width + area.x..][..area.width].copy_from_slice(row);
            }
        });
        if is_due {
            self.presented = Some((Instant::now(), size));
            let shown = self.native.update_with_buffer(&self.enlarged, width, height);
            shown.map_err(WindowError::Present)?;
            // That call also takes in events, and the next would forget its part of the wheel.
            self.mouse.gather_wheel(&self.native);
        }
        Ok(())
    }
}
