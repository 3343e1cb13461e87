//! [`Lanes`] in NEON, which every 64-bit ARM processor has.

use std::arch::aarch64::*;
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::lanes::{BLOCK, Kernel, LANES, Lanes, Roll, Vector};
use crate::rules::simd::methods;

#[inline(never)]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Neon>()
}

type Blocks = [uint16x8_t; LANES / BLOCK];

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Neon(Blocks);

/// Applies an instruction to each block of one or two [`Neon`] values.
macro_rules! blocks {
    ($instruction:ident($($value:expr),+ $(; $count:expr)?)) => {
        Neon([
            $instruction($($value.0[0]),+ $(, $count)?),
            $instruction($($value.0[1]),+ $(, $count)?),
            $instruction($($value.0[2]),+ $(, $count)?),
            $instruction($($value.0[3]),+ $(, $count)?),
        ])
    };
}

macro_rules! operators {
    ($($operator:ident $method:ident $instruction:ident),+) => {$(
        impl $operator for Neon {
            type Output = Self;
            methods! { fn $method(self, other: Self) -> Self { blocks!($instruction(self, other)) } }
        }
    )+};
}

operators!(
    BitAnd bitand vandq_u16,
    BitOr bitor vorrq_u16,
    BitXor bitxor veorq_u16,
    Add add vaddq_u16,
    Sub sub vsubq_u16
);

// SAFETY: it is plain vectors.
unsafe impl Vector for Neon {
    methods! {
        fn splat(value: u16) -> Self { Self([vdupq_n_u16(value); _]) }
        fn without(self, other: Self) -> Self { blocks!(vbicq_u16(self, other)) }
        fn shl(self, bits: u32) -> Self { blocks!(vshlq_u16(self; vdupq_n_s16(bits as i16))) }
        fn shr(self, bits: u32) -> Self { blocks!(vshlq_u16(self; vdupq_n_s16(-(bits as i16)))) }
        fn count_ones(self) -> Self {
            let count = |lanes: uint16x8_t| vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u16(lanes)));
            blocks!(count(self))
        }
        fn equals(self, other: Self) -> Self { blocks!(vceqq_u16(self, other)) }
        fn min(self, other: Self) -> Self { blocks!(vminq_u16(self, other)) }
        fn any(self) -> bool {
            let [a, b, c, d] = self.0;
            let all = vorrq_u16(vorrq_u16(a, b), vorrq_u16(c, d));
            vgetq_lane_u64::<0>(vreinterpretq_u64_u16(vpmaxq_u16(all, all))) != 0
        }
    }
}

impl Lanes for Neon {
    type Part = Self;

    methods! {
        fn roll(self, by: Roll) -> Self {
            let up = (by.0 % 16) as i16;
            blocks!(vshlq_u16(self; vdupq_n_s16(up))) | blocks!(vshlq_u16(self; vdupq_n_s16(up - 16)))
        }
        fn nonzero(self) -> u32 { bits_of(blocks!(vtstq_u16(self, self)).0) }
        fn join(blocks: [&[u16; BLOCK]; LANES / BLOCK]) -> Self {
            let [a, b, c, d] = blocks;
            Self(transmute::<[[u16; BLOCK]; 4], Blocks>([*a, *b, *c, *d]))
        }
        fn interleave(self, other: Self) -> [Self; 2] {
            [blocks!(vzip1q_u16(self, other)), blocks!(vzip2q_u16(self, other))]
        }
    }
}

/// One bit for each of 32 lanes, which are all ones or 0.
#[inline]
#[target_feature(enable = "neon")]
pub(in crate::rules::tetris) fn bits_of([a, b, c, d]: Blocks) -> u32 {
    let weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
    let bits = |low: uint16x8_t, high: uint16x8_t| {
        vandq_u8(vuzp1q_u8(vreinterpretq_u8_u16(low), vreinterpretq_u8_u16(high)), weights)
    };
    let pairs = vpaddq_u8(bits(a, b), bits(c, d));
    let fours = vpaddq_u8(pairs, pairs);
    vgetq_lane_u32::<0>(vreinterpretq_u32_u8(vpaddq_u8(fours, fours)))
}
