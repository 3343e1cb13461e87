//! Saves and replays: a file for each game played.

mod library;

use std::collections::HashSet;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard};

use self::library::Library;
pub(crate) use self::library::LibraryScanner;
use super::{
    Card, FileError, GameId, Home, Placing, RecordFile, StoredGame, TextFile, edit, remove,
    retained_scores, write,
};
use crate::host::{FileInfo, finish, lock, yield_now};
use crate::sim::{MAX_BYTES, Names};

/// How many games are kept in which nobody at this screen had a seat, besides pinned ones.
pub(crate) const MAX_WATCHED: usize = 200;
/// A long job waits for the disk after this many files, so that an autosave never queues for long.
pub(super) const FILES_PER_FLUSH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Collection {
    /// Games in progress.
    Saves,
    Replays,
}

/// Its lists and tables come from memory, so another process's changes show only after a
/// [`Archive::refresh`].
#[derive(Clone)]
pub(crate) struct Archive {
    pub(crate) home: Home,
    pub(super) library: Arc<Mutex<Library>>,
}

impl Archive {
    pub(crate) fn new(home: Home) -> Self {
        Self { home, library: Arc::default() }
    }

    pub(crate) fn folder(&self, collection: Collection) -> PathBuf {
        self.home.path(if collection == Collection::Saves { "saves" } else { "replays" })
    }

    /// From now on no question waits for the folders. Until a job has read them, lists are partial
    /// and score tables are empty.
    pub(crate) fn read_in_background(&self) {
        lock(&self.library).is_read_in_background = true;
    }

    pub(super) fn library(&self) -> MutexGuard<'_, Library> {
        let library = lock(&self.library);
        if library.is_complete || library.is_read_in_background {
            return library;
        }
        drop(library);
        finish(self.clone().refresh());
        lock(&self.library)
    }

    /// Whether the lists and the tables have every game.
    pub(crate) fn is_complete(&self) -> bool {
        self.library().is_complete
    }

    /// How many files of how many have been read.
    pub(crate) fn progress(&self) -> (usize, usize) {
        lock(&self.library).progress
    }

    /// Every change to a game's file is followed by this. `None` stands for its removal.
    pub(super) fn note(&self, id: &GameId, game: Option<StoredGame>) {
        let is_save = id.0.starts_with(self.folder(Collection::Saves));
        let collection = if is_save { Collection::Saves } else { Collection::Replays };
        lock(&self.library).note(collection, id, game);
    }

    /// The games in a collection, the newest first.
    pub(crate) fn list(&self, collection: Collection) -> Vec<Arc<StoredGame>> {
        self.library().index(collection).newest_first().cloned().collect()
    }

    /// Some of the replays, the newest first.
    pub(crate) fn replays(&self, is_wanted: impl Fn(&Card) -> bool) -> Vec<Arc<StoredGame>> {
        let mut replays = self.list(Collection::Replays);
        replays.retain(|stored| is_wanted(&stored.card));
        replays
    }

    /// The game and the name of each score table.
    pub(crate) fn table_names(&self) -> Vec<(String, String)> {
        let library = self.library();
        if library.is_complete { library.index(Collection::Replays).table_names() } else { vec![] }
    }

    /// The results of one score table, the best first.
    pub(crate) fn table(&self, game: &str, table: &str) -> Vec<Placing> {
        self.top(game, table, usize::MAX)
    }

    pub(crate) fn best(&self, game: &str, table: &str) -> Option<Placing> {
        self.top(game, table, 1).pop()
    }

    fn top(&self, game: &str, table: &str, count: usize) -> Vec<Placing> {
        let library = self.library();
        let count = if library.is_complete { count } else { 0 };
        library.index(Collection::Replays).table(game, table).take(count).cloned().collect()
    }

    /// The replays that clearing out may delete: all but those that are pinned, were copied in, or
    /// show in a score table.
    pub(crate) fn clearable(&self) -> Vec<Arc<StoredGame>> {
        if !self.is_complete() {
            return Vec::new();
        }
        let (mut replays, mut shown) = (self.list(Collection::Replays), HashSet::new());
        for (game, table) in self.table_names() {
            let table = self.table(&game, &table);
            shown.extend(retained_scores(&table).map(|(_, it, _)| it.stored.id.name().to_owned()));
        }
        replays.retain(|it| it.has_card && !it.card.pinned && !shown.contains(it.id.name()));
        replays
    }

    /// Reads the head of one record afresh.
    pub(crate) fn examine(&self, id: &GameId) -> Option<StoredGame> {
        StoredGame::examine(&self.home, FileInfo { path: id.0.clone(), ..FileInfo::default() })
    }

    pub(crate) fn open(&self, id: &GameId) -> Result<RecordFile, FileError> {
        RecordFile::read(&self.home, &id.0)
    }

    /// A name for a new game. Nothing is written yet.
    pub(crate) fn new_id(&self, collection: Collection, game: &str) -> GameId {
        GameId(self.folder(collection).join(format!("{game}-{}.txt", self.home.unique_stamp())))
    }

    /// Puts a game among the replays, and only then removes its save.
    pub(crate) fn finish(
        &self,
        save: &GameId,
        card: Card,
        names: Names,
        record: impl Display + Send + 'static,
    ) -> GameId {
        let is_watched = card.is_watched();
        let game = StoredGame::unwritten(save.clone(), card.clone(), names);
        let replay = self.move_to_replays(game, move || card.attach(&record.to_string()));
        if is_watched {
            let is_capped = |card: &Card| card.is_watched() && !card.pinned;
            // Another process may have pinned one since it was read.
            let oldest = self.replays(is_capped).into_iter().skip(MAX_WATCHED);
            let oldest =
                oldest.filter_map(|it| self.examine(&it.id)).filter(|it| is_capped(&it.card));
            oldest.for_each(|stored| self.delete(&stored.id));
        }
        replay
    }

    /// Puts a game that has no save among the replays.
    pub(crate) fn keep_replay(&self, card: Card, record: String) {
        let card = Card { when: self.home.now(), ..card };
        let id = self.new_id(Collection::Replays, &card.game);
        self.finish(&id, card, StoredGame::names_in(&record), record);
    }

    fn move_to_replays(
        &self,
        game: StoredGame,
        text: impl FnOnce() -> String + Send + 'static,
    ) -> GameId {
        let id = GameId(self.folder(Collection::Replays).join(game.id.name()));
        let removal = (game.id != id).then(|| remove(game.id.0.clone()));
        self.home.change([write(id.0.clone(), text)].into_iter().chain(removal));
        self.note(&game.id, None);
        self.note(&id, Some(StoredGame { id: id.clone(), modified: None, ..game }));
        id
    }

    /// Early releases autosaved an online round like any game, so a crash left it among the saves.
    /// It cannot go on without the other players, and becomes a replay.
    pub(super) fn recover_online_saves(&self, known_names: &[String]) {
        let saves = self.list(Collection::Saves);
        for save in saves.iter().filter(|it| it.has_card && it.origin(known_names).online) {
            if let TextFile { text, warning: None } = self.home.read_or_empty(&save.id.0, MAX_BYTES)
                && !text.is_empty()
            {
                self.move_to_replays(StoredGame::clone(save), || text);
            }
        }
    }

    pub(crate) fn delete(&self, id: &GameId) {
        self.home.delete(id.0.clone());
        self.note(id, None);
    }

    /// Deletes replays, but not their results: a replay with scores stays if the history file
    /// cannot be updated. `report` is told how many are done.
    pub(crate) async fn clear_out(self, replays: Vec<Arc<StoredGame>>, report: impl Fn(usize)) {
        let has_history = self.copy_results(&replays).await;
        for (index, slice) in replays.chunks(FILES_PER_FLUSH).enumerate() {
            report(index * FILES_PER_FLUSH);
            self.home.flush();
            yield_now().await;
            // Another process may have pinned one since it was read.
            let current = slice.iter().filter_map(|stored| self.examine(&stored.id));
            current
                .filter(|it| !it.card.pinned && (has_history || it.card.scores.is_empty()))
                .for_each(|stored| self.delete(&stored.id));
        }
    }

    /// Changes a replay's card, for example to pin it or to name its player.
    pub(crate) fn amend(&self, id: &GameId, change: impl Fn(&mut Card) + Send + Sync + 'static) {
        let known = lock(&self.library).index(Collection::Replays).get(id.name()).cloned();
        let mut known = known.filter(|it| it.has_card).map(Arc::unwrap_or_clone);
        known.iter_mut().for_each(|game| change(&mut game.card));
        self.home.change([edit(id.0.clone(), move |text| {
            let mut card = Card::read(text).ok()??;
            change(&mut card);
            Some(card.attach(text))
        })]);
        if let Some(game) = known {
            self.note(id, Some(StoredGame { modified: None, ..game }));
        }
    }
}
