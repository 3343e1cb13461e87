//! Settles all the queues of a pattern: which of them have a perfect clear, and by which tilings.
//!
//! Queues of the same pieces share their tilings. So each tiling is found once, and tried on a
//! whole batch of queues.

use std::collections::{BTreeMap, HashSet};

use foldhash::fast::FixedState;

use super::batch::Batch;
use super::cells::Cells;
use super::guess::Guesser;
use super::order::Limits;
use super::pattern::Pattern;
use super::queue::{Counts, Hold, Packed, Queue, Unseen};
use super::tiles::Placed;
use super::tiling::Tiler;
use super::well::Rotations;
use crate::host::yield_now;
use crate::rules::tetris::Tetromino;
use crate::sim::Rng;

/// With more pieces there are so many tilings that it pays to guess at each queue first.
const FEW_PIECES: usize = 12;

/// Queues of the same pieces.
pub(super) struct Group {
    supply: Counts,
    pub(super) queues: Vec<Packed>,
}

impl Group {
    /// The queues of a pattern, in a fixed random order. Some pieces take far longer than others,
    /// and this way the first groups tell how long the rest will take.
    pub(super) fn all_of(pattern: &Pattern) -> Vec<Self> {
        let (mut by_supply, mut rng) = (BTreeMap::<Counts, Vec<Packed>>::new(), Rng::new(0));
        pattern.each(|queue| {
            let supply = Counts::of(queue.iter().copied());
            by_supply.entry(supply).or_default().push(Packed::new(queue));
        });
        // Guesses leave few queues, and those are best searched together.
        let size = if pattern.length() > FEW_PIECES + 1 { usize::MAX } else { Batch::SIZE };
        let mut groups = Vec::new();
        for (supply, queues) in by_supply {
            groups.extend(queues.chunks(size).map(|it| Self { supply, queues: it.to_vec() }));
        }
        groups.sort_by_cached_key(|_| rng.next_u64());
        groups
    }
}

/// The working memory of counts.
pub(super) struct Counter {
    hold: Hold,
    turns: Rotations,
    tiler: Tiler,
    guesser: Guesser,
}

impl Counter {
    pub(super) fn new(hold: Hold, turns: Rotations) -> Self {
        Self { hold, turns, tiler: Tiler::new(u64::MAX), guesser: Guesser::new() }
    }

    /// The positions that it has looked at so far.
    pub(super) fn work(&self) -> u64 {
        u64::MAX - self.tiler.work + self.guesser.work()
    }

    /// The queues that cannot fill `empty`. `progress` is told each time that more are settled.
    pub(super) async fn failing(
        &mut self,
        empty: Cells,
        group: &Group,
        mut progress: impl FnMut(u64),
    ) -> Vec<Packed> {
        let (mut open, mut failing) = (Vec::with_capacity(group.queues.len()), Vec::new());
        for &queue in &group.queues {
            if empty.count() / 4 > FEW_PIECES && self.is_guessed(empty, queue).await {
                progress(1);
            } else {
                open.push(queue);
            }
        }
        for queues in open.chunks(Batch::SIZE) {
            yield_now().await;
            let new = || Batch::new(queues.to_vec(), group.supply, empty, self.hold, self.turns);
            // Many groups have no tiling at all, and so need no batch.
            let mut batch = None;
            self.tiler.start(empty, group.supply);
            while let Some(tiling) = self.tiler.next().await {
                let batch = batch.get_or_insert_with(new);
                if let solved @ 1.. = batch.mark_solved(tiling) {
                    progress(solved as u64);
                }
                if batch.unsolved_count == 0 {
                    break;
                }
                self.tiler.spend(batch.work);
            }
            let unsolved = batch.map_or_else(|| queues.to_vec(), |batch| batch.unsolved());
            progress(unsolved.len() as u64);
            failing.extend(unsolved);
        }
        failing
    }

    async fn is_guessed(&mut self, empty: Cells, queue: Packed) -> bool {
        let pieces: Vec<Tetromino> = queue.pieces().collect();
        let Some(queue) = Queue::new(&pieces, empty.count() / 4, self.hold, Unseen::Nothing) else {
            return false;
        };
        self.guesser.first_guesses(empty, Limits::of_puzzle(&queue, self.turns)).await.is_some()
    }

    /// The tilings of `empty` that some queue can play, or `None` if there are more than `most`.
    pub(super) async fn tilings(
        &mut self,
        empty: Cells,
        groups: &[Group],
        most: usize,
        mut progress: impl FnMut(u64),
    ) -> Option<Vec<Vec<Placed>>> {
        let (mut found, mut seen) = (Vec::new(), HashSet::<Vec<_>, FixedState>::default());
        for Group { supply, queues } in groups {
            for queues in queues.chunks(Batch::SIZE) {
                let mut batch = Batch::new(queues.to_vec(), *supply, empty, self.hold, self.turns);
                self.tiler.start(empty, *supply);
                while let Some(tiling) = self.tiler.next().await {
                    let key = || tiling.iter().map(|it| (it.tile.piece, it.cells)).collect();
                    if batch.plays(tiling) && seen.insert(key()) {
                        found.push(tiling.to_vec());
                    }
                    if found.len() > most {
                        return None;
                    }
                }
                progress(queues.len() as u64);
            }
        }
        Some(found)
    }
}
