//! The widgets that every screen shares: panels, menus, prompts and the night sky.

mod capabilities;
mod chart;
mod clipboard;
mod context;
mod date;
mod dialog;
mod form;
mod hints;
mod icon;
mod menu;
mod menu_panel;
mod panel;
pub(crate) mod preferences;
mod prompt;
mod row;
mod screen;
mod skyline;
mod text_entry;
mod tile;
mod tile_menu;
pub(crate) mod timed;
mod touch_controls;
mod touch_layout;

pub(crate) use capabilities::Capabilities;
pub(crate) use clipboard::Clipping;
pub use context::Output;
pub(crate) use context::{Context, Notice};
pub(crate) use date::Date;
pub(crate) use dialog::Dialog;
pub(crate) use form::{Form, FormScreen};
pub(crate) use hints::{HINT_BAR, HintTargets, Hints, cap_width, keycap};
pub(crate) use icon::{Icon, night_sky};
pub(crate) use menu::{Item, List, Menu, MenuEvent, ROW, TALL_ROW, cycled};
pub(crate) use menu_panel::{Anchor, MenuPanel};
pub(crate) use panel::{
    button, clicked_title_arrow, dialog, dim, meter, notice_panel, panel, title_arrows,
    titled_panel,
};
pub(crate) use prompt::Prompt;
pub(crate) use row::Row;
pub(crate) use screen::{Flow, GameKey, Music, Screen, refuse_paste};
pub(crate) use skyline::{page, skyline, stars};
pub(crate) use text_entry::{TextEntry, TextEvent};
pub(crate) use tile::{Tile, TilePicture};
pub(crate) use tile_menu::{TileButton, TileMenu, TileScreen};
pub use touch_controls::TextField;
pub(crate) use touch_controls::{
    HintButton, Orientation, PadButton, Thumb, TouchControls, TouchRow, without_keys,
};
pub(crate) use touch_layout::{Placement, Region, TouchLayout};

pub(crate) use crate::sim::{Clock, Counted, Grouped, capitalised};
