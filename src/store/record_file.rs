//! Records in files that the player names.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::{Card, FileError, Home, TextFile, record_in_link, write};
use crate::host::{Change, Failure, lock};
use crate::sim::{LineError, MAX_BYTES, Rules, Timeline, game_of, strip_comment};

/// The kind of file that a text's version line names, such as `record` or `plan`, in lower case.
pub(crate) fn format_of(text: &str) -> Option<String> {
    let lines = text.lines().filter(|line| !line.starts_with("```"));
    let mut words = lines.flat_map(|line| strip_comment(line).split_whitespace());
    words.next().filter(|word| word.eq_ignore_ascii_case("blockparty"))?;
    words.next().map(str::to_lowercase)
}

/// Whether a text begins as a record does.
pub(crate) fn is_record(text: &str) -> bool {
    format_of(text).is_some_and(|format| format == "record")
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
    fn new(path: &Path, TextFile { text, warning }: TextFile) -> Result<Self, FileError> {
        let game = game_of(&text).map_err(|cause| FileError::Text { path: path.into(), cause })?;
        Ok(Self { path: path.into(), text, game, is_damaged: warning.is_some() })
    }

    /// The file may hold a link in place of the record.
    pub(crate) fn read(home: &Home, path: &Path) -> Result<Self, FileError> {
        let file = home.read(path, MAX_BYTES)?;
        let linked = (!is_record(&file.text)).then(|| Self::in_link(path, &file.text));
        linked.flatten().unwrap_or_else(|| Self::new(path, file))
    }

    /// `name` is what messages call it.
    pub(crate) fn of_text(name: &Path, text: &str) -> Result<Self, FileError> {
        Self::new(name, TextFile::decode(text.as_bytes(), name.display()))
    }

    pub(crate) fn pasted(text: &str) -> Result<Self, FileError> {
        Self::of_text(Path::new("The pasted record"), text)
    }

    /// The record of the link in a text, or `None` if there is no link in it.
    pub(crate) fn linked(text: &str) -> Option<Result<Self, FileError>> {
        Self::in_link(Path::new("The shared replay"), text)
    }

    fn in_link(name: &Path, text: &str) -> Option<Result<Self, FileError>> {
        let failed = |cause| FileError::Text { path: name.into(), cause: LineError::whole(cause) };
        Some(record_in_link(text)?.map_err(failed).and_then(|it| Self::of_text(name, &it)))
    }

    /// What messages call it.
    pub(crate) fn name(&self) -> impl Display {
        self.path.display()
    }

    pub(crate) fn unknown_game<'a>(&self, known: impl Iterator<Item = &'a str>) -> FileError {
        let (game, known) = (&self.game, known.collect::<Vec<_>>().join(", "));
        let cause = format_args!("there is no game \"{game:.40}\"; the games are {known}");
        FileError::Text { path: self.path.clone(), cause: LineError::whole(cause) }
    }

    /// Plays the record to its end.
    pub(crate) fn load<R: Rules>(&self) -> Result<Timeline<R>, FileError> {
        let load = |text: &str| text.parse().and_then(Timeline::load);
        let timeline = load(&self.text).or_else(|cause| match self.text.rsplit_once('\n') {
            // A crash while a save was appended to can cut its last line short.
            Some((whole_lines, last)) if !last.is_empty() && self.has_card() => {
                load(whole_lines).map_err(|_| cause)
            }
            _ => Err(cause),
        });
        timeline.map_err(|cause| FileError::Text { path: self.path.clone(), cause })
    }

    fn has_card(&self) -> bool {
        Card::read(&self.text).is_ok_and(|card| card.is_some())
    }
}

/// The file of `--record`. A failure is kept, so that the program can end with it.
#[derive(Clone)]
pub(crate) struct RecordOut {
    path: PathBuf,
    /// The error of the latest write, if it failed.
    failure: Arc<Mutex<Failure>>,
    /// Whether a file was there before, or one has been written since.
    has_file: Arc<AtomicBool>,
}

impl RecordOut {
    pub(crate) fn new(path: PathBuf, has_file: bool) -> Self {
        Self { path, failure: Arc::default(), has_file: Arc::new(has_file.into()) }
    }

    /// A game in which no move was made never replaces a file.
    pub(crate) fn write<R: Rules>(&self, timeline: &Timeline<R>, home: &Home) {
        let record = timeline.record();
        self.write_text(!record.entries().is_empty(), record, home);
    }

    /// The same, for a record of any game.
    pub(crate) fn write_text(
        &self,
        has_moves: bool,
        record: impl Display + Send + 'static,
        home: &Home,
    ) {
        if !self.has_file.swap(true, Ordering::Relaxed) || has_moves {
            let failure = Failure::default();
            lock(&self.failure).clone_from(&failure);
            let change = write(self.path.clone(), move || record.to_string());
            home.change([Change { failure: Some(failure), ..change }]);
        }
    }

    /// How the last write went. The home must have been flushed.
    pub(crate) fn outcome(&self) -> Result<(), FileError> {
        let cause = lock(&self.failure).get().map(|cause| io::Error::other(cause.to_string()));
        cause.map_or(Ok(()), |cause| Err(FileError::Write { path: self.path.clone(), cause }))
    }
}
