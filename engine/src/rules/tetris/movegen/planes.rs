//! The working memory of a flood fill.
//!
//! A pose is named by the square that the piece rotates in, which only a kick moves.
//! The square's row is a *level* of a plane, and its column is a bit of the board's lane. So a move
//! up or down is only another index, and a move sideways is a shift.

use std::ops::Range;

use super::lanes::Row;
use crate::rules::tetris::well::rows::FULL_ROW;
use crate::rules::tetris::{HEIGHT, Shape};

pub(super) const ROWS: usize = HEIGHT as usize;
/// How far a square can stick out of the well. Its bit is its column plus this.
pub(super) const MARGIN: u32 = Shape::MAX_SIZE as u32 - 1;
/// No kick moves a square up or down by more than this.
pub(super) const MAX_REACH: usize = MARGIN as usize;
/// The level of row 0. With the spare levels at both ends, a kick needs no test for either.
pub(super) const FLOOR: usize = MARGIN as usize + MAX_REACH;
pub(super) const LEVELS: usize = FLOOR + ROWS + FLOOR;

/// Some levels: bit `n` stands for level `n`.
pub(super) type LevelSet = u64;

/// The poses of one level, by rotation.
pub(super) type Level = [Row; 4];

/// What a fill works on and leaves. Levels that it had no use for hold those of an earlier one.
#[derive(Clone, Debug)]
pub(super) struct Planes {
    /// The rows of the boards, which are solid under the floor and over the ceiling.
    pub(super) blocks: [Row; LEVELS],
    /// Where the piece fits, and where it can get to.
    pub(super) fits: [Level; LEVELS],
    pub(super) reached: [Level; LEVELS],
    /// The sum of each level of `reached` after its last shifts. A new pose can only raise it.
    pub(super) sums: [Row; LEVELS],
    /// The levels with a pose in reach, but for those too high above the stack to matter.
    pub(super) visited: LevelSet,
    /// The rows of the well on which the piece may come to rest.
    pub(super) landing_rows: Range<usize>,
}

impl Default for Planes {
    fn default() -> Self {
        Self {
            blocks: [Row([FULL_ROW; _]); _],
            fits: [Level::default(); _],
            reached: [Level::default(); _],
            sums: [Row::default(); _],
            visited: 0,
            landing_rows: 0..0,
        }
    }
}

/// The levels that are at most `reach` away from any of these.
#[inline(always)]
pub(super) fn near(levels: LevelSet, reach: usize) -> LevelSet {
    (0..reach).fold(levels, |levels, _| levels | levels << 1 | levels >> 1)
}
