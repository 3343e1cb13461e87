//! An n-tuple network: what a 4x4 board is worth, as the sum of 32 table entries.
//!
//! Four shapes of five cells are laid on the board in all eight of its symmetries. The ranks
//! under a shape index that shape's table.

use crate::rules::twenty48::Packed;

const SHAPES: usize = 4;
/// Five cells of four bits.
const SHAPE_BITS: u32 = 20;
pub(super) const WEIGHTS: usize = SHAPES << SHAPE_BITS;
pub(super) const FEATURES: usize = SHAPES * 8;
/// The largest rank that four bits hold.
pub(super) const MAX_RANK: u8 = 15;

/// The points in one unit of a weight.
pub(super) const UNIT: f32 = 32.0;

/// The part of a game that a network has learnt, in the order in which they are trained.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// Whole games, for points.
    Main,
    /// The way from 16384, 8192, 4096 and 2048 to 32768.
    Endgame,
    /// The way to 4096. The main network takes risks there that are worth no points.
    Opening,
}

/// The reward for a stage's goal. With much less it would pay to put that off.
pub(super) const PRIZE: f32 = 120_000.0;

impl Stage {
    pub(super) const ALL: [Self; 3] = [Self::Main, Self::Endgame, Self::Opening];

    /// Whether a board has the tile that ends the stage.
    #[inline]
    pub(super) fn is_won(self, board: &Packed) -> bool {
        let goal = match self {
            Self::Main => return false,
            Self::Endgame => MAX_RANK,
            Self::Opening => 12,
        };
        board.0.iter().fold(false, |has_it, &rank| has_it | (rank >= goal))
    }

    /// What a move's points count for. On the way to a goal the largest merges are held down, since
    /// rewards so rare and so large would swamp all else that the network learns.
    #[inline]
    pub(super) fn reward(self, points: u32) -> f32 {
        match self {
            Self::Main => points as f32,
            Self::Endgame => 8.0 * points.min(1024) as f32,
            Self::Opening => 0.25 * points.min(1024) as f32,
        }
    }
}

/// A board's ranks as four bits each, with the first cell lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Nibbles(pub(super) u64);

impl Nibbles {
    #[inline]
    pub(super) fn of(board: &Packed) -> Self {
        let squeeze = |word: u64| {
            let word = (word | word >> 4) & 0x00ff_00ff_00ff_00ff;
            let word = (word | word >> 8) & 0x0000_ffff_0000_ffff;
            (word | word >> 16) & 0xffff_ffff
        };
        // A loop, since a release build does not inline `array::map`.
        let mut ranks = board.0;
        for rank in &mut ranks {
            *rank = MAX_RANK.min(*rank);
        }
        let ranks = u128::from_le_bytes(ranks);
        Self(squeeze(ranks as u64) | squeeze((ranks >> 64) as u64) << 32)
    }
}

/// Exchanges the bits under `mask` with those `distance` above them.
fn swap_bits(word: u64, mask: u64, distance: u32) -> u64 {
    let changed = (word ^ word >> distance) & mask;
    word ^ changed ^ changed << distance
}

fn symmetries(board: u64) -> [u64; 8] {
    let half_turn = |board: u64| swap_bits(board.swap_bytes(), 0x0f0f_0f0f_0f0f_0f0f, 4);
    let upside_down = |board: u64| swap_bits(board.rotate_left(32), 0x0000_ffff_0000_ffff, 16);
    let transposed = swap_bits(swap_bits(board, 0x0000_f0f0_0000_f0f0, 12), 0xff00_ff00, 24);
    let [a, b, c, d] = [board, upside_down(board), transposed, upside_down(transposed)];
    [a, b, c, d, half_turn(a), half_turn(b), half_turn(c), half_turn(d)]
}

/// The index of every weight that counts towards a board's value.
#[inline(always)]
pub(super) fn features(board: Nibbles) -> [u32; FEATURES] {
    // A whole row and the next cell, or three cells of a row and the two below them.
    let hook = |rows: u32| rows & 0xf_ffff;
    let block = |rows: u32| rows & 0xfff | rows >> 4 & 0xf_f000;
    let mut features = [0; FEATURES];
    for (view, &board) in symmetries(board.0).iter().enumerate() {
        let (outer, inner) = (board as u32, (board >> 16) as u32);
        let indices = [hook(outer), hook(inner), block(outer), block(inner)];
        for (shape, index) in indices.iter().enumerate() {
            features[shape * 8 + view] = (shape as u32) << SHAPE_BITS | index;
        }
    }
    features
}

/// Trained weights.
#[derive(Debug, PartialEq)]
pub(super) struct Network(Box<[i16; WEIGHTS]>);

impl Network {
    /// `None` unless there is one for each weight.
    pub(super) fn from_units(units: Vec<i16>) -> Option<Self> {
        units.try_into().ok().map(Self)
    }

    /// The points that good play can still expect once a move has left this board.
    #[inline(never)]
    pub(super) fn value(&self, board: Nibbles) -> f32 {
        let mut units = 0;
        for &index in &features(board) {
            units += i32::from(self.0[index as usize % WEIGHTS]);
        }
        units as f32 * UNIT
    }

    pub(super) fn units(&self) -> &[i16; WEIGHTS] {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_is_worth_the_same_however_it_is_turned() {
        let board = Packed(std::array::from_fn(|cell| cell as u8));
        let read = |from: fn(usize) -> usize| {
            let mut features =
                features(Nibbles::of(&Packed(std::array::from_fn(|cell| board.0[from(cell)]))));
            features.sort_unstable();
            features
        };
        assert!(read(|cell| cell).is_sorted_by(|a, b| a < b), "no two views are alike");
        assert_eq!(read(|cell| cell), read(|cell| cell ^ 3));
        assert_eq!(read(|cell| cell), read(|cell| cell % 4 * 4 + cell / 4));
    }
}
