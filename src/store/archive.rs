//! Saves, replays and scores: a file for each game played.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use super::files::{self, FileError, TEMPORARY_PREFIX};
use super::writer::{lock_folder, write_new};
use super::{Card, Folders, Score, Writer};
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

/// Names the file of one game. No two running copies make the same one.
#[derive(Clone, Debug)]
pub(crate) struct GameId(String);

impl GameId {
    pub(crate) fn new(game: &str) -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let now = jiff::Timestamp::now();
        let (process, made) = (std::process::id(), MADE.fetch_add(1, Ordering::Relaxed));
        let (date, fraction) = (now.strftime("%Y%m%d-%H%M%S"), now.subsec_microsecond());
        Self(format!("{game}-{date}-{fraction:05x}{process:x}-{made}.txt"))
    }
}

/// A game in a collection.
#[derive(Clone, Debug)]
pub(crate) struct StoredGame {
    pub(crate) path: PathBuf,
    pub(crate) card: Card,
    /// The file has no card that we can read, so it is never dropped unasked.
    foreign: bool,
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

    pub(crate) fn path(&self, collection: Collection, id: &GameId) -> PathBuf {
        self.folder(collection).join(&id.0)
    }

    /// What is in a collection once pending writes are done, the newest first.
    pub(crate) fn list(&self, collection: Collection) -> Vec<StoredGame> {
        self.writer.flush();
        self.scan(collection)
    }

    /// What is in a collection now, without waiting for the disk.
    pub(crate) fn scan(&self, collection: Collection) -> Vec<StoredGame> {
        let entries = fs::read_dir(self.folder(collection)).into_iter().flatten().flatten();
        let mut games: Vec<StoredGame> =
            entries.filter_map(|entry| self.examine(&entry.path())).collect();
        games.sort_by(|a, b| (b.card.when, &b.path).cmp(&(a.card.when, &a.path)));
        games
    }

    /// The best result of a table, with its replay.
    pub(crate) fn best(&self, game: &str, table: &str) -> Option<(Score, PathBuf)> {
        let replays = self.list(Collection::Replays);
        let best = *tables(&replays).get(&(game, table))?.first()?;
        Some((best.score.clone(), best.stored.path.clone()))
    }

    fn examine(&self, path: &Path) -> Option<StoredGame> {
        let (name, metadata) = (path.file_name()?.to_string_lossy(), path.metadata().ok()?);
        let modified = metadata.modified().ok()?;
        if name.starts_with(TEMPORARY_PREFIX) && modified.elapsed().is_ok_and(|age| age > STALE) {
            fs::remove_file(path).ok();
        }
        if name.starts_with('.') || !metadata.is_file() {
            return None;
        }
        let complain = |cause: &dyn std::fmt::Display| {
            self.writer.warn(format_args!("{}: {cause}. The file is kept.", path.display()));
        };
        let head = match read_head(path) {
            Ok(head) => head,
            // Another copy has just moved it.
            Err(cause) if cause.kind() == ErrorKind::NotFound => return None,
            Err(cause) => {
                complain(&cause);
                return None;
            }
        };
        let game = game_of(&head).inspect_err(|cause| complain(cause)).ok()?;
        let card = Card::read(&head).inspect_err(|cause| complain(cause)).ok().flatten();
        let foreign = card.is_none();
        let card = card.unwrap_or_else(|| Card {
            title: name.into_owned(),
            when: jiff::Timestamp::try_from(modified).map_or(0, jiff::Timestamp::as_millisecond),
            ..Card::default()
        });
        Some(StoredGame { path: path.to_owned(), card: Card { game, ..card }, foreign })
    }

    /// Saves a game in progress.
    pub(crate) fn save<R: Rules>(&self, id: &GameId, card: Card, record: Record<R>) {
        self.writer
            .write(self.path(Collection::Saves, id), move || card.attach(&record.to_string()));
    }

    /// Puts a game among the replays, and only then removes its save.
    pub(crate) fn finish<R: Rules>(&self, id: &GameId, card: Card, record: Record<R>) {
        let (save, replay) = (self.path(Collection::Saves, id), self.path(Collection::Replays, id));
        let archive = self.clone();
        self.writer.run(move || {
            write_new(&replay, &card.attach(&record.to_string()))?;
            fs::remove_file(save).ok();
            let _lock = lock_folder(&replay);
            archive.prune();
            Ok(())
        });
    }

    /// Gives a save a new name as it is continued.
    ///
    /// If another copy is playing it too, that one writes the old name again, and both go on.
    pub(crate) fn claim(&self, save: PathBuf, id: &GameId) {
        let path = self.path(Collection::Saves, id);
        self.writer.run(move || {
            // If this fails, the next save either reports the disk or leaves a second copy.
            fs::rename(save, path).ok();
            Ok(())
        });
    }

    /// Changes a card, as to pin a game or to name its player.
    pub(crate) fn amend(&self, path: PathBuf, change: impl FnOnce(&mut Card) + Send + 'static) {
        let writer = self.writer.clone();
        self.writer.run(move || {
            let _lock = lock_folder(&path);
            let text = files::read_text(&path, MAX_BYTES)?;
            let Ok(Some(mut card)) = Card::read(&text) else {
                writer.warn(format_args!("{} is always kept, and left as it is", path.display()));
                return Ok(());
            };
            change(&mut card);
            write_new(&path, &card.attach(&text))
        });
    }

    pub(crate) fn delete(&self, path: PathBuf) {
        self.writer.run(move || match fs::remove_file(&path) {
            // Another copy may have taken it first.
            Err(cause) if cause.kind() != ErrorKind::NotFound => {
                Err(FileError::Write { path, cause })
            }
            _ => Ok(()),
        });
    }

    fn prune(&self) {
        let count = fs::read_dir(self.folder(Collection::Replays)).map_or(0, Iterator::count);
        if count <= MAX_REPLAYS {
            return;
        }
        let replays = self.scan(Collection::Replays);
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
            fs::remove_file(&stored.path).ok();
        }
    }
}

/// The first whole lines of a file.
fn read_head(path: &Path) -> std::io::Result<String> {
    let mut bytes = Vec::with_capacity(HEAD_BYTES as usize);
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut bytes)?;
    // A character cut in half would make the whole head pass for another encoding.
    if let Err(error) = str::from_utf8(&bytes)
        && error.error_len().is_none()
    {
        bytes.truncate(error.valid_up_to());
    }
    Ok(files::decode(&bytes))
}
