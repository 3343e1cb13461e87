//! Party: playing at one screen, hosting or finding a room, and the room between its matches.

mod art;
mod code_entry;
mod devices;
mod entrance;
mod guest_list;
mod identity;
mod joining;
mod pictures;
mod podium;
mod qr_code;
mod quit;
mod room;
mod room_list;
#[cfg(test)]
mod tests;

pub(super) use self::art::draw_club;
pub(crate) use self::entrance::PartyScreen;
pub(crate) use self::identity::{JoinRequest, VisitLog};
pub(crate) use self::qr_code::QrCode;
pub(crate) use self::room::RoomScreen;
use crate::gfx::Hue;
use crate::net::Name;
use crate::session::NAMES;
use crate::ui::Context;

const HUE: Hue = Hue::Pink;

/// The names of so many people, as the settings have them.
pub(crate) fn people_at_screen(count: usize, cx: &Context) -> Vec<Name> {
    NAMES.iter().take(count).map(|setting| Name::new(cx.settings.text(setting))).collect()
}
