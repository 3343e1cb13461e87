//! Locking and clearing on any processor.

use std::mem::transmute;

use super::common::{ROWS, Rows, is_low, place_row_by_row};
use crate::rules::tetris::well::rows::{FULL_ROW, RowSet};

/// Rows to a 128-bit vector, which every processor has.
const BLOCK: usize = 8;
/// Rows to a word, which is enough for all but the tallest custom pieces.
const SPAN: usize = 4;
/// The lowest bit of each row of a word.
const EACH_ROW: u64 = 0x0001_0001_0001_0001;
/// Where adding that carries to from a full row.
const CARRIES: u64 = EACH_ROW * (FULL_ROW as u64 + 1);

/// What becomes of a word of rows.
#[derive(Clone, Copy)]
struct Fall {
    /// The rows whose new value lies 0, 1, 2 and 3 rows above.
    masks: [u64; SPAN],
    gone: u8,
}

/// By which of its rows are full.
static FALLS: [Fall; 1 << SPAN] = {
    let (mut falls, mut full) = ([Fall { masks: [0; SPAN], gone: 0 }; _], 0);
    while full < 1 << SPAN {
        let (mut row, mut gone) = (0, 0);
        while row < SPAN {
            if full >> row & 1 == 1 {
                gone += 1;
            } else {
                falls[full].masks[gone] |= 0xffff << (16 * (row - gone));
            }
            row += 1;
        }
        falls[full].gone = gone as u8;
        full += 1;
    }
    falls
};

/// The first row is lowest. Row by row, the compiler would not make this one load.
#[inline(always)]
fn word(&[a, b, c, d]: &[u16; SPAN]) -> u64 {
    let rows = if cfg!(target_endian = "little") { [a, b, c, d] } else { [d, c, b, a] };
    // SAFETY: both are 8 bytes, and any bits make an integer.
    unsafe { transmute(rows) }
}

#[inline(always)]
fn rows_of(word: u64) -> [u16; SPAN] {
    // SAFETY: both are 8 bytes, and any bits make integers.
    let [a, b, c, d] = unsafe { transmute::<u64, [u16; SPAN]>(word) };
    if cfg!(target_endian = "little") { [a, b, c, d] } else { [d, c, b, a] }
}

/// As an array, since a release build does not inline `copy_from_slice`.
#[inline(always)]
fn copy<const COUNT: usize>(from: &[u16], to: &mut [u16]) {
    *to.first_chunk_mut::<COUNT>().expect("rows enough") =
        *from.first_chunk().expect("rows enough");
}

pub(super) fn place(from: &Rows, to: &mut Rows, cells: u64, x: u32, y: u32) -> RowSet {
    let mut high = 0;
    for rows in from[ROWS / 2..].as_chunks().0 {
        high |= word(rows);
    }
    if is_low(y) && high == 0 {
        place_within::<{ ROWS / 2 }>(from, to, cells, x, y as usize)
    } else {
        place_within::<ROWS>(from, to, cells, x, y as usize % ROWS)
    }
}

/// For a board whose rows from `USED` up are empty. The piece's rows are one word. The rest move in
/// blocks, and nothing branches on whether a row went.
#[inline(always)]
fn place_within<const USED: usize>(
    from: &Rows,
    to: &mut Rows,
    cells: u64,
    x: u32,
    y: usize,
) -> RowSet {
    let mut carried = 0;
    for rows in from[..USED].as_chunks().0 {
        carried |= word(rows).wrapping_add(EACH_ROW);
    }
    if carried & CARRIES != 0 || y + SPAN > ROWS - BLOCK || cells > u32::MAX.into() {
        return place_row_by_row(from, to, cells, x, y);
    }
    let piece = (cells | cells << 16) & 0x0000_ffff_0000_ffff;
    let piece = (piece | piece << 8) & 0x00ff_00ff_00ff_00ff;
    let rows = word(from[y..].first_chunk().expect("rows enough")) | piece.wrapping_shl(x);
    // The product gathers the four carries at its top.
    let carries = rows.wrapping_add(EACH_ROW) & CARRIES;
    let full = carries.wrapping_mul(1 << 50 | 1 << 35 | 1 << 20 | 1 << 5) >> 60;
    let Fall { masks, gone } = &FALLS[full as usize];
    let kept =
        rows & masks[0] | rows >> 16 & masks[1] | rows >> 32 & masks[2] | rows >> 48 & masks[3];

    copy::<USED>(from, to);
    to[USED.min(ROWS - BLOCK)..].fill(0);
    copy::<SPAN>(&rows_of(kept), &mut to[y..]);
    let gone = usize::from(*gone).min(SPAN);
    for block in 0..USED / BLOCK {
        let start = (y + SPAN + block * BLOCK).min(ROWS - BLOCK);
        copy::<BLOCK>(&from[start..], &mut to[start - gone..]);
    }
    RowSet((full as u32) << y)
}
