//! The furniture that every screen shares: panels, menus, prompts and the night sky.

mod date;
mod hints;
mod menu;
mod panel;
mod skyline;
mod text_entry;

pub(crate) use date::Date;
pub(crate) use hints::{HINT_BAR, HintTargets, Hints, cap_width, keycap};
pub(crate) use menu::{Item, Menu, MenuEvent, ROW, cycled};
pub(crate) use panel::{dialog, dim, meter, panel, titled_panel};
pub(crate) use skyline::{page, skyline, stars};
pub(crate) use text_entry::{TextEntry, TextEvent};

pub(crate) use crate::sim::{Clock, Counted, Grouped, capitalised};
