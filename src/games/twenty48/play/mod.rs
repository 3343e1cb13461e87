//! What changes on screen during play.

pub(super) mod effects;
pub(super) mod resign;
pub(super) mod swipe;
