//! The games as pure state machines. None knows of another, or of a screen.

pub mod myblock;
pub(crate) mod race;
pub mod tetris;
pub mod twenty48;
