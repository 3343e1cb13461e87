//! Training: the Train menu, and the drills behind it.
//!
//! A drill plays the real rules, but in no session, so it leaves no save, replay or score.

mod drill;
mod drill_well;
mod finesse;
mod group;
mod list;
mod menu;
mod picture;
mod score;

pub(super) use self::list::DrillList;
pub(super) use self::menu::tile;
