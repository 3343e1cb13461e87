//! The things that minifb can be told only through the environment.

use std::{env, fs};

use super::x11::{Connection, NO_INPUT_METHOD};
use crate::platform::environment::override_variable;

/// Does nothing once a second thread has started, since that thread could be reading the
/// environment. The window then still opens, or says why it cannot.
pub(in crate::platform) fn prepare_for_window() {
    // minifb tries Wayland first, where it has no full screen, and on GNOME no title bar.
    let hides_wayland = env::var_os("WAYLAND_DISPLAY").is_some() && Connection::open().is_some();
    if !fs::read_dir("/proc/self/task").is_ok_and(|threads| threads.count() == 1) {
        return;
    }
    // SAFETY: this is the process's only thread, so nothing else can be using the environment.
    unsafe {
        // minifb crashes if the input method's daemon is not running, or stops.
        override_variable("XMODIFIERS", Some(NO_INPUT_METHOD));
        if hides_wayland {
            override_variable("WAYLAND_DISPLAY", None);
        }
        // On X11 minifb loads eight cursors of the theme, and we show none of them.
        if env::var_os("WAYLAND_DISPLAY").is_none() && env::var_os("DISPLAY").is_some() {
            override_variable("XCURSOR_PATH", Some("/dev/null"));
        }
    }
}
