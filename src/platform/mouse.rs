//! Turns the state of the mouse, which minifb only lets us poll, into signals.

use std::time::{Duration, Instant};

use raw_window_handle::{HasWindowHandle, RawWindowHandle};

use super::layout::Layout;
use crate::input::{MouseButton, Signal};

const BUTTONS: [(minifb::MouseButton, MouseButton); 2] = [
    (minifb::MouseButton::Left, MouseButton::Left),
    (minifb::MouseButton::Right, MouseButton::Right),
];

/// A pointer left lying over the game is hidden after this long.
const HIDE_AFTER: Duration = Duration::from_secs(3);

#[derive(Debug)]
pub(super) struct Mouse {
    /// In the window's pixels.
    position: Option<(f32, f32)>,
    held: [bool; BUTTONS.len()],
    /// What minifb reports for one notch away from the player.
    notch: f32,
    /// The part of a notch that a touchpad has scrolled so far.
    scrolled: f32,
    /// When the pointer was last used, or `None` while it is hidden.
    used: Option<Instant>,
}

impl Mouse {
    pub fn new(window: &minifb::Window) -> Self {
        let notch = match window.window_handle().map(|handle| handle.as_raw()) {
            // X11's notch is a button, and minifb counts its press and its release.
            Ok(RawWindowHandle::Xlib(_)) => 2.0,
            Ok(RawWindowHandle::Wayland(_)) => -10.0,
            Ok(RawWindowHandle::Win32(_)) => 12.0,
            _ => 1.0,
        };
        let used = Some(Instant::now());
        Self { position: None, held: [false; BUTTONS.len()], notch, scrolled: 0.0, used }
    }

    /// Notes how far the wheel turned in the window's last update.
    pub fn gather_wheel(&mut self, window: &minifb::Window) {
        self.scrolled += window.get_scroll_wheel().map_or(0.0, |(_, y)| y / self.notch);
    }

    /// Gives `sink` what the window's last update changed.
    pub fn listen(&mut self, window: &mut minifb::Window, sink: &mut impl FnMut(Signal)) {
        let position = window.get_unscaled_mouse_pos(minifb::MouseMode::Pass);
        let held = BUTTONS.map(|(button, _)| window.get_mouse_down(button));
        // Where the pointer happens to lie when the window opens must not choose a menu item.
        let moved = self.position.is_some() && position != self.position;
        if moved || held != self.held {
            let (x, y) =
                Layout::fitting(window.get_size()).frame_pixel(position.unwrap_or_default());
            sink(Signal::MouseMove(x, y));
            if self.used.replace(Instant::now()).is_none() {
                window.set_cursor_visibility(true);
            }
        } else if self.used.take_if(|used| used.elapsed() > HIDE_AFTER).is_some() {
            window.set_cursor_visibility(false);
        }
        for (index, (_, button)) in BUTTONS.into_iter().enumerate() {
            if held[index] != self.held[index] {
                sink(Signal::MouseButton(button, held[index]));
            }
        }
        (self.position, self.held) = (position, held);

        self.gather_wheel(window);
        if self.scrolled.abs() >= 1.0 {
            sink(Signal::Wheel(self.scrolled as i32));
            self.scrolled = self.scrolled.fract();
        }
    }
}
