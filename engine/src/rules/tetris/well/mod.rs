//! The locked cells of a well, and the rows that clear or rise in it.

pub(super) mod board;
pub(super) mod garbage;
pub(super) mod line_clear;
pub(crate) mod rows;
pub(crate) mod stack;
pub(super) mod stencil;
