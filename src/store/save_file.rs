//! The file of a game in progress.
//!
//! Writing a long game whole every second would cost more with each hour. So new commands are
//! appended, and the file is written whole only when it has grown by a share of its size. The
//! bytes written then grow linearly with the game.

use super::{Archive, Card, GameId, StoredGame, remove, write};
use crate::host::{Action, Change, Failure};
use crate::sim::{Marks, Position, Rules, Timeline};

/// A game with fewer commands is always written whole, which keeps its card up to date.
const SHORT_GAME: usize = 500;
/// The appended text may be this many bytes for each command of the last full write.
const TAIL_BYTES_PER_COMMAND: usize = 4;

pub(crate) struct SaveFile {
    pub(crate) id: GameId,
    pub(crate) archive: Archive,
    written: Option<Written>,
}

/// What the file holds, or will once its changes are made.
struct Written {
    marks: Marks,
    /// How many commands the last full write had.
    whole: usize,
    /// The text from that write's `end` line on, which is what appending replaces.
    tail: String,
    /// The moments at which the tail can be cut, each with the tail's length there.
    cuts: Vec<(Position, usize)>,
    failure: Failure,
}

impl SaveFile {
    pub(crate) fn new(id: GameId, archive: Archive) -> Self {
        Self { id, archive, written: None }
    }

    /// Whether it has ever been written.
    pub(crate) fn exists(&self) -> bool {
        self.written.is_some()
    }

    /// Whether an append failed, so that the game must be saved again.
    pub(crate) fn is_behind(&self) -> bool {
        self.written.as_ref().is_some_and(|written| written.failure.get().is_some())
    }

    /// Writes the whole game, and then removes the save that it was continued from.
    ///
    /// If another process is playing that save too, it rewrites its own file, and both continue.
    pub(crate) fn write<R: Rules>(&mut self, game: &Timeline<R>, card: Card, old: Option<GameId>) {
        let record = game.record();
        self.written = Some(Written {
            marks: game.marks(),
            whole: game.entries().len(),
            tail: format!("{} end\n", record.end()),
            cuts: vec![(game.position(), 0)],
            failure: Failure::default(),
        });
        let stored = StoredGame::unwritten(self.id.clone(), card.clone(), game.names().clone());
        let new = write(self.id.0.clone(), move || card.attach(&record.to_string()));
        let removal = old.as_ref().map(|old| remove(old.0.clone()));
        self.archive.home.change([new].into_iter().chain(removal));
        self.archive.note(&self.id, Some(stored));
        old.iter().for_each(|old| self.archive.note(old, None));
    }

    /// Notes that the game has gone back to `position`, so that what follows it is out of date.
    pub(crate) fn rewind(&mut self, position: Position) {
        if let Some(written) = &mut self.written {
            written.cuts.retain(|(cut, _)| cut.is_before_or_at(position));
        }
    }

    /// Appends what is new. Returns false if the game has to be written whole instead.
    pub(crate) fn append<R: Rules>(&mut self, game: &Timeline<R>) -> bool {
        let Some(Written { marks, whole, tail, cuts, failure }) = &mut self.written else {
            return false;
        };
        let Some(&(from, length)) = cuts.last() else { return false };
        let is_long = *whole >= SHORT_GAME && length < *whole * TAIL_BYTES_PER_COMMAND;
        if !is_long || failure.get().is_some() || *marks != game.marks() {
            return false;
        }
        let old = tail.split_off(length).into_bytes();
        *tail += &game.lines_since(from);
        cuts.push((game.position(), tail.len()));
        *tail += &format!("{} end\n", game.now());
        let action = Action::ReplaceEnd { old, new: tail[length..].into() };
        let (path, failure) = (self.id.0.clone(), Some(failure.clone()));
        self.archive.home.change([Change { path, action, failure }]);
        true
    }

    pub(crate) fn remove(self) {
        if self.exists() {
            self.archive.delete(&self.id);
        }
    }
}
