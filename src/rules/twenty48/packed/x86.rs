//! The vector kernels. Each 128-bit lane holds one turned board, and each 32-bit word one row.
//!
//! A kernel turns the board so that the move goes left, closes the gaps, merges the pairs and
//! turns it back.
//! Three flags say all there is to know about a row's gaps, and three more about its pairs. So
//! each step looks up a byte shuffle in a table of eight words that fits in a register.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Direction, Packed, Slides};

/// For each direction, the cell that each place of the turned board is read from.
/// Each of these shuffles is its own inverse.
const TURNS: [[u8; 16]; 4] = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
    [3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12],
    [0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15],
    [15, 11, 7, 3, 14, 10, 6, 2, 13, 9, 5, 1, 12, 8, 4, 0],
];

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

/// Defines `slide_lanes` from the operations of one register width.
macro_rules! slide_lanes {
    ($features:literal, $vector:ty) => {
        /// Slides each lane the way that `turns` says. Every word of a lane gets its points.
        #[inline]
        #[target_feature(enable = $features)]
        pub(super) fn slide_lanes(boards: $vector, turns: $vector) -> ($vector, $vector) {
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
    };
}

mod narrow {
    use std::arch::x86_64::{
        _mm256_add_epi32 as add, _mm256_min_epu8 as min, _mm256_shuffle_epi8 as shuffle,
        _mm256_shuffle_epi32 as shuffle_words, _mm256_srli_epi32 as shift_right,
        _mm256_subs_epu8 as subtract_to_zero, _mm256_xor_si256 as xor,
    };

    use super::*;

    #[inline]
    #[target_feature(enable = "avx2")]
    fn load(table: &Table) -> __m256i {
        // SAFETY: a table is 64 bytes, and this reads the first 32 at any alignment.
        unsafe { _mm256_loadu_si256(table.as_ptr().cast()) }
    }

    /// Turns each row's bytes of 0 or 1 into an index.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn pattern(flags: __m256i) -> __m256i {
        _mm256_madd_epi16(_mm256_maddubs_epi16(flags, load(&FLAG_WEIGHTS)), _mm256_set1_epi16(1))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn look_up(patterns: __m256i, table: __m256i) -> __m256i {
        _mm256_permutevar8x32_epi32(table, patterns)
    }

    /// A shuffle within each row, as a shuffle of the lane.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn look_up_shuffle(patterns: __m256i, table: &Table) -> __m256i {
        add(look_up(patterns, load(table)), load(&const { row_starts(&[0, 4, 8, 12], 1) }))
    }

    /// Shifts each word left by the rank in the low byte of `rows`.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn shift_by_rank(words: __m256i, rows: __m256i) -> __m256i {
        _mm256_sllv_epi32(words, _mm256_and_si256(rows, _mm256_set1_epi32(31)))
    }

    slide_lanes!("avx2", __m256i);
}

mod wide {
    use std::arch::x86_64::{
        _mm512_add_epi32 as add, _mm512_min_epu8 as min, _mm512_permutexvar_epi32 as look_up,
        _mm512_rolv_epi32 as shift_by_rank, _mm512_shuffle_epi8 as shuffle,
        _mm512_shuffle_epi32 as shuffle_words, _mm512_srli_epi32 as shift_right,
        _mm512_subs_epu8 as subtract_to_zero, _mm512_xor_si512 as xor,
    };

    use super::*;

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

    slide_lanes!("avx512bw,avx512vnni", __m512i);
}

#[inline]
fn lane(bytes: [u8; 16]) -> __m128i {
    // SAFETY: both are 16 bytes, and any bits make a vector.
    unsafe { transmute(bytes) }
}

#[inline]
fn packed(lane: __m128i) -> Packed {
    // SAFETY: both are 16 bytes, and any bits make a byte.
    unsafe { transmute(lane) }
}

#[target_feature(enable = "avx2")]
fn slide_avx2(board: &Packed, direction: Direction) -> (Packed, u32) {
    let turn = _mm256_broadcastsi128_si256(lane(TURNS[direction as usize]));
    let (after, points) = narrow::slide_lanes(_mm256_broadcastsi128_si256(lane(board.0)), turn);
    (packed(_mm256_castsi256_si128(after)), _mm256_cvtsi256_si32(points) as u32)
}

/// One move needs only one lane, but the wide instructions take fewer steps.
#[target_feature(enable = "avx512bw,avx512vnni")]
fn slide_avx512(board: &Packed, direction: Direction) -> (Packed, u32) {
    let turn = _mm512_zextsi128_si512(lane(TURNS[direction as usize]));
    let (after, points) = wide::slide_lanes(_mm512_zextsi128_si512(lane(board.0)), turn);
    (packed(_mm512_castsi512_si128(after)), _mm512_cvtsi512_si32(points) as u32)
}

#[target_feature(enable = "avx2")]
fn slide_all_avx2(board: &Packed) -> Slides {
    let boards = _mm256_broadcastsi128_si256(lane(board.0));
    let turns = |first: usize| _mm256_setr_m128i(lane(TURNS[first]), lane(TURNS[first + 1]));
    let (across, across_points) = narrow::slide_lanes(boards, turns(0));
    let (along, along_points) = narrow::slide_lanes(boards, turns(2));
    // Opposite moves make the same merges.
    let points = _mm256_castsi256_si128(_mm256_unpacklo_epi64(across_points, along_points));
    // SAFETY: the sizes match, and any bits make bytes and integers.
    unsafe { slides(transmute::<[__m256i; 2], __m512i>([across, along]), points) }
}

#[target_feature(enable = "avx512bw,avx512vnni")]
fn slide_all_avx512(board: &Packed) -> Slides {
    // SAFETY: both are 64 bytes, and any bits make a vector.
    let turns = unsafe { transmute::<[[u8; 16]; 4], __m512i>(TURNS) };
    let (after, points) = wide::slide_lanes(_mm512_broadcast_i32x4(lane(board.0)), turns);
    let first_words = _mm512_zextsi128_si512(_mm_setr_epi32(0, 4, 8, 12));
    slides(after, _mm512_castsi512_si128(_mm512_permutexvar_epi32(first_words, points)))
}

#[inline(always)]
fn slides(after: __m512i, points: __m128i) -> Slides {
    // SAFETY: the sizes match, and any bits make bytes and integers.
    unsafe {
        Slides {
            after: transmute::<__m512i, [Packed; 4]>(after),
            points: transmute::<__m128i, [u32; 4]>(points),
        }
    }
}

/// Proof that the processor has AVX2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        is_x86_feature_detected!("avx2").then_some(Self(()))
    }

    #[inline]
    pub(super) fn slide(self, board: &Packed, direction: Direction) -> (Packed, u32) {
        // SAFETY: `self` exists only where AVX2 was detected.
        unsafe { slide_avx2(board, direction) }
    }

    #[inline]
    pub(super) fn slide_all(self, board: &Packed) -> Slides {
        // SAFETY: `self` exists only where AVX2 was detected.
        unsafe { slide_all_avx2(board) }
    }
}

/// Proof that the processor has AVX-512, with its byte and dot-product instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vnni");
        found.then_some(Self(()))
    }

    #[inline]
    pub(super) fn slide(self, board: &Packed, direction: Direction) -> (Packed, u32) {
        // SAFETY: `self` exists only where these features were detected.
        unsafe { slide_avx512(board, direction) }
    }

    #[inline]
    pub(super) fn slide_all(self, board: &Packed) -> Slides {
        // SAFETY: `self` exists only where these features were detected.
        unsafe { slide_all_avx512(board) }
    }
}
