//! What is particular to Linux.

pub(super) mod process;
pub(super) mod sound;
