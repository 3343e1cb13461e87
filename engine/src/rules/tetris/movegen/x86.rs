//! [`Lanes`] in AVX2 and AVX-512.
//!
//! The two types are private, and only `run_avx2` and `run_avx512` name them. So none of their
//! methods runs on a processor without the instructions.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::lanes::{BLOCK, Kernel, LANES, Lanes, Roll, Vector};
use crate::rules::simd::methods;

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

pub(super) fn has_avx512() -> bool {
    has_avx2()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512bitalg")
        && is_x86_feature_detected!("avx512vbmi2")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run_avx2<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2>()
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512vl,avx512bitalg")]
pub(super) fn run_avx512<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx512>()
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx2([__m256i; 2]);

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx512(__m512i);

/// Applies an instruction to both halves of one or two [`Avx2`] values.
macro_rules! halves {
    ($instruction:ident($($value:expr),+ $(; $count:expr)?)) => {
        Avx2([
            $instruction($($value.0[0]),+ $(, $count)?),
            $instruction($($value.0[1]),+ $(, $count)?),
        ])
    };
}

macro_rules! operators {
    ($($operator:ident $method:ident $avx2:ident $avx512:ident),+) => {$(
        impl $operator for Avx2 {
            type Output = Self;
            methods! { fn $method(self, other: Self) -> Self { halves!($avx2(self, other)) } }
        }

        impl $operator for Avx512 {
            type Output = Self;
            methods! { fn $method(self, other: Self) -> Self { Self($avx512(self.0, other.0)) } }
        }
    )+};
}

operators!(
    BitAnd bitand _mm256_and_si256 _mm512_and_si512,
    BitOr bitor _mm256_or_si256 _mm512_or_si512,
    BitXor bitxor _mm256_xor_si256 _mm512_xor_si512,
    Add add _mm256_add_epi16 _mm512_add_epi16,
    Sub sub _mm256_sub_epi16 _mm512_sub_epi16
);

// SAFETY: it is plain vectors.
unsafe impl Vector for Avx2 {
    methods! {
        fn splat(value: u16) -> Self { Self([_mm256_set1_epi16(value as i16); 2]) }
        fn without(self, other: Self) -> Self { halves!(_mm256_andnot_si256(other, self)) }
        fn shl(self, bits: u32) -> Self {
            halves!(_mm256_sll_epi16(self; _mm_cvtsi32_si128(bits as i32)))
        }
        fn shr(self, bits: u32) -> Self {
            halves!(_mm256_srl_epi16(self; _mm_cvtsi32_si128(bits as i32)))
        }
        fn count_ones(self) -> Self {
            let table = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let table = Self([_mm256_broadcastsi128_si256(table); 2]);
            let (low, high) = (self & Self::splat(0x0f0f), self.shr(4) & Self::splat(0x0f0f));
            let bytes =
                halves!(_mm256_shuffle_epi8(table, low)) + halves!(_mm256_shuffle_epi8(table, high));
            halves!(_mm256_maddubs_epi16(bytes; _mm256_set1_epi8(1)))
        }
        fn equals(self, other: Self) -> Self { halves!(_mm256_cmpeq_epi16(self, other)) }
        fn min(self, other: Self) -> Self { halves!(_mm256_min_epu16(self, other)) }
        fn any(self) -> bool {
            let both = _mm256_or_si256(self.0[0], self.0[1]);
            _mm256_testz_si256(both, both) == 0
        }
    }
}

impl Lanes for Avx2 {
    type Part = Self;

    methods! {
        fn roll(self, by: Roll) -> Self {
            let up = _mm256_set1_epi32(by.0 as i32);
            let down = _mm256_sub_epi32(_mm256_set1_epi32(32), up);
            halves!(_mm256_sllv_epi32(self; up)) | halves!(_mm256_srlv_epi32(self; down))
        }
        fn nonzero(self) -> u32 {
            let Self([low, high]) = self.equals(Self::splat(0));
            let in_order = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(low, high));
            !_mm256_movemask_epi8(in_order) as u32
        }
        fn join(blocks: [&[u16; BLOCK]; LANES / BLOCK]) -> Self {
            let [a, b, c, d] = blocks;
            Self([_mm256_setr_m128i(block(a), block(b)), _mm256_setr_m128i(block(c), block(d))])
        }
        fn interleave(self, other: Self) -> [Self; 2] {
            [halves!(_mm256_unpacklo_epi16(self, other)), halves!(_mm256_unpackhi_epi16(self, other))]
        }
    }
}

// SAFETY: it is plain vectors.
unsafe impl Vector for Avx512 {
    methods! {
        fn splat(value: u16) -> Self { Self(_mm512_set1_epi16(value as i16)) }
        fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn shl(self, bits: u32) -> Self {
            Self(_mm512_sll_epi16(self.0, _mm_cvtsi32_si128(bits as i32)))
        }
        fn shr(self, bits: u32) -> Self {
            Self(_mm512_srl_epi16(self.0, _mm_cvtsi32_si128(bits as i32)))
        }
        fn count_ones(self) -> Self { Self(_mm512_popcnt_epi16(self.0)) }
        fn equals(self, other: Self) -> Self {
            Self(_mm512_movm_epi16(_mm512_cmpeq_epi16_mask(self.0, other.0)))
        }
        fn min(self, other: Self) -> Self { Self(_mm512_min_epu16(self.0, other.0)) }
        fn any(self) -> bool { _mm512_test_epi16_mask(self.0, self.0) != 0 }
    }
}

impl Lanes for Avx512 {
    type Part = Self;

    methods! {
        fn roll(self, by: Roll) -> Self {
            Self(_mm512_rolv_epi32(self.0, _mm512_set1_epi32(by.0 as i32)))
        }
        fn nonzero(self) -> u32 { _mm512_test_epi16_mask(self.0, self.0) }
        fn join(blocks: [&[u16; BLOCK]; LANES / BLOCK]) -> Self {
            let [a, b, c, d] = blocks;
            let joined = _mm512_inserti32x4::<1>(_mm512_castsi128_si512(block(a)), block(b));
            Self(_mm512_inserti32x4::<3>(_mm512_inserti32x4::<2>(joined, block(c)), block(d)))
        }
        fn interleave(self, other: Self) -> [Self; 2] {
            [Self(_mm512_unpacklo_epi16(self.0, other.0)), Self(_mm512_unpackhi_epi16(self.0, other.0))]
        }
    }
}

#[inline(always)]
fn block(lanes: &[u16; BLOCK]) -> __m128i {
    // SAFETY: both are 16 bytes, and any bits make a vector.
    unsafe { transmute(*lanes) }
}
