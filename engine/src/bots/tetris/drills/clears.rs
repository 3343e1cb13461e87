//! Perfect clears from the set-ups that players build.

use std::sync::LazyLock;

use super::bags::{bags, shuffle};
use super::deal::{Deal, followed_by_bags};
use super::planner::{Plan, Planner, Position};
use crate::rules::tetris::drill::{Aim, Alternatives, Drill, Task};
use crate::rules::tetris::{Board, Piece, Stack, Tetromino, WIDTH};
use crate::sim::Rng;

const LINES: u8 = 4;
/// The pieces of a perfect clear of that height.
const PIECES: usize = 10;
/// The most pieces that the Perfect Clear Opener leaves to place.
const OPENER_ENDING: u8 = 4;

/// The set-ups of the first and the second perfect clear, each with its mirror.
static SET_UPS: LazyLock<Vec<Alternatives>> = LazyLock::new(|| {
    let both_sides = |drill: Drill| {
        let mut all = drill.alternatives.clone();
        drill.mirrored().alternatives.iter().for_each(|&mirror| all.insert(mirror));
        all
    };
    Drill::perfect_clears().into_iter().map(both_sides).collect()
});

/// The second perfect clear: the four pieces of some set-up, and then whole bags.
pub(super) async fn second(rng: &mut Rng) -> Deal {
    with_any_set_up(&SET_UPS[1], rng, |shape, rng| {
        let is_used = |kind: &Tetromino| shape.blocks().any(|(.., tint)| tint == kind.tint());
        let mut left_over: Vec<Tetromino> =
            Tetromino::ALL.iter().copied().filter(is_used).collect();
        shuffle(&mut left_over, rng);
        followed_by_bags(left_over, rng)
    })
    .await
}

async fn first(rng: &mut Rng) -> Deal {
    with_any_set_up(&SET_UPS[0], rng, |_, rng| bags(2 * PIECES, rng)).await
}

/// Draws a set-up and pieces for its shape, until those finish it.
async fn with_any_set_up(
    all: &Alternatives,
    rng: &mut Rng,
    draw: impl Fn(&Stack, &mut Rng) -> Vec<Tetromino>,
) -> Deal {
    loop {
        let start = Position::start_of(rng.below(all.of_step(0).count()), all);
        let pieces = draw(&start.task.shape, rng);
        if let Plan::Found(plan) = Planner::at(all, vec![start]).plan(&pieces).await {
            return Deal { alternatives: all.clone(), pieces, plan, ..Deal::default() };
        }
    }
}

/// A perfect clear with all but its last `left` pieces played: the Perfect Clear Opener, or for a
/// longer ending the second perfect clear.
pub(super) async fn ending(left: u8, rng: &mut Rng) -> Deal {
    loop {
        let whole = if left <= OPENER_ENDING { first(rng).await } else { second(rng).await };
        let Deal { mut start, mut pieces, plan, .. } = whole;
        let (played, rest) = plan.split_at(PIECES - usize::from(left));
        let mut lines = LINES;
        for made in played {
            lines -= start.lock(Piece::standard(made.kind), made.pose, |_, _| {}).count();
            pieces.remove(usize::from(pieces[0] != made.kind));
        }
        let is_set_up_built = rest[0].alternative != plan[0].alternative;
        if is_set_up_built && !has_buried_hole(start.board()) {
            let task = Task::without_shape(Aim::PerfectClear { lines });
            let alternatives = Alternatives::in_a_row(start.board(), [task]);
            // With one piece in the hold, seven are visible.
            return Deal { start, pieces, alternatives, holds_first: true, ..Deal::default() };
        }
    }
}

/// Whether a gap in some row is covered along its whole width.
fn has_buried_hole(board: &Board) -> bool {
    (0..board.height()).any(|y| {
        let is_covered = |&x: &i8| (y..board.height()).any(|above| board.is_blocked(x, above));
        let columns: [i8; WIDTH as usize] = std::array::from_fn(|x| x as i8);
        let mut gaps = columns.split(|&x| board.is_blocked(x, y));
        gaps.any(|gap| !gap.is_empty() && gap.iter().all(is_covered))
    })
}
