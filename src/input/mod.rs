//! Devices to actions.

mod signal;

pub use signal::{Button, Key, MouseButton, PadId, Signal, Stick};
