//! Thirty-two 16-bit numbers handled as one, with the instructions chosen at run time.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};
use std::sync::LazyLock;

use crate::rules::tetris::Board;

/// How many boards are worked on at once.
pub(crate) const LANES: usize = 32;

/// One number for each board, in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Row(pub(crate) [u16; LANES]);

/// One number for each board, in registers. Arithmetic wraps.
pub(crate) trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    fn splat(value: u16) -> Self;
    fn load(row: &Row) -> Self;
    fn row(self) -> Row;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// `bits` is below 16, here and in the next two.
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// Rotates towards the high bits. What leaves a lane may enter its neighbour instead, so
    /// only bits that end up back inside their own lane have a meaning.
    fn roll(self, by: Roll) -> Self;
    fn count_ones(self) -> Self;
    /// All ones in the lanes that are equal, else 0.
    fn equals(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// One bit for each lane that is not 0.
    fn nonzero(self) -> u32;
    /// The lanes of both in turn: the first 32, then the rest.
    fn interleave(self, other: Self) -> [Self; 2];
}

/// Turns up to 32 boards into one vector a row, and tells how high the highest is.
#[inline(always)]
pub(crate) fn transpose<V: Lanes>(boards: &[Board], rows: &mut [V; LANES]) -> usize {
    let mut other = [V::splat(0); LANES];
    let mut filled = V::splat(0);
    for (vector, board) in other.iter_mut().zip(boards) {
        *vector = V::load(&Row(*board.rows()));
        filled = filled | *vector;
    }
    // Each pass rotates the ten bits that index a cell by one place, and five swap the halves.
    interleave_rows(&other, rows);
    interleave_rows(rows, &mut other);
    interleave_rows(&other, rows);
    interleave_rows(rows, &mut other);
    interleave_rows(&other, rows);
    (u32::BITS - filled.nonzero().leading_zeros()) as usize
}

#[inline(always)]
fn interleave_rows<V: Lanes>(from: &[V; LANES], to: &mut [V; LANES]) {
    for index in 0..LANES / 2 {
        [to[2 * index], to[2 * index + 1]] = from[index].interleave(from[index + LANES / 2]);
    }
}

/// A rotation of each pair of lanes, as 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Roll(pub(super) u32);

impl Roll {
    /// Moves bits `columns` places up, or down if that is negative.
    pub(super) fn by(columns: i8) -> Self {
        Self(i32::from(columns).rem_euclid(32) as u32)
    }
}

/// Work that is compiled once for each instruction set.
pub(crate) trait Kernel {
    type Output;

    /// Must be `#[inline(always)]`, as must all that it calls with `V`, and must not use `V` in a
    /// closure: code that is not inlined is compiled without the vector instructions.
    fn run<V: Lanes>(self) -> Self::Output;
}

/// A set of vector instructions that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instructions(Set);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Set {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Instructions {
    /// Every set that this processor has, from the portable one to the fastest.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            Some(Set::Portable),
            #[cfg(target_arch = "x86_64")]
            super::x86::has_avx2().then_some(Set::Avx2),
            #[cfg(target_arch = "x86_64")]
            super::x86::has_avx512().then_some(Set::Avx512),
        ]
        .into_iter()
        .flatten()
        .map(Self)
    }

    /// The fastest set that this processor has.
    #[inline]
    pub fn best() -> Self {
        static BEST: LazyLock<Set> =
            LazyLock::new(|| Instructions::available().last().map_or(Set::Portable, |best| best.0));
        Self(*BEST)
    }

    /// Whether this is the set that `x86::has_avx2` vouches for.
    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub(in crate::rules::tetris) fn is_avx2(self) -> bool {
        self.0 == Set::Avx2
    }

    /// Whether this is the set that `x86::has_avx512` vouches for.
    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub(in crate::rules::tetris) fn is_avx512(self) -> bool {
        self.0 == Set::Avx512
    }

    /// `portable`, `avx2` or `avx512`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Set::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => "avx512",
        }
    }

    #[inline]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Set::Portable => kernel.run::<Portable>(),
            // SAFETY: only `available` makes this value, after `has_avx2`.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { super::x86::run_avx2(kernel) },
            // SAFETY: only `available` makes this value, after `has_avx512`.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { super::x86::run_avx512(kernel) },
        }
    }
}

/// Plain loops, which the compiler turns into whatever vectors every such processor has.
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
    fn nonzero(self) -> u32 {
        (0..LANES).fold(0, |bits, lane| bits | u32::from(self.0[lane] != 0) << lane)
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let mut halves = [self; 2];
        for (index, half) in halves.iter_mut().enumerate() {
            for lane in 0..LANES / 2 {
                half.0[2 * lane] = self.0[index * LANES / 2 + lane];
                half.0[2 * lane + 1] = other.0[index * LANES / 2 + lane];
            }
        }
        halves
    }
}
