//! A plain search for perfect clears: it tries every move of every piece that may come next.

use std::collections::HashMap;

use blockparty::rules::tetris::{Board, Generator, Mobility, Tetromino};

#[derive(Default)]
pub struct PlainSearch {
    generator: Generator,
    /// The boards that a piece can leave within so many lines, with the lines then to go.
    moves: HashMap<(Board, u8, Tetromino), Vec<(Board, u8)>>,
}

impl PlainSearch {
    pub fn solves(&mut self, board: Board, lines: u8, queue: &[Tetromino], hold: bool) -> bool {
        lines == 0
            || (0..queue.len().min(1 + usize::from(hold))).any(|index| {
                let mut rest = queue.to_vec();
                let moves = self.moves(board, lines, rest.remove(index));
                moves.into_iter().any(|(board, lines)| self.solves(board, lines, &rest, hold))
            })
    }

    fn moves(&mut self, board: Board, lines: u8, kind: Tetromino) -> Vec<(Board, u8)> {
        let find = || {
            let piece = kind.piece();
            let placements = self.generator.placements(&board, &Mobility::modern(&piece));
            let after = placements.into_iter().filter_map(|placement| {
                let (mut board, pose) = (board, placement.pose);
                board.lock(piece.shape(pose.rotation), pose.x, pose.y);
                let cleared = (board.height() <= lines as i8).then(|| board.clear().count())?;
                Some((board, lines - cleared))
            });
            after.collect()
        };
        self.moves.entry((board, lines, kind)).or_insert_with(find).clone()
    }
}
