//! Locking and clearing in WebAssembly's vectors.

use std::arch::wasm32::*;

use super::common::{Rows, place_row_by_row};
use super::shuffles;
use crate::rules::tetris::movegen::simd128::{bits_of, blocks_of, lanes_of};
use crate::rules::tetris::well::rows::{FULL_ROW, RowSet};

/// The board is four vectors. A shuffle is dear here, so rows move only when one has gone.
#[inline]
pub(super) fn place(from: &Rows, to: &mut Rows, cells: u64, x: u32, y: u32) -> RowSet {
    let piece = u16x8_shl(u16x8_extend_low_u8x16(u64x2_splat(cells)), x);
    let (rows, places) = (blocks_of(from), blocks_of(shuffles::piece_at(y)));
    let locked = |block: usize| v128_or(rows[block], u8x16_swizzle(piece, places[block]));
    let [a, b, c, d] = [locked(0), locked(1), locked(2), locked(3)];

    let are_full = |rows: v128| u16x8_eq(rows, u16x8_splat(FULL_ROW));
    let full = bits_of([are_full(a), are_full(b), are_full(c), are_full(d)]);
    if full == 0 {
        *to = lanes_of([a, b, c, d]);
        return RowSet(0);
    }
    let Some(falls) = shuffles::falls(full).map(blocks_of) else {
        return place_row_by_row(from, to, cells, x, y as usize);
    };

    // A row comes from its own block or the one above, and an index outside a block gives 0.
    let fallen = |own: v128, above: v128, block: usize| {
        let in_place = u64x2(0x0706_0504_0302_0100, 0x0f0e_0d0c_0b0a_0908);
        let sources = u8x16_add(in_place, falls[block]);
        let from_above = u8x16_swizzle(above, u8x16_sub(sources, u8x16_splat(16)));
        v128_or(u8x16_swizzle(own, sources), from_above)
    };
    *to =
        lanes_of([fallen(a, b, 0), fallen(b, c, 1), fallen(c, d, 2), fallen(d, u8x16_splat(0), 3)]);
    RowSet(full)
}
