//! Guesses at a solution, for regions that have too many tilings to try them all.
//!
//! A guess stacks the first pieces from the left, much as a player would, and then tries every
//! tiling of the little that is left. The guesses are random, but always the same.

use super::cells::Cells;
use super::order::{Limits, Orderer, PlayedPiece, Position};
use super::queue::Counts;
use super::tiles::{self, Placed};
use super::tiling::Tiler;
use super::well::Well;
use crate::host::yield_now;
use crate::rules::tetris::Tetromino;
use crate::sim::Rng;

/// The pieces that are not guessed.
const ENDING: usize = 7;
/// The guesses that are made before anything else is tried, for each piece that is guessed.
const FIRST_GUESSES: usize = 20;
/// The chances in 100 that a move is taken when its turn comes. A rough move covers an empty cell.
const NEAT_CHANCE: usize = 65;
const ROUGH_CHANCE: usize = 8;
/// Choosing a move takes about as long as looking at this many positions.
const MOVE_WORK: u64 = 20;

/// The working memory of guesses.
#[derive(Debug)]
pub(super) struct Guesser {
    tiler: Tiler,
    orderer: Orderer,
    rng: Rng,
}

impl Guesser {
    pub(super) fn new() -> Self {
        Self { tiler: Tiler::new(u64::MAX), orderer: Orderer::default(), rng: Rng::new(0) }
    }

    /// Whether a region is so large that guessing saves time.
    pub(super) fn suits(empty: Cells) -> bool {
        empty.count() / 4 > ENDING + 1
    }

    /// The positions that it has looked at so far.
    pub(super) fn work(&self) -> u64 {
        u64::MAX - self.tiler.work
    }

    /// Enough guesses to solve most queues, starting with the neatest.
    pub(super) async fn first_guesses(
        &mut self,
        empty: Cells,
        limits: Limits<'_>,
    ) -> Option<Vec<PlayedPiece>> {
        let guesses = FIRST_GUESSES * (empty.count() / 4 - ENDING);
        for made in 1..=guesses {
            if let Some(steps) = self.guess_with(made.min(ROUGH_CHANCE), empty, limits).await {
                return Some(steps);
            }
        }
        None
    }

    pub(super) async fn guess(
        &mut self,
        empty: Cells,
        limits: Limits<'_>,
    ) -> Option<Vec<PlayedPiece>> {
        self.guess_with(ROUGH_CHANCE, empty, limits).await
    }

    async fn guess_with(
        &mut self,
        rough: usize,
        empty: Cells,
        limits: Limits<'_>,
    ) -> Option<Vec<PlayedPiece>> {
        yield_now().await;
        let (mut position, mut supply) = (Position::start(empty), limits.queue.supply);
        let mut steps = Vec::with_capacity(super::MAX_PIECES);
        for _ in ENDING..empty.count() / 4 {
            self.tiler.spend(MOVE_WORK);
            let well = Well::with_empty(position.empty);
            let placed = self.choose(rough, position, well, limits)?;
            steps.push((placed.tile.piece, well.pose(&placed)));
            (position, supply) = (position.after(&placed), supply.without(placed.tile.piece));
        }
        self.tiler.start(position.empty, supply);
        while let Some(tiling) = self.tiler.next().await {
            if let Some(ending) = self.orderer.steps(tiling, position, limits) {
                steps.extend(ending);
                return (limits.may_start)(steps[0]).then_some(steps);
            }
            self.tiler.spend(self.orderer.work);
        }
        None
    }

    fn choose(
        &mut self,
        rough: usize,
        position: Position,
        well: Well,
        limits: Limits<'_>,
    ) -> Option<Placed> {
        let empty = position.empty;
        let dealt = Tetromino::ALL.iter().copied().filter(|&piece| limits.deals(position, piece));
        let kinds = Counts::of(dealt).kinds();
        let tiles = empty.iter().flat_map(|cell| tiles::starting_at(cell, empty, kinds));
        tiles.filter(|placed| well.supports(placed)).find(|placed| {
            let left = empty - placed.cells;
            let is_neat = (placed.cells.lowered() & left).is_empty();
            self.rng.below(100) < if is_neat { NEAT_CHANCE } else { rough }
                && !left.has_odd_pocket()
                && well.is_reachable(placed, limits.turns)
        })
    }
}
