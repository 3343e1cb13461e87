//! [`Lanes`] in plain loops, which the compiler turns into the vectors that it may count on.

use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::lanes::{BLOCK, Kernel, LANES, Lanes, Roll, Vector};

#[inline(never)]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Portable>()
}

#[derive(Clone, Copy)]
#[repr(transparent)]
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

// SAFETY: it is an array of lanes.
unsafe impl Vector for Portable {
    #[inline(always)]
    fn splat(value: u16) -> Self {
        Self([value; LANES])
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
}

impl Lanes for Portable {
    // The compiler makes no vector code of loops as short as one block.
    #[cfg(target_arch = "x86_64")]
    type Part = super::sse2::Sse2;
    #[cfg(not(target_arch = "x86_64"))]
    type Part = Self;

    #[inline(always)]
    fn roll(self, by: Roll) -> Self {
        self.map(|value| value.rotate_left(by.0))
    }

    #[inline(always)]
    fn nonzero(self) -> u32 {
        (0..LANES).fold(0, |bits, lane| bits | u32::from(self.0[lane] != 0) << lane)
    }

    #[inline(always)]
    fn join(blocks: [&[u16; BLOCK]; LANES / BLOCK]) -> Self {
        let [a, b, c, d] = blocks;
        // SAFETY: four blocks are as long as all the lanes.
        Self(unsafe { transmute::<[[u16; BLOCK]; 4], [u16; LANES]>([*a, *b, *c, *d]) })
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        // The compiler makes vector code of widening, but not of moving lanes one by one.
        let mut pairs = [0; LANES];
        let (first, second) = if cfg!(target_endian = "little") { (0, 16) } else { (16, 0) };
        #[expect(clippy::needless_range_loop, reason = "an iterator may not be inlined")]
        for lane in 0..LANES {
            pairs[lane] = u32::from(self.0[lane]) << first | u32::from(other.0[lane]) << second;
        }
        // SAFETY: both are 128 bytes, and any bits make integers.
        let blocks = unsafe { transmute::<[u32; LANES], [[u16; BLOCK]; 8]>(pairs) };
        let [a, b, c, d, e, f, g, h] = &blocks;
        [Self::join([a, c, e, g]), Self::join([b, d, f, h])]
    }
}
