//! Every result that has ever been on a score table. They stay when their replays are deleted.
//!
//! Results are copied from the replays' cards, so those from before there was a history count too,
//! and a write that fails loses nothing.

use std::collections::BTreeMap;
use std::sync::Arc;

use rawzip::Crc32;
use serde::{Deserialize, Serialize};

use super::line_file::{row_lines, row_on};
use super::{Archive, Card, Measure, MergedRow, RecordFile, Row, Rows, Score, StoredGame};
use crate::host::{lock, yield_now};
use crate::sim::{Config, LineFormat, Record, Rules, Seat, Timeline};

const ROWS_PER_SLICE: usize = 256;
/// When many replays have yet to be analysed, their splits are stored this many at a time.
const SPLITS_PER_WRITE: usize = 500;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PastResult {
    /// The game's `Rules::NAME`.
    pub(crate) game: String,
    /// As on its replay's card.
    pub(crate) when: i64,
    pub(crate) score: Score,
    /// `None` until the replay has been analysed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) splits: Option<Splits>,
}

impl Row for PastResult {
    const FILE: &'static str = "progress/history.txt";
    const FORMAT: LineFormat = LineFormat { kind: "history", noun: "history", latest: 1 };
    type Key = (i64, String, u8, u64);

    fn key(&self) -> Self::Key {
        (self.when, self.game.clone(), self.score.seat, self.score.value)
    }
}

impl MergedRow for PastResult {
    fn merge(&mut self, other: &Self) {
        self.splits = self.splits.take().or_else(|| other.splits.clone());
    }
}

/// A game's split times or scores.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Splits {
    pub(crate) measure: Measure,
    /// Each milestone that was reached, in order, with the figure there.
    pub(crate) marks: Vec<(String, u64)>,
}

impl Splits {
    pub(crate) const NONE: Self = Self { measure: Measure::Time, marks: Vec::new() };

    /// None for a game that could not be loaded, or has no such seat.
    pub(crate) fn of<R: Rules>(game: Option<Timeline<R>>, seat: Seat, splits: SplitsOf<R>) -> Self {
        let game = game.filter(|game| seat.0 < game.config().seats());
        game.map_or(Self::NONE, |game| splits(game, seat))
    }

    pub(crate) fn at(&self, milestone: &str) -> Option<u64> {
        self.marks.iter().find(|(name, _)| name == milestone).map(|&(_, value)| value)
    }
}

fn results_of(card: &Card) -> impl Iterator<Item = PastResult> {
    let result = |score: &Score| PastResult {
        game: card.game.clone(),
        when: card.when,
        score: score.clone(),
        splits: None,
    };
    card.scores.iter().map(result)
}

/// Computes a seat's splits.
pub(crate) type SplitsOf<R> = fn(Timeline<R>, Seat) -> Splits;

type Results = BTreeMap<<PastResult as Row>::Key, Arc<PastResult>>;

/// The file as it was last read. It mostly just grows, and then only its new lines are parsed.
#[derive(Clone, Default)]
pub(super) struct HistoryCache {
    results: Arc<Results>,
    bytes: usize,
    checksum: u32,
    lines: usize,
}

impl Archive {
    /// Adds the results of a game that has just ended. Their splits are computed on the writer
    /// thread.
    pub(crate) fn add_results<R: Rules>(&self, card: Card, record: Record<R>, splits: SplitsOf<R>) {
        self.home.change([self.home.append_rows(move || {
            let game = Timeline::load(record).ok();
            let splits = |it: &PastResult| Splits::of(game.clone(), Seat(it.score.seat), splits);
            results_of(&card).map(|it| PastResult { splits: Some(splits(&it)), ..it }).collect()
        })]);
    }

    /// The results in the file, and whether it can be changed.
    pub(super) async fn read_history(&self) -> (Arc<Results>, bool) {
        let file = self.home.row_file::<PastResult>();
        yield_now().await;
        let mut cache = lock(&self.library).history.clone();
        let (old, new) = file.text.split_at_checked(cache.bytes).unwrap_or(("", &file.text));
        let mut checksum = Crc32::new();
        checksum.update(old.as_bytes());
        if checksum.checksum() != cache.checksum || !old.ends_with('\n') {
            cache = HistoryCache::default();
        } else if new.is_empty() {
            return (cache.results, file.warning.is_none());
        }
        checksum.update(new.as_bytes());
        yield_now().await;
        let (results, mut first_error) = (Arc::make_mut(&mut cache.results), None);
        for line in row_lines(&file.text).skip(cache.lines) {
            if cache.lines.is_multiple_of(ROWS_PER_SLICE) {
                yield_now().await;
            }
            cache.lines += 1;
            match row_on::<PastResult>(line) {
                Ok(result) => drop(results.insert(result.key(), Arc::new(result))),
                Err(cause) => drop(first_error.get_or_insert(cause)),
            }
        }
        self.home.warn_of_row::<PastResult>(first_error);
        (cache.bytes, cache.checksum) = (file.text.len(), checksum.checksum());
        // The old results are freed after the lock is.
        let _old = std::mem::replace(&mut lock(&self.library).history, cache.clone());
        (cache.results, file.warning.is_none())
    }

    /// Writes results. `stored` is what the file has.
    fn store_results(&self, results: Vec<PastResult>, stored: &Results) {
        let (old, new): (Vec<_>, Vec<_>) =
            results.into_iter().partition(|result| stored.contains_key(&result.key()));
        if !old.is_empty() {
            self.home.change([self.home.edit_rows(move |results| merge(results, &old))]);
        }
        if !new.is_empty() {
            self.home.change([self.home.append_rows(|| new)]);
        }
    }

    /// Adds the results and the names that the history lacks. Returns false if it cannot be changed.
    pub(super) async fn copy_results(&self, replays: &[Arc<StoredGame>]) -> bool {
        let (stored, is_writable) = self.read_history().await;
        let is_news =
            |it: &PastResult| stored.get(&it.key()).is_none_or(|old| old.score != it.score);
        let results = replays.iter().flat_map(|it| results_of(&it.card)).filter(is_news);
        self.store_results(results.collect(), &stored);
        is_writable
    }

    /// Reports every result, the oldest first. It then brings the history up to date for the games
    /// that are wanted, and reports again as it finds their splits.
    pub(crate) async fn history(
        self,
        is_wanted: impl Fn(&Card) -> bool,
        splits: impl Fn(&RecordFile, Seat) -> Splits,
        report: impl Fn(Vec<Arc<PastResult>>),
    ) {
        self.complete().await;
        let (stored, _) = self.read_history().await;
        report(stored.values().cloned().collect());
        let is_stored = |card: &Card, score: &Score| {
            let old = stored.get(&(card.when, card.game.clone(), score.seat, score.value));
            old.is_some_and(|old| old.splits.is_some() && old.score == *score)
        };
        let (mut updates, mut renamed, mut unanalysed) = (Vec::new(), Vec::new(), Vec::new());
        for slice in self.replays(is_wanted).chunks(ROWS_PER_SLICE) {
            yield_now().await;
            for replay in slice
                .iter()
                .filter(|it| !it.card.scores.iter().all(|score| is_stored(&it.card, score)))
            {
                for mut result in results_of(&replay.card) {
                    result.splits = stored.get(&result.key()).and_then(|old| old.splits.clone());
                    updates.push((result.key(), Arc::new(result.clone())));
                    match result.splits {
                        Some(_) => renamed.push(result),
                        None => unanalysed.push((replay.clone(), result)),
                    }
                }
            }
        }
        self.store_results(renamed, &stored);
        if updates.is_empty() {
            return;
        }
        let mut all = Results::clone(&stored);
        all.extend(updates);
        report(all.values().cloned().collect());
        for slice in unanalysed.chunks(SPLITS_PER_WRITE) {
            let mut analysed = Vec::new();
            for (replay, result) in slice {
                yield_now().await;
                let file = self.open(&replay.id);
                let splits = file.map_or(Splits::NONE, |it| splits(&it, Seat(result.score.seat)));
                analysed.push(PastResult { splits: Some(splits), ..result.clone() });
            }
            all.extend(analysed.iter().map(|result| (result.key(), Arc::new(result.clone()))));
            self.store_results(analysed, &stored);
            report(all.values().cloned().collect());
        }
    }
}

/// Adds results, or updates their names and splits.
fn merge(results: &mut Rows<PastResult>, updates: &[PastResult]) {
    for new in updates {
        let splits = new.splits.clone().or_else(|| results.remove(&new.key())?.splits);
        results.insert(new.key(), PastResult { splits, ..new.clone() });
    }
}
