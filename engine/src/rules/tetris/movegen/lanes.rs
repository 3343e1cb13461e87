//! Thirty-two 16-bit numbers handled as one.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

/// How many boards are worked on at once.
pub const LANES: usize = 32;
/// Lanes to a 128-bit vector, which every processor has.
pub const BLOCK: usize = 8;

/// One number for each board, in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Row(pub [u16; LANES]);

/// One number for each of `WIDTH` boards, in registers. Arithmetic wraps.
///
/// # Safety
///
/// The type must be nothing but its lanes, in order, and any bits must be valid for it.
pub unsafe trait Vector:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    const WIDTH: usize = size_of::<Self>() / size_of::<u16>();

    fn splat(value: u16) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// `bits` is below 16, here and in the next.
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    fn count_ones(self) -> Self;
    /// All ones in the lanes that are equal, else 0.
    fn equals(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// Whether any lane is not 0.
    fn any(self) -> bool;

    /// The `part`-th `WIDTH` lanes of a row.
    #[inline(always)]
    fn read(row: &Row, part: usize) -> Self {
        // SAFETY: the slice is as long as a vector, and any bits make one.
        unsafe {
            row.0[part * Self::WIDTH..][..Self::WIDTH].as_ptr().cast::<Self>().read_unaligned()
        }
    }

    #[inline(always)]
    fn write(self, row: &mut Row, part: usize) {
        let lanes = &mut row.0[part * Self::WIDTH..][..Self::WIDTH];
        // SAFETY: the slice is as long as a vector, which has no padding.
        unsafe { lanes.as_mut_ptr().cast::<Self>().write_unaligned(self) }
    }
}

/// One number for every board.
pub trait Lanes: Vector {
    /// What to use, part by part, for work with so many values that they would not fit in registers.
    type Part: Vector;

    #[inline(always)]
    fn load(row: &Row) -> Self {
        Self::read(row, 0)
    }

    #[inline(always)]
    fn row(self) -> Row {
        let mut row = Row([0; LANES]);
        self.write(&mut row, 0);
        row
    }

    /// Rotates towards the high bits. What leaves a lane may enter its neighbour instead, so
    /// only bits that end up back inside their own lane have a meaning.
    fn roll(self, by: Roll) -> Self;
    /// One bit for each lane that is not 0.
    fn nonzero(self) -> u32;
    /// Four blocks of lanes, end to end.
    fn join(blocks: [&[u16; BLOCK]; LANES / BLOCK]) -> Self;
    /// Within each block, the lanes of both in turn: the first eight, then the rest.
    fn interleave(self, other: Self) -> [Self; 2];
}

/// A rotation of each pair of lanes, as 32 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Roll(pub(super) u32);

impl Roll {
    /// Moves bits `columns` places up, or down if that is negative.
    pub(super) fn by(columns: i8) -> Self {
        Self(i32::from(columns).rem_euclid(32) as u32)
    }
}

/// Work that is compiled once for each instruction set.
pub trait Kernel {
    type Output;

    /// Must be `#[inline(always)]`, as must all that it calls with `V`, and must not use `V` in a
    /// closure: code that is not inlined is compiled without the vector instructions.
    fn run<V: Lanes>(self) -> Self::Output;
}

/// The places of the bits that are set, lowest first.
#[inline]
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
