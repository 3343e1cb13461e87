//! Who is in a room: its guests, and the players that they and the room bring.

use std::time::Duration;

use crate::net::limits::{CPU_LEVELS, MAX_GUESTS, MAX_NAMES, MAX_PEOPLE};
use crate::net::wire::{Bye, Fault, Name, PlayerId, Role, Token};

/// The names whose tally is kept, for those who leave and come back.
const MAX_TALLIES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct GuestId(u32);

/// One screen, with or without its connection.
pub(super) struct Member {
    pub(super) id: GuestId,
    pub(super) token: Token,
    pub(super) role: Role,
    pub(super) is_host: bool,
    pub(super) is_ready: bool,
    pub(super) delay: Option<u16>,
    pub(super) away_since: Option<Duration>,
    /// The first round that they are to be sent.
    pub(super) first_round: u32,
    /// The first round of which they have not said that they have the end.
    pub(super) needs_round: u32,
    /// The first round in which they may still report drift.
    pub(super) unreported_round: u32,
}

pub(super) struct Player {
    pub(super) id: PlayerId,
    /// `None` for one of the room's CPUs.
    pub(super) guest: Option<GuestId>,
    pub(super) name: Name,
    pub(super) cpu: Option<u8>,
    pub(super) handicap: u8,
    /// The rounds won in the present match, if they are part of it.
    pub(super) wins: Option<u8>,
    /// When seats are short, those who played longest ago go first.
    pub(super) last_round: Option<u32>,
}

#[derive(Default)]
pub(super) struct Members {
    pub(super) guests: Vec<Member>,
    pub(super) players: Vec<Player>,
    tallies: Vec<(Name, u32)>,
    last_id: u32,
}

impl Members {
    pub(super) fn guest(&self, id: GuestId) -> Option<&Member> {
        self.guests.iter().find(|member| member.id == id)
    }

    pub(super) fn guest_mut(&mut self, id: GuestId) -> Option<&mut Member> {
        self.guests.iter_mut().find(|member| member.id == id)
    }

    pub(super) fn player_mut(&mut self, id: PlayerId) -> Option<&mut Player> {
        self.players.iter_mut().find(|player| player.id == id)
    }

    pub(super) fn owner(&self, player: &Player) -> Option<&Member> {
        self.guest(player.guest?)
    }

    /// The name of the first person at a guest's screen.
    pub(super) fn name_of(&self, guest: GuestId) -> Name {
        let first = self.players.iter().find(|player| player.guest == Some(guest));
        first.map(|player| player.name.clone()).unwrap_or_default()
    }

    /// The guest with this token, or else one of this name who is away: a program that has been
    /// started again has lost its token.
    pub(super) fn returning(&self, token: Token, name: &Name, role: Role) -> Option<GuestId> {
        let has_restarted = |it: &&Member| {
            it.away_since.is_some()
                && !it.is_host
                && it.role == role
                && self.name_of(it.id) == *name
        };
        let known = self.guests.iter().find(|member| member.token == token);
        known.or_else(|| self.guests.iter().find(has_restarted)).map(|member| member.id)
    }

    pub(super) fn add_guest(
        &mut self,
        token: Token,
        names: &[Name],
        role: Role,
        first_round: u32,
    ) -> Result<&mut Member, Bye> {
        let is_sound = match role {
            Role::Cpu(level) => CPU_LEVELS.contains(&level) && names.len() == 1,
            Role::Player | Role::Watcher => (1..=MAX_PEOPLE).contains(&names.len()),
        };
        if !is_sound {
            return Err(Bye::Dropped(Fault::Garbled));
        } else if self.guests.len() == MAX_GUESTS || self.players.len() + names.len() > MAX_NAMES {
            return Err(Bye::Full);
        }
        self.last_id += 1;
        let id = GuestId(self.last_id);
        let cpu = if let Role::Cpu(level) = role { Some(level) } else { None };
        names.iter().for_each(|name| self.add_player(Some(id), name, cpu));
        Ok(self.guests.push_mut(Member {
            id,
            token,
            role,
            is_host: false,
            is_ready: false,
            delay: None,
            away_since: None,
            first_round,
            needs_round: first_round,
            unreported_round: first_round,
        }))
    }

    pub(super) fn remove_guest(&mut self, id: GuestId) {
        self.guests.retain(|member| member.id != id);
        self.players.retain(|player| player.guest != Some(id));
    }

    fn add_player(&mut self, guest: Option<GuestId>, name: &Name, cpu: Option<u8>) {
        if self.players.len() < MAX_NAMES {
            self.last_id += 1;
            let (id, name) = (PlayerId(self.last_id), self.unique(name, cpu));
            let player = Player { id, guest, name, cpu, handicap: 0, wins: None, last_round: None };
            self.players.push(player);
        }
    }

    pub(super) fn add_cpu(&mut self, level: u8) {
        self.add_player(None, &Name::default(), Some(level));
    }

    /// Changes who sits at a guest's screen. Those who stay keep their place in the list.
    pub(super) fn set_people(&mut self, guest: GuestId, names: &[Name]) {
        let theirs = self.players.iter().filter(|player| player.guest == Some(guest));
        let ids: Vec<PlayerId> = theirs.map(|player| player.id).collect();
        let (kept, gone) = ids.split_at(names.len().min(ids.len()));
        self.players.retain(|player| !gone.contains(&player.id));
        for player in self.players.iter_mut().filter(|player| kept.contains(&player.id)) {
            player.name = Name::default();
        }
        for (&id, name) in kept.iter().zip(names) {
            let name = self.unique(name, None);
            self.player_mut(id).into_iter().for_each(|player| player.name = name.clone());
        }
        names[kept.len()..].iter().for_each(|name| self.add_player(Some(guest), name, None));
    }

    /// The name, with a number if another player has it.
    fn unique(&self, name: &Name, cpu: Option<u8>) -> Name {
        let is_free = |name: &Name| self.players.iter().all(|player| player.name != *name);
        let name = match (name.as_str(), cpu) {
            ("", Some(_)) => {
                let lettered = ('A'..='Z').map(|letter| Name::new(&format!("CPU {letter}")));
                return lettered.into_iter().find(is_free).unwrap_or_default();
            }
            ("", None) => Name::new("Guest"),
            _ => name.clone(),
        };
        let numbered = (2..).map(|number| name.numbered(number));
        [name.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }

    pub(super) fn tally(&self, name: &Name) -> u32 {
        self.tallies.iter().find(|(known, _)| known == name).map_or(0, |&(_, wins)| wins)
    }

    pub(super) fn count_match(&mut self, winner: Name) {
        let wins = self.tally(&winner) + 1;
        self.tallies.retain(|(name, _)| *name != winner);
        self.tallies.insert(0, (winner, wins));
        self.tallies.truncate(MAX_TALLIES);
    }

    /// Whether a player wants a seat in the next round.
    pub(super) fn is_ready(&self, player: &Player) -> bool {
        self.owner(player).is_none_or(|member| {
            let is_here = member.away_since.is_none() || player.wins.is_some();
            is_here && member.is_ready && member.role != Role::Watcher
        })
    }

    /// Up to `seats` players for the next round, in the order of their seats.
    pub(super) fn line_up(&self, seats: u8, shares_screen: bool) -> Vec<&Player> {
        let mut ready: Vec<&Player> = self.players.iter().filter(|it| self.is_ready(it)).collect();
        ready.sort_by_key(|it| (it.wins.is_none(), it.guest.is_none(), it.last_round));
        let mut screens = Vec::new();
        ready.retain(|player| {
            let is_first = player.guest.is_none() || !screens.contains(&player.guest);
            screens.push(player.guest);
            shares_screen || is_first
        });
        ready.truncate(seats.into());
        ready.sort_by_key(|it| (it.guest.is_none(), it.id));
        ready
    }
}
