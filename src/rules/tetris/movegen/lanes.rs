//! Thirty-two 16-bit numbers handled as one, with the instructions chosen at run time.

use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};
use std::sync::LazyLock;

use crate::rules::tetris::Board;

/// How many boards are worked on at once.
pub(crate) const LANES: usize = 32;
/// Lanes to a 128-bit vector, which every processor has.
pub(crate) const BLOCK: usize = 8;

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
    /// Whether any lane is not 0.
    fn any(self) -> bool;
    /// One bit for each lane that is not 0.
    fn nonzero(self) -> u32;
    /// Four blocks of lanes, end to end.
    fn join(blocks: [&[u16; BLOCK]; LANES / BLOCK]) -> Self;
    /// Within each block, the lanes of both in turn: the first eight, then the rest.
    fn interleave(self, other: Self) -> [Self; 2];
}

/// Turns up to 32 boards into one vector a row, and tells how high the highest is.
/// Rows above that may be left as they were.
#[inline(always)]
pub(crate) fn transpose<V: Lanes>(boards: &[Board], rows: &mut [V; LANES]) -> usize {
    let mut spare = None;
    let boards = fill_lanes(boards, &mut spare);
    let height = height::<V>(boards);
    for (block, rows) in rows.as_chunks_mut().0[..height.div_ceil(BLOCK)].iter_mut().enumerate() {
        *rows = transpose_block(boards, block);
    }
    height
}

/// A board for every lane. If there are too few, they are copied to `spare` among empty ones.
#[inline(always)]
pub(super) fn fill_lanes<'a>(
    boards: &'a [Board],
    spare: &'a mut Option<[Board; LANES]>,
) -> &'a [Board; LANES] {
    if let Some(all) = boards.first_chunk() {
        return all;
    }
    let all = spare.insert([Board::EMPTY; LANES]);
    all[..boards.len()].copy_from_slice(boards);
    all
}

/// The height of the highest board.
#[inline(always)]
pub(super) fn height<V: Lanes>(boards: &[Board; LANES]) -> usize {
    let mut filled = V::splat(0);
    for board in boards {
        filled = filled | V::load(&Row(*board.rows()));
    }
    (u32::BITS - filled.nonzero().leading_zeros()) as usize
}

/// Eight rows of all the boards, as one vector a row.
#[inline(always)]
pub(super) fn transpose_block<V: Lanes>(boards: &[Board; LANES], block: usize) -> [V; BLOCK] {
    let part = |board: usize| &boards[board].rows().as_chunks().0[block];
    let parts = |first: usize| [part(first), part(first + 8), part(first + 16), part(first + 24)];
    #[rustfmt::skip]
    let rows = [
        V::join(parts(0)), V::join(parts(1)), V::join(parts(2)), V::join(parts(3)),
        V::join(parts(4)), V::join(parts(5)), V::join(parts(6)), V::join(parts(7)),
    ];
    // Each pass rotates the six bits that index a cell by one place, and three swap the halves.
    interleave_rows(interleave_rows(interleave_rows(rows)))
}

#[inline(always)]
fn interleave_rows<V: Lanes>(rows: [V; BLOCK]) -> [V; BLOCK] {
    let ([a, b], [c, d]) = (rows[0].interleave(rows[4]), rows[1].interleave(rows[5]));
    let ([e, f], [g, h]) = (rows[2].interleave(rows[6]), rows[3].interleave(rows[7]));
    [a, b, c, d, e, f, g, h]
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
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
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
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(Set::Neon),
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

    /// Whether this is the set that every 64-bit ARM processor has.
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    #[inline]
    pub(in crate::rules::tetris) fn is_neon(self) -> bool {
        self.0 == Set::Neon
    }

    /// `portable`, `avx2`, `avx512` or `neon`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Set::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => "avx512",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Set::Neon => "neon",
        }
    }

    #[inline]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Set::Portable => super::portable::run(kernel),
            // SAFETY: only `available` makes this value, after `has_avx2`.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { super::x86::run_avx2(kernel) },
            // SAFETY: only `available` makes this value, after `has_avx512`.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { super::x86::run_avx512(kernel) },
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Set::Neon => super::neon::run(kernel),
        }
    }
}
