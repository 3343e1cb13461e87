//! A room's life: who comes and goes, and one match after another.

mod admission;
mod evening;
mod lobby;
mod matches;
mod requests;
mod saving;

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use flume::Sender;

use self::admission::Access;
use self::evening::Field;
use self::lobby::Lobby;
pub(crate) use self::matches::LocalMatch;
use super::RoomEvent;
use super::members::{Members, Player};
use super::round::Round;
use crate::host::Jobs;
use crate::host::Random;
use crate::net::PartyGames;
use crate::net::wire::{
    CloseReason, EarlyEnd, Evening, Notice, PlayerView, PublicKey, Role, RoomView, SecretKey,
    Status, Text,
};
use crate::net::{Code, GameChoice};
use crate::sim::{MAX_SEATS, Order, Rng, Team};
use crate::store::SavedRoom;

pub(crate) struct RoomOptions {
    /// Made for this room alone.
    pub(crate) key: SecretKey,
    /// For its handshakes.
    pub(crate) random: Arc<dyn Random>,
    pub(crate) code: Code,
    pub(crate) games: PartyGames,
    pub(crate) choice: GameChoice,
    /// The guest who may send `HostCommand`s. With none, matches start when the players are ready.
    pub(crate) host: Option<PublicKey>,
    /// The players that a match has, in a room with no host.
    pub(crate) players: Option<u8>,
    /// The levels of the CPUs that it starts with.
    pub(crate) cpus: Vec<u8>,
    /// Whether it closes after one match.
    pub(crate) once: bool,
    /// The seconds for which a round waits for a move. `None` waits for ever.
    pub(crate) move_clock: Option<u16>,
    /// The first round's seed.
    pub(crate) seed: u64,
    /// Where the room's CPUs think.
    pub(crate) jobs: &'static dyn Jobs,
    /// Whether everyone is at the host's screen, which then plays each match as a local game.
    pub(crate) is_local: bool,
    /// The room as it was before its host crashed.
    pub(crate) saved: Option<SavedRoom>,
    /// Gets what it would take to reopen the room, whenever that changes.
    pub(crate) saves: Option<Sender<SavedRoom>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Lobby(Lobby),
    /// `number` counts the rounds of the match from 0.
    Playing {
        number: u32,
    },
    Between {
        number: u32,
        until: Duration,
    },
    /// The host's screen is playing a [`LocalMatch`].
    Local,
    /// Its only match is over. It closes by this time, even if a guest lacks the end.
    Finished {
        until: Duration,
    },
}

pub(super) struct Room {
    options: RoomOptions,
    members: Members,
    access: Access,
    phase: Phase,
    early_end: Option<EarlyEnd>,
    evening: Evening,
    /// Of the match in play.
    field: Field,
    /// Until the host's screen takes it.
    pub(super) local_match: Option<LocalMatch>,
    reopenings: u16,
    last_saved: Option<SavedRoom>,
    /// The latest few, for guests who were away when one ended.
    rounds: VecDeque<Round>,
    next_round: u32,
    seeds: Rng,
    pub(super) notices: Vec<Notice>,
    /// Guests who have been taken out, and have yet to be told.
    pub(super) disconnects: Vec<(PublicKey, CloseReason)>,
    pub(super) events: Vec<RoomEvent>,
}

impl Room {
    pub(super) fn new(mut options: RoomOptions) -> Self {
        let (mut members, saved) = (Members::default(), options.saved.take());
        options.cpus.iter().for_each(|&level| members.add_cpu(level));
        let mut room = Self {
            seeds: Rng::new(options.seed),
            options,
            members,
            access: Access::default(),
            phase: Phase::Lobby(Lobby::default()),
            early_end: None,
            rounds: VecDeque::new(),
            next_round: 0,
            notices: Vec::new(),
            disconnects: Vec::new(),
            events: Vec::new(),
            evening: Evening::default(),
            field: Field::default(),
            local_match: None,
            reopenings: 0,
            last_saved: None,
        };
        saved.into_iter().for_each(|saved| room.restore(saved));
        room
    }

    fn is_in_match(&self) -> bool {
        matches!(self.phase, Phase::Playing { .. } | Phase::Between { .. } | Phase::Local)
    }

    fn running(&mut self) -> Option<&mut Round> {
        self.rounds.back_mut().filter(|round| !round.has_ended)
    }

    /// The first round from `id` on that a guest is to be sent.
    pub(super) fn round_for(&self, guest: PublicKey, id: u32) -> Option<&Round> {
        let first = self.members.guest(guest)?.first_round.max(id);
        self.rounds.iter().find(|round| round.id >= first)
    }

    pub(super) fn log(&mut self, line: impl ToString) {
        self.events.push(RoomEvent::Log(line.to_string()));
    }

    fn announce(&mut self, notice: Notice) {
        self.log(&notice);
        self.notices.push(notice);
    }

    fn withdraw(&mut self, guest: PublicKey) {
        if let Some(round) = self.running() {
            round.withdraw(|seat| seat.guest == Some(guest));
        }
    }

    /// Call it sixty times a second.
    pub(super) fn tick(&mut self, now: Duration) {
        self.expire_seats(now);
        self.run_match(now);
        self.save();
    }

    /// Whether its only match is over, and everyone has the end of it.
    pub(super) fn is_finished(&self, now: Duration) -> bool {
        let Phase::Finished { until } = self.phase else { return false };
        now >= until || self.members.guests.iter().all(|it| it.needs_round >= self.next_round)
    }

    fn status(&self, player: &Player) -> Status {
        let owner = self.members.owner(player);
        if !self.members.is_present(player) || owner.is_some_and(|it| it.away_since.is_some()) {
            Status::Away
        } else if owner.is_some_and(|member| member.role == Role::Watcher) {
            Status::Watching
        } else if !self.members.is_ready(player) {
            Status::NotReady
        } else if player.wins.is_some() {
            Status::Playing
        } else {
            Status::Ready
        }
    }

    /// The best of those who have left, while the podium shows. A phone may only be asleep.
    fn absent_scorers(&self) -> Vec<&Player> {
        let is_welcome =
            |it: &&Player| it.guest.is_some_and(|key| !self.access.removed.contains(&key));
        let scorers = self.members.former.iter().filter(|it| self.evening.is_over && it.points > 0);
        let mut scorers = Vec::from_iter(scorers.filter(is_welcome));
        scorers.order_by_key(|player| Reverse(player.points));
        scorers.truncate(MAX_SEATS);
        scorers
    }

    pub(super) fn view_for(&self, guest: PublicKey, now: Duration) -> RoomView {
        // The host is ready by starting.
        let next = self.line_up_of(|player| {
            let is_host = self.members.owner(player).is_some_and(|it| it.is_host);
            self.members.is_ready(player) || is_host && self.status(player) == Status::NotReady
        });
        let view = |player: &Player| PlayerView {
            id: player.id,
            name: player.name.clone(),
            colour: player.colour,
            status: self.status(player),
            cpu: player.cpu,
            is_room_cpu: player.guest.is_none(),
            is_host: self.members.owner(player).is_some_and(|member| member.is_host),
            is_yours: player.guest == Some(guest) && self.members.is_present(player),
            delay: self.members.owner(player).and_then(|member| member.delay),
            handicap: player.handicap,
            tally: player.matches_won,
            person: player.person as u8,
            team: player.team.map(Team::number),
            points: player.points,
            gained: player.gained,
            is_next: next.iter().any(|it| it.id == player.id),
        };
        RoomView {
            code: Text::new(&self.options.code.to_string()),
            kind: self.options.choice.number,
            options: Text::new(&self.options.choice.description),
            is_playing: self.is_in_match(),
            has_host: self.options.host.is_some(),
            wanted: self.options.players,
            countdown: if let Phase::Lobby(it) = self.phase { it.countdown(now) } else { None },
            early_end: self.early_end.clone(),
            evening: self.evening.clone(),
            reopenings: self.reopenings,
            players: self.members.players.iter().chain(self.absent_scorers()).map(view).collect(),
        }
    }
}
