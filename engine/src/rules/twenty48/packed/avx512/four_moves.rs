//! All four moves. Each 128-bit lane holds one turned board, and each 32-bit word one row.
//!
//! It turns the board so that the move goes left, closes the gaps, merges the pairs and
//! turns it back.
//! Three flags say all there is to know about a row's gaps, and three more about its pairs. So
//! each step looks up a byte shuffle in a table of eight words that fits in a register.

use std::arch::x86_64::*;
use std::arch::x86_64::{
    _mm512_add_epi32 as add, _mm512_min_epu8 as min, _mm512_permutexvar_epi32 as look_up,
    _mm512_rolv_epi32 as shift_by_rank, _mm512_shuffle_epi8 as shuffle,
    _mm512_shuffle_epi32 as shuffle_words, _mm512_srli_epi32 as shift_right,
    _mm512_subs_epu8 as subtract_to_zero, _mm512_xor_si512 as xor,
};
use std::mem::transmute;

use crate::rules::twenty48::packed::board::{Packed, Slides};
use crate::rules::twenty48::packed::turns::{TURNS, Turns};

/// A shuffle index that gives an empty cell.
const NONE: u8 = 0x80;

/// A word for each pattern of three flags, twice over to fill the widest register.
type Table = [[u8; 4]; 16];

/// By which of a row's first three cells hold a tile: the shuffle that closes the gaps.
const CLOSE_GAPS: Table = {
    let mut table = [[NONE; 4]; 16];
    let mut pattern = 0;
    while pattern < 16 {
        let (mut from, mut to) = (0, 0);
        while from < 4 {
            if from == 3 || pattern >> from & 1 == 1 {
                table[pattern][to] = from;
                to += 1;
            }
            from += 1;
        }
        pattern += 1;
    }
    table
};

/// What becomes of a row without gaps, by which of its first three tiles equal the next.
struct Merges {
    /// The shuffle that drops one tile of each pair.
    keep: Table,
    /// 1 for the tile of each pair that is kept.
    raise: Table,
    /// 2 if the second tile merges, with either neighbour. Shifted by its rank, that is the score.
    front_points: Table,
    /// 2 if the third tile merges with the fourth.
    back_points: Table,
}

const MERGES: Merges = {
    let zeros = [[0; 4]; 16];
    let mut merges =
        Merges { keep: [[NONE; 4]; 16], raise: zeros, front_points: zeros, back_points: zeros };
    let mut pattern = 0;
    while pattern < 16 {
        let (mut from, mut to) = (0, 0);
        while from < 4 {
            merges.keep[pattern][to] = from;
            if from < 3 && pattern >> from & 1 == 1 {
                merges.raise[pattern][from as usize] = 1;
                if from < 2 {
                    merges.front_points[pattern][0] = 2;
                } else {
                    merges.back_points[pattern][0] = 2;
                }
                from += 1;
            }
            from += 1;
            to += 1;
        }
        pattern += 1;
    }
    merges
};

/// Each of `starts` in every byte of `run` words, round and round.
const fn row_starts(starts: &[u8], run: usize) -> Table {
    let mut table = [[0; 4]; 16];
    let mut word = 0;
    while word < 16 {
        table[word] = [starts[word / run % starts.len()]; 4];
        word += 1;
    }
    table
}

const ONES: Table = [[1; 4]; 16];
const FLAG_WEIGHTS: Table = [[1, 2, 4, 0]; 16];

/// Slides each lane the way that `turns` says. Every word of a lane gets its points.
#[inline]
#[target_feature(enable = "avx512bw,avx512vnni")]
fn slide_lanes(boards: __m512i, turns: __m512i) -> (__m512i, __m512i) {
    let rows = shuffle(boards, turns);
    let gaps = pattern(min(rows, load(&ONES)));
    let rows = shuffle(rows, look_up_shuffle(gaps, &CLOSE_GAPS));

    let (seconds, thirds) = (shift_right::<8>(rows), shift_right::<16>(rows));
    let differences = xor(rows, seconds);
    let pairs = pattern(subtract_to_zero(min(rows, load(&ONES)), differences));
    let raised = add(rows, look_up(pairs, load(&MERGES.raise)));
    let keep = look_up_shuffle(pairs, &MERGES.keep);
    let after = shuffle(shuffle(raised, keep), turns);

    let front = look_up(pairs, load(&MERGES.front_points));
    let back = look_up(pairs, load(&MERGES.back_points));
    let points = add(shift_by_rank(front, seconds), shift_by_rank(back, thirds));
    let points = add(points, shuffle_words::<0b01_00_11_10>(points));
    (after, add(points, shuffle_words::<0b10_11_00_01>(points)))
}

#[inline]
fn load(table: &Table) -> __m512i {
    // SAFETY: both are 64 bytes, and any bits make a vector.
    unsafe { transmute(*table) }
}

/// Turns each row's bytes of 0 or 1 into an index, with the row's number in the bits above.
#[inline]
#[target_feature(enable = "avx512vnni")]
fn pattern(flags: __m512i) -> __m512i {
    _mm512_dpbusd_epi32(_mm512_set4_epi32(24, 16, 8, 0), flags, load(&FLAG_WEIGHTS))
}

/// A shuffle within each row, as a shuffle of the lane. Two registers hold a copy of the
/// table for each row, so the additions are done at compile time.
#[inline]
#[target_feature(enable = "avx512f")]
fn look_up_shuffle(patterns: __m512i, table: &Table) -> __m512i {
    let upper = add(load(table), load(&const { row_starts(&[0, 4], 8) }));
    let lower = add(load(table), load(&const { row_starts(&[8, 12], 8) }));
    _mm512_permutex2var_epi32(upper, patterns, lower)
}

#[target_feature(enable = "avx512bw,avx512vnni")]
pub(super) fn slide_all(board: &Packed) -> Slides {
    // SAFETY: the sizes match, and any bits make a vector.
    let (board, turns) =
        unsafe { (transmute::<Packed, __m128i>(*board), transmute::<Turns, __m512i>(TURNS)) };
    let (after, points) = slide_lanes(_mm512_broadcast_i32x4(board), turns);
    let first_words = _mm512_zextsi128_si512(_mm_setr_epi32(0, 4, 8, 12));
    let points = _mm512_castsi512_si128(_mm512_permutexvar_epi32(first_words, points));
    // SAFETY: the sizes match, and any bits make bytes and integers.
    unsafe {
        Slides {
            after: transmute::<__m512i, [Packed; 4]>(after),
            points: transmute::<__m128i, [u32; 4]>(points),
        }
    }
}
