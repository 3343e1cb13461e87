//! Tries one tiling on thousands of queues together, with a bit for each.

use super::cells::Cells;
use super::queue::{Counts, Hold, Packed};
use super::tiles::Placed;
use super::well::{Rotations, Well};
use crate::rules::tetris::Tetromino;

/// Queues of the same pieces. A set of them takes `words` words, with a bit for each queue.
pub(super) struct Batch {
    queues: Vec<Packed>,
    supply: Counts,
    empty: Cells,
    hold: Hold,
    turns: Rotations,
    /// The positions that were looked at for the latest tiling.
    pub(super) work: u64,
    words: usize,
    unsolved: Vec<u64>,
    pub(super) unsolved_count: usize,
    /// What each piece adds to the number of a selection from the supply.
    weights: [usize; 7],
    /// For each selection, the set of queues that can have played just those pieces.
    allowed: Vec<u64>,
    /// Sets of queues that can finish the tiling in hand.
    finishers: Vec<u64>,
    /// For each set of its tiles, what is known of playing those last.
    endings: Vec<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ending {
    Unknown,
    Impossible,
    /// Where the set of queues that can do so starts in `finishers`.
    For(u32),
}

impl Batch {
    /// The most queues in a batch.
    pub(super) const SIZE: usize = 1 << 13;

    pub(super) fn new(
        queues: Vec<Packed>,
        supply: Counts,
        empty: Cells,
        hold: Hold,
        turns: Rotations,
    ) -> Self {
        let (mut weights, mut selections) = ([0; 7], 1);
        for &piece in Tetromino::ALL {
            weights[piece as usize] = selections;
            selections *= supply.count(piece) + 1;
        }
        let words = queues.len().div_ceil(64);
        let mut allowed = vec![0; selections * words];
        for (index, queue) in queues.iter().enumerate() {
            let mut allow = |selection: usize| {
                allowed[selection * words + index / 64] |= 1 << (index % 64);
            };
            let mut dealt = 0;
            for (count, piece) in queue.pieces().enumerate() {
                allow(dealt);
                dealt += weights[piece as usize];
                if hold == Hold::On {
                    let held = queue.pieces().take(count);
                    held.for_each(|held| allow(dealt - weights[held as usize]));
                }
            }
            allow(dealt);
        }
        // Every queue can have played nothing.
        let unsolved = allowed[..words].to_vec();
        let (unsolved_count, finishers, endings) = (queues.len(), Vec::new(), Vec::new());
        Self {
            queues,
            supply,
            empty,
            hold,
            turns,
            work: 0,
            words,
            unsolved,
            unsolved_count,
            weights,
            allowed,
            finishers,
            endings,
        }
    }

    pub(super) fn unsolved(&self) -> Vec<Packed> {
        let is_unsolved = |index: usize| self.unsolved[index / 64] >> (index % 64) & 1 == 1;
        let queues = self.queues.iter().enumerate();
        queues.filter(|&(index, _)| is_unsolved(index)).map(|(_, &queue)| queue).collect()
    }

    /// Whether any unsolved queue can play a tiling.
    pub(super) fn plays(&mut self, tiling: &[Placed]) -> bool {
        self.players_of(tiling) != Ending::Impossible
    }

    fn players_of(&mut self, tiling: &[Placed]) -> Ending {
        self.work = 0;
        self.finishers.clear();
        self.endings.clear();
        self.endings.resize(1 << tiling.len(), Ending::Unknown);
        self.ending(tiling, (1 << tiling.len()) - 1, self.empty, 0)
    }

    /// Marks the queues that can play a tiling as solved, and tells how many those are.
    pub(super) fn mark_solved(&mut self, tiling: &[Placed]) -> usize {
        let Ending::For(start) = self.players_of(tiling) else { return 0 };
        let mut solved = 0;
        for (unsolved, finishers) in self.unsolved.iter_mut().zip(&self.finishers[start as usize..])
        {
            solved += finishers.count_ones() as usize;
            *unsolved &= !finishers;
        }
        self.unsolved_count -= solved;
        // Shorter sets make every later tiling cheaper.
        if self.words > 1 && self.unsolved_count < self.queues.len() / 4 {
            *self = Self::new(self.unsolved(), self.supply, self.empty, self.hold, self.turns);
        }
        solved
    }

    /// The unsolved queues that can have played `selection`, and go on with the tiles `left`.
    fn ending(&mut self, tiling: &[Placed], left: usize, empty: Cells, selection: usize) -> Ending {
        if self.endings[left] != Ending::Unknown {
            return self.endings[left];
        }
        self.work += 1;
        self.endings[left] = Ending::Impossible;
        let (words, start) = (self.words, self.finishers.len());
        let allowed = selection * words..(selection + 1) * words;
        if self.allowed[allowed.clone()].iter().zip(&self.unsolved).all(|(a, b)| a & b == 0) {
            return Ending::Impossible;
        }
        self.finishers.resize(start + words, if left == 0 { u64::MAX } else { 0 });
        let well = Well::with_empty(empty);
        for (index, placed) in tiling.iter().enumerate() {
            if left >> index & 1 == 0 || !well.supports(placed) {
                continue;
            }
            let selection = selection + self.weights[placed.tile.piece as usize];
            let next = self.ending(tiling, left ^ 1 << index, empty - placed.cells, selection);
            if let Ending::For(theirs) = next
                && well.is_reachable(placed, self.turns)
            {
                (0..words).for_each(|word| {
                    self.finishers[start + word] |= self.finishers[theirs as usize + word];
                });
            }
        }
        let mut any = 0;
        let sets = self.allowed[allowed].iter().zip(&self.unsolved);
        for (finishers, (allowed, unsolved)) in self.finishers[start..].iter_mut().zip(sets) {
            *finishers &= allowed & unsolved;
            any |= *finishers;
        }
        if any != 0 {
            self.endings[left] = Ending::For(start as u32);
        }
        self.endings[left]
    }
}
