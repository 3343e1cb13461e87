//! Finds an order in which a queue can play a tiling.

use super::cells::Cells;
use super::queue::{Counts, Queue};
use super::tiles::Placed;
use super::well::{Rotations, Well};
use crate::rules::tetris::{Pose, Tetromino};

/// A piece and where it locks.
pub(super) type PlayedPiece = (Tetromino, Pose);

/// How far a perfect clear has come.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    pub(super) empty: Cells,
    played: Counts,
    count: usize,
}

impl Position {
    pub(super) fn start(empty: Cells) -> Self {
        Self { empty, played: Counts::default(), count: 0 }
    }

    pub(super) fn after(self, placed: &Placed) -> Self {
        let played = self.played.with(placed.tile.piece);
        Self { empty: self.empty - placed.cells, played, count: self.count + 1 }
    }
}

/// What limits the moves, apart from the well.
#[derive(Clone, Copy)]
pub(super) struct Limits<'a> {
    pub(super) queue: &'a Queue,
    pub(super) turns: Rotations,
    /// The piece in play may be on its way down already, and the hold used. This may be slow.
    pub(super) may_start: &'a (dyn Fn(PlayedPiece) -> bool + Sync),
}

impl<'a> Limits<'a> {
    /// The rules of a [`Puzzle`](super::Puzzle).
    pub(super) fn of_puzzle(queue: &'a Queue, turns: Rotations) -> Self {
        Self { queue, turns, may_start: &|_| true }
    }

    pub(super) fn deals(self, position: Position, piece: Tetromino) -> bool {
        self.queue.allows(position.played.with(piece), position.count + 1)
    }
}

/// The working memory of searches for an order.
#[derive(Debug, Default)]
pub(super) struct Orderer {
    /// A bit for each set of the tiles: whether it has turned out impossible to play them last.
    tried: Vec<u64>,
    /// The positions that were looked at for the latest tiling.
    pub(super) work: u64,
}

impl Orderer {
    /// The steps that play a tiling of what is empty in `start`.
    pub(super) fn steps(
        &mut self,
        tiling: &[Placed],
        start: Position,
        limits: Limits<'_>,
    ) -> Option<Vec<PlayedPiece>> {
        self.tried.clear();
        self.tried.resize((1_usize << tiling.len()).div_ceil(64), 0);
        self.work = 0;
        let mut steps = self.play(tiling, (1 << tiling.len()) - 1, start, limits)?;
        steps.reverse();
        Some(steps)
    }

    /// The steps that play the tiles which are `left`, last step first. The slow tests wait until
    /// the rest is known to work.
    fn play(
        &mut self,
        tiling: &[Placed],
        left: usize,
        position: Position,
        limits: Limits<'_>,
    ) -> Option<Vec<PlayedPiece>> {
        if left == 0 {
            return Some(Vec::with_capacity(position.count));
        }
        self.work += 1;
        let well = Well::with_empty(position.empty);
        for (index, placed) in tiling.iter().enumerate() {
            let rest = left & !(1 << index);
            if rest != left
                && limits.deals(position, placed.tile.piece)
                && self.tried[rest / 64] >> (rest % 64) & 1 == 0
                && well.supports(placed)
                && let Some(mut steps) = self.play(tiling, rest, position.after(placed), limits)
                && well.is_reachable(placed, limits.turns)
                && let step = (placed.tile.piece, well.pose(placed))
                && (position.count > 0 || (limits.may_start)(step))
            {
                steps.push(step);
                return Some(steps);
            }
        }
        self.tried[left / 64] |= 1 << (left % 64);
        None
    }
}
