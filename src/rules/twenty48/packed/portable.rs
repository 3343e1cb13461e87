//! The kernel for any processor.
//!
//! The four moves slide sixteen lines. They are laid side by side, so that each step is one loop
//! over sixteen bytes with no branch, which a compiler turns into the vectors that it has.

use std::array;

use super::{Packed, Slides};

/// Four ranks, the first in the low byte.
type Row = u32;
/// One place of all sixteen lines: four lines for each direction.
type Place = [u8; 16];

fn rows(bytes: &[u8; 16]) -> [Row; 4] {
    array::from_fn(|row| Row::from_le_bytes(bytes.as_chunks().0[row]))
}

fn bytes(rows: [Row; 4]) -> [u8; 16] {
    let mut bytes = [0; 16];
    bytes.copy_from_slice(rows.map(Row::to_le_bytes).as_flattened());
    bytes
}

fn transposed([a, b, c, d]: [Row; 4]) -> [Row; 4] {
    let exchange = |upper: Row, lower: Row, bits: u32, mask: Row| {
        let changed = (upper >> bits ^ lower) & mask;
        (upper ^ changed << bits, lower ^ changed)
    };
    let ((a, b), (c, d)) = (exchange(a, b, 8, 0x00ff_00ff), exchange(c, d, 8, 0x00ff_00ff));
    let ((a, c), (b, d)) = (exchange(a, c, 16, 0xffff), exchange(b, d, 16, 0xffff));
    [a, b, c, d]
}

/// In each line whose `mask` is set, drops the tile at `gap` and moves those behind it forward.
#[inline(always)]
fn close(places: &mut [Place; 5], gap: usize, mask: &Place) {
    for place in gap..4 {
        let (here, behind) = (places[place], places[place + 1]);
        places[place] = each(|line| if mask[line] != 0 { behind[line] } else { here[line] });
    }
}

#[inline(always)]
fn each(byte: impl Fn(usize) -> u8) -> Place {
    let mut place = [0; 16];
    for (line, slot) in place.iter_mut().enumerate() {
        *slot = byte(line);
    }
    place
}

/// Slides every line towards its first place, and gives the ranks of the tiles that it made.
/// The fifth place is always empty.
#[inline(never)]
fn slide_lines(places: &mut [Place; 5]) -> [Place; 2] {
    for place in [2, 1, 0] {
        let is_empty = each(|line| u8::from(places[place][line] == 0));
        close(places, place, &is_empty);
    }
    let mut made = [[0; 16]; 2];
    for place in [0, 1, 2] {
        let (here, behind) = (places[place], places[place + 1]);
        let merges = each(|line| u8::from((here[line] != 0) & (here[line] == behind[line])));
        close(places, place + 1, &merges);
        places[place] = each(|line| here[line] + merges[line]);
        // No line has merges that end in both the first and the third place.
        let (earlier, now) = (made[place % 2], places[place]);
        made[place % 2] = each(|line| if merges[line] != 0 { now[line] } else { earlier[line] });
    }
    made
}

pub(super) fn slide_all(board: &Packed) -> Slides {
    let (down, across) = (rows(&board.0), transposed(rows(&board.0)));
    let place = |at: usize| bytes([across[at], across[3 - at], down[at], down[3 - at]]);
    let mut places = [place(0), place(1), place(2), place(3), [0; 16]];
    let made = slide_lines(&mut places);
    let [a, b, c, d, _] = places.map(|place| rows(&place));
    let left = transposed([a[0], b[0], c[0], d[0]]);
    let right = transposed([d[1], c[1], b[1], a[1]]);
    let after = [left, right, [a[2], b[2], c[2], d[2]], [d[3], c[3], b[3], a[3]]];
    // Opposite moves make the same merges.
    let [across, along] = [0, 8].map(|first| {
        let ranks = made.iter().flat_map(|ranks| &ranks[first..first + 4]);
        ranks.map(|&rank| 1_u32.wrapping_shl(rank.into()) & !1).sum()
    });
    Slides { after: after.map(|rows| Packed(bytes(rows))), points: [across, across, along, along] }
}
