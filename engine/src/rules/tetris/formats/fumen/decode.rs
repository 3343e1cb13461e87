//! Reading a fumen.
//!
//! The `fumen` crate panics on a piece that lies outside the field, and on some damaged fields,
//! so it is trusted only with writing.

use std::str::FromStr;

use super::digits::{Digits, Follows, unescape};
use super::{COLOURS, FIELD_ROWS, Fumen, FumenError, Page, Quiz, pivot};
use crate::rules::tetris::{Piece, Pose, Rotation, Row, Stack, Tetromino, Tint, WIDTH};

/// A run of cells holds the change in its colour, plus this.
const UNCHANGED: usize = 8;
/// A comment's characters are digits of this base, counted from the space.
const CHARACTERS: usize = 96;

impl Fumen {
    /// The field of the first page, whatever follows it, as version 1 records read it.
    pub(crate) fn first_field(text: &str) -> Result<Stack, FumenError> {
        let mut reader = PageReader::new(text)?;
        let whole = reader.change_field().and_then(|_| reader.digits.number(3));
        whole.map(|_| reader.field.stack).ok_or(FumenError::Damaged(1))
    }
}

impl FromStr for Fumen {
    type Err = FumenError;

    /// Reads the first fumen in a text, and ignores whatever stands around it.
    fn from_str(text: &str) -> Result<Self, FumenError> {
        let (mut reader, mut pages) = (PageReader::new(text)?, Vec::new());
        // The pages before something that may be a word.
        let mut certain = None;
        while let Some(page) = reader.page() {
            if pages.len() == Self::MAX_PAGES {
                return Err(FumenError::TooLong);
            }
            pages.push(page);
            match reader.digits.follows() {
                _ if reader.same_fields > 0 => {}
                Follows::Nothing => return Ok(Self { pages }),
                Follows::Unsure => certain = Some(pages.len()),
                Follows::Data => {}
            }
        }
        pages.truncate(certain.ok_or(FumenError::Damaged(pages.len() + 1))?);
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
    fn recolour(&mut self, (x, y): (i8, i8), change: usize) -> Option<()> {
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
        for (x, y) in (0..FIELD_ROWS).flat_map(|y| (0..WIDTH).map(move |x| (x, y))) {
            let row = if y == 0 { &garbage } else { old.row(y - 1) };
            self.stack.set(x, y, row[x as usize]);
        }
    }
}

fn colour_index(number: usize) -> Option<usize> {
    COLOURS.iter().position(|&colour| colour as usize == number)
}

struct PageReader {
    digits: Digits,
    /// The rows of the field, without the garbage row.
    rows: i8,
    /// What the last page left.
    field: Field,
    quiz: Option<Quiz>,
    comment: String,
    /// How many more pages start from that field as it is.
    same_fields: usize,
}

impl PageReader {
    fn new(text: &str) -> Result<Self, FumenError> {
        let (digits, rows) = Digits::find(text)?;
        Ok(Self {
            digits,
            rows,
            field: Field::default(),
            quiz: None,
            comment: String::new(),
            same_fields: 0,
        })
    }

    /// Cells count from the top left, with the garbage row last.
    fn cells(&self) -> usize {
        (self.rows as usize + 1) * WIDTH as usize
    }

    /// The column and row of a cell. The garbage row is row -1.
    fn place(&self, cell: usize) -> (i8, i8) {
        ((cell % WIDTH as usize) as i8, self.rows - 1 - (cell / WIDTH as usize) as i8)
    }

    /// Returns false for the one run that stands for an unchanged field.
    fn change_field(&mut self) -> Option<bool> {
        let (cells, mut start, mut has_changed) = (self.cells(), 0, true);
        while start < cells {
            let run = self.digits.number(2)?;
            let (change, length) = (run / cells, run % cells + 1);
            // Some editors write a last run that is too long, and the usual readers accept it.
            let end = cells.min(start + length);
            if change != UNCHANGED {
                (start..end).try_for_each(|cell| self.field.recolour(self.place(cell), change))?;
            } else if length == cells {
                has_changed = false;
            }
            start = end;
        }
        Some(has_changed)
    }

    fn page(&mut self) -> Option<Page> {
        if self.same_fields > 0 {
            self.same_fields -= 1;
        } else if !self.change_field()? {
            self.same_fields = self.digits.number(1)?;
        }
        let (number, cells, mut field) = (self.digits.number(3)?, self.cells(), self.field);
        let piece = match number % 8 {
            0 => None,
            kind => Some(piece(kind, number / 8 % 4, self.place(number / 32 % cells))?),
        };
        let [rises, mirrors, _, has_comment, is_moving] =
            [0, 1, 2, 3, 4].map(|bit| (number / 32 / cells) >> bit & 1 == 1);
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
        let length = self.digits.number(2)?;
        let mut escaped = String::new();
        while escaped.len() < length {
            let mut four = self.digits.number(5)?;
            for _ in 0..4.min(length - escaped.len()) {
                escaped.push(char::from(b' ' + (four % CHARACTERS) as u8));
                four /= CHARACTERS;
            }
        }
        Some(unescape(&escaped))
    }
}

/// `None` if it lies outside the field.
fn piece(kind: usize, rotation: usize, (x, y): (i8, i8)) -> Option<(Tetromino, Pose)> {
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
    let (left, below) = pivot(kind, rotation);
    let pose = Pose { x: x + dx - left, y: y + dy - below, rotation };
    let is_inside = |(x, y): (i8, i8)| (0..WIDTH).contains(&x) && (0..FIELD_ROWS).contains(&y);
    Piece::standard(kind).cells(pose).all(is_inside).then_some((kind, pose))
}
