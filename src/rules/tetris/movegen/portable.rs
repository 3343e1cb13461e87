//! [`Lanes`] in plain loops, which the compiler turns into the vectors that it may count on.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::lanes::{BLOCK, Kernel, LANES, Lanes, Roll, Row};

#[inline(never)]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Portable>()
}

#[derive(Clone, Copy)]
struct Portable([u16; LANES]);

impl Portable {
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    fn map(self, change: impl Fn(u16) -> u16) -> Self {
        self.zip(self, |value, _| change(value))
    }
}

macro_rules! portable_operators {
    ($($operator:ident $method:ident $scalar:path),+) => {$(
        impl $operator for Portable {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $scalar)
            }
        }
    )+};
}

portable_operators!(
    BitAnd bitand u16::bitand,
    BitOr bitor u16::bitor,
    BitXor bitxor u16::bitxor,
    Add add u16::wrapping_add,
    Sub sub u16::wrapping_sub
);

impl Lanes for Portable {
    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn load(row: &Row) -> Self {
        Self(row.0)
    }

    #[inline(always)]
    fn row(self) -> Row {
        Row(self.0)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.map(|value| value.wrapping_shl(bits))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.map(|value| value.wrapping_shr(bits))
    }

    #[inline(always)]
    fn roll(self, by: Roll) -> Self {
        self.map(|value| value.rotate_left(by.0))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        self.map(|value| value.count_ones() as u16)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        self.zip(other, |a, b| if a == b { u16::MAX } else { 0 })
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, u16::min)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.iter().fold(0, |all, lane| all | lane) != 0
    }

    #[inline(always)]
    fn nonzero(self) -> u32 {
        (0..LANES).fold(0, |bits, lane| bits | u32::from(self.0[lane] != 0) << lane)
    }

    #[inline(always)]
    fn join(blocks: [&[u16; BLOCK]; LANES / BLOCK]) -> Self {
        let mut joined = [0; LANES];
        for (lanes, block) in joined.as_chunks_mut().0.iter_mut().zip(blocks) {
            *lanes = *block;
        }
        Self(joined)
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let mut halves = [self; 2];
        for (index, half) in halves.iter_mut().enumerate() {
            for pair in 0..LANES / 2 {
                let lane = pair / 4 * BLOCK + index * 4 + pair % 4;
                half.0[2 * pair] = self.0[lane];
                half.0[2 * pair + 1] = other.0[lane];
            }
        }
        halves
    }
}
