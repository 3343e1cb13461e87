//! The fast path: a 4x4 board in sixteen bytes, slid by the classic rule.
//!
//! The vector kernels work on all rows at once, with no branch and only tiny tables.
//! So they leave the cache to the search that calls them.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod board;
mod lines;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
mod turns;

use std::sync::OnceLock;

pub use self::board::{Packed, Slides};
use super::Direction;

/// A way to slide a [`Packed`] board that this processor supports. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
}

impl Kernel {
    /// The kernel that runs on any processor.
    pub const PORTABLE: Self = Self(Instructions::Portable);

    /// Every kernel that this processor can run, the fastest last.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            Some(Instructions::Portable),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Instructions::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Instructions::Avx512),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(Instructions::Neon),
        ]
        .into_iter()
        .flatten()
        .map(Self)
    }

    /// The fastest kernel for this processor.
    #[inline]
    pub fn best() -> Self {
        static BEST: OnceLock<Kernel> = OnceLock::new();
        *BEST.get_or_init(|| Self::available().last().unwrap_or(Self::PORTABLE))
    }

    /// The instructions that it uses.
    pub fn name(self) -> &'static str {
        match self.0 {
            Instructions::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(_) => "avx512",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Instructions::Neon => "neon",
        }
    }

    /// The board after one move, and its points.
    #[inline]
    pub fn slide(self, board: &Packed, direction: Direction) -> (Packed, u32) {
        match self.0 {
            Instructions::Portable => portable::slide(board, direction),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(avx2) => avx2.slide(board, direction),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(avx512) => avx512.slide(board, direction),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Instructions::Neon => neon::slide(board, direction),
        }
    }

    /// All four moves at once.
    #[inline]
    pub fn slide_all(self, board: &Packed) -> Slides {
        match self.0 {
            Instructions::Portable => portable::slide_all(board),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(avx2) => avx2.slide_all(board),
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(avx512) => avx512.slide_all(board),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Instructions::Neon => neon::slide_all(board),
        }
    }
}
