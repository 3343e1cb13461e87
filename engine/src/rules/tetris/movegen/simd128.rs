//! [`Lanes`] in WebAssembly's vectors. A module that uses them loads only where they exist.

use std::arch::wasm32::*;
use std::mem::transmute;
use std::ops::{Add, BitAnd, BitOr, BitXor, Sub};

use super::lanes::{BLOCK, Kernel, LANES, Lanes, Roll, Vector};

#[inline(never)]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Simd128<BLOCKS>>()
}

const BLOCKS: usize = LANES / BLOCK;

type Blocks = [v128; BLOCKS];

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Simd128<const COUNT: usize>([v128; COUNT]);

/// Applies an instruction to each block of one or two [`Simd128`] values.
macro_rules! blocks {
    ($instruction:ident($first:expr $(, $second:expr)? $(; $count:expr)?)) => {{
        let mut result = $first;
        for block in 0..result.0.len() {
            result.0[block] = $instruction(result.0[block] $(, $second.0[block])? $(, $count)?);
        }
        result
    }};
}

/// Methods that are always inlined.
macro_rules! methods {
    ($(fn $name:ident($($parameters:tt)*) -> $output:ty $body:block)+) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $output $body
    )+};
}

macro_rules! operators {
    ($($operator:ident $method:ident $instruction:ident),+) => {$(
        impl<const COUNT: usize> $operator for Simd128<COUNT> {
            type Output = Self;
            methods! { fn $method(self, other: Self) -> Self { blocks!($instruction(self, other)) } }
        }
    )+};
}

operators!(
    BitAnd bitand v128_and,
    BitOr bitor v128_or,
    BitXor bitxor v128_xor,
    Add add u16x8_add,
    Sub sub u16x8_sub
);

// SAFETY: it is plain vectors.
unsafe impl<const COUNT: usize> Vector for Simd128<COUNT> {
    methods! {
        fn splat(value: u16) -> Self { Self([u16x8_splat(value); _]) }
        fn without(self, other: Self) -> Self { blocks!(v128_andnot(self, other)) }
        fn shl(self, bits: u32) -> Self { blocks!(u16x8_shl(self; bits)) }
        fn shr(self, bits: u32) -> Self { blocks!(u16x8_shr(self; bits)) }
        fn count_ones(self) -> Self {
            let bytes = blocks!(u8x16_popcnt(self));
            blocks!(u16x8_extadd_pairwise_u8x16(bytes))
        }
        fn equals(self, other: Self) -> Self { blocks!(u16x8_eq(self, other)) }
        fn min(self, other: Self) -> Self { blocks!(u16x8_min(self, other)) }
        fn any(self) -> bool { v128_any_true(self.0.into_iter().fold(u16x8_splat(0), |a, b| v128_or(a, b))) }
    }
}

impl Lanes for Simd128<BLOCKS> {
    type Part = Simd128<1>;

    methods! {
        fn roll(self, by: Roll) -> Self {
            // A count is taken modulo 16.
            self.shl(by.0) | self.shr(by.0.wrapping_neg())
        }
        fn nonzero(self) -> u32 { !bits_of(self.equals(Self::splat(0)).0) }
        fn join(blocks: [&[u16; BLOCK]; LANES / BLOCK]) -> Self {
            let [a, b, c, d] = blocks;
            Self([block(a), block(b), block(c), block(d)])
        }
        fn interleave(self, other: Self) -> [Self; 2] {
            let low = u16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>;
            let high = u16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>;
            [blocks!(low(self, other)), blocks!(high(self, other))]
        }
    }
}

#[inline(always)]
fn block(lanes: &[u16; BLOCK]) -> v128 {
    // SAFETY: both are 16 bytes, and any bits make a vector.
    unsafe { transmute(*lanes) }
}

#[inline(always)]
pub(in crate::rules::tetris) fn blocks_of(lanes: &[u16; LANES]) -> Blocks {
    // SAFETY: both are 64 bytes, and any bits make vectors.
    unsafe { transmute(*lanes) }
}

#[inline(always)]
pub(in crate::rules::tetris) fn lanes_of(blocks: Blocks) -> [u16; LANES] {
    // SAFETY: both are 64 bytes, and any bits make integers.
    unsafe { transmute(blocks) }
}

/// One bit for each of 32 lanes, which are all ones or 0.
#[inline(always)]
pub(in crate::rules::tetris) fn bits_of([a, b, c, d]: Blocks) -> u32 {
    let bits = |low: v128, high: v128| u32::from(i8x16_bitmask(i8x16_narrow_i16x8(low, high)));
    bits(a, b) | bits(c, d) << 16
}
