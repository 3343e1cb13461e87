//! Locking and clearing on any processor.

use super::{FULL_ROW, ROWS, RowSet, Rows, place_row_by_row};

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

#[inline(always)]
fn word(&[a, b, c, d]: &[u16; SPAN]) -> u64 {
    u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48
}

/// As an array, since a release build does not inline `copy_from_slice`.
#[inline(always)]
fn copy<const COUNT: usize>(from: &[u16], to: &mut [u16]) {
    let (from, to) = from.first_chunk::<COUNT>().zip(to.first_chunk_mut()).expect("rows enough");
    *to = *from;
}

/// The piece's rows are one word. The rest move in blocks, and nothing branches on whether a row
/// went.
pub(super) fn place(from: &Rows, to: &mut Rows, cells: u64, x: u32, y: u32) -> RowSet {
    let y = y as usize % ROWS;
    let mut carried = 0;
    for rows in from.as_chunks().0 {
        carried |= word(rows).wrapping_add(EACH_ROW);
    }
    if carried & CARRIES != 0 || y + SPAN > ROWS - BLOCK || cells > u32::MAX.into() {
        return place_row_by_row(from, to, cells, x, y);
    }
    let piece = (cells | cells << 16) & 0x0000_ffff_0000_ffff;
    let piece = (piece | piece << 8) & 0x00ff_00ff_00ff_00ff;
    let rows = word(&[from[y], from[y + 1], from[y + 2], from[y + 3]]) | piece.wrapping_shl(x);
    // The product gathers the four carries at its top.
    let carries = rows.wrapping_add(EACH_ROW) & CARRIES;
    let full = carries.wrapping_mul(1 << 50 | 1 << 35 | 1 << 20 | 1 << 5) >> 60;
    let Fall { masks, gone } = &FALLS[full as usize];
    let kept =
        rows & masks[0] | rows >> 16 & masks[1] | rows >> 32 & masks[2] | rows >> 48 & masks[3];

    copy::<{ ROWS - BLOCK }>(from, to);
    to[ROWS - BLOCK..].fill(0);
    for (row, into) in to[y..y + SPAN].iter_mut().enumerate() {
        *into = (kept >> (16 * row)) as u16;
    }
    let gone = usize::from(*gone).min(SPAN);
    for block in 0..ROWS / BLOCK {
        let start = (y + SPAN + block * BLOCK).min(ROWS - BLOCK);
        copy::<BLOCK>(&from[start..], &mut to[start - gone..]);
    }
    RowSet((full as u32) << y)
}
