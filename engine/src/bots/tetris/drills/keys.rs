//! The keys that make a move, for a hint.

use super::planner::Move;
use crate::bots::tetris::PieceMove;
use crate::bots::tetris::route::{Key, Route};
use crate::rules::tetris::Player;

impl Move {
    /// The keys before the hard drop, from where the piece in play is now, each with how many
    /// times it is pressed. There are none if it is another piece, or can no longer get there.
    pub fn keys(self, player: &Player) -> Option<Vec<(Key, usize)>> {
        let falling = player.falling().filter(|it| it.id == self.kind.id())?;
        let goal = PieceMove { holds: false, id: falling.id, pose: self.pose, spin: self.spin };
        let piece = &player.pieces()[falling.id];
        let route = Route::for_a_person(player.board(), piece, falling.pose, &goal)?;
        let keys: Vec<Key> = route.keys().collect();
        Some(keys.chunk_by(Key::eq).map(|run| (run[0], run.len())).collect())
    }
}
