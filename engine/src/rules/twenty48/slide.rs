//! Sliding and merging on a board of any size.

use super::board::MAX_CELLS;
use super::{Block, Board, Cell, Direction, Kernel, Packed};
use crate::sim::named_enum;

named_enum! {
    /// How equal tiles merge.
    #[derive(Default)]
    pub enum Merge {
        /// Pairs merge from the leading edge, and a tile merges once a move.
        #[default]
        Classic = "classic",
        /// Each arriving tile merges for as long as it equals the tile in front.
        Chain = "chain",
    }
}

/// What a direction does to a board, before the new tile appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    /// The board afterwards.
    pub after: Board,
    /// The sum of the tiles that merges made.
    pub points: u64,
    /// Whether anything changed.
    pub moved: bool,
}

/// A tile's movement from one cell index to another.
enum TileMove {
    /// From its place before the slide.
    Arrived { from: usize, to: usize },
    /// From where it had come to rest, since a chain of merges ran through it.
    Absorbed { from: usize, to: usize },
}

#[doc(hidden)]
impl Board {
    /// Slides every tile as far as it goes.
    pub fn slide(&self, direction: Direction, merge: Merge) -> Slide {
        if merge == Merge::Classic
            && let Some(packed) = Packed::new(self)
        {
            let (after, points) = Kernel::best().slide(&packed, direction);
            return Slide { after: after.into(), points: points.into(), moved: after != packed };
        }
        self.sweep(direction, merge, |_| {})
    }

    /// Tells `visit` where each tile starts and where it, or what it merges into, comes to rest.
    pub fn trace(
        &self,
        direction: Direction,
        merge: Merge,
        mut visit: impl FnMut(Block, Cell, Cell),
    ) {
        let mut ends = [usize::MAX; MAX_CELLS];
        self.sweep(direction, merge, |step| match step {
            TileMove::Arrived { from, to } => ends[from] = to,
            TileMove::Absorbed { from, to } => {
                ends.iter_mut().filter(|end| **end == from).for_each(|end| *end = to);
            }
        });
        let size = self.size();
        for (from, block) in self.blocks() {
            visit(block, from, size.cell(ends[from.row * size.cols() + from.col]));
        }
    }

    /// The slide for any size and rule.
    fn sweep(&self, direction: Direction, merge: Merge, mut note: impl FnMut(TileMove)) -> Slide {
        let (rows, cols) = (self.size().rows(), self.size().cols());
        let (lines, length, line_step, edge, step) = match direction {
            Direction::Left => (rows, cols, cols, 0, 1),
            Direction::Right => (rows, cols, cols, cols - 1, -1),
            Direction::Up => (cols, rows, 1, 0, cols as isize),
            Direction::Down => (cols, rows, 1, (rows - 1) * cols, -(cols as isize)),
        };
        let mut after = Self::empty(self.size());
        let (before, ranks, mut points) = (self.ranks(), after.ranks_mut(), 0);
        for line in 0..lines {
            let index =
                |place: usize| (edge + line * line_step).wrapping_add_signed(place as isize * step);
            // Tiles in the first `settled` places merge no more.
            let (mut filled, mut settled) = (0, 0);
            for from in (0..length).map(index).filter(|&from| before[from] != 0) {
                let mut rank = before[from];
                let mut place = filled;
                while place > settled && ranks[index(place - 1)] == rank {
                    place -= 1;
                    ranks[index(place)] = 0;
                    rank += 1;
                    points += 1 << rank;
                    if merge == Merge::Classic {
                        settled = place + 1;
                    }
                }
                let to = index(place);
                ranks[to] = rank;
                (place + 1..filled)
                    .map(index)
                    .for_each(|from| note(TileMove::Absorbed { from, to }));
                note(TileMove::Arrived { from, to });
                filled = place + 1;
            }
        }
        Slide { after, points, moved: after != *self }
    }
}
