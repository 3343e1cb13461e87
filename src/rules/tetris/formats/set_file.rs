//! Piece sets as text: a file for a whole set, and one line of a record for each piece.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::drawing::{self, drawn_row, is_mark};
use crate::rules::tetris::{Piece, PieceError, PieceSet, SetError, Shape, Tint};
use crate::sim::{BadValue, excerpt, nearest, quote, split_word, strip_comment, unquote};

const VERSION: u32 = 1;
const SHIPPED: [&str; 2] = [
    include_str!("../../../../assets/pieces/tromino.txt"),
    include_str!("../../../../assets/pieces/pentomino.txt"),
];

/// What is wrong with a set's file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct SetFileError {
    line: usize,
    cause: String,
}

fn at(line: usize, cause: impl Display) -> SetFileError {
    SetFileError { line, cause: cause.to_string() }
}

impl PieceSet {
    /// The sets that come with the game: standard, tromino and pentomino.
    pub fn shipped() -> Vec<Self> {
        let read = |text: &str| text.parse().expect("the shipped sets are valid");
        [Self::standard()].into_iter().chain(SHIPPED.map(read)).collect()
    }

    /// Whether it goes by this name, in any letter case.
    pub fn is_named(&self, name: &str) -> bool {
        self.name().to_lowercase() == name.trim().to_lowercase()
    }
}

/// Reads `NAME [COLOUR] [FREQUENCY] [DRAWING]`. `below` draws a piece that has none on its line.
fn read_piece(text: &str, below: &str, unnamed_tint: Tint) -> Result<Piece, BadValue> {
    let mut words = text.split_whitespace();
    let name = words.next().unwrap_or_default();
    let (mut tint, mut frequency, mut drawing) = (unnamed_tint, 1, below);
    for word in words {
        if word.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
            frequency = word.parse().map_err(|_| BadValue::new(PieceError::Frequency))?;
        } else if word.chars().all(|mark| is_mark(mark) || mark == '/') {
            drawing = word;
        } else if word.eq_ignore_ascii_case("gray") {
            tint = Tint::Grey;
        } else {
            tint = word.parse().map_err(|cause| BadValue::new(format_args!("colour {cause}")))?;
        }
    }
    let piece = drawing.parse().and_then(|shape: Shape| Piece::new(name, shape, tint, frequency));
    piece.map_err(BadValue::new)
}

/// The form on a record's `piece` line: `T purple 1 .X./XXX`.
impl Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A word that starts with `#` would be a comment.
        let drawing = self.shape(Default::default()).to_string().replace('#', "X");
        write!(f, "{} {} {} {drawing}", self.name(), self.tint(), self.frequency())
    }
}

impl FromStr for Piece {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        read_piece(text, "", Tint::Grey)
    }
}

/// The form of a set's file.
impl Display for PieceSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "blockparty pieces {VERSION}\nname {}", quote(self.name()))?;
        for piece in self.pieces() {
            let line = piece.to_string();
            let (head, drawing) = line.rsplit_once(' ').unwrap_or_default();
            writeln!(f, "\npiece {head}\n{}", drawing.replace('/', "\n"))?;
        }
        Ok(())
    }
}

/// A `piece` line with the lines under it.
struct Draft<'a> {
    line: usize,
    head: &'a str,
    below: Vec<&'a str>,
}

impl Draft<'_> {
    fn finish(self, index: usize) -> Result<Piece, SetFileError> {
        let drawing =
            drawing::read(&self.below).map_err(|(row, cause)| at(self.line + 1 + row, cause))?;
        read_piece(self.head, &drawing, Tint::for_piece(index))
            .map_err(|cause| at(self.line, cause))
    }
}

fn read_version(line: &str) -> Result<(), String> {
    let line = line.to_lowercase();
    let version = match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["blockparty", "pieces", version] => version.parse().unwrap_or(0),
        _ => 0,
    };
    match version {
        0 => Err(format!("not a piece set: it must start with \"blockparty pieces {VERSION}\"")),
        1..=VERSION => Ok(()),
        _ => Err(format!("this set has version {version}, from a newer Block Party")),
    }
}

fn unknown_key(key: &str) -> String {
    let key = excerpt(key);
    match nearest(&key, ["name", "piece"]) {
        Some(known) => format!("unknown key {key:?}; did you mean {known:?}?"),
        None => format!("{key:?} is neither \"name\", \"piece\" nor a row of X and dots"),
    }
}

impl FromStr for PieceSet {
    type Err = SetFileError;

    fn from_str(text: &str) -> Result<Self, SetFileError> {
        let lines = text.trim_start_matches('\u{feff}').lines();
        let mut lines = lines.flat_map(|line| line.trim_end_matches('\r').split('\r')).zip(1..);
        let (first, start) =
            lines.find(|(line, _)| !strip_comment(line).is_empty()).unwrap_or(("", 1));
        read_version(strip_comment(first)).map_err(|cause| at(start, cause))?;
        let mut name = None;
        let mut drafts: Vec<Draft<'_>> = Vec::new();
        for (line, number) in lines {
            let (key, value) = split_word(strip_comment(line));
            if let Some(draft) = drafts.last_mut() {
                let is_drawing = key.is_empty() || drawn_row(line).is_some();
                draft.below.push(if is_drawing { line } else { "" });
                if is_drawing {
                    continue;
                }
            }
            match key.to_lowercase().as_str() {
                "" => {}
                "name" if name.is_some() => return Err(at(number, "the set already has a name")),
                "name" => name = Some((unquote(value).map_err(|cause| at(number, cause))?, number)),
                "piece" if drafts.len() == Self::MAX_PIECES => {
                    return Err(at(number, SetError::Size));
                }
                "piece" => drafts.push(Draft { line: number, head: value, below: Vec::new() }),
                _ => return Err(at(number, unknown_key(key))),
            }
        }
        let (name, name_line) = name.ok_or_else(|| at(start, "the set has no \"name\" line"))?;
        let mut pieces = Vec::new();
        for (index, draft) in drafts.into_iter().enumerate() {
            let line = draft.line;
            pieces.push(draft.finish(index)?);
            // Checked as the set grows, so that a name used twice is reported where it stands.
            if let Err(cause @ SetError::Duplicate(_)) = Self::new(&name, pieces.clone()) {
                return Err(at(line, cause));
            }
        }
        Self::new(&name, pieces).map_err(|cause| at(name_line, cause))
    }
}
