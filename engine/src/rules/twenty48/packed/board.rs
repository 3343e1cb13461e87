//! The packed board, and what its moves give.

use crate::rules::twenty48::{Board, Size};

/// A 4x4 board as one rank a byte, in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C, align(16))]
pub struct Packed(pub [u8; 16]);

impl Packed {
    /// With no larger tile to begin with, the points of any later move fit in 32 bits.
    const MAX_RANK: u8 = 24;

    /// Packs a 4x4 board whose tiles are at most 2^24, far past what play reaches.
    pub fn new(board: &Board) -> Option<Self> {
        let ranks: [u8; 16] = board.ranks().try_into().ok()?;
        let fits = ranks.iter().fold(0, |largest, &rank| rank.max(largest)) <= Self::MAX_RANK;
        (fits && board.size() == Size::ORIGINAL).then_some(Self(ranks))
    }
}

impl From<Packed> for Board {
    fn from(packed: Packed) -> Self {
        let mut board = Self::empty(Size::ORIGINAL);
        board.ranks_mut().copy_from_slice(&packed.0);
        board
    }
}

/// All four moves from one board, in the order of `Direction::ALL`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Slides {
    /// The boards afterwards. A wrong move leaves the board as it was.
    pub after: [Packed; 4],
    /// What each move scores.
    pub points: [u32; 4],
}
