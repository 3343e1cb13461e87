//! Finds the ways to fill a region with tiles, whatever the order of play.

use std::collections::HashSet;

use foldhash::fast::FixedState;

use super::cells::{COLUMN, Cells, FLOOR, ROWS};
use super::queue::Counts;
use super::tiles::{self, Placed, Tile};
use crate::rules::tetris::Tetromino;

const EVEN_COLUMNS: Cells = Cells(FLOOR / (COLUMN + 2) * COLUMN);
/// A dead end with fewer pieces to go is found again faster than it is looked up.
const WORTH_REMEMBERING: usize = 4;
/// This many take about 25 MB.
const MAX_DEAD_ENDS: usize = 900_000;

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

/// The working memory of searches for tilings.
#[derive(Debug)]
pub(super) struct Tiler {
    /// How many more positions may be looked at.
    pub(super) work: u64,
    tiles: Vec<Placed>,
    /// Regions that have no tiling.
    dead_ends: HashSet<(Cells, Counts, ClearOrder), FixedState>,
}

impl Tiler {
    pub(super) fn new(work: u64) -> Self {
        Self { work, tiles: Vec::with_capacity(super::MAX_PIECES), dead_ends: HashSet::default() }
    }

    fn spend(&mut self, work: u64) -> Option<()> {
        self.work = self.work.saturating_sub(work);
        (self.work > 0).then_some(())
    }

    /// Shows `visit` each tiling of `empty` from `supply`, until it answers `None` or the work
    /// runs out. Its other answers are the work that it did.
    pub(super) fn each(
        &mut self,
        empty: Cells,
        supply: Counts,
        mut visit: impl FnMut(&[Placed]) -> Option<u64>,
    ) {
        self.tiles.clear();
        if !empty.has_odd_pocket() {
            self.fill(empty, empty.count() / 4, supply, ClearOrder::ANY, &mut visit);
        }
    }

    /// Covers the first empty cell in every way, and tells whether there was any tiling.
    /// `None` ends the search.
    fn fill(
        &mut self,
        empty: Cells,
        to_go: usize,
        supply: Counts,
        order: ClearOrder,
        visit: &mut impl FnMut(&[Placed]) -> Option<u64>,
    ) -> Option<bool> {
        if to_go == 0 {
            let work = visit(&self.tiles)?;
            self.spend(work)?;
            return Some(true);
        }
        self.spend(1)?;
        let key = (to_go >= WORTH_REMEMBERING).then_some((empty, supply, order));
        if key.is_some_and(|key| !has_parity(empty, to_go, supply) || self.dead_ends.contains(&key))
        {
            return Some(false);
        }
        let mut has_tiling = false;
        for placed in tiles::starting_at(empty.first(), empty, supply.kinds()) {
            let Some(order) = order.with(placed.tile) else { continue };
            let supply = supply.without(placed.tile.piece);
            self.tiles.push(placed);
            has_tiling |= self.fill(empty - placed.cells, to_go - 1, supply, order, visit)?;
            self.tiles.pop();
        }
        if let Some(key) = key.filter(|_| !has_tiling) {
            if self.dead_ends.len() == MAX_DEAD_ENDS {
                self.dead_ends.clear();
            }
            self.dead_ends.insert(key);
        }
        Some(has_tiling)
    }
}
