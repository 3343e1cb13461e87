//! Locking and clearing in AVX2 and AVX-512.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::common::{Rows, is_low, place_row_by_row};
use super::shuffles;
use crate::rules::tetris::well::rows::{FULL_ROW, RowSet};

/// The whole board is one vector, and one instruction squeezes the full rows out.
#[target_feature(enable = "bmi2,avx512f,avx512bw,avx512vl,avx512vbmi2")]
pub(super) fn place_avx512(from: &Rows, to: &mut Rows, cells: u64, x: u32, y: u32) -> RowSet {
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

/// The board is two vectors, and nothing branches on whether a row went.
#[target_feature(enable = "avx2,bmi1,bmi2")]
pub(super) fn place_avx2(from: &Rows, to: &mut Rows, cells: u64, x: u32, y: u32) -> RowSet {
    let piece = _mm256_unpacklo_epi8(_mm256_set1_epi64x(cells as i64), _mm256_setzero_si256());
    let piece = _mm256_sll_epi16(piece, _mm_cvtsi32_si128(x as i32));
    let (rows, places) = (halves(from), halves(shuffles::piece_at(y)));
    let locked =
        |half: usize| _mm256_or_si256(rows[half], _mm256_shuffle_epi8(piece, places[half]));
    let are_full = |rows: __m256i| _mm256_cmpeq_epi16(rows, _mm256_set1_epi16(FULL_ROW as i16));
    let above = |rows: __m256i| _mm256_permute2x128_si256::<0x81>(rows, rows);
    let low = locked(0);

    let (full, after);
    if is_low(y) && _mm256_testz_si256(rows[1], rows[1]) == 1 {
        // Each eight rows come twice. `pext` would do, but is very slow on some processors.
        let twice = _mm256_movemask_epi8(_mm256_packs_epi16(are_full(low), are_full(low)));
        full = twice as u32 >> 8 & 0xffff;
        let Some(falls) = shuffles::falls(full) else {
            return place_row_by_row(from, to, cells, x, y as usize);
        };
        after = [fallen(low, above(low), halves(falls)[0]), rows[1]];
    } else {
        let high = locked(1);
        let packed = _mm256_packs_epi16(are_full(low), are_full(high));
        full = _mm256_movemask_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(packed)) as u32;
        let Some(falls) = shuffles::falls(full) else {
            return place_row_by_row(from, to, cells, x, y as usize);
        };
        let (middle, falls) = (_mm256_permute2x128_si256::<0x21>(low, high), halves(falls));
        after = [fallen(low, middle, falls[0]), fallen(high, above(high), falls[1])];
    }
    // SAFETY: any 64 bytes are valid both as rows and as two vectors.
    *to = unsafe { transmute::<[__m256i; 2], Rows>(after) };
    RowSet(full)
}

#[inline(always)]
fn halves(rows: &Rows) -> [__m256i; 2] {
    // SAFETY: any 64 bytes are valid both as rows and as two vectors.
    unsafe { transmute(*rows) }
}

/// Half a board after its `falls`. `above` has the rows that are eight higher.
#[inline]
#[target_feature(enable = "avx2")]
fn fallen(rows: __m256i, above: __m256i, falls: __m256i) -> __m256i {
    // A shuffle reads one block of 16 bytes, and gives 0 for an index with its top bit set. These
    // indices set it just as they leave their own block for the one above.
    let in_place =
        _mm256_broadcastsi128_si256(_mm_set_epi64x(0x7f7e_7d7c_7b7a_7978, 0x7776_7574_7372_7170));
    let own = _mm256_add_epi8(in_place, falls);
    let next = _mm256_xor_si256(own, _mm256_set1_epi8(i8::MIN));
    _mm256_or_si256(_mm256_shuffle_epi8(rows, own), _mm256_shuffle_epi8(above, next))
}
