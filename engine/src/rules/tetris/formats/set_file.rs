//! Piece sets as text: a file for a whole set, and one line of a record for each piece.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::drawing::{self, drawn_row, is_mark};
use crate::rules::tetris::{Piece, PieceError, PieceSet, SetError, Shape, Tint};
use crate::sim::{
    BadValue, Comments, Line, LineError, LineFormat, comment_on, excerpt, nearest, quote,
    read_free_text, split_free_text, split_word, unknown_key,
};

const FORMAT: LineFormat = LineFormat { kind: "pieces", noun: "piece set", latest: 1 };
const KEYS: [&str; 2] = ["name", "piece"];
const SHIPPED: [&str; 2] = [
    include_str!("../../../../assets/pieces/tromino.txt"),
    include_str!("../../../../assets/pieces/pentomino.txt"),
];

#[doc(hidden)]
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
    Piece::new(name, drawing.parse().map_err(BadValue::new)?, tint, frequency)
        .map_err(BadValue::new)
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
        writeln!(f, "{FORMAT}\nname {}", quote(self.name()))?;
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
    head: Line<'a>,
    below: Vec<&'a str>,
}

impl Draft<'_> {
    fn finish(&self, index: usize) -> Result<Piece, LineError> {
        let drawing = drawing::read(&self.below)
            .map_err(|(row, cause)| LineError::at(self.head.number + 1 + row, cause))?;
        read_piece(split_word(self.head.content()).1, &drawing, Tint::for_piece(index))
            .map_err(|cause| self.head.error(cause))
    }
}

/// The `name` line of a file, and its pieces.
fn outline(text: &str) -> Result<(Line<'_>, Vec<Draft<'_>>), LineError> {
    let (mut name, mut drafts) = (None, Vec::<Draft<'_>>::new());
    for line in FORMAT.open(text)?.1 {
        let key = split_word(line.content()).0;
        if let Some(draft) = drafts.last_mut() {
            let is_drawing = key.is_empty() || drawn_row(line.text).is_some();
            draft.below.push(if is_drawing { line.text } else { "" });
            if is_drawing {
                continue;
            }
        }
        match key.trim_end_matches(':').to_lowercase().as_str() {
            "" => {}
            "name" if name.is_some() => return Err(line.error("the set already has a name")),
            "name" => name = Some(line),
            "piece" if drafts.len() == PieceSet::MAX_PIECES => {
                return Err(line.error(SetError::Size));
            }
            "piece" => drafts.push(Draft { head: line, below: Vec::new() }),
            _ if nearest(key, KEYS).is_some() => return Err(line.error(unknown_key(key, &KEYS))),
            _ => {
                let cause = "is neither \"name\", \"piece\" nor a row of X and dots";
                return Err(line.error(format_args!("{:?} {cause}", excerpt(key))));
            }
        }
    }
    Ok((name.ok_or_else(|| LineError::at(1, "the set has no \"name\" line"))?, drafts))
}

impl FromStr for PieceSet {
    type Err = LineError;

    fn from_str(text: &str) -> Result<Self, LineError> {
        let (name_line, drafts) = outline(text)?;
        let name = read_free_text(split_word(name_line.text).1, Self::MAX_NAME)
            .map_err(|cause| name_line.error(cause))?;
        let mut pieces = Vec::new();
        for (index, draft) in drafts.iter().enumerate() {
            pieces.push(draft.finish(index)?);
            // Checked as the set grows, so that a name used twice is reported where it stands.
            if let Err(cause @ SetError::Duplicate(_)) = Self::new(&name, pieces.clone()) {
                return Err(draft.head.error(cause));
            }
        }
        Self::new(&name, pieces).map_err(|cause| name_line.error(cause))
    }
}

/// What a line of a set's file is about. Pieces and rows count from 0.
#[derive(Clone, Copy, PartialEq)]
enum SetLine {
    Version,
    Name,
    Piece(usize),
    Row(usize, usize),
}

/// Each line's key and comment. `renumber` gives a piece's place in the new set.
fn keyed_lines(text: &str, renumber: impl Fn(usize) -> usize) -> Vec<(Option<SetLine>, &str)> {
    let mut lines: Vec<(Option<SetLine>, &str)> = Line::all(text)
        .map(|line| (FORMAT.version_on(line).map(|_| SetLine::Version), comment_on(line.text)))
        .collect();
    let Ok((name, drafts)) = outline(text) else { return lines };
    let value = split_word(name.text).1;
    let is_whole = |it: String| it.contains('#');
    let name_comment = match read_free_text(value, PieceSet::MAX_NAME).is_ok_and(is_whole) {
        true => split_free_text(value).1,
        false => comment_on(name.text),
    };
    lines[name.number - 1] = (Some(SetLine::Name), name_comment);
    for (index, Draft { head, below }) in drafts.iter().enumerate() {
        lines[head.number - 1].0 = Some(SetLine::Piece(renumber(index)));
        for (row, (at, cells)) in drawing::rows(below).unwrap_or_default().into_iter().enumerate() {
            lines[head.number + at] =
                (Some(SetLine::Row(renumber(index), row)), &below[at][cells.len()..]);
        }
    }
    lines
}

#[doc(hidden)]
impl PieceSet {
    /// The set's file, with the comments of `old`, which it replaces.
    pub fn to_text_replacing(&self, old: &str) -> String {
        let (before, after) = (old.parse::<Self>().ok(), self.pieces());
        let before = before.as_ref().map_or(&[][..], Self::pieces);
        // A piece is found by its name, or by its place if it has been renamed.
        let renumber = |index: usize| {
            let named = after
                .iter()
                .position(|it| before.get(index).is_some_and(|old| old.name() == it.name()));
            named.unwrap_or(if before.len() == after.len() { index } else { usize::MAX })
        };
        let mut comments = Comments::new();
        for (key, comment) in keyed_lines(old, renumber) {
            // A comment of only `#`, `X` and dots could be taken for cells in its new place.
            let comment = comment.trim();
            let needs_mark = drawn_row(comment).is_some()
                && split_word(comment).0 != "#"
                && (key.is_some()
                    || comment.len() <= Shape::MAX_SIZE
                    || comment.contains(|it| it != '#'));
            comments
                .read(key, &if needs_mark { format!("# {comment}") } else { comment.to_owned() });
        }
        let new = self.to_string();
        let keys = keyed_lines(&new, |index| index).into_iter().map(|(key, _)| key);
        comments.write(keys.zip(new.lines()))
    }
}
