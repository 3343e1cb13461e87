//! The kernel in NEON, which every 64-bit ARM processor has.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::lines::{Made, Place};
use super::vector::{self, Bytes};
use super::{Direction, Packed, Slides};
use crate::rules::simd::methods;

#[derive(Clone, Copy)]
struct Neon(uint8x16_t);

// This file is built only where NEON is.
impl Place for Neon {
    methods! {
        fn splat(rank: u8) -> Self { Self(vdupq_n_u8(rank)) }
        fn and(self, other: Self) -> Self { Self(vandq_u8(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(vorrq_u8(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(vbicq_u8(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(vsubq_u8(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(vmaxq_u8(self.0, other.0)) }
        fn equals(self, other: Self) -> Self { Self(vceqq_u8(self.0, other.0)) }
        fn choose(self, if_set: Self, if_clear: Self) -> Self {
            Self(vbslq_u8(self.0, if_set.0, if_clear.0))
        }
    }
}

impl Bytes for Neon {
    methods! {
        fn new(bytes: [u8; 16]) -> Self { Self(transmute::<[u8; 16], uint8x16_t>(bytes)) }
        fn bytes(self) -> [u8; 16] { transmute::<uint8x16_t, [u8; 16]>(self.0) }
        fn shuffle(self, sources: &[u8; 16]) -> Self {
            Self(vqtbl1q_u8(self.0, Self::new(*sources).0))
        }
        fn interleave(self, other: Self) -> [Self; 2] {
            [Self(vzip1q_u8(self.0, other.0)), Self(vzip2q_u8(self.0, other.0))]
        }
    }
}

/// The points of the first four lines, and of the next four.
#[inline(always)]
fn points([front, back]: Made<Neon>) -> [u32; 2] {
    // SAFETY: this file is built only where NEON is, and none of these touches memory.
    unsafe {
        let (front, back) = (vmovl_u8(vget_low_u8(front.0)), vmovl_u8(vget_low_u8(back.0)));
        let score = |ranks: uint32x4_t| {
            vshlq_u32(vminq_u32(ranks, vdupq_n_u32(1)), vreinterpretq_s32_u32(ranks))
        };
        let sum =
            |front: uint32x4_t, back: uint32x4_t| vaddvq_u32(vaddq_u32(score(front), score(back)));
        [
            sum(vmovl_u16(vget_low_u16(front)), vmovl_u16(vget_low_u16(back))),
            sum(vmovl_high_u16(front), vmovl_high_u16(back)),
        ]
    }
}

#[inline]
pub(super) fn slide(board: &Packed, direction: Direction) -> (Packed, u32) {
    let (after, made) = vector::slide(Neon::new(board.0), direction);
    (Packed(after.bytes()), points(made)[0])
}

#[inline]
pub(super) fn slide_all(board: &Packed) -> Slides {
    let (after, made) = vector::slide_all(Neon::new(board.0));
    let [across, along] = points(made);
    Slides { after, points: [across, across, along, along] }
}
