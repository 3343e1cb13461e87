//! Cells of a block, and sets of them as bits.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// Bits from one row to the next: the width of the widest block.
const STRIDE: u32 = 10;

/// One square of land.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    /// Counted from 0 at the top.
    pub row: i32,
    /// Counted from 0 at the left.
    pub col: i32,
}

impl Cell {
    /// The cell in this row and column.
    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }
}

/// A set of cells within the largest block. It iterates in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells(u128);

impl Cells {
    /// The empty set.
    pub const NONE: Self = Self(0);
    const FIRST_COLUMN: u128 = ((1 << (STRIDE * STRIDE)) - 1) / ((1 << STRIDE) - 1);

    /// Whether the cell is in the set.
    pub fn contains(self, cell: Cell) -> bool {
        self.meets(cell.into())
    }

    /// How many cells there are.
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The cells, in reading order.
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let index = (bits != 0).then(|| bits.trailing_zeros())?;
            bits &= bits - 1;
            Some(Cell::new((index / STRIDE) as i32, (index % STRIDE) as i32))
        })
    }

    pub fn first(self) -> Option<Cell> {
        self.iter().next()
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The cells of these rows and columns that lie within the largest block.
    pub(crate) fn spanning(rows: std::ops::Range<i32>, cols: std::ops::Range<i32>) -> Self {
        let below = |line: i32, step: u32| (1 << (line.clamp(0, STRIDE as i32) as u32 * step)) - 1;
        let in_rows: u128 = below(rows.end, STRIDE) & !below(rows.start, STRIDE);
        let in_cols: u128 = below(cols.end, 1) & !below(cols.start, 1);
        Self((in_rows & Self::FIRST_COLUMN) * in_cols)
    }

    /// Every cell moved by an offset. A cell pushed past a side comes back on the other, so
    /// callers move only cells that the block's border keeps from the sides, or mask the result.
    #[inline]
    pub fn moved(self, rows: i32, cols: i32) -> Self {
        let by = rows * STRIDE as i32 + cols;
        Self(if by >= 0 { self.0 << by } else { self.0 >> -by })
    }
}

impl From<Cell> for Cells {
    /// A cell beyond the largest block gives the empty set.
    fn from(cell: Cell) -> Self {
        let (row, col) = (cell.row as u32, cell.col as u32);
        if row < STRIDE && col < STRIDE { Self(1 << (row * STRIDE + col)) } else { Self::NONE }
    }
}

impl<T: Into<Self>> FromIterator<T> for Cells {
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Self {
        parts.into_iter().fold(Self::NONE, |all, part| all | part.into())
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Cells {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
