//! The picture of a game of Tetris.

pub(super) mod backdrop;
pub(super) mod callouts;
pub(super) mod effects;
pub(super) mod motion;
pub(super) mod player_panel;
pub(super) mod scene;
pub(super) mod sprites;
pub(super) mod stats;
pub(super) mod well;
