//! The player's files as text, with the date, and the warnings about them.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::{FileError, TextFile};
use crate::host::{
    Action, Change, Clock, FileInfo, FixedClock, MemoryStorage, Random, SeededRandom, Storage, lock,
};
use crate::sim::LineError;

/// Stands for the folder in which the player's browser puts files, if the host knows of one.
pub(crate) const DOWNLOADS: &str = "downloads";

/// Replaces a file. Its text is generated on the writer thread.
pub(crate) fn write(path: PathBuf, text: impl FnOnce() -> String + Send + 'static) -> Change {
    let action = Action::Write(LazyLock::new(Box::new(|| text().into_bytes())));
    Change { path, action, failure: None }
}

/// Reads, modifies and writes a file, so that another process's changes are kept.
///
/// `edit` gives the new text, or `None` to leave the file alone. A file with bytes that are not
/// text is never edited, since they would be lost.
pub(crate) fn edit(
    path: PathBuf,
    edit: impl Fn(&str) -> Option<String> + Send + Sync + 'static,
) -> Change {
    let action = Action::Edit(Box::new(move |bytes| {
        let file = Some(TextFile::decode(bytes, "")).filter(|file| file.warning.is_none())?;
        edit(&file.text).map(String::into_bytes)
    }));
    Change { path, action, failure: None }
}

pub(crate) fn remove(path: PathBuf) -> Change {
    Change { path, action: Action::Remove, failure: None }
}

#[derive(Default)]
struct Warnings {
    unread: Vec<String>,
    given: HashSet<String>,
}

/// A handle to one player's storage and clock. Writes never block, and reads see pending writes.
#[derive(Clone)]
pub(crate) struct Home {
    pub(super) storage: Arc<dyn Storage>,
    clock: Arc<dyn Clock>,
    pub(super) random: Arc<dyn Random>,
    warnings: Arc<Mutex<Warnings>>,
}

impl Home {
    pub(crate) fn new(
        storage: impl Storage + 'static,
        clock: impl Clock + 'static,
        random: impl Random + 'static,
    ) -> Self {
        let (storage, clock, random) = (Arc::new(storage), Arc::new(clock), Arc::new(random));
        Self { storage, clock, random, warnings: Arc::default() }
    }

    pub(crate) fn in_memory(storage: MemoryStorage) -> Self {
        Self::new(storage, FixedClock::default(), SeededRandom::new(0))
    }

    /// In milliseconds since 1970.
    pub(crate) fn now(&self) -> i64 {
        self.clock.now().as_millisecond()
    }

    pub(crate) fn today(&self) -> Date {
        self.time_zone().to_datetime(self.clock.now()).date()
    }

    pub(crate) fn time_zone(&self) -> TimeZone {
        self.clock.time_zone()
    }

    /// A part of a file's name that sorts by time and is unique across processes.
    pub(super) fn unique_stamp(&self) -> String {
        let (now, random) = (self.clock.now(), self.random.next_u64() as u32);
        let (date, fraction) = (now.strftime("%Y%m%d-%H%M%S"), now.subsec_microsecond());
        format!("{date}-{fraction:05x}-{random:08x}")
    }

    /// One of the player's files or folders, such as `plans`.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.storage.locate(name)
    }

    /// The files of a folder that have one of these extensions, by name.
    pub(crate) fn files(&self, folder: &Path, extensions: &[&str]) -> Vec<FileInfo> {
        let mut files = self.storage.list(folder);
        files.retain(|file| extensions.iter().any(|it| has_extension(&file.path, it)));
        files
    }

    pub(crate) fn exists(&self, path: &Path) -> bool {
        self.storage.read_head(path, 0).is_ok()
    }

    /// The first of a folder's numbered names, from 1, that no file has.
    pub(crate) fn unused_path(&self, folder: &Path, name: impl Fn(u32) -> String) -> PathBuf {
        let files = self.storage.list(folder);
        // The file system may be case-insensitive.
        let is_free =
            |path: &PathBuf| files.iter().all(|it| it.path != *path) && !self.exists(path);
        (1..).map(|number| folder.join(name(number))).find(is_free).unwrap_or_default()
    }

    pub(crate) fn read_bytes(&self, path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
        self.storage.read(path, limit).map_err(|cause| match cause.kind() {
            ErrorKind::FileTooLarge => FileError::TooLarge { path: path.to_owned(), limit },
            _ => FileError::Read { path: path.to_owned(), cause },
        })
    }

    /// Reads a text file of at most `limit` bytes, and warns if some of them are not text.
    pub(crate) fn read(&self, path: &Path, limit: usize) -> Result<TextFile, FileError> {
        let file = TextFile::decode(&self.read_bytes(path, limit)?, path.display());
        file.warning.iter().for_each(|warning| self.warn(warning));
        Ok(file)
    }

    /// The same for a file that need not exist. One that cannot be read is empty, with a warning.
    pub(crate) fn read_or_empty(&self, path: &Path, limit: usize) -> TextFile {
        self.read(path, limit).unwrap_or_else(|error| {
            let warning = (!error.is_missing()).then(|| error.to_string());
            warning.iter().for_each(|warning| self.warn(warning));
            TextFile { text: String::new(), warning }
        })
    }

    /// Reads a file and parses it.
    pub(crate) fn load<T>(
        &self,
        path: &Path,
        limit: usize,
        parse: impl FnOnce(TextFile) -> Result<T, LineError>,
    ) -> Result<T, FileError> {
        parse(self.read(path, limit)?).map_err(|cause| FileError::Text { path: path.into(), cause })
    }

    /// Makes each change only after those before it have succeeded.
    pub(crate) fn change(&self, changes: impl IntoIterator<Item = Change>) {
        self.storage.change(changes.into_iter().collect());
    }

    pub(crate) fn delete(&self, path: PathBuf) {
        self.change([remove(path)]);
    }

    /// Writes `KIND-TITLE.EXTENSION` beside the earlier exports, and gives its path. It may block,
    /// so call it only from a job.
    pub(crate) fn export(
        &self,
        kind: &str,
        title: &str,
        extension: &str,
        bytes: &[u8],
    ) -> Result<PathBuf, FileError> {
        let attempt = |copy: u32| {
            let path = self.path("exports").join(file_name(kind, title, copy, extension));
            match self.storage.export(&path, bytes) {
                Ok(()) => Some(Ok(path)),
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => None,
                Err(cause) => Some(Err(FileError::Write { path, cause })),
            }
        };
        (1..).find_map(attempt).expect("the numbers do not end")
    }

    /// Blocks until every pending change is written. Never call it during a frame.
    pub(crate) fn flush(&self) {
        self.storage.flush();
    }

    /// Adds a warning, unless the same one was given before.
    pub(crate) fn warn(&self, warning: impl Display) {
        let mut warnings = lock(&self.warnings);
        if warnings.given.insert(warning.to_string()) {
            warnings.unread.push(warning.to_string());
        }
    }

    pub(crate) fn take_warnings(&self) -> Vec<String> {
        [std::mem::take(&mut lock(&self.warnings).unread), self.storage.take_warnings()].concat()
    }
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// `plan-elm-row.txt`, `plan-elm-row-2.txt` and so on, safe on every system whatever the title holds.
pub(crate) fn file_name(kind: &str, title: &str, copy: u32, extension: &str) -> String {
    let words =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    // The kind comes first, which keeps clear of the names that Windows reserves, such as CON.
    let stem = words.fold(kind.to_owned(), |stem, word| format!("{stem}-{}", word.to_lowercase()));
    if copy == 1 { format!("{stem}.{extension}") } else { format!("{stem}-{copy}.{extension}") }
}
