//! Survey's drawing.

pub(super) mod board;
pub(super) mod panel;
