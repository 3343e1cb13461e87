//! What the kernels share, with the slow way that each falls back on.

use crate::rules::tetris::well::rows::FULL_ROW;
use crate::rules::tetris::{HEIGHT, RowSet, Shape};

pub(super) const ROWS: usize = HEIGHT as usize;

pub(super) type Rows = [u16; ROWS];

/// Whether any piece at row `y` is in the lower half of the board. Most stacks are too, and then
/// there is half as much to do.
#[inline(always)]
pub(super) fn is_low(y: u32) -> bool {
    y as usize <= ROWS / 2 - Shape::MAX_SIZE
}

/// For what the quick ways leave, such as a board that was painted with full rows.
#[cold]
#[inline(never)]
pub(super) fn place_row_by_row(from: &Rows, to: &mut Rows, cells: u64, x: u32, y: usize) -> RowSet {
    let mut rows = *from;
    for (row, cells) in rows[y..].iter_mut().zip(cells.to_le_bytes()) {
        *row |= u16::from(cells).wrapping_shl(x);
    }
    let (mut full, mut kept) = (0, 0);
    for (y, row) in rows.into_iter().enumerate() {
        to[kept] = row;
        kept += usize::from(row != FULL_ROW);
        full |= u32::from(row == FULL_ROW) << y;
    }
    to[kept..].fill(0);
    RowSet(full)
}
