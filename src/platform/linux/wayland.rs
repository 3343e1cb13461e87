//! A Wayland window, for a desktop without XWayland. minifb keeps its objects private, so there is
//! little that can be added to it.

use crate::app::WindowStyle;
use crate::platform::keyboard::Keyboard;
use crate::platform::layout::{PLAIN_DPI, window_size};
use crate::platform::polled::Desktop;
use crate::platform::window::{Report, WindowError, native_options, open_native};

pub(super) struct Wayland {
    /// Full screen has been asked for, and the player has yet to be told why there is none.
    owes_excuse: bool,
}

impl Desktop for Wayland {
    const NOTCH: f32 = -10.0;
    /// minifb would show it again only when it next enters the window or clicks.
    const HIDES_POINTER: bool = false;

    fn open(style: WindowStyle, _: &Keyboard) -> Result<(Self, minifb::Window), WindowError> {
        // The compositor applies the density, and does not say how much room there is.
        let size = window_size(style, PLAIN_DPI, (usize::MAX, usize::MAX));
        Ok((Self { owes_excuse: style.full_screen }, open_native(size, native_options(style))?))
    }

    fn restyle(&mut self, old: WindowStyle, new: WindowStyle) -> bool {
        self.owes_excuse |= old.full_screen != new.full_screen;
        (old.scale, old.borderless) == (new.scale, new.borderless)
    }

    fn report(&mut self, sink: &mut dyn FnMut(Report)) {
        if std::mem::take(&mut self.owes_excuse) {
            let excuse = "Full screen needs XWayland. Use your desktop's own key for it instead.";
            sink(Report::Warning(excuse.to_owned()));
        }
    }
}
