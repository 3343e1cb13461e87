//! The kernel in NEON, which every 64-bit ARM processor has. It takes the board apart into
//! sixteen lines, slides them side by side, and puts them back.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::board::{Packed, Slides};
use super::lines::{Made, Place, slide_places};
use super::turns::TURNS;
use crate::rules::simd::methods;
use crate::rules::twenty48::Direction;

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

impl Neon {
    methods! {
        fn new(bytes: [u8; 16]) -> Self { Self(transmute::<[u8; 16], uint8x16_t>(bytes)) }
        fn bytes(self) -> [u8; 16] { transmute::<uint8x16_t, [u8; 16]>(self.0) }
        fn shuffle(self, sources: &[u8; 16]) -> Self {
            Self(vqtbl1q_u8(self.0, Self::new(*sources).0))
        }
        // The bytes of both in turn: the first sixteen, then the rest.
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

/// For each place, its cell in every line of these four moves.
const fn places(moves: [Direction; 4]) -> [[u8; 16]; 4] {
    let (mut places, mut index) = ([[0; 16]; 4], 0);
    while index < 64 {
        let (place, line) = (index / 16, index % 16);
        places[place][line] = TURNS[moves[line / 4] as usize][line % 4 * 4 + place];
        index += 1;
    }
    places
}

/// Gives the lines back one after another, four to a vector.
#[inline(always)]
fn slide_lines(board: Neon, [a, b, c, d]: &[[u8; 16]; 4]) -> ([Neon; 4], Made<Neon>) {
    let places = [board.shuffle(a), board.shuffle(b), board.shuffle(c), board.shuffle(d)];
    let ([a, b, c, d], made) = slide_places(places);
    let ([ac_low, ac_high], [bd_low, bd_high]) = (a.interleave(c), b.interleave(d));
    let ([first, second], [third, fourth]) =
        (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
    ([first, second, third, fourth], made)
}

#[inline]
pub(super) fn slide(board: &Packed, direction: Direction) -> (Packed, u32) {
    use Direction::*;
    static PLACES: [[[u8; 16]; 4]; 4] =
        [places([Left; 4]), places([Right; 4]), places([Up; 4]), places([Down; 4])];
    let ([turned, ..], made) = slide_lines(Neon::new(board.0), &PLACES[direction as usize]);
    (Packed(turned.shuffle(&TURNS[direction as usize]).bytes()), points(made)[0])
}

#[inline]
pub(super) fn slide_all(board: &Packed) -> Slides {
    use Direction::*;
    let ([left, up, right, down], made) =
        slide_lines(Neon::new(board.0), &const { places([Left, Up, Right, Down]) });
    let after = [
        Packed(left.bytes()),
        Packed(right.shuffle(&TURNS[Right as usize]).bytes()),
        Packed(up.shuffle(&TURNS[Up as usize]).bytes()),
        Packed(down.shuffle(&TURNS[Down as usize]).bytes()),
    ];
    // Opposite moves make the same tiles.
    let [across, along] = points(made);
    Slides { after, points: [across, across, along, along] }
}
