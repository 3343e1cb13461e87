//! The parts of a host that needs no system.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::{Change, Clock, FileInfo, Lock, Process, Programs, Random, Storage, lock};
use crate::sim::Rng;

/// A clock that always shows this moment, in UTC.
#[derive(Default)]
pub struct FixedClock(pub Timestamp);

impl Clock for FixedClock {
    fn now(&self) -> Timestamp {
        self.0
    }

    fn time_zone(&self) -> TimeZone {
        TimeZone::UTC
    }
}

/// Predictable, so it must not make secrets that reach a disk or a real network.
pub struct SeededRandom(Mutex<Rng>);

impl SeededRandom {
    /// The same seed gives the same numbers.
    pub fn new(seed: u64) -> Self {
        Self(Mutex::new(Rng::new(seed)))
    }
}

impl Random for SeededRandom {
    fn next_u64(&self) -> u64 {
        lock(&self.0).next_u64()
    }
}

/// Refuses to start anything.
pub struct NoPrograms;

impl Programs for NoPrograms {
    fn launch(&self, _program: &str, _arguments: &[String]) -> io::Result<Arc<dyn Process>> {
        Err(io::Error::new(ErrorKind::Unsupported, "other programs cannot be started here"))
    }
}

/// Makes each change at once. Clones share their files, as two running copies do.
#[derive(Clone, Default)]
pub struct MemoryStorage(Arc<Mutex<Files>>);

#[derive(Default)]
struct Files {
    contents: BTreeMap<PathBuf, (Vec<u8>, Timestamp)>,
    /// The number of writes, which stands in for their time.
    writes: i64,
    locks: BTreeMap<PathBuf, Weak<()>>,
}

impl MemoryStorage {
    fn set(&self, path: PathBuf, bytes: Option<Vec<u8>>) {
        let mut files = lock(&self.0);
        files.writes += 1;
        let time = Timestamp::from_second(files.writes).unwrap_or_default();
        match bytes {
            Some(bytes) => files.contents.insert(path, (bytes, time)),
            None => files.contents.remove(&path),
        };
    }
}

impl Storage for MemoryStorage {
    fn locate(&self, name: &str) -> PathBuf {
        name.into()
    }

    fn list(&self, folder: &Path) -> Vec<FileInfo> {
        let info = |(path, (bytes, time)): (&PathBuf, &(Vec<u8>, Timestamp))| FileInfo {
            path: path.clone(),
            bytes: bytes.len() as u64,
            modified: Some(*time),
            is_read_only: false,
        };
        let files = lock(&self.0);
        files.contents.iter().filter(|(path, _)| path.parent() == Some(folder)).map(info).collect()
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        match lock(&self.0).contents.get(path) {
            Some((bytes, _)) if bytes.len() > limit => Err(ErrorKind::FileTooLarge.into()),
            Some((bytes, _)) => Ok(bytes.clone()),
            None => Err(ErrorKind::NotFound.into()),
        }
    }

    fn change(&self, changes: Vec<Change>) {
        for Change { path, action, failure } in changes {
            let failure = failure.unwrap_or_default();
            if failure.get().is_none() {
                match action.apply(self.read(&path, usize::MAX).ok()) {
                    Ok(bytes) => self.set(path, bytes),
                    Err(cause) => drop(failure.set(cause)),
                }
            }
        }
    }

    fn export(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if lock(&self.0).contents.contains_key(path) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.set(path.to_owned(), Some(bytes.to_vec()));
        Ok(())
    }

    fn lock(&self, path: &Path, _timeout: Duration) -> io::Result<Option<Lock>> {
        let mut files = lock(&self.0);
        let holder = files.locks.entry(path.to_owned()).or_default();
        if holder.strong_count() > 0 {
            return Ok(None);
        }
        let lock = Arc::new(());
        *holder = Arc::downgrade(&lock);
        Ok(Some(Box::new(lock)))
    }
}
