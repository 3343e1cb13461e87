//! Gamepads and their motors.

use super::signal;
use crate::app::duration_of;
use crate::input::Button::{self, *};
use crate::input::{PadId, Signal, Stick};

/// In the order of the Gamepad API's standard mapping.
#[rustfmt::skip]
const BUTTONS: [Button; 16] = [
    South, East, West, North, LeftBumper, RightBumper, LeftTrigger, RightTrigger,
    Select, Start, LeftThumb, RightThumb, Up, Down, Left, Right,
];

#[link(wasm_import_module = "pads")]
unsafe extern "C" {
    safe fn rumble_pad(pad: usize, strength: f32, milliseconds: u32);
}

/// `strength` is in per cent.
pub(super) fn rumble(PadId(pad): PadId, strength: u8, ticks: u8) {
    let milliseconds = duration_of(ticks.into()).as_millis() as u32;
    rumble_pad(pad, f32::from(strength.min(100)) / 100.0, milliseconds);
}

#[unsafe(no_mangle)]
extern "C" fn pad_changed(pad: usize, is_connected: bool) {
    let pad = PadId(pad);
    signal(if is_connected { Signal::PadConnected(pad) } else { Signal::PadLost(pad) });
}

#[unsafe(no_mangle)]
extern "C" fn pad_button_changed(pad: usize, button: usize, is_down: bool) {
    if let Some(&button) = BUTTONS.get(button) {
        signal(Signal::Button(PadId(pad), button, is_down));
    }
}

/// A browser counts down as positive.
#[unsafe(no_mangle)]
extern "C" fn pad_axis_moved(pad: usize, axis: usize, position: f32) {
    match axis {
        0 => signal(Signal::Stick(PadId(pad), Stick::X, position)),
        1 => signal(Signal::Stick(PadId(pad), Stick::Y, -position)),
        _ => {}
    }
}
