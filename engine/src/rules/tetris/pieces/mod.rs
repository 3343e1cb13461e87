//! Pieces: their shapes, their sets, how they move and which comes next.

pub(super) mod kicks;
pub(crate) mod movement;
pub(crate) mod piece;
pub(super) mod randomiser;
pub(crate) mod rotation;
pub(crate) mod set;
pub(crate) mod shape;
