//! Whether a tile can be played: it must rest on something, and the piece must get there.

use std::sync::LazyLock;

use super::cells::{COLUMNS, Cells, ROWS};
use super::tiles::Placed;
use crate::rules::tetris::{Piece, PieceId, PieceSet, Pose, Rotate, Rotation};

/// The rotations that a piece may make. It can always shift and soft-drop, and has no gravity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rotations {
    /// 90° rotations without kicks.
    Classic,
    /// 90° rotations with kicks.
    Quarter,
    /// 180° rotations too.
    Modern,
}

/// The well part-way through a perfect clear, with its full rows gone.
#[derive(Clone, Copy, Debug)]
pub(super) struct Well {
    /// The rows that are left, by the numbers that they had at the start.
    open: u64,
    blocks: Cells,
}

impl Well {
    pub(super) fn with_empty(empty: Cells) -> Self {
        let open = empty.rows();
        let mut blocks = Cells::in_rows(open) - empty;
        let mut cleared = !open & ((1 << (open | 1).ilog2()) - 1);
        while let Some(y) = cleared.checked_ilog2() {
            blocks = blocks.without_row(y);
            cleared ^= 1 << y;
        }
        Self { open, blocks }
    }

    /// Where a tile lies now that rows have gone.
    pub(super) fn pose(self, placed: &Placed) -> Pose {
        let below = (1 << placed.tile.rows.trailing_zeros()) - 1;
        let y = (self.open & below).count_ones() as i8;
        Pose { x: placed.x as i8, y, rotation: placed.tile.rotation }
    }

    fn cells(self, placed: &Placed) -> Cells {
        placed.tile.shape.moved(placed.x, self.pose(placed).y as u32)
    }

    /// Whether the tile is in one piece by now, and would not fall.
    pub(super) fn supports(self, placed: &Placed) -> bool {
        let cells = self.cells(placed);
        let is_held_up = !(cells & Cells::in_rows(1) | cells.lowered() & self.blocks).is_empty();
        placed.tile.gaps & self.open == 0 && is_held_up
    }

    /// Whether a piece from above can get to a tile that is supported.
    pub(super) fn is_reachable(self, placed: &Placed, turns: Rotations) -> bool {
        static PIECES: LazyLock<PieceSet> = LazyLock::new(PieceSet::standard);
        (self.cells(placed) & self.blocks.with_shadow()).is_empty()
            || reaches(
                self.blocks,
                &PIECES[PieceId(placed.tile.piece as u8)],
                self.pose(placed),
                turns,
            )
    }
}

/// A set of the poses of one rotation: bit `12 * x + y` stands for `(x, y)`.
///
/// Poses go up to row 8, as high as a kick from the stack leads. The three rows above them keep
/// a kick through the floor out of the next column.
type Poses = u128;

const STRIDE: u32 = 12;
const ALL_POSES: Poses = (1 << (STRIDE * COLUMNS)) - 1;
const BOTTOM_POSES: Poses = ALL_POSES / ((1 << STRIDE) - 1);
const POSE_ROWS: Poses = BOTTOM_POSES * 0b1_1111_1111;
const SKY: Poses = BOTTOM_POSES * 0b1_1100_0000;

fn shifted(poses: Poses, (dx, dy): (i8, i8)) -> Poses {
    match i32::from(dx) * STRIDE as i32 + i32::from(dy) {
        left @ 0.. => poses << left,
        right => poses >> -right,
    }
}

/// A flood fill from the sky, over all the poses of a rotation at once.
fn reaches(blocks: Cells, piece: &Piece, goal: Pose, turns: Rotations) -> bool {
    let columns = (0..COLUMNS).map(|x| Poses::from(blocks.column(x)) << (STRIDE * x));
    let free = columns.fold(ALL_POSES, |free, column| free ^ column);
    let fits = Rotation::ALL.map(|rotation| fitting(free, piece, rotation));
    let target = shifted(1, (goal.x, goal.y));
    let targets = Rotation::ALL.map(|rotation| {
        if piece.shape(rotation) == piece.shape(goal.rotation) { target } else { 0 }
    });
    let directions = if turns == Rotations::Modern { &Rotate::ALL[..] } else { &Rotate::ALL[..2] };

    let (mut reached, mut turned) = (fits.map(|fits| fits & SKY), [0; 4]);
    while reached != turned {
        for from in Rotation::ALL {
            let index = from as usize;
            if reached[index] == turned[index] {
                continue;
            }
            reached[index] = spread(reached[index], fits[index]);
            if reached[index] & targets[index] != 0 {
                return true;
            }
            let fresh = reached[index] & !turned[index];
            turned[index] = reached[index];
            for &turn in directions {
                let (to, kicks) = (from.after(turn) as usize, piece.kicks(from, turn));
                let mut trying = fresh;
                for &(dx, dy) in if turns == Rotations::Classic { &kicks[..1] } else { kicks } {
                    reached[to] |= shifted(trying, (dx, dy)) & fits[to];
                    trying &= !shifted(fits[to], (-dx, -dy));
                }
            }
        }
    }
    false
}

fn fitting(free: Poses, piece: &Piece, rotation: Rotation) -> Poses {
    let mut fits = POSE_ROWS;
    for (&row, y) in piece.shape(rotation).rows().iter().zip(0..ROWS) {
        let mut row = row;
        while row != 0 {
            fits &= free >> (STRIDE * row.trailing_zeros() + y);
            row &= row - 1;
        }
    }
    fits
}

/// Adds the poses that shifts and drops lead to.
fn spread(mut poses: Poses, fits: Poses) -> Poses {
    loop {
        let more = poses | (poses >> 1 | poses >> STRIDE | poses << STRIDE) & fits;
        if more == poses {
            return poses;
        }
        poses = more;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::bots::tetris::perfect_clear::tiles;
    use crate::rules::tetris::{Board, Tetromino};
    use crate::sim::Rng;

    /// Every pose in reach, one move at a time under the game's own rules.
    fn plain_reach(board: &Board, piece: &Piece, turns: Rotations) -> HashSet<Pose> {
        let directions = &Rotate::ALL[..if turns == Rotations::Modern { 3 } else { 2 }];
        let (mut seen, mut pending) = (HashSet::new(), vec![Pose { y: 10, ..piece.entry() }]);
        while let Some(pose) = pending.pop() {
            if seen.insert(pose) {
                let turn =
                    |&turn: &Rotate| piece.rotated(board, pose, turn, turns != Rotations::Classic);
                pending.extend(directions.iter().filter_map(turn).map(|turned| turned.pose));
                let steps = [(-1, 0), (1, 0), (0, -1)].into_iter();
                pending.extend(steps.filter_map(|(dx, dy)| piece.shifted(board, pose, dx, dy)));
            }
        }
        seen
    }

    #[test]
    fn a_tile_can_be_played_exactly_when_the_rules_take_the_piece_there() {
        let (mut rng, mut by_answer) = (Rng::new(1), [0; 2]);
        for case in 0..420 {
            let (kind, turns) = (
                Tetromino::ALL[case % 7],
                [Rotations::Classic, Rotations::Quarter, Rotations::Modern][case % 3],
            );
            let (mut board, piece, density) = (Board::EMPTY, kind.piece(), 1 + rng.below(4));
            let cells = || (0..COLUMNS).flat_map(|x| (0..ROWS).map(move |y| (x, y)));
            cells().for_each(|(x, y)| board.set(x as i8, y as i8, rng.below(10) < density));
            let empty = Cells::empty_in(&board, ROWS as u8);
            board.clear();
            let (well, reach) = (Well::with_empty(empty), plain_reach(&board, &piece, turns));
            let tiles = cells().flat_map(|cell| tiles::starting_at(cell, empty, 1 << kind as u8));
            for placed in tiles.filter(|placed| well.supports(placed)) {
                let pose = well.pose(&placed);
                assert_eq!(piece.dropped(&board, pose), pose);
                let expected = reach.iter().any(|&other| piece.coincides(other, pose));
                assert_eq!(
                    well.is_reachable(&placed, turns),
                    expected,
                    "{kind} {turns:?} {pose:?} {board}"
                );
                by_answer[usize::from(expected)] += 1;
            }
        }
        assert!(by_answer.iter().all(|&count| count > 1000), "{by_answer:?}");
    }
}
