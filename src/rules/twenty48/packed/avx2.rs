//! The kernel in AVX2.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::lines::Place;
use super::vector::{self, Bytes};
use super::{Direction, Packed, Slides};
use crate::rules::simd::methods;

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
        let after = unsafe { slide(Vector::new(board.0).0, direction, &mut points) };
        (Packed(Vector(after).bytes()), points)
    }

    #[inline]
    pub(super) fn slide_all(self, board: &Packed) -> Slides {
        // SAFETY: `self` exists only where AVX2 was detected.
        unsafe { slide_all(board) }
    }
}

/// Only the two functions below, which enable AVX2, do more with one than convert it.
#[derive(Clone, Copy)]
struct Vector(__m128i);

impl Place for Vector {
    methods! {
        fn splat(rank: u8) -> Self { Self(_mm_set1_epi8(rank as i8)) }
        fn and(self, other: Self) -> Self { Self(_mm_and_si128(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm_or_si128(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm_andnot_si128(other.0, self.0)) }
        fn minus(self, other: Self) -> Self { Self(_mm_sub_epi8(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm_max_epu8(self.0, other.0)) }
        fn equals(self, other: Self) -> Self { Self(_mm_cmpeq_epi8(self.0, other.0)) }
        fn choose(self, if_set: Self, if_clear: Self) -> Self {
            Self(_mm_blendv_epi8(if_clear.0, if_set.0, self.0))
        }
    }
}

impl Bytes for Vector {
    methods! {
        fn new(bytes: [u8; 16]) -> Self { Self(transmute::<[u8; 16], __m128i>(bytes)) }
        fn bytes(self) -> [u8; 16] { transmute::<__m128i, [u8; 16]>(self.0) }
        fn shuffle(self, sources: &[u8; 16]) -> Self {
            Self(_mm_shuffle_epi8(self.0, Self::new(*sources).0))
        }
        fn interleave(self, other: Self) -> [Self; 2] {
            [Self(_mm_unpacklo_epi8(self.0, other.0)), Self(_mm_unpackhi_epi8(self.0, other.0))]
        }
    }
}

#[target_feature(enable = "avx2")]
#[expect(improper_ctypes_definitions, reason = "only for C are vectors passed in registers")]
extern "C" fn slide(board: __m128i, direction: Direction, points: &mut u32) -> __m128i {
    let (after, [front, back]) = vector::slide(Vector(board), direction);
    let scores = scores(_mm_unpacklo_epi32(front.0, back.0));
    let sums = _mm_add_epi32(_mm256_castsi256_si128(scores), _mm256_extracti128_si256::<1>(scores));
    let sums = _mm_add_epi32(sums, _mm_shuffle_epi32::<0b01_00_11_10>(sums));
    *points = _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_shuffle_epi32::<1>(sums))) as u32;
    after.0
}

#[target_feature(enable = "avx2")]
fn slide_all(board: &Packed) -> Slides {
    let (after, [front, back]) = vector::slide_all(Vector::new(board.0));
    let lines = _mm256_add_epi32(scores(front.0), scores(back.0));
    let (across, along) = (_mm256_castsi256_si128(lines), _mm256_extracti128_si256::<1>(lines));
    let sums = _mm_add_epi32(_mm_unpacklo_epi64(across, along), _mm_unpackhi_epi64(across, along));
    let points = _mm_add_epi32(sums, _mm_shuffle_epi32::<0b10_11_00_01>(sums));
    // SAFETY: both are 16 bytes, and any bits make integers.
    Slides { after, points: unsafe { transmute::<__m128i, [u32; 4]>(points) } }
}

/// What making a tile of each of the first eight ranks scores. Rank 0 is no tile.
#[inline]
#[target_feature(enable = "avx2")]
fn scores(ranks: __m128i) -> __m256i {
    // Without the mask, the compiler spends five instructions on shifts that are too long.
    let ranks = _mm256_and_si256(_mm256_cvtepu8_epi32(ranks), _mm256_set1_epi32(31));
    let one = _mm256_set1_epi32(1);
    _mm256_andnot_si256(one, _mm256_sllv_epi32(one, ranks))
}
