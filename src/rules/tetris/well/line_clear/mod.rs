//! Copying a board, locking a piece and clearing rows, as one step.

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
mod shuffles;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::board::FULL_ROW;
use crate::rules::tetris::{HEIGHT, Instructions, RowSet, Shape};

const ROWS: usize = HEIGHT as usize;

type Rows = [u16; ROWS];

/// Cells to be locked: a shape's rows, and where its corner goes.
#[derive(Clone, Copy, Default)]
pub(crate) struct PieceMask {
    /// A byte a row, lowest first.
    cells: u64,
    x: u32,
    y: u32,
}

impl PieceMask {
    #[inline]
    pub(crate) fn new(shape: &Shape, x: i8, y: i8) -> Self {
        let [a, b, c, d, e] = *shape.rows();
        let cells = u64::from(u32::from_le_bytes([a, b, c, d])) | u64::from(e) << 32;
        Self { cells, x: x as u32 % u16::BITS, y: y as u32 % ROWS as u32 }
    }
}

/// Writes `from` with the stamp locked and the full rows gone, and tells where those were.
#[inline]
pub(crate) fn place(from: &Rows, to: &mut Rows, stamp: PieceMask, using: Instructions) -> RowSet {
    #[cfg(target_arch = "x86_64")]
    if using.is_avx512() {
        // SAFETY: that set includes every feature which the function enables.
        return unsafe { x86::place_avx512(from, to, stamp.cells, stamp.x, stamp.y) };
    } else if using.is_avx2() {
        // SAFETY: that set includes every feature which the function enables.
        return unsafe { x86::place_avx2(from, to, stamp.cells, stamp.x, stamp.y) };
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    if using.is_neon() {
        // SAFETY: this is built only where NEON is.
        return unsafe { neon::place(from, to, stamp.cells, stamp.x, stamp.y) };
    }
    let _ = using;
    portable::place(from, to, stamp.cells, stamp.x, stamp.y)
}

/// Whether any piece at row `y` is in the lower half of the board. Most stacks are too, and then
/// there is half as much to do.
#[inline(always)]
fn is_low(y: u32) -> bool {
    y as usize <= ROWS / 2 - Shape::MAX_SIZE
}

/// For what the quick ways leave, such as a board that was painted with full rows.
#[cold]
#[inline(never)]
fn place_row_by_row(from: &Rows, to: &mut Rows, cells: u64, x: u32, y: usize) -> RowSet {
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
