//! One move. It goes the way of the AVX2 kernel, since a lookup would make the result wait, but
//! rotations and three-way logic save a third of the steps.

use std::arch::x86_64::*;
use std::arch::x86_64::{
    _mm_add_epi32 as add, _mm_rolv_epi32 as shift_by_rank, _mm_shuffle_epi8 as shuffle,
    _mm_srli_epi32 as shift_down, _mm_ternarylogic_epi32 as logic,
};

use crate::rules::twenty48::Direction;
use crate::rules::twenty48::packed::avx2::vector;
use crate::rules::twenty48::packed::turns::{TURNS, Turns, turns_to};

/// The truth tables of `a ? b : c` and of `!a & b`.
const CHOOSE: i32 = 0xca;
const WITHOUT_FIRST: i32 = 0x0c;

/// By which of a line's first three tiles differ from the next: 2 if the second tile merges, and
/// 2 if the third merges with the fourth. Shifted by the tile's rank, that is the score.
const FRONT_POINTS: [u8; 16] = [2, 2, 2, 0, 2, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0];
const BACK_POINTS: [u8; 16] = [2, 0, 2, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

#[target_feature(enable = "avx512bw,avx512vl,avx512vnni,avx512vbmi2")]
#[expect(improper_ctypes_definitions, reason = "only for C are vectors passed in registers")]
pub(super) extern "C" fn slide(board: __m128i, direction: Direction, scored: &mut u32) -> __m128i {
    static SHUFFLES: [Turns; 3] = [TURNS, turns_to([1, 1, 2, 2]), turns_to([0; 4])];
    let [turns, middles, firsts] = &SHUFFLES;
    let turn = |cells: __m128i, turns: &Turns| shuffle(cells, vector(&turns[direction as usize]));

    // A gap at the middle turns its half round. Then the line rotates down by the gaps in front.
    let gap_bits = |places: &Turns| _mm_subs_epu16(_mm_set1_epi16(8), turn(board, places));
    let (lines, at_middle) = (turn(board, turns), gap_bits(middles));
    let gathered = _mm_shldv_epi16(lines, lines, at_middle);
    let lines = _mm_rorv_epi32(gathered, add(at_middle, gap_bits(firsts)));

    let next = shift_down::<8>(lines);
    let pairs = _mm_cmpeq_epi8(_mm_max_epu8(lines, _mm_set1_epi8(1)), next);
    let borrowed = add(pairs, _mm_set1_epi32(-1));
    let first = logic::<WITHOUT_FIRST>(borrowed, pairs, pairs);
    let second = _mm_and_si128(pairs, _mm_slli_epi32::<16>(pairs));
    let kept = _mm_andnot_si128(second, logic::<CHOOSE>(borrowed, lines, next));
    let after = add(kept, _mm_sub_epi8(first, shift_down::<8>(second)));

    // Each pair is -1, and takes its bit out of 7. The top bits make the other bytes look up 0.
    let none = _mm_set1_epi32(0x8080_8007_u32 as i32);
    let pattern = _mm_dpbusd_epi32(none, _mm_set1_epi32(0x04_0201), pairs);
    let front = shift_by_rank(shuffle(vector(&FRONT_POINTS), pattern), next);
    let back = shift_by_rank(shuffle(vector(&BACK_POINTS), pattern), shift_down::<16>(lines));
    let points = add(front, back);
    let points = add(points, _mm_shuffle_epi32::<0b01_00_11_10>(points));
    *scored = _mm_cvtsi128_si32(add(points, _mm_shuffle_epi32::<1>(points))) as u32;
    turn(after, turns)
}
