//! What a player would say of a stack's shape. The search has faster measures of its own.

use crate::rules::tetris::{Board, HEIGHT, WIDTH};

const FULL: u16 = (1 << WIDTH) - 1;

/// Some cells of the well, as the rows of a bitboard.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cells([u16; HEIGHT as usize]);

impl Cells {
    pub(super) fn count(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    pub(super) fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] & !other.0[y]))
    }

    /// The columns that have any, as bits.
    pub(super) fn columns(&self) -> u16 {
        self.0.iter().fold(0, |columns, row| columns | row)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (i8, i8)> {
        let cells = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
        cells.filter(|&(x, y)| self.0[y as usize] >> x & 1 == 1)
    }
}

/// The empty cells with a block above them. A full row is about to go, and covers nothing.
pub(super) fn holes(board: &Board) -> Cells {
    let (mut holes, mut above) = (Cells::default(), 0);
    for (holes, &row) in holes.0.iter_mut().zip(board.rows()).rev().filter(|it| *it.1 != FULL) {
        *holes = above & !row;
        above |= row;
    }
    holes
}

/// The holes that no way leads to, sideways and down from the sky.
pub(super) fn sealed_holes(board: &Board) -> Cells {
    let (mut sealed, mut open) = (Cells::default(), FULL);
    for (sealed, &row) in sealed.0.iter_mut().zip(board.rows()).rev() {
        open = (0..WIDTH).fold(open & !row, |open, _| (open | open << 1 | open >> 1) & FULL & !row);
        *sealed = FULL & !row & !open;
    }
    sealed
}

/// The blocks that stand over the highest hole.
pub(super) fn burden(board: &Board) -> u32 {
    let holes = holes(board).0;
    let Some(top) = holes.iter().rposition(|&row| row != 0) else { return 0 };
    board.rows()[top..].iter().map(|row| (row & holes[top]).count_ones()).sum()
}

pub(super) fn heights(board: &Board) -> [i8; WIDTH as usize] {
    let height = |x: usize| board.rows().iter().rposition(|row| row >> x & 1 == 1);
    std::array::from_fn(|x| height(x).map_or(0, |y| y as i8 + 1))
}

/// How far each column lies below the lower of its neighbours.
pub(super) fn shafts(board: &Board) -> [i8; WIDTH as usize] {
    let heights = heights(board);
    let wall = |x: usize| heights.get(x).copied().unwrap_or(HEIGHT);
    std::array::from_fn(|x| (wall(x.wrapping_sub(1)).min(wall(x + 1)) - heights[x]).max(0))
}

/// The steps between neighbouring columns, in rows.
pub(super) fn steps(board: &Board) -> impl Iterator<Item = u32> {
    let heights = heights(board);
    (1..heights.len()).map(move |x| heights[x].abs_diff(heights[x - 1]).into())
}

/// The open column that the most rows lack and nothing else, with the number of those rows.
pub(super) fn well(board: &Board) -> (i8, u32) {
    let heights = heights(board);
    let ready = |x: i8| {
        let open = &board.rows()[heights[x as usize] as usize..];
        open.iter().filter(|&&row| row | 1 << x == FULL).count() as u32
    };
    (0..WIDTH).map(|x| (x, ready(x))).max_by_key(|&(_, rows)| rows).unwrap_or_default()
}
