//! Writing off the frame's thread, and telling the player when it fails.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::files::{self, FileError};

type Work = Box<dyn FnOnce() -> Result<(), FileError> + Send>;

struct Job {
    /// A later job that replaces the same file makes this one needless.
    replaces: Option<PathBuf>,
    work: Work,
}

#[derive(Default)]
struct Warnings {
    unread: Vec<String>,
    given: BTreeSet<String>,
    disk_failed: bool,
}

/// A handle to the one thread that writes. Jobs run in the order given.
#[derive(Clone)]
pub(crate) struct Writer {
    jobs: Sender<Job>,
    warnings: Arc<Mutex<Warnings>>,
}

impl Writer {
    pub(crate) fn spawn() -> Self {
        let (jobs, inbox) = mpsc::channel();
        let warnings = Arc::default();
        let shared = Arc::clone(&warnings);
        thread::spawn(move || serve(&inbox, &shared));
        Self { jobs, warnings }
    }

    pub(crate) fn run(&self, work: impl FnOnce() -> Result<(), FileError> + Send + 'static) {
        self.jobs.send(Job { replaces: None, work: Box::new(work) }).ok();
    }

    /// Replaces a file of ours with text that is made on the writing thread.
    pub(crate) fn write(&self, path: PathBuf, text: impl FnOnce() -> String + Send + 'static) {
        let replaces = Some(path.clone());
        self.jobs.send(Job { replaces, work: Box::new(move || write_new(&path, &text())) }).ok();
    }

    /// Waits for every job given so far.
    pub(crate) fn flush(&self) {
        let (done, wait) = mpsc::channel::<()>();
        self.run(move || {
            drop(done);
            Ok(())
        });
        wait.recv().ok();
    }

    /// Adds a warning, unless the same one was given before.
    pub(crate) fn warn(&self, warning: impl Display) {
        let mut warnings = lock(&self.warnings);
        if warnings.given.insert(warning.to_string()) {
            warnings.unread.push(warning.to_string());
        }
    }

    pub(crate) fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.warnings).unread)
    }
}

fn lock(warnings: &Mutex<Warnings>) -> MutexGuard<'_, Warnings> {
    warnings.lock().unwrap_or_else(PoisonError::into_inner)
}

fn serve(inbox: &Receiver<Job>, warnings: &Mutex<Warnings>) {
    while let Ok(first) = inbox.recv() {
        // On a slow disk, saves of one game would otherwise pile up without end.
        let mut batch = vec![first];
        for job in inbox.try_iter() {
            batch.pop_if(|last| last.replaces.is_some() && last.replaces == job.replaces);
            batch.push(job);
        }
        for error in batch.into_iter().filter_map(|job| (job.work)().err()) {
            let mut warnings = lock(warnings);
            if !std::mem::replace(&mut warnings.disk_failed, true) {
                warnings.unread.push(format!("{error}. Play goes on, but may not be saved."));
            }
        }
    }
}

/// Writes a file atomically, making its folder first.
pub(super) fn write_new(path: &Path, text: &str) -> Result<(), FileError> {
    path.parent().map_or(Ok(()), files::create_folder)?;
    files::write_atomic(path, text.as_bytes())
}

/// Keeps other running copies from changing the files beside `path`, until the result is dropped.
///
/// After a second it goes ahead without the lock, since a stopped copy must not block saving.
pub(super) fn lock_folder(path: &Path) -> Option<File> {
    let file = File::create(path.with_file_name(".lock")).ok()?;
    for _ in 0..200 {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(5)),
            outcome => return outcome.ok().map(|()| file),
        }
    }
    None
}
