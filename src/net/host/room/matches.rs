//! From the lobby, through the rounds of a match, and back.

use std::time::Duration;

use super::{Phase, Room};
use crate::net::host::members::Player;
use crate::net::host::round::{Place, Round};
use crate::net::wire::{Notice, Role, Status};
use crate::session::Entrant;
use crate::sim::{Names, Seat};

/// From the news of a round to its first tick.
const COUNTDOWN: Duration = Duration::from_secs(3);
/// The time to read a result.
const BREAK: Duration = Duration::from_secs(5);
/// As many as can end while a guest is away.
const ROUNDS_KEPT: usize = 6;

impl Room {
    pub(super) fn run_match(&mut self, now: Duration) {
        match self.phase {
            Phase::Lobby { rests_until } if now >= rests_until && self.starts_by_itself() => {
                self.start_round(0, now);
            }
            Phase::Playing { .. } | Phase::Between { .. } if self.members.guests.is_empty() => {
                self.stop_match(now);
            }
            Phase::Playing { number } => self.run_round(number, now),
            Phase::Between { number, until } if now >= until => self.start_next(number, now),
            _ => {}
        }
    }

    fn line_up(&self) -> Vec<&Player> {
        let kind = self.options.choice.kind();
        self.members.line_up(self.options.players.unwrap_or(kind.max_players), kind.shares_screen)
    }

    fn starts_by_itself(&self) -> bool {
        if self.options.host.is_some() {
            return false;
        }
        let line_up = self.line_up();
        let all_are_ready =
            || self.members.players.iter().all(|it| self.status(it) != Status::NotReady);
        line_up.iter().any(|player| player.guest.is_some())
            && self
                .options
                .players
                .map_or_else(all_are_ready, |it| line_up.len() == usize::from(it))
    }

    /// Does nothing if fewer than two are ready.
    pub(super) fn start_round(&mut self, number: u32, now: Duration) {
        let seed = if self.next_round == 0 { self.options.seed } else { self.seeds.next_u64() };
        let line_up = self.line_up();
        let entrant = |it: &&Player| Entrant {
            cpu: it.cpu,
            handicap: it.handicap,
            wins: it.wins.unwrap_or(0),
        };
        let entrants: Vec<Entrant> = line_up.iter().map(entrant).collect();
        if entrants.len() < 2 {
            return;
        }
        let mut names = Names::default();
        (0..).map(Seat).zip(&line_up).for_each(|(seat, it)| names.set(seat, it.name.as_str()));
        let choice = &self.options.choice;
        let referee = (choice.kind().referee)(&choice.header, &entrants, names, number, seed);
        let Some(referee) = referee else { return };
        let place =
            |it: &&Player| Place::new(it.id, it.guest, it.cpu, self.members.tally(&it.name));
        let places = line_up.iter().map(place).collect();
        let round = Round::new(self.next_round, choice, referee, places, now + COUNTDOWN);
        let names: Vec<&str> = line_up.iter().map(|player| player.name.as_str()).collect();
        self.say(format!("Round {} of {}: {}", number + 1, choice.kind().title, names.join(", ")));
        for player in &mut self.members.players {
            let is_seated = round.places.iter().any(|place| place.player == player.id);
            player.wins = is_seated.then(|| player.wins.unwrap_or(0));
            player.last_round = is_seated.then_some(round.id).or(player.last_round);
        }
        if self.rounds.len() == ROUNDS_KEPT {
            self.rounds.pop_front();
        }
        self.rounds.push_back(round);
        self.next_round += 1;
        self.phase = Phase::Playing { number };
    }

    fn run_round(&mut self, number: u32, now: Duration) {
        let is_watched = self.members.guests.iter().any(|it| !matches!(it.role, Role::Cpu(_)));
        let Some(round) = self.rounds.back_mut() else { return };
        round.play_cpus(now, self.options.waits_for_bots, is_watched);
        round.confirm(now);
        if !round.has_ended {
            return;
        }
        self.events.push(round.played());
        let Some(result) = round.result() else {
            self.announce(Notice::Stopped);
            return self.end_match(now);
        };
        let winner = result.winner.and_then(|seat| round.places.get(seat.index()));
        let winner = winner.and_then(|place| self.members.player_mut(place.player));
        let winner = winner.map(|player| {
            player.wins = player.wins.map(|wins| wins.saturating_add(1));
            player.name.clone()
        });
        let prize = if result.has_next_round { "round" } else { "match" };
        match &winner {
            Some(name) => self.say(format_args!("{name} wins the {prize}")),
            None => self.say(format_args!("Nobody wins the {prize}")),
        }
        if result.has_next_round {
            self.phase = Phase::Between { number: number + 1, until: now + BREAK };
        } else {
            winner.into_iter().for_each(|name| self.members.count_match(name));
            self.end_match(now);
        }
    }

    /// A match goes on for as long as two of its players do. One who is left alone has won it.
    fn start_next(&mut self, number: u32, now: Duration) {
        let line_up = self.line_up();
        let stayers: Vec<_> = line_up.iter().filter(|player| player.wins.is_some()).collect();
        match stayers[..] {
            [] => self.end_match(now),
            [last] => {
                let name = last.name.clone();
                self.say(format_args!("{name} wins the match, since nobody else is left"));
                self.members.count_match(name);
                self.end_match(now);
            }
            _ => self.start_round(number, now),
        }
    }

    /// Ends any match where it stands, with no winner.
    pub(in crate::net::host) fn stop_match(&mut self, now: Duration) {
        if let Some(round) = self.running() {
            round.end();
            let played = round.played();
            self.events.push(played);
        }
        if self.is_in_match() {
            self.announce(Notice::Stopped);
            self.end_match(now);
        }
    }

    fn end_match(&mut self, now: Duration) {
        // Those who waited for a seat are still ready for one.
        for member in &mut self.members.guests {
            let has_played = |it: &Player| it.guest == Some(member.id) && it.wins.is_some();
            member.is_ready &=
                matches!(member.role, Role::Cpu(_)) || !self.members.players.iter().any(has_played);
        }
        self.members.players.iter_mut().for_each(|player| player.wins = None);
        self.phase = if self.options.once {
            Phase::Finished
        } else {
            Phase::Lobby { rests_until: now + BREAK }
        };
    }
}
