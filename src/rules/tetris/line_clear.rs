//! Copying a board, locking a piece and clearing rows, as one step.

use std::array;

use super::board::FULL_ROW;
use super::{HEIGHT, Instructions, RowSet, Shape};

const ROWS: usize = HEIGHT as usize;
/// Rows to a 128-bit vector, which every processor has.
const GROUP: usize = 8;

type Rows = [u16; ROWS];

/// Cells to be locked: a shape's rows, and where its corner goes.
#[derive(Clone, Copy, Default)]
pub(super) struct Stamp {
    /// A byte a row, lowest first.
    cells: u64,
    x: u32,
    y: u32,
}

impl Stamp {
    #[inline]
    pub(super) fn new(shape: &Shape, x: i8, y: i8) -> Self {
        let [a, b, c, d, e] = *shape.rows();
        let cells = u64::from(u32::from_le_bytes([a, b, c, d])) | u64::from(e) << 32;
        Self { cells, x: x as u32 % u16::BITS, y: y as u32 % ROWS as u32 }
    }
}

/// Writes `from` with the stamp locked and the full rows gone, and tells where those were.
#[inline]
pub(super) fn place(from: &Rows, to: &mut Rows, stamp: Stamp, using: Instructions) -> RowSet {
    #[cfg(target_arch = "x86_64")]
    if using.is_avx512() {
        // SAFETY: that set includes every feature which the function enables.
        return unsafe { place_avx512(from, to, stamp.cells, stamp.x, stamp.y) };
    }
    let _ = using;
    place_portable(from, to, stamp.cells, stamp.x, stamp.y)
}

/// The whole board is one vector, and one instruction squeezes the full rows out.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "bmi2,avx512f,avx512bw,avx512vl,avx512vbmi2")]
fn place_avx512(from: &Rows, to: &mut Rows, cells: u64, x: u32, y: u32) -> RowSet {
    use std::arch::x86_64::*;

    let cells = _mm_cvtepu8_epi16(_mm_cvtsi64_si128(cells as i64));
    let cells = _mm512_zextsi128_si512(_mm_sll_epi16(cells, _mm_cvtsi32_si128(x as i32)));
    // SAFETY: the board is 64 readable bytes, and the load needs no alignment.
    let rows = unsafe { _mm512_loadu_si512(from.as_ptr().cast()) };
    let rows = _mm512_or_si512(rows, _mm512_maskz_expand_epi16(u32::MAX << (y % 32), cells));
    let kept = _mm512_cmpneq_epi16_mask(rows, _mm512_set1_epi16(FULL_ROW as i16));
    // SAFETY: the board is 64 writable bytes, and the store needs no alignment.
    unsafe { _mm512_storeu_si512(to.as_mut_ptr().cast(), _mm512_maskz_compress_epi16(kept, rows)) };
    RowSet(!kept)
}

/// Plain loops over the whole board, which stays in whatever vector registers there are.
fn place_portable(from: &Rows, to: &mut Rows, cells: u64, x: u32, y: u32) -> RowSet {
    let spread = |bytes: u64| {
        let pairs = (bytes | bytes << 16) & 0x0000_ffff_0000_ffff;
        (pairs | pairs << 8) & 0x00ff_00ff_00ff_00ff
    };
    let cells = u128::from(spread(cells & 0xffff_ffff) << x) | u128::from(cells >> 32 << x) << 64;
    // Repeated up the board, these eight rows have the piece at `y`, among other places.
    let pattern = cells.rotate_left(y * u16::BITS).to_le_bytes();
    let pattern: [u16; GROUP] =
        array::from_fn(|row| u16::from_le_bytes([pattern[2 * row], pattern[2 * row + 1]]));
    let span = window(&PIECE_ROWS, y);
    let mut rows: Rows = array::from_fn(|row| from[row] | pattern[row % GROUP] & span[row]);

    let full = (0..ROWS).fold(0, |full, row| full | u32::from(rows[row] == FULL_ROW) << row);
    let mut left = full;
    while left != 0 {
        let highest = left.ilog2();
        let falls = window(&ROWS_ABOVE, highest);
        rows = array::from_fn(|row| {
            rows[row] & !falls[row] | rows.get(row + 1).map_or(0, |above| above & falls[row])
        });
        left ^= 1 << highest;
    }
    *to = rows;
    RowSet(full)
}

/// Masks that are read through [`window`].
static PIECE_ROWS: [u16; 2 * ROWS] = mask(Shape::MAX_SIZE);
static ROWS_ABOVE: [u16; 2 * ROWS] = mask(ROWS);

/// All ones on `length` rows from the middle up.
const fn mask(length: usize) -> [u16; 2 * ROWS] {
    let mut mask = [0; 2 * ROWS];
    let mut row = 0;
    while row < length {
        mask[ROWS + row] = u16::MAX;
        row += 1;
    }
    mask
}

/// The part of a mask that has its first row of ones at `y`.
#[inline]
fn window(mask: &[u16; 2 * ROWS], y: u32) -> &[u16] {
    &mask[ROWS - y as usize % ROWS..][..ROWS]
}
