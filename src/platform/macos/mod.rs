//! What is particular to macOS.

pub(super) mod process;
pub(super) mod sound;
