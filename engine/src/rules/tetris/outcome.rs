//! How a game ended.

use crate::sim::Seat;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// A lone player filled the well, or gave up.
    ToppedOut,
    /// A lone player reached the goal, or the end of Ultra.
    Finished,
    /// This seat won the round. A team's win is given by its first seat.
    Won(Seat),
    /// The last players, or teams, topped out in the same tick.
    Draw,
}

impl Outcome {
    /// Who won. A game for one has no winner.
    pub fn winner(self) -> Option<Seat> {
        if let Self::Won(seat) = self { Some(seat) } else { None }
    }
}
