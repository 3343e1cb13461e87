//! The arcade without its window: the stack of screens, and the screens that all games share.
//!
//! It knows a game only through [`View`] and its row in the [`Catalogue`].

mod arcade;
mod backup;
mod badges;
mod cabinet;
mod catalogue;
mod clear_out;
mod exported;
mod game_browser;
mod game_menu;
mod host;
mod lessons;
pub(crate) mod live;
pub(crate) mod mistakes;
mod names;
mod options;
mod overlays;
mod party;
pub(crate) mod pause_menu;
mod play;
mod play_handle;
mod podium;
mod progress;
pub(crate) mod race;
mod rebind;
mod replay;
pub(crate) mod review;
mod scores;
mod seed;
mod setup;
mod sharing;
mod street;
mod title;
mod top_ten;
mod view;
mod working;

pub use arcade::{Arcade, OpenError};
pub(crate) use arcade::{WindowStyle, duration_of};
pub(crate) use badges::{BADGE, pointer_tag, tag, team_badge, team_hue};
pub(crate) use catalogue::{Catalogue, GameInfo};
pub(crate) use exported::{ExportName, Exporting};
pub(crate) use game_menu::{
    ATTRACT_SIZE, Attract, GameMenu, Lesson, PartyMenu, Place, RoomPlan, ServeCommand,
    ServeRequest, people_in,
};
pub(crate) use host::Host;
#[cfg(target_family = "wasm")]
pub(crate) use party::PartyScreen;
pub(crate) use party::{JoinRequest, QrCode, RoomScreen, VisitLog, people_at_screen};
pub(crate) use play_handle::Play;
pub(crate) use replay::{ClipMaker, Replay};
pub(crate) use setup::{best_badge, shared_rows};
pub(crate) use sharing::{Opened, SharedText, Sharing};
pub(crate) use view::{Notated, Notation, Role, View};
