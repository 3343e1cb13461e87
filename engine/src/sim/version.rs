//! The versions of the record format.

use std::fmt::{self, Display};

/// A version of the record format, and so of the rules that its commands follow.
///
/// A new game is always in the latest. Only a record that is read can be in an earlier one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Version {
    /// The first.
    One = 1,
    /// Adds the players' names, resigning and the limits of 2048, and revises the rules of Tetris.
    #[default]
    Two = 2,
}

impl Version {
    /// The version of new games.
    pub const LATEST: Self = Self::Two;

    pub(super) fn numbered(number: u32) -> Option<Self> {
        [Self::One, Self::Two].into_iter().find(|&version| version as u32 == number)
    }

    /// Whether its header can name the players.
    pub(super) fn has_names(self) -> bool {
        self >= Self::Two
    }
}

impl Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (*self as u32).fmt(f)
    }
}
