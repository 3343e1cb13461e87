//! Reading a fumen.
//!
//! The `fumen` crate panics on a piece that lies outside the field, and on some damaged fields,
//! so it is trusted only with writing.

use std::iter::Peekable;
use std::str::FromStr;
use std::vec;

use super::{COLOURS, FIELD_ROWS, Fumen, FumenError, Page, Quiz, pivot};
use crate::rules::tetris::{Piece, Pose, Rotation, Row, Stack, StackError, Tetromino, Tint, WIDTH};

const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// From the top left, with the garbage row last.
const CELLS: usize = 240;
/// A run of cells holds the change in its colour, plus this.
const UNCHANGED: usize = 8;
/// A comment's characters are digits of this base, counted from the space.
const CHARACTERS: usize = 96;

/// The field of the first page of a fumen string or URL, whatever follows it.
pub(crate) fn first_field(text: &str) -> Result<Stack, FumenError> {
    let (mut reader, mut field) = (Reader::new(text)?, Field::default());
    reader.change_field(&mut field).and_then(|_| reader.number(3)).ok_or(FumenError::Damaged)?;
    Ok(field.stack)
}

impl FromStr for Fumen {
    type Err = StackError;

    fn from_str(text: &str) -> Result<Self, StackError> {
        let (mut reader, mut pages) = (Reader::new(text)?, Vec::new());
        while pages.is_empty() || reader.digits.peek().is_some() || reader.same_fields > 0 {
            if pages.len() == Self::MAX_PAGES {
                return Err(FumenError::TooLong.into());
            }
            pages.push(reader.page().ok_or(StackError::DamagedPage(pages.len() + 1))?);
        }
        Ok(Self { pages })
    }
}

#[derive(Clone, Copy, Default)]
struct Field {
    stack: Stack,
    garbage: Row,
}

impl Field {
    /// Adds `change`, less [`UNCHANGED`], to the number of a cell's colour.
    fn recolour(&mut self, cell: usize, change: usize) -> Option<()> {
        let (x, y) = place(cell);
        let old = if y < 0 { self.garbage[x as usize] } else { self.stack.row(y)[x as usize] };
        let number = old.map_or(0, |tint| COLOURS[tint as usize] as usize) + change;
        let new = match number.checked_sub(UNCHANGED)? {
            0 => None,
            number => Some(Tint::ALL[colour_index(number)?]),
        };
        if y < 0 {
            self.garbage[x as usize] = new;
        } else {
            self.stack.set(x, y, new);
        }
        Some(())
    }

    /// The garbage row comes up into the field.
    fn rise(&mut self) {
        let (old, garbage) = (self.stack, std::mem::take(&mut self.garbage));
        for (x, y) in (0..CELLS - WIDTH as usize).map(place) {
            let row = if y == 0 { &garbage } else { old.row(y - 1) };
            self.stack.set(x, y, row[x as usize]);
        }
    }
}

/// The column and row of a cell. The garbage row is row -1.
fn place(cell: usize) -> (i8, i8) {
    ((cell % WIDTH as usize) as i8, FIELD_ROWS - 1 - (cell / WIDTH as usize) as i8)
}

fn colour_index(number: usize) -> Option<usize> {
    COLOURS.iter().position(|&colour| colour as usize == number)
}

struct Reader {
    digits: Peekable<vec::IntoIter<u8>>,
    /// What the last page left.
    field: Field,
    quiz: Option<Quiz>,
    comment: String,
    /// How many more pages start from that field as it is.
    same_fields: usize,
}

impl Reader {
    fn new(text: &str) -> Result<Self, FumenError> {
        let text = unescape(text);
        let (_, data) = text.split_once("115@").ok_or(FumenError::Version)?;
        // A link goes on after the data, and so does the sentence that it stands in.
        let data = data.split(['#', '&', ')', ']', '>', '"', '\'']).next().unwrap_or_default();
        let data = data.trim_end().trim_end_matches(['.', ',']);
        let data = data.replace(|mark: char| mark == '?' || mark.is_whitespace(), "");
        Ok(Self {
            digits: data.into_bytes().into_iter().peekable(),
            field: Field::default(),
            quiz: None,
            comment: String::new(),
            same_fields: 0,
        })
    }

    /// A number of this many digits, the lowest first.
    fn number(&mut self, digits: u32) -> Option<usize> {
        (0..digits).try_fold(0, |number, place| {
            let digit = self.digits.next()?;
            Some(number + DIGITS.iter().position(|&it| it == digit)? * DIGITS.len().pow(place))
        })
    }

    /// Tells whether any cell changed.
    fn change_field(&mut self, field: &mut Field) -> Option<bool> {
        let (mut start, mut has_changed) = (0, false);
        while start < CELLS {
            let run = self.number(2)?;
            let (change, end) = (run / CELLS, start + run % CELLS + 1);
            if end > CELLS {
                return None;
            } else if change != UNCHANGED {
                (start..end).try_for_each(|cell| field.recolour(cell, change))?;
                has_changed = true;
            }
            start = end;
        }
        Some(has_changed)
    }

    fn page(&mut self) -> Option<Page> {
        let mut field = self.field;
        if self.same_fields > 0 {
            self.same_fields -= 1;
        } else if !self.change_field(&mut field)? {
            self.same_fields = self.number(1)?;
        }
        let number = self.number(3)?;
        let piece = match number % 8 {
            0 => None,
            kind => Some(piece(kind, number / 8 % 4, number / 32 % CELLS)?),
        };
        let [rises, mirrors, _, has_comment, is_moving] =
            [0, 1, 2, 3, 4].map(|bit| (number / 32 / CELLS) >> bit & 1 == 1);
        if has_comment {
            let comment = self.comment()?;
            self.quiz = Quiz::read(&comment);
            self.comment = if self.quiz.is_some() { String::new() } else { comment };
        }
        let (quiz, comment) = (self.quiz.take(), self.comment.clone());
        let page = Page { stack: field.stack, piece, is_moving, quiz, comment };
        Page { stack: field.stack, quiz: self.quiz, .. } = page.after();
        if rises && !is_moving {
            field.rise();
        }
        if mirrors && !is_moving {
            field.stack = field.stack.mirrored(|tint| tint);
        }
        self.field = field;
        Some(page)
    }

    fn comment(&mut self) -> Option<String> {
        let length = self.number(2)?;
        let mut escaped = String::new();
        while escaped.len() < length {
            let mut four = self.number(5)?;
            for _ in 0..4.min(length - escaped.len()) {
                escaped.push(char::from(b' ' + (four % CHARACTERS) as u8));
                four /= CHARACTERS;
            }
        }
        Some(unescape(&escaped))
    }
}

/// `None` if it lies outside the field.
fn piece(kind: usize, rotation: usize, cell: usize) -> Option<(Tetromino, Pose)> {
    use Rotation::{East, North, South, West};
    use Tetromino::{I, O, S, Z};
    let (kind, rotation) =
        (Tetromino::ALL[colour_index(kind)?], [South, East, North, West][rotation]);
    // Poses that cover the same cells share one cell in the format, whatever their pivot.
    let (dx, dy) = match (kind, rotation) {
        (S, East) => (-1, 0),
        (Z, West) | (O | I, South) => (1, 0),
        (O, West) => (1, -1),
        (S | Z | O, North) | (I, West) => (0, -1),
        _ => (0, 0),
    };
    let ((x, y), (left, below)) = (place(cell), pivot(kind, rotation));
    let pose = Pose { x: x + dx - left, y: y + dy - below, rotation };
    let is_inside = |(x, y): (i8, i8)| (0..WIDTH).contains(&x) && (0..FIELD_ROWS).contains(&y);
    Piece::standard(kind).cells(pose).all(is_inside).then_some((kind, pose))
}

/// Undoes JavaScript's `escape`, which writes `%3F` and `%u30C6`.
fn unescape(text: &str) -> String {
    let mut parts = text.split('%');
    let mut units: Vec<u16> = parts.next().unwrap_or_default().encode_utf16().collect();
    for part in parts {
        let (code, digits) = part.strip_prefix('u').map_or((part, 2), |code| (code, 4));
        let unit = code.get(..digits).and_then(|hex| u16::from_str_radix(hex, 16).ok());
        units.push(unit.unwrap_or(b'%'.into()));
        units.extend(if unit.is_some() { &code[digits..] } else { part }.encode_utf16());
    }
    String::from_utf16_lossy(&units)
}
