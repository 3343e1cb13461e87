//! Ends a round of Versus without playing it out, once only CPUs are left in it.

use super::{Opponent, Tetris, VISIBLE_HEIGHT};
use crate::sim::{Seat, SeatSet};

#[doc(hidden)]
impl Tetris {
    /// How well a seat's team stands: the free rows of each player who is in times that player's
    /// level, then rows sent, and then points.
    fn prospects(&self, seat: Seat) -> (u32, u32, u64) {
        let mut total = (0, 0, 0);
        for ally in self.config().teams.allies(seat).iter() {
            let player = self.player(ally);
            let level = match self.config().played_by(ally) {
                _ if player.is_out() => 0,
                Opponent::Cpu(level) => level,
                Opponent::Bot | Opponent::Human => Opponent::MAX_CPU,
            };
            let filled = player.board().height() as u8 + player.incoming();
            let free = (VISIBLE_HEIGHT as u8).saturating_sub(filled).max(1);
            total.0 += u32::from(level) * u32::from(free);
            total.1 += player.stats().attack;
            total.2 += player.score();
        }
        total
    }

    /// The players of the team that stands worst, or of all that tie for it, while two teams are in.
    ///
    /// If they forfeit, and so on in each tick, the round ends with the teams in order.
    pub fn next_to_forfeit(&self) -> SeatSet {
        let playing = self.seats().filter(|&seat| !self.player(seat).is_out());
        let worst = playing.clone().map(|seat| self.prospects(seat)).min();
        let is_open = !playing.clone().all(|seat| self.target_of(seat).is_none());
        playing.filter(|&seat| is_open && Some(self.prospects(seat)) == worst).collect()
    }
}
