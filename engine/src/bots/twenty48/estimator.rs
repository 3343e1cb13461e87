//! What a solo search takes a board and a move's points to be worth, in one stage of the game.

use super::network::{Network, Nibbles, PRIZE, Stage};
use super::weights::Networks;
use crate::rules::twenty48::Packed;

/// The main network's weight beside the opening's. Their errors differ, so together they lose far
/// fewer openings.
const MAIN_SHARE: f32 = 0.5;
/// From this sum of tiles on, the opening's network judges alone: the main one would put off 4096.
const FINAL_MERGES: u32 = 3950;
const CACHE_BITS: u32 = 13;

pub(super) struct Estimator<'a> {
    stage: Stage,
    network: &'a Network,
    main: Option<&'a Network>,
    /// Recent values, by a hash of the board. Many lines end in the same board, and a network's
    /// weights are mostly out of the processor's cache.
    cache: Box<[(Nibbles, f32); 1 << CACHE_BITS]>,
}

impl<'a> Estimator<'a> {
    /// For a search that starts from `root`.
    pub(super) fn new(networks: &'a Networks, stage: Stage, root: &Packed) -> Self {
        let (network, stage) = networks.of(stage);
        let sum = || root.0.iter().filter(|&&it| it > 0).map(|&rank| 1 << rank).sum::<u32>();
        let asks_both = stage == Stage::Opening && sum() < FINAL_MERGES;
        let main = asks_both.then(|| networks.of(Stage::Main).0);
        // No move leaves an empty board, so that key marks a free slot.
        let cache = vec![(Nibbles::default(), 0.0); 1 << CACHE_BITS];
        Self { stage, network, main, cache: cache.try_into().expect("it has that length") }
    }

    pub(super) fn stage(&self) -> Stage {
        self.stage
    }

    /// A move that trails the best by this much is not worth a deeper search.
    pub(super) fn margin(&self) -> f32 {
        if self.stage == Stage::Opening { 4000.0 } else { 3000.0 }
    }

    #[inline]
    pub(super) fn reward(&self, points: u32) -> f32 {
        let share = if self.main.is_some() { MAIN_SHARE } else { 0.0 };
        self.stage.reward(points) + share * points as f32
    }

    /// The value of reaching the stage's goal with `depth` to spare. The sooner is the better, or a
    /// sure win would be put off for more points.
    #[inline]
    pub(super) fn win(&self, depth: u32) -> f32 {
        match self.stage {
            // Nearly every opening gets there, so haste is worth no risk.
            Stage::Opening => PRIZE + 100.0 * depth as f32,
            _ => 1.1 * PRIZE + self.margin() * depth as f32,
        }
    }

    /// The value of a board that a move has left.
    #[inline]
    pub(super) fn value(&mut self, after: &Packed) -> f32 {
        if self.stage.is_won(after) {
            return self.win(0);
        }
        let board = Nibbles::of(after);
        let slot = board.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - CACHE_BITS);
        let (key, value) = &mut self.cache[slot as usize];
        if *key != board {
            let second = self.main.map_or(0.0, |main| MAIN_SHARE * main.value(board).max(0.0));
            // Any board that is still in play is worth more than a lost one.
            (*key, *value) = (board, self.network.value(board).max(1.0) + second);
        }
        *value
    }
}
