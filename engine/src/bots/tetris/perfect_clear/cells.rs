//! The bottom six rows of a well in one word.

use std::ops::{BitAnd, BitOr, Sub};

use crate::rules::tetris::{Board, Shape, WIDTH};

/// The most rows that a perfect clear may take, and the bits in a column.
pub(super) const ROWS: u32 = 6;
pub(super) const COLUMNS: u32 = WIDTH as u32;
/// The leftmost column. Also the set of all rows, where bit `y` stands for row `y`.
pub(super) const COLUMN: u64 = (1 << ROWS) - 1;
/// The bottom row. A set of rows times this is their cells.
pub(super) const FLOOR: u64 = ((1 << (ROWS * COLUMNS)) - 1) / COLUMN;

/// A set of cells, column by column: bit `6 * x + y` stands for `(x, y)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Cells(pub(super) u64);

impl Cells {
    pub(super) fn at(x: u32, y: u32) -> Self {
        Self(1 << (ROWS * x + y))
    }

    /// The empty cells in the lowest `lines` rows.
    pub(super) fn empty_in(board: &Board, lines: u8) -> Self {
        let all = (0..WIDTH).flat_map(|x| (0..lines as i8).map(move |y| (x, y)));
        Self::of(all.filter(|&(x, y)| !board.is_blocked(x, y)))
    }

    /// A shape in the bottom left corner.
    pub(super) fn of_shape(shape: &Shape) -> Self {
        Self::of(shape.cells())
    }

    fn of(cells: impl Iterator<Item = (i8, i8)>) -> Self {
        cells.fold(Self(0), |all, (x, y)| all | Self::at(x as u32, y as u32))
    }

    /// Every cell of a set of rows.
    pub(super) fn in_rows(rows: u64) -> Self {
        Self(rows * FLOOR)
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The lowest cell of the leftmost column.
    pub(super) fn first(self) -> (u32, u32) {
        let bit = self.0.trailing_zeros();
        (bit / ROWS, bit % ROWS)
    }

    /// Each cell, starting with the first.
    pub(super) fn iter(mut self) -> impl Iterator<Item = (u32, u32)> {
        std::iter::from_fn(move || {
            let cell = (!self.is_empty()).then(|| self.first());
            self.0 &= self.0.wrapping_sub(1);
            cell
        })
    }

    /// The rows that column `x` has.
    pub(super) fn column(self, x: u32) -> u64 {
        self.0 >> (ROWS * x) & COLUMN
    }

    /// The rows that any column has.
    pub(super) fn rows(self) -> u64 {
        let five = self.0 | self.0 >> (5 * ROWS);
        let two = five | five >> (2 * ROWS) | five >> (3 * ROWS);
        (two | two >> ROWS) & COLUMN
    }

    /// Moved right and up. No cell may pass the top.
    pub(super) fn moved(self, x: u32, y: u32) -> Self {
        Self(self.0 << (ROWS * x + y))
    }

    /// One row lower, without what was on the floor.
    pub(super) fn lowered(self) -> Self {
        Self((self.0 & !FLOOR) >> 1)
    }

    /// These cells and all that lie under them.
    pub(super) fn with_shadow(self) -> Self {
        let sink = |cells: u64, rows: u32| cells | (cells & !(((1 << rows) - 1) * FLOOR)) >> rows;
        Self(sink(sink(sink(self.0, 1), 2), 4))
    }

    /// What is left when row `y` is taken out and the rows above it fall.
    pub(super) fn without_row(self, y: u32) -> Self {
        let below = Self::in_rows((1 << y) - 1);
        self & below | (self.lowered() - below)
    }

    /// How hard a region is to fill: the length of its outline, and the cells under a roof.
    pub(super) fn roughness(self) -> usize {
        let joins = (self & self.lowered()).count() + (self & Self(self.0 >> ROWS)).count();
        let covered = self & (Self::in_rows(self.rows()) - self).with_shadow();
        4 * self.count() - 2 * joins + covered.count()
    }

    /// Whether a stretch of columns that no piece can leave has cells over, in fours.
    pub(super) fn has_odd_pocket(self) -> bool {
        let joined = self & Self(self.0 >> ROWS);
        (0..COLUMNS - 1).any(|x| {
            let left = Self(self.0 & ((1 << (ROWS * (x + 1))) - 1));
            joined.column(x) == 0 && !left.count().is_multiple_of(4)
        })
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
