//! Saves, replays and scores: a file for each game played.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use super::change::Change;
use super::files::{self, FileError, TEMPORARY_PREFIX, TextFile};
use super::{Card, Folders, LoadError, RecordFile, SaveFile, Score, Writer};
use crate::sim::{MAX_BYTES, Record, Rules, game_of};

/// How many results a score table holds.
pub(crate) const TOP: usize = 10;
/// How many replays are kept, besides those that are pinned or are somebody's best.
pub(crate) const MAX_REPLAYS: usize = 200;
/// A card stands within this many bytes of the start of its file.
const HEAD_BYTES: u64 = 16 << 10;
/// A half-written file this old was left by a crash, not by a running copy.
const STALE: Duration = Duration::from_secs(3600);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Collection {
    /// Games in progress. None is ever dropped unasked.
    Saves,
    Replays,
}

/// A name for the file of one game. No two running copies make the same one.
fn new_file_name(game: &str) -> String {
    static MADE: AtomicU32 = AtomicU32::new(0);
    let now = jiff::Timestamp::now();
    let (process, made) = (std::process::id(), MADE.fetch_add(1, Ordering::Relaxed));
    let (date, fraction) = (now.strftime("%Y%m%d-%H%M%S"), now.subsec_microsecond());
    format!("{game}-{date}-{fraction:05x}{process:x}-{made}.txt")
}

/// A game in a collection.
#[derive(Clone, Debug)]
pub(crate) struct StoredGame {
    pub(crate) path: PathBuf,
    pub(crate) card: Card,
    /// The file has no card that we can read, so it is never dropped unasked.
    foreign: bool,
}

impl StoredGame {
    /// Whether it was played here, and not copied in.
    pub(crate) fn is_ours(&self) -> bool {
        !self.foreign
    }
}

/// A line of a score table.
#[derive(Clone, Copy)]
pub(crate) struct Placing<'a> {
    pub(crate) stored: &'a StoredGame,
    pub(crate) score: &'a Score,
}

/// Every result by game and table, the best first. Of equal results the earlier leads.
pub(crate) fn tables(replays: &[StoredGame]) -> BTreeMap<(&str, &str), Vec<Placing<'_>>> {
    let mut tables = BTreeMap::<_, Vec<Placing<'_>>>::new();
    for stored in replays {
        for score in &stored.card.scores {
            let table = (stored.card.game.as_str(), score.table.as_str());
            tables.entry(table).or_default().push(Placing { stored, score });
        }
    }
    for table in tables.values_mut() {
        table.sort_by(|a, b| {
            let by_measure = (a.score.measure as u8).cmp(&(b.score.measure as u8));
            by_measure.then(a.score.rank(b.score)).then(a.stored.card.when.cmp(&b.stored.card.when))
        });
    }
    tables
}

/// The lines of a table that are kept for good: its top ten, then each other name's best.
pub(crate) fn retained_scores<'a>(
    table: &[Placing<'a>],
) -> impl Iterator<Item = (usize, Placing<'a>)> {
    let mut names = BTreeSet::new();
    let lines = table.iter().copied().enumerate();
    lines.filter(move |(rank, placing)| names.insert(&placing.score.name) || *rank < TOP)
}

#[derive(Clone)]
pub(crate) struct Archive {
    folders: Folders,
    writer: Writer,
}

impl Archive {
    pub(crate) fn new(folders: Folders, writer: Writer) -> Self {
        Self { folders, writer }
    }

    pub(crate) fn folder(&self, collection: Collection) -> PathBuf {
        self.folders.data(if collection == Collection::Saves { "saves" } else { "replays" })
    }

    pub(super) fn folders(&self) -> &Folders {
        &self.folders
    }

    pub(crate) fn writer(&self) -> &Writer {
        &self.writer
    }

    /// The games in a collection, the newest first. Those that wait to be written count too.
    pub(crate) fn list(&self, collection: Collection) -> Vec<StoredGame> {
        let paths = self.writer.list(&self.folder(collection));
        let mut games: Vec<StoredGame> = paths.iter().filter_map(|it| self.examine(it)).collect();
        games.sort_by(|a, b| (b.card.when, &b.path).cmp(&(a.card.when, &a.path)));
        games
    }

    /// Reads a record, even one that waits to be written.
    pub(crate) fn open(&self, path: &Path) -> Result<RecordFile, LoadError> {
        let file = self.writer.read(path, |path| files::read_text(path, MAX_BYTES))?;
        file.warning.iter().for_each(|warning| self.writer.warn(warning));
        RecordFile::new(path, file)
    }

    /// The best result of a table, with its replay.
    pub(crate) fn best(&self, game: &str, table: &str) -> Option<(Score, PathBuf)> {
        let replays = self.list(Collection::Replays);
        let best = *tables(&replays).get(&(game, table))?.first()?;
        Some((best.score.clone(), best.stored.path.clone()))
    }

    fn examine(&self, path: &Path) -> Option<StoredGame> {
        let name = path.file_name()?.to_string_lossy();
        let modified = || path.metadata().and_then(|metadata| metadata.modified()).ok();
        if name.starts_with(TEMPORARY_PREFIX) && modified()?.elapsed().is_ok_and(|it| it > STALE) {
            self.writer.remove(path.to_owned());
        }
        if name.starts_with('.') {
            return None;
        }
        let complain = |cause: &dyn std::fmt::Display| {
            self.writer.warn(format_args!("{}: {cause}. The file is kept.", path.display()));
        };
        let head = match self.writer.read(path, read_head) {
            Ok(head) => head.text,
            // Another copy has just moved it.
            Err(error) if error.is_missing() => return None,
            Err(error) => {
                self.writer.warn(error);
                return None;
            }
        };
        let game = game_of(&head).inspect_err(|cause| complain(cause)).ok()?;
        let card = Card::read(&head).inspect_err(|cause| complain(cause)).ok().flatten();
        let foreign = card.is_none();
        let card = card.unwrap_or_else(|| Card {
            title: name.into_owned(),
            when: modified()
                .and_then(|time| jiff::Timestamp::try_from(time).ok())
                .map_or(0, jiff::Timestamp::as_millisecond),
            ..Card::default()
        });
        Some(StoredGame { path: path.to_owned(), card: Card { game, ..card }, foreign })
    }

    /// The file for a new game's saves. Nothing is written yet.
    pub(crate) fn new_save(&self, game: &str) -> SaveFile {
        SaveFile::new(self.folder(Collection::Saves).join(new_file_name(game)), self.writer.clone())
    }

    /// Puts a game among the replays, and only then removes its save. Returns the replay's path.
    pub(crate) fn finish<R: Rules>(
        &self,
        save: SaveFile,
        card: Card,
        record: Record<R>,
    ) -> PathBuf {
        let name = save.path().file_name().unwrap_or_default();
        let replay = self.folder(Collection::Replays).join(name);
        let write = Change::write(replay.clone(), move || card.attach(&record.to_string()));
        self.writer.change([write, Change::remove(save.path().to_owned())]);
        let (archive, beside) = (self.clone(), replay.clone());
        self.writer.ask(move || {
            let _lock = files::lock_folder(&beside);
            archive.prune();
        });
        replay
    }

    /// Changes a card, as to pin a game or to name its player.
    pub(crate) fn amend(&self, path: PathBuf, change: impl Fn(&mut Card) + Send + Sync + 'static) {
        let (writer, shown) = (self.writer.clone(), path.display().to_string());
        self.writer.change([Change::edit(path, move |text| {
            let Ok(Some(mut card)) = Card::read(text) else {
                writer.warn(format_args!("{shown} is always kept, and left as it is"));
                return None;
            };
            change(&mut card);
            Some(card.attach(text))
        })]);
    }

    fn prune(&self) {
        let count = fs::read_dir(self.folder(Collection::Replays)).map_or(0, Iterator::count);
        if count <= MAX_REPLAYS {
            return;
        }
        let replays = self.list(Collection::Replays);
        let has_history = self.copy_results(&replays, |_, _| None).is_saved;
        let tables = tables(&replays);
        let bests: BTreeSet<&Path> = tables
            .values()
            .flat_map(|table| {
                retained_scores(table).map(|(_, placing)| placing.stored.path.as_path())
            })
            .collect();
        let ordinary =
            |it: &&StoredGame| !(it.foreign || it.card.pinned || bests.contains(&*it.path));
        for stored in replays.iter().filter(ordinary).skip(MAX_REPLAYS) {
            // A result that the history could not take lives on in its replay.
            if has_history || stored.card.scores.is_empty() {
                fs::remove_file(&stored.path).ok();
            }
        }
    }
}

/// The start of a file, which holds its header and its card.
fn read_head(path: &Path) -> Result<TextFile, FileError> {
    let mut bytes = Vec::with_capacity(HEAD_BYTES as usize);
    let read = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut bytes));
    read.map_err(|cause| FileError::Read { path: path.to_owned(), cause })?;
    // A character may be cut in half at the end, so only a full read judges the encoding.
    Ok(TextFile { warning: None, ..TextFile::decode(&bytes, path.display()) })
}
