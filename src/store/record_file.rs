//! Records in files that the player names.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::Writer;
use super::files::{self, FileError};
use crate::sim::{MAX_BYTES, RecordError, Rules, Timeline, game_of};

#[derive(Debug, thiserror::Error)]
pub(crate) enum LoadError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: {cause}", path.display())]
    Record { path: PathBuf, cause: RecordError },
    #[error("{}: there is no game \"{game:.40}\"; the games are {known}", path.display())]
    UnknownGame { path: PathBuf, game: String, known: String },
}

/// A record's text, and the game that it names.
pub(crate) struct RecordFile {
    path: PathBuf,
    text: String,
    pub(crate) game: String,
}

impl RecordFile {
    pub(crate) fn read(path: &Path) -> Result<Self, LoadError> {
        let (text, path) = (files::read_text(path, MAX_BYTES)?, path.to_owned());
        match game_of(&text) {
            Ok(game) => Ok(Self { path, text, game }),
            Err(cause) => Err(LoadError::Record { path, cause }),
        }
    }

    pub(crate) fn unknown_game<'a>(&self, known: impl Iterator<Item = &'a str>) -> LoadError {
        let known = known.collect::<Vec<_>>().join(", ");
        LoadError::UnknownGame { path: self.path.clone(), game: self.game.clone(), known }
    }

    /// Plays the record to its end.
    pub(crate) fn load<R: Rules>(&self) -> Result<Timeline<R>, LoadError> {
        let timeline = self.text.parse().and_then(Timeline::load);
        timeline.map_err(|cause| LoadError::Record { path: self.path.clone(), cause })
    }
}

/// The file of `--record`. A failure is kept, so that the program can end with it.
#[derive(Clone)]
pub(crate) struct RecordOut {
    path: PathBuf,
    has_game: bool,
    failure: Arc<Mutex<Option<FileError>>>,
}

impl RecordOut {
    pub(crate) fn new(path: PathBuf) -> Result<Self, FileError> {
        files::check_writable(&path)?;
        Ok(Self { path, has_game: false, failure: Arc::default() })
    }

    /// A game that was never played does not replace an earlier one.
    pub(crate) fn write<R: Rules>(&mut self, timeline: &Timeline<R>, writer: &Writer) {
        if self.has_game && timeline.entries().is_empty() {
            return;
        }
        self.has_game = true;
        let (out, record) = (self.clone(), timeline.record());
        writer.run(move || {
            let failure = files::write_atomic(&out.path, record.to_string().as_bytes()).err();
            *out.failure.lock().unwrap_or_else(PoisonError::into_inner) = failure;
            Ok(())
        });
    }

    /// How the last write went. The writer must have been flushed.
    pub(crate) fn outcome(&self) -> Result<(), FileError> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }
}
