//! The move that a hint shows.

use super::{Bot, Level, PieceMove, Situation, perfect_clear};
use crate::host::Work;

/// The start of a perfect clear, or else the top level's move.
pub fn hint(situation: &Situation) -> Work<'_, Option<PieceMove>> {
    Box::pin(async move {
        // Waiting garbage would come in before a second piece.
        let is_in_time = |moves: &Vec<PieceMove>| situation.incoming == 0 || moves.len() == 1;
        match perfect_clear::find(situation).await.filter(is_in_time) {
            Some(moves) => Some(moves[0]),
            None => Bot::new(Level::Master, 0).think(situation).await,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::tetris::{Config, Mode, Spin, Tetris};
    use crate::sim::{Rules, Seat};

    #[test]
    fn a_hint_finds_the_t_spin() {
        let mut config = Config::new(Mode::Marathon);
        config.board = "####....../###...####/####.#####/#########.".parse().unwrap();
        config.queue = config.pieces.read_queue("TOOSSZZ").unwrap();
        let situation = Situation::of(&Tetris::start(&config, 0), Seat(0)).unwrap();
        let hint = crate::host::finish(hint(&situation)).unwrap();
        assert!(hint.spin == Spin::Full || hint.holds, "{hint:?} wastes the T");
    }
}
