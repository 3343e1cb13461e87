//! A session's part in a room: what its menus offer, and the result of a local match.

use super::Session;
use crate::session::{Game, HostRequest, RoomInfo, SharedRoomMatch};
use crate::sim::{Config, Seat};
use crate::store::StoredGame;

/// For the CPUs of a room's save that is continued without its room, which knew their levels.
const USUAL_LEVEL: u8 = 2;

impl<G: Game> Session<G> {
    /// `stored` is the save that is being continued.
    pub(super) fn enter_room(
        &mut self,
        room: Option<SharedRoomMatch>,
        stored: Option<&StoredGame>,
    ) {
        if let Some(room) = room.as_ref().map(|room| room.borrow()) {
            self.cpus.clone_from(&room.cpus);
            self.tally = std::array::from_fn(|seat| room.tally.get(seat).copied().unwrap_or(0));
        } else if let Some(origin) = stored.and_then(|it| it.card.origin.as_ref())
            && !origin.seats.is_empty()
        {
            let is_cpu = |seat: &Seat| {
                !origin.seats.contains(&seat.0) && G::is_human(self.timeline().config(), *seat)
            };
            let cpus = self.roster.local_seats().iter().filter(is_cpu);
            self.cpus = cpus.map(|seat| (seat, USUAL_LEVEL)).collect();
        }
        self.room = room;
        self.seat_cpus();
        // Its card names the seats of people.
        self.replace_autosave(self.autosave.first_move());
    }

    pub(super) fn seat_cpus(&mut self) {
        for (seat, level) in self.cpus.clone() {
            self.seat_cpu(seat, level);
        }
    }

    pub(crate) fn is_in_room(&self) -> bool {
        self.room.is_some() || self.is_online()
    }

    /// The room that the game is played in, if any. A room at this screen has no code.
    pub(crate) fn room_info(&self) -> Option<RoomInfo> {
        let local = self.room.as_ref().map(|room| RoomInfo {
            is_host: true,
            is_cup: room.borrow().is_cup,
            ..RoomInfo::default()
        });
        local.or_else(|| self.with_mailbox(|mailbox| mailbox.room.clone()))
    }

    /// Whether a room decides what comes next, so that nobody can undo or restart. A room at this
    /// screen takes over when it has scored the match.
    pub(crate) fn is_up_to_room(&self) -> bool {
        let has_ended = self.ending().is_some_and(|ending| !ending.has_next_round);
        self.is_online() || self.room.is_some() && has_ended
    }

    pub(crate) fn ask_room(&mut self, request: HostRequest) {
        if let Some(room) = &self.room {
            room.borrow_mut().wants_rematch = request == HostRequest::Rematch;
        }
        self.with_mailbox(|mailbox| mailbox.request = Some(request));
    }

    pub(super) fn tell_room_of_save(&self) {
        if let Some(room) = &self.room {
            let autosave = self.next_round.as_ref().map_or(&self.autosave, |(_, next)| next);
            room.borrow_mut().save = autosave.id().cloned();
        }
    }

    pub(super) fn tell_room_of_result(&self) {
        if let Some(room) = self.room.as_ref().filter(|_| self.is_up_to_room()) {
            let seats = Seat::first(self.timeline().config().seats());
            room.borrow_mut().places = seats.map(|seat| self.state().match_place(seat)).collect();
        }
        self.tell_room_of_save();
    }
}
