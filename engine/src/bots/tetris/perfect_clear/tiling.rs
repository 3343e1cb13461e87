//! Finds the ways to fill a region with tiles, whatever the order of play.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use super::cells::{COLUMN, Cells, FLOOR, ROWS};
use super::queue::Counts;
use super::tiles::{self, Candidates, Placed, Tile};
use crate::host::yield_now;
use crate::rules::tetris::Tetromino;

const EVEN_COLUMNS: Cells = Cells(FLOOR / (COLUMN + 2) * COLUMN);
/// A dead end with fewer pieces to go is found again faster than it is looked up.
const WORTH_REMEMBERING: usize = 4;
/// Dead ends are spread over this many sets, since one large set would take too long to grow.
const SHARDS: usize = 16;
/// With this many in each, they take about 25 MB.
const MAX_DEAD_ENDS: usize = 56_000;
/// The positions in a slice of work.
const SLICE: u64 = 1000;

/// Which rows must clear before which. Column `x` holds row `x` and those that clear before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct ClearOrder(Cells);

impl ClearOrder {
    /// The diagonal: no row waits for another.
    const ANY: Self = Self(Cells(((1 << (ROWS * (ROWS + 1))) - 1) / (2 * COLUMN + 1)));

    /// Adds that a tile's gaps clear before its rows, unless the reverse is already required.
    fn with(self, tile: &Tile) -> Option<Self> {
        if tile.gaps == 0 {
            return Some(self);
        }
        let gaps = (1..ROWS - 1).filter(|y| tile.gaps >> y & 1 == 1);
        let earlier = gaps.fold(0, |rows, y| rows | self.0.column(y));
        let later = (self.0 & Cells::in_rows(tile.rows)).with_shadow().0 & FLOOR;
        (earlier & tile.rows == 0).then_some(Self(self.0 | Cells(later * earlier)))
    }
}

/// Whether the pieces can make up the difference between the even columns and the odd ones.
///
/// A J or an L always covers three cells of one sort and one of the other, and a T may. Every
/// other piece covers an even number of each.
fn has_parity(empty: Cells, to_go: usize, supply: Counts) -> bool {
    let uneven = supply.count(Tetromino::J) + supply.count(Tetromino::L);
    supply.kinds() >> Tetromino::T as u8 & 1 == 1
        || ((empty & EVEN_COLUMNS).count() + uneven).is_multiple_of(2)
        || uneven > 0 && supply.total() > to_go
}

/// Cells to fill, and what limits their tiles.
type Region = (Cells, Counts, ClearOrder);

/// A region whose first cell is being covered in every way.
#[derive(Debug)]
struct Frame {
    region: Region,
    untried: Candidates,
    has_tiling: bool,
}

/// Why a search has stopped.
enum Stop {
    Tiling,
    SliceEnd,
    End,
}

/// A depth-first search for tilings. It has its own stack, so that it can stop anywhere.
#[derive(Debug)]
pub(super) struct Tiler {
    /// How many more positions may be looked at, and how many will be left when the slice ends.
    pub(super) work: u64,
    slice_end: u64,
    /// The whole region, until the search has begun, and the pieces that fill it.
    root: Option<Region>,
    pieces: usize,
    frames: Vec<Frame>,
    /// The tile that each frame is trying.
    tiles: Vec<Placed>,
    /// Regions that have no tiling.
    dead_ends: [HashSet<Region, FixedState>; SHARDS],
}

impl Tiler {
    pub(super) fn new(work: u64) -> Self {
        Self {
            work,
            slice_end: work.saturating_sub(SLICE),
            root: None,
            pieces: 0,
            frames: Vec::with_capacity(super::MAX_PIECES),
            tiles: Vec::with_capacity(super::MAX_PIECES),
            dead_ends: [const { HashSet::with_hasher(FixedState::with_seed(0)) }; _],
        }
    }

    /// Counts work, such as what was done with a tiling.
    pub(super) fn spend(&mut self, work: u64) {
        self.work = self.work.saturating_sub(work);
    }

    /// Begins a search for the tilings of `empty` from `supply`.
    pub(super) fn start(&mut self, empty: Cells, supply: Counts) {
        self.frames.clear();
        self.tiles.clear();
        self.pieces = empty.count() / 4;
        self.root = (!empty.has_odd_pocket()).then_some((empty, supply, ClearOrder::ANY));
    }

    /// The next tiling, until there are no more or the work runs out.
    #[inline]
    pub(super) async fn next(&mut self) -> Option<&[Placed]> {
        loop {
            match self.advance() {
                Stop::Tiling => return Some(&self.tiles),
                Stop::SliceEnd if self.work > 0 => yield_now().await,
                Stop::SliceEnd | Stop::End => return None,
            }
        }
    }

    fn advance(&mut self) -> Stop {
        match self.root.take() {
            Some(_) if self.pieces == 0 => return Stop::Tiling,
            Some(root) => self.enter(root),
            None => {}
        }
        while self.work > self.slice_end {
            let depth = self.frames.len();
            let Some(frame) = self.frames.last_mut() else { return Stop::End };
            let Some(placed) = frame.untried.next() else {
                self.leave();
                continue;
            };
            let (empty, supply, order) = frame.region;
            let Some(order) = order.with(placed.tile) else { continue };
            self.tiles.truncate(depth - 1);
            self.tiles.push(placed);
            if depth == self.pieces {
                frame.has_tiling = true;
                return Stop::Tiling;
            }
            self.enter((empty - placed.cells, supply.without(placed.tile.piece), order));
        }
        self.slice_end = self.work.saturating_sub(SLICE);
        Stop::SliceEnd
    }

    /// Takes up a region, unless it is known to have no tiling.
    #[inline(always)]
    fn enter(&mut self, region @ (empty, supply, _): Region) {
        self.spend(1);
        let to_go = self.pieces - self.frames.len();
        let is_remembered = to_go >= WORTH_REMEMBERING;
        if is_remembered
            && (!has_parity(empty, to_go, supply) || self.dead_ends[shard(empty)].contains(&region))
        {
            return;
        }
        let untried = tiles::starting_at(empty.first(), empty, supply.kinds());
        self.frames.push(Frame { region, untried, has_tiling: false });
    }

    #[inline(always)]
    fn leave(&mut self) {
        let Some(Frame { region, has_tiling, .. }) = self.frames.pop() else { return };
        if let Some(parent) = self.frames.last_mut() {
            parent.has_tiling |= has_tiling;
        }
        if self.pieces - self.frames.len() >= WORTH_REMEMBERING && !has_tiling {
            let dead_ends = &mut self.dead_ends[shard(region.0)];
            if dead_ends.len() == MAX_DEAD_ENDS {
                dead_ends.clear();
            }
            dead_ends.insert(region);
        }
    }
}

fn shard(empty: Cells) -> usize {
    (empty.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SHARDS.ilog2())) as usize
}
