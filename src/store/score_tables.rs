//! The score tables, which are made from the replays' cards.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Score, StoredGame};

/// How many results a score table holds.
pub(crate) const TOP: usize = 10;

/// A line of a score table.
#[derive(Clone)]
pub(crate) struct Placing {
    pub(crate) stored: Arc<StoredGame>,
    /// Among the scores on its card.
    pub(super) index: usize,
}

impl Placing {
    pub(super) fn all_of(stored: &Arc<StoredGame>) -> impl Iterator<Item = Self> {
        (0..stored.card.scores.len()).map(|index| Self { stored: stored.clone(), index })
    }

    pub(crate) fn score(&self) -> &Score {
        &self.stored.card.scores[self.index]
    }
}

/// The rows of a table that are never deleted: its top ten, then each other name's best. Each
/// comes with its rank, and with whether it is that name's best.
pub(crate) fn retained_scores(table: &[Placing]) -> impl Iterator<Item = (usize, &Placing, bool)> {
    let mut names = HashSet::new();
    let lines = table.iter().enumerate();
    let lines = lines.map(move |(rank, it)| (rank, it, names.insert(&it.score().name)));
    lines.filter(|&(rank, _, is_best)| is_best || rank < TOP)
}
