//! The file of a game in progress.
//!
//! Writing a long game whole every second would cost more with each hour. So new commands are
//! appended, and the file is written whole only when it has grown by a share of its size. The
//! bytes written then grow linearly with the game.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::change::Change;
use super::{Card, Writer};
use crate::sim::{Marks, Position, Rules, Timeline};

/// A game with fewer commands is always written whole, which keeps its card up to date.
const SHORT_GAME: usize = 500;
/// The appended text may be this many bytes for each command in the whole part.
const TAIL_BYTES_PER_COMMAND: usize = 4;

pub(crate) struct SaveFile {
    path: PathBuf,
    writer: Writer,
    written: Option<Written>,
}

/// What the file holds, or will once the writer has caught up.
struct Written {
    marks: Marks,
    /// How many commands the whole part has.
    whole: usize,
    /// The moments at which the tail can be cut, each with the tail's length there.
    cuts: Vec<(Position, usize)>,
    tail: Arc<Mutex<Tail>>,
}

/// The text after the last whole write. The writer's thread brings the file in line with it.
#[derive(Default)]
struct Tail {
    /// Where it starts in the file: at the whole part's `end` line, which it replaces.
    offset: u64,
    text: String,
    end_line: String,
    /// How much of `text` is right on disk.
    synced: usize,
    is_synced: bool,
    /// The length that the file has unless something else has changed it.
    file_length: u64,
    has_failed: bool,
}

fn lock(tail: &Mutex<Tail>) -> MutexGuard<'_, Tail> {
    tail.lock().unwrap_or_else(PoisonError::into_inner)
}

impl SaveFile {
    pub(super) fn new(path: PathBuf, writer: Writer) -> Self {
        Self { path, writer, written: None }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it has ever been written.
    pub(crate) fn exists(&self) -> bool {
        self.written.is_some()
    }

    /// Whether an append failed, so that the game must be saved again.
    pub(crate) fn is_behind(&self) -> bool {
        self.written.as_ref().is_some_and(|written| lock(&written.tail).has_failed)
    }

    /// Writes the whole game, and then removes the save that it was continued from.
    ///
    /// If another copy is playing that save too, it writes its own file again, and both go on.
    pub(crate) fn write<R: Rules>(&mut self, game: &Timeline<R>, card: Card, old: Option<PathBuf>) {
        let tail = Arc::new(Mutex::new(Tail::default()));
        let (record, measured) = (game.record(), Arc::clone(&tail));
        let write = Change::write(self.path.clone(), move || {
            let text = card.attach(&record.to_string());
            let mut tail = lock(&measured);
            tail.offset = text.trim_end().rfind('\n').map_or(0, |at| at as u64 + 1);
            tail.file_length = text.len() as u64;
            drop(tail);
            text
        });
        self.writer.change([write].into_iter().chain(old.map(Change::remove)));
        let (whole, cuts) = (game.entries().len(), vec![(game.position(), 0)]);
        self.written = Some(Written { marks: game.marks(), whole, cuts, tail });
    }

    /// Notes that the game has gone back to `position`, so that what follows it is out of date.
    pub(crate) fn rewind(&mut self, position: Position) {
        if let Some(written) = &mut self.written {
            written.cuts.retain(|(cut, _)| cut.is_before_or_at(position));
        }
    }

    /// Appends what is new. Returns false if the game has to be written whole instead.
    pub(crate) fn append<R: Rules>(&mut self, game: &Timeline<R>) -> bool {
        let Some(Written { marks, whole, cuts, tail: shared }) = &mut self.written else {
            return false;
        };
        let (Some(&(from, length)), mut tail) = (cuts.last(), lock(shared)) else { return false };
        let is_long = *whole >= SHORT_GAME && length < *whole * TAIL_BYTES_PER_COMMAND;
        if !is_long || tail.has_failed || *marks != game.marks() {
            return false;
        }
        tail.text.truncate(length);
        tail.text += &game.lines_since(from);
        tail.end_line = format!("{} end\n", game.now());
        (tail.synced, tail.is_synced) = (tail.synced.min(length), false);
        cuts.push((game.position(), tail.text.len()));
        let (path, shared) = (self.path.clone(), Arc::clone(shared));
        self.writer.ask(move || {
            if sync(&path, &shared).is_err() {
                lock(&shared).has_failed = true;
            }
        });
        true
    }

    pub(crate) fn remove(self) {
        if self.exists() {
            self.writer.remove(self.path);
        }
    }
}

/// A crash in here leaves a shorter record, at worst with its last line cut off.
fn sync(path: &Path, shared: &Mutex<Tail>) -> io::Result<()> {
    let mut tail = lock(shared);
    if std::mem::replace(&mut tail.is_synced, true) || tail.has_failed {
        return Ok(());
    }
    let start = tail.offset + tail.synced as u64;
    let new = [&tail.text[tail.synced..], &tail.end_line].concat();
    let expected = std::mem::replace(&mut tail.file_length, start + new.len() as u64);
    tail.synced = tail.text.len();
    // The frame's thread takes this lock, and must not wait for the disk.
    drop(tail);
    let mut file = File::options().write(true).open(path)?;
    if file.metadata()?.len() != expected {
        return Err(io::Error::other("the file is not as it was left"));
    }
    file.set_len(start)?;
    file.seek(SeekFrom::Start(start))?;
    file.write_all(new.as_bytes())?;
    file.sync_data()
}
