//! The furniture that every screen shares: panels, menus, prompts and the night sky.

mod date;
mod hints;
mod menu;
mod name_entry;
mod panel;
mod skyline;

pub(crate) use date::Date;
pub(crate) use hints::{HINT_BAR, HintTargets, Hints, cap_width, keycap};
pub(crate) use menu::{Item, Menu, MenuEvent, ROW, cycled};
pub(crate) use name_entry::{NameEntry, NameEvent};
pub(crate) use panel::{dialog, dim, meter, panel, titled_panel};
pub(crate) use skyline::{page, skyline, stars};

pub(crate) use crate::sim::{Clock, Counted, Grouped, capitalised};
