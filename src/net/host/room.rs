//! A room's life: who comes and goes, and one match after another.

mod matches;
mod requests;

use std::collections::VecDeque;
use std::time::Duration;

use super::members::{GuestId, Members, Player};
use super::round::Round;
use crate::net::limits::RETURN_TIME;
use crate::net::wire::{Bye, Name, Notice, PlayerView, Role, RoomView, Status, Text, Token};
use crate::net::{Choice, Code};
use crate::sim::Rng;

pub(crate) struct RoomOptions {
    pub(crate) code: Code,
    pub(crate) choice: Choice,
    /// The guest who may give orders. With none, matches start when the players are ready.
    pub(crate) host: Option<Token>,
    /// The players that a match has, in a room with no host.
    pub(crate) players: Option<u8>,
    /// The levels of the CPUs that it starts with.
    pub(crate) cpus: Vec<u8>,
    /// Whether it closes after one match.
    pub(crate) once: bool,
    /// The first round's seed.
    pub(crate) seed: u64,
    /// See `Pacing::waits`.
    pub(crate) waits_for_bots: bool,
}

/// What has happened, for whoever runs the room.
#[derive(Debug)]
pub(crate) enum RoomEvent {
    /// A line for a log, safe to print.
    Said(String),
    /// The record of a round that has ended or been stopped.
    Played { record: String, has_moves: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// No match starts by itself before this time.
    Lobby {
        rests_until: Duration,
    },
    /// `number` counts the rounds of the match from 0.
    Playing {
        number: u32,
    },
    Between {
        number: u32,
        until: Duration,
    },
    /// Its only match is over.
    Finished,
}

pub(super) struct Room {
    options: RoomOptions,
    members: Members,
    phase: Phase,
    /// The latest few, for guests who were away when one ended.
    rounds: VecDeque<Round>,
    next_round: u32,
    seeds: Rng,
    pub(super) notices: Vec<Notice>,
    /// Guests who have been put out, and have yet to be told.
    pub(super) farewells: Vec<(GuestId, Bye)>,
    pub(super) events: Vec<RoomEvent>,
}

impl Room {
    pub(super) fn new(options: RoomOptions) -> Self {
        let mut members = Members::default();
        options.cpus.iter().for_each(|&level| members.add_cpu(level));
        Self {
            seeds: Rng::new(options.seed),
            options,
            members,
            phase: Phase::Lobby { rests_until: Duration::ZERO },
            rounds: VecDeque::new(),
            next_round: 0,
            notices: Vec::new(),
            farewells: Vec::new(),
            events: Vec::new(),
        }
    }

    fn is_in_match(&self) -> bool {
        matches!(self.phase, Phase::Playing { .. } | Phase::Between { .. })
    }

    fn running(&mut self) -> Option<&mut Round> {
        self.rounds.back_mut().filter(|round| !round.has_ended)
    }

    /// The first round from `id` on that a guest is to be sent.
    pub(super) fn round_for(&self, guest: GuestId, id: u32) -> Option<&Round> {
        let first = self.members.guest(guest)?.first_round.max(id);
        self.rounds.iter().find(|round| round.id >= first)
    }

    pub(super) fn say(&mut self, line: impl ToString) {
        self.events.push(RoomEvent::Said(line.to_string()));
    }

    fn announce(&mut self, notice: Notice) {
        self.say(&notice);
        self.notices.push(notice);
    }

    /// Lets in someone who has given the code.
    pub(super) fn admit(
        &mut self,
        token: Token,
        names: &[Name],
        role: Role,
        is_return: bool,
    ) -> Result<GuestId, Bye> {
        let first_round = self.next_round - u32::from(self.running().is_some());
        let name = names.first().cloned().unwrap_or_default();
        let known = self.members.returning(token, &name, role);
        if let Some(member) = known.and_then(|id| self.members.guest_mut(id)) {
            if std::mem::replace(&mut member.token, token) != token {
                (member.first_round, member.needs_round) = (first_round, first_round);
            }
            let id = member.id;
            if member.away_since.take().is_some() {
                self.announce(Notice::Back(self.members.name_of(id)));
            }
            return Ok(id);
        } else if is_return {
            return Err(Bye::PlaceLost);
        } else if self.phase == Phase::Finished {
            return Err(Bye::Closed);
        }
        // A latecomer is busy watching, and a room with a number of players asks nobody.
        let is_ready = self.is_in_match() || self.options.players.is_some();
        let member = self.members.add_guest(token, names, role, first_round)?;
        member.is_host = self.options.host == Some(token);
        member.is_ready = is_ready || matches!(role, Role::Cpu(_));
        let id = member.id;
        self.announce(Notice::Joined(self.members.name_of(id)));
        Ok(id)
    }

    /// A guest's connection has dropped. Their place is kept for a while.
    pub(super) fn lose(&mut self, guest: GuestId, now: Duration) {
        if let Some(member) = self.members.guest_mut(guest) {
            (member.away_since, member.delay) = (Some(now), None);
            self.announce(Notice::Away(self.members.name_of(guest)));
        }
    }

    /// Takes a guest out for good. Their seats resign.
    pub(super) fn put_out(&mut self, guest: GuestId, bye: Bye) {
        let name = self.members.name_of(guest);
        self.announce(match bye {
            Bye::Removed => Notice::Removed(name),
            Bye::Dropped(fault) => Notice::Dropped(name, fault),
            Bye::Closed | Bye::Full | Bye::PlaceLost => Notice::Left(name),
        });
        self.withdraw(guest);
        self.members.remove_guest(guest);
        self.farewells.push((guest, bye));
    }

    fn withdraw(&mut self, guest: GuestId) {
        if let Some(round) = self.running() {
            round.withdraw(|place| place.guest == Some(guest));
        }
    }

    /// Call it sixty times a second.
    pub(super) fn tick(&mut self, now: Duration) {
        let is_overdue = |since: Duration| now >= since + RETURN_TIME;
        while let Some(member) = self
            .members
            .guests
            .iter()
            .find(|it| !it.is_host && it.away_since.is_some_and(is_overdue))
        {
            self.put_out(member.id, Bye::PlaceLost);
        }
        self.run_match(now);
    }

    /// Whether its only match is over, and everyone has the end of it.
    pub(super) fn is_finished(&self) -> bool {
        self.phase == Phase::Finished
            && self.members.guests.iter().all(|member| member.needs_round >= self.next_round)
    }

    fn status(&self, player: &Player) -> Status {
        let owner = self.members.owner(player);
        if owner.is_some_and(|member| member.away_since.is_some()) {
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

    pub(super) fn view_for(&self, guest: GuestId) -> RoomView {
        let view = |player: &Player| PlayerView {
            id: player.id,
            name: player.name.clone(),
            status: self.status(player),
            cpu: player.cpu,
            is_rooms: player.guest.is_none(),
            is_host: self.members.owner(player).is_some_and(|member| member.is_host),
            is_yours: player.guest == Some(guest),
            delay: self.members.owner(player).and_then(|member| member.delay),
            handicap: player.handicap,
            tally: self.members.tally(&player.name),
        };
        RoomView {
            kind: self.options.choice.number,
            options: Text::new(&self.options.choice.description),
            is_playing: self.is_in_match(),
            has_host: self.options.host.is_some(),
            wanted: self.options.players,
            players: self.members.players.iter().map(view).collect(),
        }
    }
}
