//! The kernel in AVX-512.

mod four_moves;
mod one_move;

use super::avx2::{packed, vector};
use super::board::{Packed, Slides};
use crate::rules::twenty48::Direction;

/// Proof that the processor has AVX-512, with its byte, rotation and dot-product instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vbmi2");
        found.then_some(Self(()))
    }

    #[inline]
    pub(super) fn slide(self, board: &Packed, direction: Direction) -> (Packed, u32) {
        let mut points = 0;
        // SAFETY: `self` exists only where these features were detected.
        let after = unsafe { one_move::slide(vector(&board.0), direction, &mut points) };
        (packed(after), points)
    }

    #[inline]
    pub(super) fn slide_all(self, board: &Packed) -> Slides {
        // SAFETY: `self` exists only where these features were detected.
        unsafe { four_moves::slide_all(board) }
    }
}
