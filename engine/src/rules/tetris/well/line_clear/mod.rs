//! Copying a board, locking a piece and clearing rows, as one step.

mod common;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_feature = "neon"),
    target_feature = "simd128"
))]
mod shuffles;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod x86;

use self::common::{ROWS, Rows};
use crate::rules::tetris::{Instructions, RowSet, Shape};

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
    pub fn new(shape: &Shape, x: i8, y: i8) -> Self {
        let [a, b, c, d, e] = *shape.rows();
        let cells = u64::from(u32::from_le_bytes([a, b, c, d])) | u64::from(e) << 32;
        Self { cells, x: x as u32 % u16::BITS, y: y as u32 % ROWS as u32 }
    }
}

/// Writes `from` with the piece locked and the full rows gone, and tells where those were.
#[inline]
pub fn place(from: &Rows, to: &mut Rows, mask: PieceMask, using: Instructions) -> RowSet {
    #[cfg(target_arch = "x86_64")]
    if using.is_avx512() {
        // SAFETY: that set includes every feature which the function enables.
        return unsafe { x86::place_avx512(from, to, mask.cells, mask.x, mask.y) };
    } else if using.is_avx2() {
        // SAFETY: that set includes every feature which the function enables.
        return unsafe { x86::place_avx2(from, to, mask.cells, mask.x, mask.y) };
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    if using.is_neon() {
        // SAFETY: this is built only where NEON is.
        return unsafe { neon::place(from, to, mask.cells, mask.x, mask.y) };
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    if using.is_simd128() {
        return simd128::place(from, to, mask.cells, mask.x, mask.y);
    }
    let _ = using;
    portable::place(from, to, mask.cells, mask.x, mask.y)
}
