//! The one thread that writes, so that no frame waits for the disk.
//!
//! A change that is not on disk yet, because the thread is behind or the disk is full, stays in
//! memory. Reads see it there, and a failed one is tried again.

use std::collections::HashSet;
use std::io::{self, ErrorKind};
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};
use std::{fs, mem, thread};

use flume::{Receiver, RecvTimeoutError, Sender};

use super::files::{self, FileLock};
use crate::host::{Action, Change, lock};
use crate::sim::MAX_BYTES;

const RETRY_EVERY: Duration = Duration::from_secs(5);
/// An edit then goes ahead without its lock, since a stopped copy must not block saving.
const LOCK_TIMEOUT: Duration = Duration::from_secs(1);

/// A change that is not on disk yet.
pub(super) struct Pending {
    pub(super) change: Change,
    /// What an edit is writing, or has written. A read takes this, so as not to edit it again.
    edited: Mutex<Option<Vec<u8>>>,
}

/// The thread's hold on a change. A reader keeps only what is inside, so it cannot make a finished
/// change look pending to another.
struct Held(Arc<Pending>);

impl Deref for Held {
    type Target = Pending;

    fn deref(&self) -> &Pending {
        &self.0
    }
}

/// Changes that are made in order, and tried again until all succeed.
type Batch = Vec<Arc<Held>>;

enum Message {
    Changes(Batch),
    /// Tries what has failed, and then drops the sender.
    Flush(#[expect(dead_code, reason = "dropping it wakes the receiver")] Sender<()>),
}

impl Pending {
    /// The file as it will be after this change.
    pub(super) fn preview(&self, file: io::Result<Vec<u8>>) -> io::Result<Vec<u8>> {
        let edited = lock(&self.edited).clone();
        let old = match (&self.change.action, file) {
            _ if edited.is_some() => return Ok(edited.unwrap_or_default()),
            // A save is written whole before anything reads it.
            (Action::ReplaceEnd { .. }, file) => return file,
            (Action::Edit(_), Err(cause)) if cause.kind() != ErrorKind::NotFound => {
                return Err(cause);
            }
            (_, file) => file.ok(),
        };
        self.change.action.apply(old)?.ok_or(ErrorKind::NotFound.into())
    }

    fn make(&self) -> io::Result<()> {
        let path = &self.change.path;
        match &self.change.action {
            Action::Write(bytes) => {
                files::create_parent(path).and_then(|()| files::replace(path, bytes))
            }
            Action::Edit(edit) => {
                files::create_parent(path)?;
                let _lock = FileLock::take(&path.with_file_name(".lock"), LOCK_TIMEOUT);
                let old = or_missing(files::read(path, MAX_BYTES))?;
                let Some(new) = edit(&old) else { return Ok(()) };
                *lock(&self.edited) = Some(new.clone());
                files::replace(path, &new).inspect_err(|_| *lock(&self.edited) = None)
            }
            Action::ReplaceEnd { old, new } => files::replace_end(path, old, new),
            Action::Remove => or_missing(fs::remove_file(path)),
        }
    }
}

fn or_missing<T: Default>(outcome: io::Result<T>) -> io::Result<T> {
    outcome.or_else(|cause| match cause.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => Ok(T::default()),
        _ => Err(cause),
    })
}

/// A handle to the thread, which ends when this is dropped.
pub(super) struct Writer {
    messages: Sender<Message>,
    /// A change is pending for as long as the thread holds it.
    pending: Mutex<Vec<Weak<Held>>>,
    warnings: Arc<Mutex<Vec<String>>>,
}

impl Writer {
    pub(super) fn spawn() -> Self {
        let ((messages, inbox), warnings) = (flume::unbounded(), Arc::default());
        let worker = Worker { warnings: Arc::clone(&warnings), ..Worker::default() };
        thread::spawn(move || worker.serve(&inbox));
        Self { messages, pending: Mutex::default(), warnings }
    }

    pub(super) fn send(&self, changes: Vec<Change>) {
        let new = |change: Change| Arc::new(Pending { change, edited: Mutex::default() });
        let batch: Batch = changes.into_iter().map(new).map(Held).map(Arc::new).collect();
        let mut pending = lock(&self.pending);
        pending.retain(|change| change.strong_count() > 0);
        pending.extend(batch.iter().map(Arc::downgrade));
        self.messages.send(Message::Changes(batch)).ok();
    }

    /// The pending changes of some files, oldest first.
    pub(super) fn pending(&self, is_wanted: impl Fn(&Path) -> bool) -> Vec<Arc<Pending>> {
        let pending = lock(&self.pending);
        // The thread works meanwhile. From the oldest on, we could catch a change, miss the one
        // that replaces it, and so read the past.
        let held = pending.iter().rev().filter_map(Weak::upgrade);
        let mut wanted: Vec<Arc<Pending>> =
            held.filter(|it| is_wanted(&it.change.path)).map(|it| Arc::clone(&it.0)).collect();
        wanted.reverse();
        wanted
    }

    /// Waits for every change given so far, and tries the failed ones once more.
    pub(super) fn flush(&self) {
        let (done, wait) = flume::unbounded();
        self.messages.send(Message::Flush(done)).ok();
        wait.recv().ok();
    }

    pub(super) fn take_warnings(&self) -> Vec<String> {
        mem::take(&mut lock(&self.warnings))
    }
}

/// Whether `new` replaces or removes every file that `old` would change.
fn is_outdated(old: &Batch, new: &Batch) -> bool {
    let whole =
        new.iter().filter(|it| matches!(it.change.action, Action::Write(_) | Action::Remove));
    old.iter().all(|old| whole.clone().any(|new| new.change.path == old.change.path))
}

#[derive(Default)]
struct Worker {
    /// What waits to be tried again, oldest first.
    failed: Vec<Batch>,
    /// Files whose latest write failed. Each warns once until it succeeds.
    failing: HashSet<PathBuf>,
    warnings: Arc<Mutex<Vec<String>>>,
}

impl Worker {
    fn serve(mut self, inbox: &Receiver<Message>) {
        let mut next_retry = Instant::now() + RETRY_EVERY;
        loop {
            let first = match inbox.recv_timeout(RETRY_EVERY) {
                Err(RecvTimeoutError::Disconnected) => return,
                received => received.ok(),
            };
            // On a slow disk, saves of one game would otherwise pile up without end.
            let mut queue = Vec::new();
            for message in first.into_iter().chain(inbox.try_iter()) {
                while let (Some(Message::Changes(old)), Message::Changes(new)) =
                    (queue.last(), &message)
                    && is_outdated(old, new)
                {
                    queue.pop();
                }
                queue.push(message);
            }
            for message in queue {
                match message {
                    Message::Changes(batch) => self.attempt(batch),
                    Message::Flush(_) => self.retry(),
                }
            }
            if Instant::now() >= next_retry {
                self.retry();
                next_retry = Instant::now() + RETRY_EVERY;
            }
        }
    }

    fn attempt(&mut self, mut batch: Batch) {
        self.failed.retain(|old| !is_outdated(old, &batch));
        let mut waiting = self.failed.iter().flatten();
        if !waiting.any(|old| batch.iter().any(|new| new.change.path == old.change.path)) {
            let make = || batch.iter().take_while(|pending| self.make(pending)).count();
            // Changes that panic would only panic again, so they are dropped.
            let made = catch_unwind(AssertUnwindSafe(make)).unwrap_or_else(|_| {
                let path = batch[0].change.path.display();
                lock(&self.warnings)
                    .push(format!("A bug stopped a write to {path}. Saving goes on."));
                batch.len()
            });
            batch.drain(..made);
        }
        self.failed.extend(Some(batch).filter(|batch| !batch.is_empty()));
    }

    fn retry(&mut self) {
        mem::take(&mut self.failed).into_iter().for_each(|batch| self.attempt(batch));
    }

    /// Returns false if it must be tried again.
    fn make(&mut self, pending: &Pending) -> bool {
        let Change { path, failure, .. } = &pending.change;
        if let Some(failure) = failure {
            if failure.get().is_none()
                && let Err(cause) = pending.make()
            {
                failure.set(cause).ok();
            }
            return true;
        }
        let Err(cause) = pending.make() else {
            self.failing.remove(path);
            return true;
        };
        if self.failing.insert(path.clone()) {
            lock(&self.warnings).push(format!(
                "cannot write {}: {cause}. It is kept in memory, and written as soon as it can be.",
                path.display()
            ));
        }
        false
    }
}
