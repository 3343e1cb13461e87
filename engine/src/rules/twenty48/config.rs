//! What is chosen before a game starts.

use std::num::NonZeroU32;

use super::{Board, Merge, Size};
use crate::sim::{
    Config, Configurable, Header, LineError, MatchScore, Seat, named_enum, with_keys,
};

named_enum! {
    /// The penalty for a direction that moves nothing.
    #[derive(Default)]
    pub enum WrongMove {
        /// It gets a warning, and the turn stays.
        #[default]
        Retry = "retry",
        /// The game ends, and the mover loses.
        Forfeit = "forfeit",
    }
}

named_enum! {
    /// How well the CPU plays.
    pub enum Level {
        /// Seldom looks before it moves.
        Easy = "easy",
        /// Takes the most points on offer.
        Medium = "medium",
        /// Mostly weighs the reply to its move.
        Hard = "hard",
        /// Looks several moves ahead.
        Expert = "expert",
    }
}

impl Level {
    /// Reads a level's name, or its number from 1.
    pub(super) fn from_name_or_number(text: &str) -> Result<Self, crate::sim::UnknownName> {
        let numbered = |number: usize| Self::ALL.get(number.checked_sub(1)?).copied();
        text.trim().parse().ok().and_then(numbered).map_or_else(|| text.parse(), Ok)
    }
}

/// Who takes part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Players {
    /// One seat.
    Solo,
    /// Two people.
    #[default]
    Two,
    /// A person in seat 0 and the CPU in seat 1.
    Cpu(Level),
}

impl Players {
    /// The level of the CPU, if it sits in `seat`.
    pub fn cpu_at(self, seat: Seat) -> Option<Level> {
        match self {
            Self::Cpu(level) if seat == Seat(1) => Some(level),
            _ => None,
        }
    }
}

/// The first board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// Two tiles on a grid of this size.
    Fresh(Size),
    /// This position. An empty board is dealt two tiles.
    From(Board),
}

impl Default for Start {
    fn default() -> Self {
        Self::Fresh(Size::ORIGINAL)
    }
}

#[doc(hidden)]
impl Start {
    /// The size of the grid.
    pub fn size(&self) -> Size {
        match self {
            Self::Fresh(size) => *size,
            Self::From(board) => board.size(),
        }
    }
}

/// Everything that is fixed before a game starts. The default is two people on 4x4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The first board.
    pub start: Start,
    /// Who takes part.
    pub players: Players,
    /// How equal tiles merge.
    pub merge: Merge,
    /// The penalty for a direction that moves nothing.
    pub wrong_move: WrongMove,
    /// The match that this game is part of, as it stood before this game.
    pub series: MatchScore,
    /// Who moves first when there are two seats.
    pub first: Seat,
    /// The game ends as soon as a player has this many points.
    pub goal: Option<NonZeroU32>,
    /// The game ends when each player has had this many turns.
    pub turns: Option<NonZeroU32>,
}

#[doc(hidden)]
impl Options {
    /// The most games in a match.
    pub(super) const MAX_BEST_OF: u8 = 99;

    /// Whether more than one game decides the winner.
    pub fn is_match(&self) -> bool {
        self.seats() == 2 && self.series.length() > 1
    }
}

impl Config for Options {
    const KEYS: &'static [&'static str] = &with_keys([""; Self::OPTIONS.len()], 0, Self::OPTIONS);

    fn from_header(header: &Header<'_>) -> Result<Self, LineError> {
        let mut options = Self::default();
        options.read_options(header, false)?;
        Ok(options)
    }

    fn to_header(&self) -> Vec<(&'static str, String)> {
        self.write_options()
    }

    fn seats(&self) -> u8 {
        if self.players == Players::Solo { 1 } else { 2 }
    }
}
