//! A game in the saves or the replays, and who played it.

use std::ffi::OsStr;
use std::fmt::Display;
use std::path::PathBuf;

use jiff::Timestamp;

use super::{Card, FileError, Home, Origin, TextFile};
use crate::host::FileInfo;
use crate::sim::{MAX_SEATS, Names, Seat, game_of, split_word, strip_comment, unquote};

/// A card lies within this many bytes of the start of its file.
const HEAD_BYTES: usize = 16 << 10;

/// Names a game in the saves or the replays.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct GameId(pub(super) PathBuf);

impl GameId {
    pub(crate) fn file_name(&self) -> String {
        self.name().to_string_lossy().into_owned()
    }

    pub(super) fn name(&self) -> &OsStr {
        self.0.file_name().unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StoredGame {
    pub(crate) id: GameId,
    pub(crate) card: Card,
    pub(crate) bytes: u64,
    /// `None` if the file must be read again, whatever its time.
    pub(super) modified: Option<Timestamp>,
    /// False if it was copied in, so that its card is made up from the file's name and date.
    pub(crate) has_card: bool,
    pub(crate) names: Names,
}

impl StoredGame {
    /// A game whose file is on its way to the storage.
    pub(super) fn unwritten(id: GameId, card: Card, names: Names) -> Self {
        Self { id, card, bytes: 0, modified: None, has_card: true, names }
    }

    /// Reads the card and the names at the head of a record. A damaged one is named in a warning.
    pub(super) fn examine(home: &Home, file: FileInfo) -> Option<Self> {
        let FileInfo { path, bytes, modified, .. } = file;
        let head = home.storage.read_head(&path, HEAD_BYTES);
        let head = head.map_err(|cause| FileError::Read { path: path.clone(), cause });
        // A missing file has just been moved by another process.
        let head = head.map_err(|error| (!error.is_missing()).then(|| home.warn(error))).ok()?;
        // Only the lines before the first command matter. A full read judges the encoding.
        let commands = head.windows(2).position(|it| it[0] == b'\n' && it[1].is_ascii_digit());
        let bytes = bytes.max(head.len() as u64);
        let head = TextFile::decode(&head[..commands.unwrap_or(head.len())], "").text;
        let complain = |cause: &dyn Display| {
            home.warn(format_args!("{}: {cause}. The file is kept.", path.display()));
        };
        let game = game_of(&head).inspect_err(|cause| complain(cause)).ok()?;
        let card = Card::read(&head).inspect_err(|cause| complain(cause));
        let (is_sound, card) = (card.is_ok(), card.ok().flatten());
        let has_card = card.is_some();
        let card = card.unwrap_or_else(|| Card {
            title: path.file_name().unwrap_or_default().display().to_string(),
            when: modified.map_or(0, Timestamp::as_millisecond),
            ..Card::default()
        });
        let (card, names) = (Card { game, ..card }, Self::names_in(&head));
        // A damaged card is not cached, or its warning would be lost.
        let modified = modified.filter(|_| is_sound);
        Some(Self { id: GameId(path), card, bytes, modified, has_card, names })
    }

    pub(crate) fn file_name(&self) -> String {
        self.id.file_name()
    }

    /// Which seats were played locally. `known` holds the names that were chosen here.
    ///
    /// An older card does not say, so the names decide. A room names each of its two or more
    /// seats, and a local game has only names that were chosen here.
    pub(crate) fn origin(&self, known: &[String]) -> Origin {
        if let Some(origin) = &self.card.origin {
            return origin.clone();
        }
        let seats = Seat::first(MAX_SEATS as u8);
        let names: Vec<&str> = seats.clone().filter_map(|seat| self.names.get(seat)).collect();
        // A room calls its second Ann "Ann 2", and either of them may be ours.
        let has_namesake = |name: &str| {
            let mut numbers =
                names.iter().filter_map(|it| it.strip_prefix(name)?.strip_prefix(' '));
            numbers.any(|number| number.parse::<u8>().is_ok())
        };
        let is_known = |name: &str| known.iter().any(|it| it == name);
        let online = names.len() > 1 && !names.iter().all(|name| is_known(name));
        let is_ours = |name: &str| is_known(name) && !has_namesake(name);
        let seats = seats.filter(|&seat| !online || self.names.get(seat).is_some_and(is_ours));
        Origin { seats: seats.map(|seat| seat.0).collect(), online, first_move: 0 }
    }

    /// The names in a record of any game. A line that cannot be read is left out.
    pub(super) fn names_in(head: &str) -> Names {
        let mut names = Names::default();
        let lines = head.lines().map(|line| split_word(strip_comment(line)));
        for (_, value) in lines.filter(|(key, _)| key.eq_ignore_ascii_case("player")) {
            let (seat, name) = split_word(value);
            if let (Ok(seat), Ok(name)) = (seat.parse(), unquote(name)) {
                names.set(Seat(seat), &name);
            }
        }
        names
    }
}
