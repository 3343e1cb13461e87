//! Records in files that the player names.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::files::{self, FileError, TextFile};
use super::{Card, Writer};
use crate::sim::{RecordError, Rules, Timeline, game_of, strip_comment};

#[derive(Debug, thiserror::Error)]
pub(crate) enum LoadError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: {cause}", path.display())]
    Record { path: PathBuf, cause: RecordError },
    #[error("{}: there is no game \"{game:.40}\"; the games are {known}", path.display())]
    UnknownGame { path: PathBuf, game: String, known: String },
}

/// Whether a text begins as a record does.
pub(crate) fn is_record(text: &str) -> bool {
    let words = text.lines().flat_map(|line| strip_comment(line).split_whitespace());
    words.take(2).map(str::to_lowercase).eq(["blockparty", "record"])
}

/// A record's text, and the game that it names.
pub(crate) struct RecordFile {
    path: PathBuf,
    text: String,
    pub(crate) game: String,
    /// Some of its bytes were not text, so it must not be rewritten.
    pub(crate) is_damaged: bool,
}

impl RecordFile {
    pub(super) fn new(
        path: &Path,
        TextFile { text, warning }: TextFile,
    ) -> Result<Self, LoadError> {
        let path = path.to_owned();
        match game_of(&text) {
            Ok(game) => Ok(Self { path, text, game, is_damaged: warning.is_some() }),
            Err(cause) => Err(LoadError::Record { path, cause }),
        }
    }

    pub(crate) fn pasted(text: &str) -> Result<Self, LoadError> {
        const NAME: &str = "The pasted record";
        Self::new(Path::new(NAME), TextFile::decode(text.as_bytes(), NAME))
    }

    pub(crate) fn unknown_game<'a>(&self, known: impl Iterator<Item = &'a str>) -> LoadError {
        let known = known.collect::<Vec<_>>().join(", ");
        LoadError::UnknownGame { path: self.path.clone(), game: self.game.clone(), known }
    }

    /// Plays the record to its end.
    pub(crate) fn load<R: Rules>(&self) -> Result<Timeline<R>, LoadError> {
        let load = |text: &str| text.parse().and_then(Timeline::load);
        let timeline = load(&self.text).or_else(|cause| match self.text.rsplit_once('\n') {
            // A crash while a save was appended to can cut its last line short.
            Some((whole_lines, last)) if !last.is_empty() && self.has_card() => {
                load(whole_lines).map_err(|_| cause)
            }
            _ => Err(cause),
        });
        timeline.map_err(|cause| LoadError::Record { path: self.path.clone(), cause })
    }

    fn has_card(&self) -> bool {
        Card::read(&self.text).is_ok_and(|card| card.is_some())
    }
}

/// The file of `--record`. A failure is kept, so that the program can end with it.
#[derive(Clone)]
pub(crate) struct RecordOut {
    path: PathBuf,
    failure: Arc<Mutex<Option<FileError>>>,
}

impl RecordOut {
    /// `input` is the file that the game starts from, unless the record may replace it.
    pub(crate) fn new(path: PathBuf, input: Option<&Path>) -> Result<Self, FileError> {
        files::check_output(&path, input)?;
        Ok(Self { path, failure: Arc::default() })
    }

    /// A game in which no move was made never replaces a file.
    pub(crate) fn write<R: Rules>(&self, timeline: &Timeline<R>, writer: &Writer) {
        let record = timeline.record();
        self.write_text(!record.entries().is_empty(), record, writer);
    }

    /// The same, for a record of any game.
    pub(crate) fn write_text(
        &self,
        has_moves: bool,
        record: impl Display + Send + 'static,
        writer: &Writer,
    ) {
        let out = self.clone();
        writer.run(move || {
            if !has_moves && out.path.is_file() {
                return Ok(());
            }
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
