//! Who is in a room: its guests, and the players that they and the room bring.
//!
//! A guest is one running copy of the program, known by its key. A player is one person at a
//! guest's screen, or a CPU. A name is only a label on a player.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use crate::net::limits::{CPU_LEVELS, MAX_GUESTS, MAX_PEOPLE, MAX_PLAYERS, MAX_REMEMBERED};
use crate::net::wire::{CloseReason, Name, PlayerId, PublicKey, Role, Violation};
use crate::sim::{CPU_NAMES, MAX_SEATS, Team};

/// One screen, with or without its connection.
pub(super) struct Member {
    pub(super) key: PublicKey,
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

#[derive(Default)]
pub(super) struct Player {
    pub(super) id: PlayerId,
    /// `None` for one of the room's CPUs.
    pub(super) guest: Option<PublicKey>,
    /// Which of the people at the guest's screen this is, from 0.
    pub(super) person: usize,
    /// The name that they asked for.
    pub(super) requested_name: Name,
    /// The same, made unique.
    pub(super) name: Name,
    /// Below [`MAX_SEATS`].
    pub(super) colour: u8,
    pub(super) cpu: Option<u8>,
    pub(super) handicap: u8,
    pub(super) team: Option<Team>,
    /// The rounds won in the present match, if they are part of it.
    pub(super) wins: Option<u8>,
    pub(super) matches_won: u32,
    pub(super) points: u32,
    /// What the latest match added to those.
    pub(super) gained: u8,
    /// The matches that they have had of each game, by its number.
    pub(super) turns: HashMap<u8, u32>,
    /// Their latest opponents in matches that others had to sit out.
    pub(super) opponents: Vec<PlayerId>,
}

impl Player {
    /// What wins or loses with them: their team if the game has teams, or else they alone.
    pub(super) fn side_name(&self, has_teams: bool) -> Name {
        let team = self.team.filter(|_| has_teams);
        team.map_or_else(|| self.name.clone(), |team| Name::new(&team.to_string()))
    }
}

#[derive(Default)]
pub(super) struct Members {
    pub(super) guests: Vec<Member>,
    pub(super) players: Vec<Player>,
    /// Players who have left and may come back, the latest last.
    pub(super) former: VecDeque<Player>,
    pub(super) last_id: u32,
}

/// Whether a guest in this role can bring these players.
pub(super) fn is_valid_group(role: Role, names: &[Option<Name>]) -> bool {
    let most = match role {
        Role::Cpu(level) => usize::from(CPU_LEVELS.contains(&level)),
        Role::Player | Role::Watcher => MAX_PEOPLE,
    };
    names.len() <= most && names.iter().any(Option::is_some)
}

impl Members {
    pub(super) fn guest(&self, key: PublicKey) -> Option<&Member> {
        self.guests.iter().find(|member| member.key == key)
    }

    pub(super) fn guest_mut(&mut self, key: PublicKey) -> Option<&mut Member> {
        self.guests.iter_mut().find(|member| member.key == key)
    }

    pub(super) fn player_mut(&mut self, id: PlayerId) -> Option<&mut Player> {
        self.players.iter_mut().find(|player| player.id == id)
    }

    /// The same, even if they have left.
    pub(super) fn known_player_mut(&mut self, id: PlayerId) -> Option<&mut Player> {
        self.players.iter_mut().chain(&mut self.former).find(|player| player.id == id)
    }

    pub(super) fn is_present(&self, player: &Player) -> bool {
        self.players.iter().any(|it| it.id == player.id)
    }

    pub(super) fn owner(&self, player: &Player) -> Option<&Member> {
        self.guest(player.guest?)
    }

    /// The name of the first person at a guest's screen.
    pub(super) fn name_of(&self, guest: PublicKey) -> Name {
        let first = self.players.iter().find(|player| player.guest == Some(guest));
        first.map(|player| player.name.clone()).unwrap_or_default()
    }

    pub(super) fn add_guest(
        &mut self,
        key: PublicKey,
        names: &[Option<Name>],
        role: Role,
        first_round: u32,
    ) -> Result<&mut Member, CloseReason> {
        if !is_valid_group(role, names) {
            return Err(CloseReason::Dropped(Violation::Malformed));
        } else if self.guests.len() == MAX_GUESTS
            || self.players.len() + names.iter().flatten().count() > MAX_PLAYERS
        {
            return Err(CloseReason::Full);
        }
        self.name_people(key, names, role.cpu_level());
        Ok(self.guests.push_mut(Member {
            key,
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

    pub(super) fn remove_guest(&mut self, key: PublicKey) {
        self.guests.retain(|member| member.key != key);
        self.remove_players(|player| player.guest == Some(key));
    }

    /// Takes players off the list, and remembers them.
    pub(super) fn remove_players(&mut self, leaves: impl Fn(&Player) -> bool) {
        for player in self.players.extract_if(.., |player| leaves(player)) {
            if self.former.len() == MAX_REMEMBERED {
                let without_points = self.former.iter().position(|it| it.points == 0);
                self.former.remove(without_points.unwrap_or(0));
            }
            self.former.push_back(Player { wins: None, ..player });
        }
    }

    pub(super) fn add_cpu(&mut self, level: u8) {
        self.add_player(None, 0, &Name::default(), Some(level));
    }

    /// Changes who sits at a guest's screen. Nobody is taken out of a match that way.
    pub(super) fn set_people(&mut self, guest: PublicKey, names: &[Option<Name>]) {
        self.remove_players(|it| {
            let has_left = names.get(it.person).is_none_or(Option::is_none);
            it.guest == Some(guest) && has_left && it.wins.is_none()
        });
        self.name_people(guest, names, None);
    }

    /// Names people at a guest's screen, and adds those of them who are not there.
    pub(super) fn name_people(
        &mut self,
        guest: PublicKey,
        names: &[Option<Name>],
        cpu: Option<u8>,
    ) {
        // All old names go first, so that two people can swap theirs.
        for player in self.players.iter_mut().filter(|player| player.guest == Some(guest)) {
            if let Some(Some(name)) = names.get(player.person)
                && *name != player.requested_name
            {
                (player.requested_name, player.name) = (name.clone(), Name::default());
            }
        }
        for (person, name) in names.iter().enumerate() {
            let Some(name) = name else { continue };
            match self.players.iter().position(|it| it.guest == Some(guest) && it.person == person)
            {
                Some(index) => {
                    if self.players[index].name == Name::default() {
                        self.players[index].name = self.unique_name(name, cpu);
                    }
                    self.players[index].cpu = cpu;
                }
                None => self.add_player(Some(guest), person, name, cpu),
            }
        }
    }

    /// Someone who has been here before gets back their wins, and their name and colour if free.
    fn add_player(
        &mut self,
        guest: Option<PublicKey>,
        person: usize,
        name: &Name,
        cpu: Option<u8>,
    ) {
        if self.players.len() == MAX_PLAYERS {
            return;
        }
        let is_them = |it: &Player| guest.is_some() && it.guest == guest && it.person == person;
        let known = self.former.iter().position(is_them).and_then(|it| self.former.remove(it));
        let mut player = known.unwrap_or_else(|| {
            self.last_id += 1;
            Player {
                id: PlayerId(self.last_id),
                guest,
                person,
                requested_name: name.clone(),
                name: self.unique_name(name, cpu),
                colour: self.free_colour(),
                ..Player::default()
            }
        });
        if player.requested_name != *name || self.players.iter().any(|it| it.name == player.name) {
            player.name = self.unique_name(name, cpu);
        }
        if self.players.iter().any(|other| other.colour == player.colour) {
            player.colour = self.free_colour();
        }
        self.players.push(Player { requested_name: name.clone(), cpu, ..player });
    }

    /// The name, with a number if another player has it. A name that the room makes up is never
    /// that of a winner who has left.
    fn unique_name(&self, name: &Name, cpu: Option<u8>) -> Name {
        let is_free = |name: &Name| self.players.iter().all(|player| player.name != *name);
        let is_unused = |name: &Name| {
            is_free(name) && self.former.iter().all(|it| it.matches_won == 0 || it.name != *name)
        };
        let name = match (name.as_str(), cpu) {
            ("", Some(_)) => CPU_NAMES
                .into_iter()
                .map(Name::new)
                .find(is_unused)
                .unwrap_or_else(|| Name::new("CPU")),
            ("", None) => Name::new("Guest"),
            _ => name.clone(),
        };
        if is_free(&name) {
            return name;
        }
        (2..).map(|number| name.numbered(number)).find(is_unused).unwrap_or_default()
    }

    /// The colour that the fewest players have. Of those, one that no former player would miss.
    fn free_colour(&self) -> u8 {
        let users = |&colour: &u8| {
            let present = self.players.iter().filter(|it| it.colour == colour).count();
            (present, self.former.iter().rposition(|it| it.guest.is_some() && it.colour == colour))
        };
        (0..MAX_SEATS as u8).min_by_key(users).unwrap_or(0)
    }
}
