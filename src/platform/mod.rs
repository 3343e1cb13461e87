//! The window, the pads and the speaker.

mod termination;

pub(crate) use termination::on_termination;
