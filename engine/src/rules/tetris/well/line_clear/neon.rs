//! Locking and clearing in NEON.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::common::{Rows, place_row_by_row};
use super::shuffles;
use crate::rules::tetris::movegen::neon::bits_of;
use crate::rules::tetris::well::rows::{FULL_ROW, RowSet};

type Blocks = [uint8x16_t; 4];

/// The board is four vectors, and nothing branches on whether a row went.
#[target_feature(enable = "neon")]
pub(super) fn place(from: &Rows, to: &mut Rows, cells: u64, x: u32, y: u32) -> RowSet {
    // SAFETY: any 64 bytes are valid both as rows and as four vectors.
    let blocks = |rows: &Rows| unsafe { transmute::<Rows, Blocks>(*rows) };
    let piece = vreinterpretq_u8_u16(vshlq_u16(vmovl_u8(vcreate_u8(cells)), vdupq_n_s16(x as i16)));
    let (rows, places) = (blocks(from), blocks(shuffles::piece_at(y)));
    let locked = |block: usize| vorrq_u8(rows[block], vqtbl1q_u8(piece, places[block]));
    let [a, b, c, d] = [locked(0), locked(1), locked(2), locked(3)];

    let are_full = |rows: uint8x16_t| vceqq_u16(vreinterpretq_u16_u8(rows), vdupq_n_u16(FULL_ROW));
    let full = bits_of([are_full(a), are_full(b), are_full(c), are_full(d)]);
    let Some(falls) = shuffles::falls(full).map(blocks) else {
        return place_row_by_row(from, to, cells, x, y as usize);
    };

    // A row comes from its own block or the one above, and an index past the end gives 0.
    let in_place =
        vcombine_u8(vcreate_u8(0x0706_0504_0302_0100), vcreate_u8(0x0f0e_0d0c_0b0a_0908));
    let sources = |block: usize| vaddq_u8(in_place, falls[block]);
    let after = [
        vqtbl2q_u8(uint8x16x2_t(a, b), sources(0)),
        vqtbl2q_u8(uint8x16x2_t(b, c), sources(1)),
        vqtbl2q_u8(uint8x16x2_t(c, d), sources(2)),
        vqtbl1q_u8(d, sources(3)),
    ];
    // SAFETY: as above.
    *to = unsafe { transmute::<Blocks, Rows>(after) };
    RowSet(full)
}
