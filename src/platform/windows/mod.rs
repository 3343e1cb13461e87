//! What is particular to Windows.

pub(super) mod process;
pub(super) mod sound;
