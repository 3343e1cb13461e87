//! Teams, and the places that they share.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{BadValue, MAX_SEATS, Seat, SeatSet};

/// A team. Flags and files number it from 1, and the screen shows its letter, from A.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Team(u8);

impl Team {
    /// The team with a number from 1 to 8.
    pub fn numbered(number: u8) -> Option<Self> {
        (1..=MAX_SEATS).contains(&number.into()).then_some(Self(number))
    }

    /// Its number, from 1.
    pub fn number(self) -> u8 {
        self.0
    }

    /// Its letter, from A.
    pub fn letter(self) -> char {
        char::from(b'A' + self.0 - 1)
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (1..=MAX_SEATS as u8).map(Self)
    }
}

/// Such as `Team A`.
impl Display for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Team {}", self.letter())
    }
}

/// Reads a number or a letter.
impl FromStr for Team {
    type Err = BadValue;

    fn from_str(word: &str) -> Result<Self, BadValue> {
        let is_its_letter = |team: &Self| word.to_ascii_uppercase().chars().eq([team.letter()]);
        (word.parse().ok().and_then(Self::numbered))
            .or_else(|| Self::all().find(is_its_letter))
            .ok_or_else(|| BadValue::expected("a team from 1 to 8, or from A to H", word))
    }
}

/// Everyone is in the same team.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("everyone is in one team, and a match needs two")]
pub struct OneTeam;

/// Who plays with whom. Either every seat has a team, or none has and each plays for itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Teams([Option<Team>; MAX_SEATS]);

impl Teams {
    /// From each seat's choice. If any seat has a team, each one without gets a team of its own.
    pub fn new(choices: impl IntoIterator<Item = Option<Team>>) -> Result<Self, OneTeam> {
        let choices: Vec<Option<Team>> = choices.into_iter().take(MAX_SEATS).collect();
        let mut teams = Self::default();
        if choices.iter().all(Option::is_none) {
            return Ok(teams);
        }
        let mut unused = Team::all().filter(|&team| !choices.contains(&Some(team)));
        for (slot, choice) in teams.0.iter_mut().zip(&choices) {
            *slot = choice.or_else(|| unused.next());
        }
        let has_two = teams.0.iter().flatten().any(|&team| Some(team) != teams.0[0]);
        if has_two { Ok(teams) } else { Err(OneTeam) }
    }

    /// Whether each seat plays for itself.
    pub fn is_empty(self) -> bool {
        self.0[0].is_none()
    }

    pub fn of(self, seat: Seat) -> Option<Team> {
        self.0.get(seat.index()).copied().flatten()
    }

    /// Whether two seats win and lose together. A seat is its own ally.
    pub fn are_allies(self, seat: Seat, other: Seat) -> bool {
        seat == other || self.of(seat).is_some() && self.of(seat) == self.of(other)
    }

    /// A seat and its team-mates.
    pub fn allies(self, seat: Seat) -> SeatSet {
        Seat::first(MAX_SEATS as u8).filter(|&other| self.are_allies(seat, other)).collect()
    }

    /// The first `count` seats, team by team.
    pub fn in_order(self, count: u8) -> impl Iterator<Item = Seat> + Clone {
        let mut seats: [Seat; MAX_SEATS] = std::array::from_fn(|at| Seat(at as u8));
        seats[..count.into()].sort_unstable_by_key(|&seat| (self.of(seat), seat));
        seats.into_iter().take(count.into())
    }

    /// The first seat of each team, or without teams each of the first `count` seats.
    pub fn sides(self, count: u8) -> impl Iterator<Item = Seat> + Clone {
        self.in_order(count).filter(move |&seat| self.allies(seat).iter().next() == Some(seat))
    }

    /// A seat's place from 1, counted in teams. The lowest `key` is first, and equal keys tie.
    pub fn place<K: Ord>(self, count: u8, seat: Seat, key: impl Fn(Seat) -> K) -> u8 {
        1 + self.sides(count).filter(|&other| key(other) < key(seat)).count() as u8
    }
}
