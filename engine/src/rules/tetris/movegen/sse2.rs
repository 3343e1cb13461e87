//! One block of lanes in SSE2, which every x86-64 processor has.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::lanes::Vector;
use crate::rules::simd::methods;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Sse2(__m128i);

macro_rules! operators {
    ($($operator:ident $method:ident $instruction:ident),+) => {$(
        impl $operator for Sse2 {
            type Output = Self;
            methods! { fn $method(self, other: Self) -> Self { Self($instruction(self.0, other.0)) } }
        }
    )+};
}

operators!(
    BitAnd bitand _mm_and_si128,
    BitOr bitor _mm_or_si128,
    BitXor bitxor _mm_xor_si128,
    Add add _mm_add_epi16,
    Sub sub _mm_sub_epi16
);

// SAFETY: it is a plain vector.
unsafe impl Vector for Sse2 {
    methods! {
        fn splat(value: u16) -> Self { Self(_mm_set1_epi16(value as i16)) }
        fn without(self, other: Self) -> Self { Self(_mm_andnot_si128(other.0, self.0)) }
        fn shl(self, bits: u32) -> Self { Self(_mm_sll_epi16(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn shr(self, bits: u32) -> Self { Self(_mm_srl_epi16(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn count_ones(self) -> Self {
            let twos = self - (self.shr(1) & Self::splat(0x5555));
            let fours = (twos & Self::splat(0x3333)) + (twos.shr(2) & Self::splat(0x3333));
            let bytes = (fours + fours.shr(4)) & Self::splat(0x0f0f);
            Self(_mm_mullo_epi16(bytes.0, _mm_set1_epi16(0x0101))).shr(8)
        }
        fn equals(self, other: Self) -> Self { Self(_mm_cmpeq_epi16(self.0, other.0)) }
        fn min(self, other: Self) -> Self { self - Self(_mm_subs_epu16(self.0, other.0)) }
        fn any(self) -> bool { _mm_movemask_epi8(self.equals(Self::splat(0)).0) != 0xffff }
    }
}
