//! Slots of a T-spin double that are new each time. Each is made backwards from its solution.

use super::bags::bag;
use super::deal::{self, Deal};
use crate::host::yield_now;
use crate::rules::tetris::drill::{Aim, Alternatives, Drill, Goal, Task};
use crate::rules::tetris::{Board, Piece, Pose, Rotation, Spin, Stack, Tetromino, Tint, WIDTH};
use crate::sim::Rng;

const DOUBLE: Goal = Goal { spin: Spin::Full, rows: 2 };

/// A stack in which `missing` pieces complete the slot of a T-spin double.
pub(super) async fn set_up(missing: u8, rng: &mut Rng) -> Deal {
    loop {
        yield_now().await;
        let Some(mut drill) = unfinished_slot(missing, rng) else { continue };
        if rng.below(2) == 1 {
            drill = drill.mirrored();
        }
        if let Ok(deal) = deal::deal(&drill, rng).await {
            let aim = Aim::Spin { goal: DOUBLE, pieces: missing + 1 };
            let alternatives =
                Alternatives::in_a_row(deal.start.board(), [Task::without_shape(aim)]);
            return Deal { alternatives, ..deal };
        }
    }
}

fn unfinished_slot(missing: u8, rng: &mut Rng) -> Option<Drill> {
    let (hole, floor) = (2 + rng.below(7) as i8, rng.below(3) as i8);
    let (mut start, mut shape, roof) = (Stack::default(), Stack::default(), (hole - 1, floor + 2));
    let mut height = floor + 2;
    for x in 0..WIDTH {
        height = (height + rng.below(3) as i8 - 1).clamp(floor + 2, floor + 4);
        let top = match x - hole {
            -2 => height.max(floor + 3),
            -1 | 1 => floor + 1,
            0 => 0,
            _ => height,
        };
        (0..top).for_each(|y| start.set(x, y, Some(Tint::Grey)));
    }
    start.set(roof.0, roof.1, Some(Tint::Grey));
    let slot = Pose { x: hole - 1, y: floor, rotation: Rotation::South };
    shape.fill(Piece::standard(Tetromino::T), slot);
    let kinds = bag(rng).into_iter().filter(|&kind| kind != Tetromino::T).take(missing.into());
    for (index, piece) in kinds.map(Piece::standard).enumerate() {
        // The first takes the roof away, and the others something from the rows to clear.
        let matters = |(x, y): (i8, i8)| if index == 0 { (x, y) == roof } else { y == floor + 1 };
        let mut poses = on_top(start.board(), piece);
        poses.retain(|&pose| pose.y >= floor && piece.cells(pose).any(matters));
        let pose = *poses.get(rng.below(poses.len()))?;
        piece.cells(pose).for_each(|(x, y)| start.set(x, y, None));
        shape.fill(piece, pose);
    }
    Some(Drill::of_tasks(start, [Task { shape, aim: Aim::Shape(Some(DOUBLE)) }]))
}

/// The poses in which a piece is all blocks, with no other block on it.
fn on_top(board: &Board, piece: &Piece) -> Vec<Pose> {
    let corners = (0..board.height()).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
    let poses = corners.flat_map(|(x, y)| Rotation::ALL.map(|rotation| Pose { x, y, rotation }));
    let is_block = |(x, y): (i8, i8)| x < WIDTH && board.is_blocked(x, y);
    let lifts_off = |&pose: &Pose| {
        let mut above = piece.cells(pose).map(|(x, y)| (x, y + 1));
        piece.cells(pose).all(is_block)
            && above.all(|cell| !is_block(cell) || piece.cells(pose).any(|own| own == cell))
    };
    poses.filter(lifts_off).collect()
}
