//! The mouse and its wheel.

use super::signal;
use crate::input::{MouseButton, Signal};

/// To a pixel of the frame, or beyond its edge.
#[unsafe(no_mangle)]
extern "C" fn mouse_moved(x: i32, y: i32) {
    signal(Signal::MouseMove(x, y));
}

#[unsafe(no_mangle)]
extern "C" fn mouse_button_changed(is_main: bool, is_down: bool) {
    let button = if is_main { MouseButton::Left } else { MouseButton::Right };
    signal(Signal::MouseButton(button, is_down));
}

#[unsafe(no_mangle)]
extern "C" fn wheel_turned(notches: i32) {
    signal(Signal::Wheel(notches));
}
