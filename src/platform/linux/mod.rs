//! What is particular to Linux.

mod idle_inhibitor;
mod keys;
mod library;
pub(super) mod process;
pub(super) mod sound;
mod typing;
mod wayland;
mod x11;
mod xkb;

pub(super) use self::x11::selection;

use super::polled::PolledWindow;
use super::window::{Window, WindowError};
use crate::app::WindowStyle;

pub(super) fn open_window(style: WindowStyle) -> Result<Box<dyn Window>, WindowError> {
    // X11 comes first, since on Wayland minifb has no full screen, and on GNOME no title bar.
    Ok(match x11::Connection::open() {
        Some(connection) => Box::new(x11::X11Window::open(connection, style)?),
        None => Box::new(PolledWindow::<wayland::Wayland>::open(style)?),
    })
}
