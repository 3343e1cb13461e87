//! Training: the Train menu, and the drills behind it.
//!
//! A drill plays the real rules, but in an unsaved session, so it leaves no save, replay or score.

mod drill;
mod drill_well;
mod finesse;
mod group;
mod list;
mod menu;
mod picture;
mod successes;

pub(super) use self::list::DrillList;
pub(super) use self::menu::tile;
