//! Counting sequences of placements, to prove and to time the move generator.

use super::LANES;
use crate::rules::tetris::{Board, Generator, Instructions, Mobility, Piece};

/// How many ways there are to place every piece of `queue` in turn.
///
/// A piece starts at its entry pose, and has no placement if that is blocked. It may
/// shift, drop by a row and make 90° rotations with kicks. Placements that cover the same cells
/// count once, and full rows are cleared. There is no hold, and equal boards are not merged.
pub fn perft(board: &Board, queue: &[&Piece], instructions: Instructions) -> u64 {
    let ply = |piece: &&Piece| Ply {
        mobility: Mobility::counted(piece),
        generator: Generator::new(instructions),
        waiting: Box::new(Waiting([*board; LANES])),
        len: 0,
    };
    let mut plies: Vec<Ply> = queue.iter().map(ply).collect();
    let Some(first) = plies.first_mut() else { return 1 };
    first.len = 1;
    (0..plies.len()).map(|depth| expand(&mut plies[depth..], &queue[depth..], instructions)).sum()
}

/// The boards that wait for one piece of the queue, until there are enough to fill the lanes.
struct Ply {
    mobility: Mobility,
    generator: Generator,
    waiting: Box<Waiting>,
    len: usize,
}

/// Each board is one cache line.
#[repr(align(64))]
struct Waiting([Board; LANES]);

/// Empties the first ply into the later ones, and counts the sequences that this completes.
fn expand(plies: &mut [Ply], queue: &[&Piece], instructions: Instructions) -> u64 {
    let Some((ply, later)) = plies.split_first_mut() else { return 0 };
    let boards = &ply.waiting.0[..std::mem::take(&mut ply.len)];
    if later.is_empty() {
        return ply.generator.count(boards, &ply.mobility);
    }
    let mut nodes = 0;
    ply.generator.visit(boards, &ply.mobility, |index, placement| {
        let (next, pose) = (&mut later[0], placement.pose);
        let (shape, child) = (queue[0].shape(pose.rotation), &mut next.waiting.0[next.len]);
        boards[index].place_into(child, shape, pose.x, pose.y, instructions);
        next.len += 1;
        if next.len == LANES {
            nodes += expand(later, &queue[1..], instructions);
        }
    });
    nodes
}
