//! What a racer can do.

use std::fmt::{self, Display};
use std::str::FromStr;

#[derive(Clone, Debug, PartialEq)]
pub enum RaceCommand<C> {
    /// A command of the game, on the racer's own board.
    Play(C),
    /// Takes back the racer's last move. The clock runs on.
    Undo,
    Retire,
    /// Ends a CPU's run where it stands, since nobody is left to wait for it.
    Stop,
}

impl<C: Display> Display for RaceCommand<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(command) => command.fmt(f),
            Self::Undo => f.write_str("undo"),
            Self::Retire => f.write_str("retire"),
            Self::Stop => f.write_str("stop"),
        }
    }
}

impl<C: FromStr> FromStr for RaceCommand<C> {
    type Err = C::Err;

    fn from_str(text: &str) -> Result<Self, C::Err> {
        match text.trim() {
            word if word.eq_ignore_ascii_case("undo") => Ok(Self::Undo),
            word if word.eq_ignore_ascii_case("retire") => Ok(Self::Retire),
            word if word.eq_ignore_ascii_case("stop") => Ok(Self::Stop),
            _ => text.parse().map(Self::Play),
        }
    }
}
