//! The move generator: each instruction set, and a plain search for scale.

mod support;

use std::collections::HashSet;

use blockparty::rules::tetris::{Board, Instructions, Piece, PieceSet, Pose, Turn, perft};
use support::{Suite, Target};

/// Sequences of the first three and the first five pieces of the queue.
const SHALLOW_NODES: usize = 5_266;
const DEEP_NODES: usize = 3_497_187;

/// One pose at a time, through the game's movement rules.
fn plain_perft(board: &Board, queue: &[&Piece]) -> u64 {
    let Some((piece, rest)) = queue.split_first() else { return 1 };
    let (mut seen, mut boards) = (HashSet::new(), HashSet::new());
    let mut pending: Vec<Pose> = piece.shifted(board, piece.entry(), 0, 0).into_iter().collect();
    while let Some(pose) = pending.pop() {
        if !seen.insert(pose) {
            continue;
        }
        let steps = [(0, -1), (-1, 0), (1, 0)].map(|(dx, dy)| piece.shifted(board, pose, dx, dy));
        let turns = [Turn::Clockwise, Turn::CounterClockwise]
            .map(|turn| piece.turned(board, pose, turn, true).map(|turned| turned.pose));
        if steps[0].is_none() {
            let mut locked = *board;
            locked.lock(piece.shape(pose.rotation), pose.x, pose.y);
            boards.insert(locked);
        }
        pending.extend(steps.into_iter().chain(turns).flatten());
    }
    let below = |mut board: Board| {
        board.clear();
        plain_perft(&board, rest)
    };
    boards.into_iter().map(below).sum()
}

fn main() {
    let set = PieceSet::standard();
    let ids = set.read_queue("IOLJS").expect("these are standard pieces");
    let queue: Vec<&Piece> = ids.into_iter().map(|id| &set[id]).collect();

    let mut suite = Suite::from_args();
    suite.bench("perft/plain", SHALLOW_NODES, || {
        assert_eq!(plain_perft(&Board::EMPTY, &queue[..3]), SHALLOW_NODES as u64);
    });
    for instructions in Instructions::available() {
        suite.bench(&format!("perft/{}", instructions.name()), DEEP_NODES, || {
            assert_eq!(perft(&Board::EMPTY, &queue, instructions), DEEP_NODES as u64);
        });
    }
    let best = format!("perft/{}", Instructions::best().name());
    suite.ratio("perft/plain", &best, Target::AtLeast(100.0));
    suite.ratio("perft/portable", &best, Target::AtLeast(1.0));
}
