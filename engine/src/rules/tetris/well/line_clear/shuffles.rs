//! Byte shuffles for a whole board. Each is a window that slides along a row of a small table.

use super::common::{ROWS, Rows};
use crate::rules::tetris::Shape;

/// The most rows that a piece spans.
const SPAN: usize = Shape::MAX_SIZE;
/// The same number in both bytes of a row.
const BOTH: u16 = 0x0101;

/// Entry `ROWS` is for the row that the window is placed by.
type Track = [u16; 2 * ROWS];

static PIECE: Track = {
    let (mut track, mut row) = ([0x80 * BOTH; _], 0);
    while row < SPAN {
        track[ROWS + row] = u16::from_ne_bytes([2 * row as u8, 2 * row as u8 + 1]);
        row += 1;
    }
    track
};

/// By which of the four rows over the lowest full one are full too.
static FALLS: [Track; 1 << (SPAN - 1)] = {
    let (mut tracks, mut pattern) = ([[0; _]; _], 0);
    while pattern < 1 << (SPAN - 1) {
        let (mut row, mut gone) = (0, 1);
        while row < ROWS {
            while pattern >> (row + gone - 1) & 1 == 1 {
                gone += 1;
            }
            tracks[pattern as usize][ROWS + row] = 2 * gone as u16 * BOTH;
            row += 1;
        }
        pattern += 1_u64;
    }
    tracks
};

/// The shuffle that takes a piece's rows to row `y` and up. All others get an index of 0x80.
#[inline(always)]
pub(super) fn piece_at(y: u32) -> &'static Rows {
    window(&PIECE, y as usize % ROWS)
}

/// For each byte of a board, how far above it its new value lies once the `full` rows are gone.
/// `None` if they are further apart than one piece spans.
#[inline(always)]
pub(super) fn falls(full: u32) -> Option<&'static Rows> {
    let lowest = full.trailing_zeros();
    let track = FALLS.get((u64::from(full >> 1) >> lowest) as usize)?;
    Some(window(track, lowest as usize))
}

#[inline(always)]
fn window(track: &Track, row: usize) -> &Rows {
    track[ROWS - row..].first_chunk().expect("a track is twice as long as a board")
}
