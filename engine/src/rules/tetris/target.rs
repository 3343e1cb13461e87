//! How a player's attacks choose an opponent.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::sim::{BadValue, MAX_SEATS, Seat};

/// How a player's attacks find an opponent. A tie goes to whoever [`Target::Spread`] would choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Target {
    /// Each opponent in turn.
    #[default]
    Spread,
    /// Whoever attacked this player last.
    Revenge,
    /// Whoever has the highest stack, waiting garbage included.
    Weakest,
    /// Whoever has won the most rounds, and then attacked the most in this one.
    Leader,
    /// One opponent, for as long as they are in.
    Seat(Seat),
}

pub(super) const STRATEGIES: [(&str, Target); 4] = [
    ("spread", Target::Spread),
    ("revenge", Target::Revenge),
    ("weakest", Target::Weakest),
    ("leader", Target::Leader),
];

impl Target {
    /// The names of the targets that are no particular seat.
    pub(crate) const STRATEGIES: &[&str] =
        &[STRATEGIES[0].0, STRATEGIES[1].0, STRATEGIES[2].0, STRATEGIES[3].0];
}

impl Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Seat(seat) => seat.fmt(f),
            _ => f.pad(STRATEGIES.iter().find(|(_, known)| known == self).ok_or(fmt::Error)?.0),
        }
    }
}

impl FromStr for Target {
    type Err = BadValue;

    fn from_str(word: &str) -> Result<Self, BadValue> {
        match (STRATEGIES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)), word.parse()) {
            (Some(&(_, target)), _) => Ok(target),
            (_, Ok(seat)) if usize::from(seat) < MAX_SEATS => Ok(Self::Seat(Seat(seat))),
            _ => Err(BadValue::expected("spread, revenge, weakest, leader or a seat", word)),
        }
    }
}
