//! A match of several rounds.

use super::{MAX_SEATS, Seat};

/// The score of a match. A drawn round counts for nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MatchScore {
    /// The number of wins needed to win the match.
    pub first_to: u8,
    wins: [u8; MAX_SEATS],
}

impl Default for MatchScore {
    fn default() -> Self {
        Self::best_of(1)
    }
}

impl MatchScore {
    /// A new best-of-`games` match.
    pub fn best_of(games: u8) -> Self {
        Self::new(games / 2 + 1, &[])
    }

    /// The N of best-of-N.
    pub fn length(self) -> u8 {
        2 * self.first_to - 1
    }

    /// `wins` are by seat, and any that are left out are 0.
    pub fn new(first_to: u8, wins: &[u8]) -> Self {
        Self { first_to, wins: std::array::from_fn(|seat| wins.get(seat).copied().unwrap_or(0)) }
    }

    /// The rounds that a seat has won.
    pub fn wins(self, seat: Seat) -> u8 {
        self.wins.get(seat.index()).copied().unwrap_or(0)
    }

    /// The match with one more round counted.
    pub fn after(mut self, winner: Option<Seat>) -> Self {
        if let Some(wins) = winner.and_then(|seat| self.wins.get_mut(seat.index())) {
            *wins = wins.saturating_add(1);
        }
        self
    }

    /// Who has won the match.
    pub fn winner(self) -> Option<Seat> {
        self.wins.iter().position(|&wins| wins >= self.first_to).map(|seat| Seat(seat as u8))
    }

    /// The score after a round, or `None` if that round decides the match.
    pub(crate) fn going_on_after(self, winner: Option<Seat>) -> Option<Self> {
        Some(self.after(winner)).filter(|score| score.winner().is_none())
    }

    /// A match of the same length that has not begun.
    pub fn restarted(self) -> Self {
        Self::new(self.first_to, &[])
    }
}
