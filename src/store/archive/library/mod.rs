//! What is known of the saves, the replays and the solved days.
//!
//! A home may hold many thousands of games, so no frame looks at the folders. Lists come from
//! memory, this program's own changes are noted as they are made, and a job finds all others.

mod cache;
mod index;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::sync::Arc;

use self::index::Index;
use super::{Archive, Collection};
use crate::host::{FileInfo, Job, Jobs, lock, yield_now};
use crate::sim::Order;
use crate::store::history::HistoryCache;
use crate::store::{GameId, SolvedDays, StoredGame};

/// The work between two yields, which is about a millisecond.
const GAMES_PER_SLICE: usize = 256;
const FILES_PER_SLICE: usize = 8;
/// While many files are read, the screens hear of them this many at a time.
const FILES_PER_REVISION: usize = 512;
/// The cache is written once it lacks this many changes. A small home never needs one.
const STALE_CACHE: usize = 64;

/// No file is read while this is locked, since frames lock it too.
#[derive(Default)]
pub(in crate::store) struct Library {
    indexes: [Index; 2],
    pub(in crate::store) days: SolvedDays,
    pub(in crate::store) history: HistoryCache,
    /// Whether every folder has been read once.
    pub(super) is_complete: bool,
    /// Whether a job reads the folders. If not, the first question does.
    pub(super) is_read_in_background: bool,
    /// How many files of how many have been read.
    pub(super) progress: (usize, usize),
    /// Rises when a job has found something new.
    revision: u64,
    /// The games that this program has changed, each with the number of its latest change.
    own_changes: HashMap<GameId, u64>,
    own_change_count: u64,
    uncached_changes: usize,
}

impl Library {
    pub(in crate::store) fn index(&self, collection: Collection) -> &Index {
        &self.indexes[collection as usize]
    }

    /// Notes a change that this program has made.
    pub(super) fn note(&mut self, collection: Collection, id: &GameId, game: Option<StoredGame>) {
        self.own_change_count += 1;
        self.own_changes.insert(id.clone(), self.own_change_count);
        self.uncached_changes += usize::from(collection == Collection::Replays && game.is_none());
        self.indexes[collection as usize].set(id, game);
    }

    /// Notes what a job has found, unless we have changed that game since change number `start`.
    fn find(&mut self, at: Collection, id: &GameId, game: Option<StoredGame>, start: u64) -> bool {
        self.own_changes.get(id).is_none_or(|&change| change <= start)
            && self.indexes[at as usize].set(id, game)
    }

    fn is_current(&self, collection: Collection, file: &FileInfo) -> bool {
        let known = self.index(collection).get(file.path.file_name().unwrap_or_default());
        file.modified.is_some()
            && known.is_some_and(|it| (it.bytes, it.modified) == (file.bytes, file.modified))
    }
}

impl Archive {
    /// Reads the files that are new, or that another process or the player has changed.
    pub(crate) async fn refresh(self) {
        self.read_folder(Collection::Saves).await;
        self.read_the_rest().await;
    }

    /// For a job that needs every replay.
    pub(crate) async fn complete(&self) {
        if !self.is_complete() {
            self.clone().refresh().await;
        }
    }

    async fn read_the_rest(&self) {
        if self.read_days().await {
            lock(&self.library).revision += 1;
        }
        if !lock(&self.library).is_complete {
            self.read_cache().await;
        }
        let changes = self.read_folder(Collection::Replays).await;
        if let Some(games) = self.end_refresh(changes) {
            cache::write(&self.home, &games).await;
        }
    }

    /// Gives the replays if it is time to write the cache.
    fn end_refresh(&self, changes: usize) -> Option<Vec<Arc<StoredGame>>> {
        let mut library = lock(&self.library);
        library.revision += u64::from(!library.is_complete);
        library.is_complete = true;
        library.uncached_changes += changes;
        // A command that asks one question may end before the write does.
        if library.uncached_changes < STALE_CACHE || !library.is_read_in_background {
            return None;
        }
        library.uncached_changes = 0;
        Some(library.index(Collection::Replays).newest_first().cloned().collect())
    }

    async fn read_cache(&self) {
        let folder = self.folder(Collection::Replays);
        for (count, game) in cache::read(&self.home, &folder).enumerate() {
            if count % GAMES_PER_SLICE == 0 {
                yield_now().await;
            }
            let mut library = lock(&self.library);
            if library.index(Collection::Replays).get(game.id.name()).is_none() {
                library.find(Collection::Replays, &game.id.clone(), Some(game), 0);
            }
        }
        lock(&self.library).revision += 1;
    }

    /// Returns how many games it has added, changed or removed.
    async fn read_folder(&self, collection: Collection) -> usize {
        let start = lock(&self.library).own_change_count;
        let files = self.home.storage.list(&self.folder(collection));
        let mut changes = self.forget_missing(collection, &files, start).await;
        let mut stale: Vec<&FileInfo> = Vec::new();
        for slice in files.chunks(GAMES_PER_SLICE) {
            yield_now().await;
            let library = lock(&self.library);
            stale.extend(slice.iter().filter(|file| !library.is_current(collection, file)));
        }
        // The top of a list comes first.
        stale.order_by_key(|file| Reverse(file.modified));
        for (count, &file) in stale.iter().enumerate() {
            if count % FILES_PER_SLICE == 0 {
                yield_now().await;
            }
            // Another job may have read it meanwhile.
            if !lock(&self.library).is_current(collection, file) {
                let game = StoredGame::examine(&self.home, file.clone());
                let mut library = lock(&self.library);
                changes +=
                    usize::from(library.find(collection, &GameId(file.path.clone()), game, start));
                library.progress = (files.len() - stale.len() + count + 1, files.len());
                library.revision += u64::from(count % FILES_PER_REVISION == FILES_PER_SLICE);
            }
        }
        lock(&self.library).revision += u64::from(changes > 0);
        changes
    }

    async fn forget_missing(
        &self,
        collection: Collection,
        files: &[FileInfo],
        start: u64,
    ) -> usize {
        let listed: HashSet<&OsStr> = files.iter().filter_map(|it| it.path.file_name()).collect();
        let known = Vec::from_iter(lock(&self.library).index(collection).newest_first().cloned());
        let mut count = 0;
        for slice in known.chunks(GAMES_PER_SLICE) {
            yield_now().await;
            for game in slice.iter().filter(|game| !listed.contains(game.id.name())) {
                count += usize::from(lock(&self.library).find(collection, &game.id, None, start));
            }
        }
        count
    }
}

/// Keeps an archive up to date in the background, with one job at a time.
pub(crate) struct LibraryScanner {
    archive: Archive,
    job: Job<()>,
    is_wanted: bool,
    seen_revision: u64,
}

impl LibraryScanner {
    /// The first scan waits for the first [`Self::run`], so that it cannot delay the first frame.
    pub(crate) fn new(archive: Archive) -> Self {
        Self { archive, job: Job::default(), is_wanted: true, seen_revision: 0 }
    }

    /// Asks for a scan, which starts once any that is running has ended.
    pub(crate) fn request(&mut self) {
        self.is_wanted = true;
    }

    /// Starts a scan that is due. For `known_names`, see [`Archive::recover_online_saves`].
    pub(crate) fn run(&mut self, jobs: &dyn Jobs, known_names: impl FnOnce() -> Vec<String>) {
        if let Some(Err(cause)) = self.job.poll() {
            self.archive.home.warn(format_args!("Cannot list the replays: {cause}"));
        }
        if !self.job.is_running() && std::mem::take(&mut self.is_wanted) {
            let (archive, known_names) = (self.archive.clone(), known_names());
            self.job = Job::start(jobs, async move {
                archive.read_folder(Collection::Saves).await;
                archive.recover_online_saves(&known_names);
                let is_first = !lock(&archive.library).is_complete;
                archive.read_the_rest().await;
                if is_first {
                    // So that Progress opens at once.
                    archive.read_history().await;
                }
            });
        }
    }

    pub(crate) fn is_idle(&self) -> bool {
        !self.is_wanted && !self.job.is_running()
    }

    /// Whether a scan has found anything since the last call.
    pub(crate) fn take_news(&mut self) -> bool {
        let revision = lock(&self.archive.library).revision;
        std::mem::replace(&mut self.seen_revision, revision) != revision
    }
}
