//! The kernel in AVX2. Each half of a vector holds one turned board, and each 32-bit word one line,
//! with its first cell lowest. So a tile moves by a shift, and a borrow finds the first pair.

use std::arch::x86_64::*;
use std::arch::x86_64::{
    _mm256_add_epi32 as add, _mm256_and_si256 as and, _mm256_cmpeq_epi8 as equal_cells,
    _mm256_or_si256 as or, _mm256_set1_epi32 as each_line, _mm256_setzero_si256 as zero,
    _mm256_shuffle_epi8 as shuffle, _mm256_sign_epi8 as where_tile, _mm256_sllv_epi32 as shift_by,
    _mm256_srli_epi32 as shift_down, _mm256_xor_si256 as xor,
};
use std::mem::transmute;

use super::board::{Packed, Slides};
use super::turns::{TURNS, Turns, turns_to};
use crate::rules::twenty48::Direction;

/// Proof that the processor has AVX2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    #[inline]
    pub(super) fn slide(self, board: &Packed, direction: Direction) -> (Packed, u32) {
        let mut points = 0;
        // SAFETY: `self` exists only where AVX2 was detected.
        let after = unsafe { slide(vector(&board.0), direction, &mut points) };
        (packed(after), points)
    }

    #[inline]
    pub(super) fn slide_all(self, board: &Packed) -> Slides {
        // SAFETY: `self` exists only where AVX2 was detected.
        unsafe { slide_all(board) }
    }
}

#[inline(always)]
pub(super) fn vector(bytes: &[u8; 16]) -> __m128i {
    // SAFETY: both are 16 bytes, and any bits make a vector.
    unsafe { transmute(*bytes) }
}

#[inline(always)]
pub(super) fn packed(board: __m128i) -> Packed {
    // SAFETY: both are 16 bytes, and any bits make bytes.
    Packed(unsafe { transmute::<__m128i, [u8; 16]>(board) })
}

/// Each half of a line, from the middle outwards and from the end inwards.
static OUTWARDS: Turns = turns_to([1, 0, 2, 3]);
static INWARDS: Turns = turns_to([0, 1, 3, 2]);

/// Lines that have slid towards their first cells.
struct Slid {
    lines: __m256i,
    /// All ones in each cell that equalled the next, before any merged.
    pairs: __m256i,
    /// 1 in each cell whose tile is new.
    made: __m256i,
}

/// Gathers the tiles of each line at its middle, and shifts them down by the gaps in front.
#[inline]
#[target_feature(enable = "avx2")]
fn close_gaps(outwards: __m256i, inwards: __m256i) -> __m256i {
    // The half turned round is the smaller just when the cell at the middle is a gap.
    let turned = or(inwards, where_tile(each_line(0x4000_4000), inwards));
    let halves = _mm256_min_epu16(outwards, turned);
    let in_order = _mm256_broadcastsi128_si256(vector(&OUTWARDS[Direction::Left as usize]));
    let gaps = _mm256_subs_epu8(each_line(0x0101), outwards);
    _mm256_srlv_epi32(shuffle(halves, in_order), _mm256_maddubs_epi16(gaps, each_line(0x0808)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn merge(lines: __m256i) -> Slid {
    let next = shift_down::<8>(lines);
    // A gap has only gaps behind it, so as a 1 it equals none of them.
    let pairs = equal_cells(_mm256_max_epu8(lines, _mm256_set1_epi8(1)), next);
    // All ones in the cells before the first pair, which stay. Those after it move up.
    let borrowed = add(pairs, each_line(-1));
    let first = _mm256_andnot_si256(borrowed, pairs);
    let one_gone = xor(next, and(xor(lines, next), borrowed));
    // Only the last two cells can be a second pair, and only behind the first two.
    let second = and(pairs, _mm256_slli_epi32::<16>(pairs));
    let made = _mm256_sub_epi8(first, shift_down::<8>(second));
    Slid { lines: add(_mm256_andnot_si256(second, one_gone), made), pairs, made }
}

/// Every word of a half gets the points of that half.
#[inline]
#[target_feature(enable = "avx2")]
fn points(lines: __m256i, made: __m256i) -> __m256i {
    // An old tile becomes a shift so long that it leaves 0.
    let ranks = or(lines, equal_cells(made, zero()));
    // A line never makes tiles in both its first cell and its third.
    let outer = and(and(ranks, each_line(0xff)), shift_down::<16>(ranks));
    let inner = and(shift_down::<8>(ranks), each_line(0xff));
    let sums = add(shift_by(each_line(1), outer), shift_by(each_line(1), inner));
    let sums = add(sums, _mm256_shuffle_epi32::<0b01_00_11_10>(sums));
    add(sums, _mm256_shuffle_epi32::<0b10_11_00_01>(sums))
}

#[target_feature(enable = "avx2")]
#[expect(improper_ctypes_definitions, reason = "only for C are vectors passed in registers")]
extern "C" fn slide(board: __m128i, direction: Direction, scored: &mut u32) -> __m128i {
    let turn = |turns: &Turns| vector(&turns[direction as usize]);
    let turned = |turns: &Turns| _mm256_castsi128_si256(_mm_shuffle_epi8(board, turn(turns)));
    let Slid { lines, made, .. } = merge(close_gaps(turned(&OUTWARDS), turned(&INWARDS)));
    *scored = _mm256_cvtsi256_si32(points(lines, made)) as u32;
    _mm_shuffle_epi8(_mm256_castsi256_si128(lines), turn(&TURNS))
}

/// Slides left and up, and makes the opposite moves out of those.
#[target_feature(enable = "avx2")]
fn slide_all(board: &Packed) -> Slides {
    let left_and_up = |turns: &Turns| {
        let turn = |direction: Direction| vector(&turns[direction as usize]);
        _mm256_setr_m128i(turn(Direction::Left), turn(Direction::Up))
    };
    let (boards, turns) = (_mm256_broadcastsi128_si256(vector(&board.0)), left_and_up(&TURNS));
    let turned = |turns: &Turns| shuffle(boards, left_and_up(turns));
    let Slid { lines, pairs, made } = merge(close_gaps(turned(&OUTWARDS), turned(&INWARDS)));

    // Of just three equal tiles the other two merge. Adding 0xff moves the raise one cell on.
    let fours = _mm256_cmpeq_epi32(pairs, each_line(0x00ff_ffff));
    let threes = _mm256_andnot_si256(fours, and(pairs, shift_down::<8>(pairs)));
    // A gap counts as -8 here, and the sum turns the sign.
    let gaps = _mm256_maddubs_epi16(_mm256_set1_epi8(8), equal_cells(lines, zero()));
    let opposite = shift_by(add(lines, threes), _mm256_madd_epi16(gaps, each_line(-1)));

    let halves =
        |both: __m256i| (_mm256_castsi256_si128(both), _mm256_extracti128_si256::<1>(both));
    let ((left, up), (right, down)) =
        (halves(shuffle(lines, turns)), halves(shuffle(opposite, turns)));
    let (across, along) = halves(points(lines, made));
    // SAFETY: both are 16 bytes, and any bits make integers.
    let points = unsafe { transmute::<__m128i, [u32; 4]>(_mm_unpacklo_epi64(across, along)) };
    Slides { after: [packed(left), packed(right), packed(up), packed(down)], points }
}
