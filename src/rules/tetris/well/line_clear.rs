//! Copying a board, locking a piece and clearing rows, as one step.

use super::board::FULL_ROW;
use crate::rules::tetris::{HEIGHT, Instructions, RowSet, Shape};

const ROWS: usize = HEIGHT as usize;
/// Rows to a 128-bit vector, which every processor has.
const BLOCK: usize = 8;
/// The most rows that a piece spans.
const SPAN: usize = Shape::MAX_SIZE;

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
        return unsafe { place_avx512(from, to, stamp.cells, stamp.x, stamp.y) };
    } else if using.is_avx2() {
        // SAFETY: that set includes every feature which the function enables.
        return unsafe { place_avx2(from, to, stamp.cells, stamp.x, stamp.y) };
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

/// The board is two vectors, and each full row costs one shift of both.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,lzcnt")]
fn place_avx2(from: &Rows, to: &mut Rows, cells: u64, x: u32, y: u32) -> RowSet {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    // SAFETY: any 64 bytes are valid both as rows and as two vectors.
    let halves = |rows: Rows| unsafe { transmute::<Rows, [__m256i; 2]>(rows) };
    let numbers = halves(std::array::from_fn(|row| row as u16));
    let splat = |value: u32| _mm256_set1_epi16(value as i16);
    let locked = |rows: __m256i, numbers: __m256i| {
        // Row `y + n` takes byte `n` of the stamp. Other rows, and high bytes, take its last: 0.
        let byte = _mm256_min_epu16(_mm256_sub_epi16(numbers, splat(y)), splat(7));
        let bytes = _mm256_or_si256(byte, splat(7 << 8));
        let cells = _mm256_shuffle_epi8(_mm256_set1_epi64x(cells as i64), bytes);
        _mm256_or_si256(rows, _mm256_sll_epi16(cells, _mm_cvtsi32_si128(x as i32)))
    };
    let [low, high] = halves(*from);
    let (mut low, mut high) = (locked(low, numbers[0]), locked(high, numbers[1]));

    let are_full = |rows: __m256i| _mm256_cmpeq_epi16(rows, splat(FULL_ROW.into()));
    let packed = _mm256_packs_epi16(are_full(low), are_full(high));
    let full = _mm256_movemask_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(packed)) as u32;
    let mut left = full;
    while let Some(gone) = left.checked_ilog2() {
        let fallen = |rows: __m256i, above: __m256i, numbers: __m256i| {
            let lower =
                _mm256_alignr_epi8::<2>(_mm256_permute2x128_si256::<0x21>(rows, above), rows);
            _mm256_blendv_epi8(lower, rows, _mm256_cmpgt_epi16(splat(gone), numbers))
        };
        (low, high) = (fallen(low, high, numbers[0]), fallen(high, splat(0), numbers[1]));
        left ^= 1 << gone;
    }
    // SAFETY: as above.
    *to = unsafe { transmute::<[__m256i; 2], Rows>([low, high]) };
    RowSet(full)
}

/// Only the rows that the piece spans are looked at one by one. The rest move in blocks, and
/// nothing branches on whether a row went.
fn place_portable(from: &Rows, to: &mut Rows, cells: u64, x: u32, y: u32) -> RowSet {
    let y = y as usize % ROWS;
    let has_full_row = from.iter().fold(false, |found, &row| found | (row == FULL_ROW));
    if has_full_row || y + SPAN > ROWS - BLOCK {
        return place_row_by_row(from, to, cells, x, y);
    }
    to[..ROWS - BLOCK].copy_from_slice(&from[..ROWS - BLOCK]);
    to[ROWS - BLOCK..].fill(0);
    let (mut full, mut gone) = (0, 0);
    for (dy, cells) in cells.to_le_bytes()[..SPAN].iter().enumerate() {
        let row = from[y + dy] | u16::from(*cells).wrapping_shl(x);
        to[y + dy - gone] = row;
        full |= u32::from(row == FULL_ROW) << dy;
        gone += usize::from(row == FULL_ROW);
    }
    for block in 0..ROWS / BLOCK {
        let start = (y + SPAN + block * BLOCK).min(ROWS - BLOCK);
        to[start - gone..][..BLOCK].copy_from_slice(&from[start..][..BLOCK]);
    }
    RowSet(full << y)
}

/// For a piece above the well, or a board that was painted with full rows.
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
