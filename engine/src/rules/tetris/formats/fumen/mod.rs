//! fumen, the notation in which players share boards: a list of pages, each a field and a piece.

mod decode;
mod digits;
mod encode;
mod game;
mod quiz;
#[cfg(test)]
mod tests;

use fumen::CellColor;

pub(crate) use self::quiz::Quiz;
use crate::rules::tetris::{Piece, PieceSet, Player, Pose, Rotation, Stack, Tetromino};
use crate::sim::{BadValue, Counted};

/// The rows of a fumen field, without the garbage row under it.
const FIELD_ROWS: i8 = 23;

/// In the order of `Tint::ALL`. The tints that follow these are written as grey.
const COLOURS: [CellColor; 8] = {
    use CellColor::{Grey, I, J, L, O, S, T, Z};
    [I, O, T, S, Z, J, L, Grey]
};

/// Why a fumen cannot be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FumenError {
    /// The version mark is missing or old.
    #[error("this is no fumen that can be read: it must hold \"v115@\" or \"v110@\"")]
    Version,
    /// The data of this page, counted from 1, makes no sense.
    #[error("the fumen is damaged or cut short on page {0}")]
    Damaged(usize),
    /// A page was asked for that is not there.
    #[error("there is no page {page}: this has {}", Counted(*pages as u64, "page"))]
    NoSuchPage {
        /// The page, counted from 1.
        page: usize,
        /// How many there are.
        pages: usize,
    },
    /// The stack does not fit in a field.
    #[error("the stack is higher than the {FIELD_ROWS} rows of a fumen")]
    TooHigh,
    /// There are too many pages.
    #[error("a fumen has at most {} pages", Fumen::MAX_PAGES)]
    TooLong,
}

/// One page of a fumen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    /// The field, without the page's piece.
    pub stack: Stack,
    pub piece: Option<(Tetromino, Pose)>,
    /// Whether the piece only shows a step of its way, and is not in the next page's field.
    pub is_moving: bool,
    /// The held and coming pieces, if a comment gives them.
    pub quiz: Option<Quiz>,
    /// A comment other than a quiz. It is read, and never written.
    pub comment: String,
}

impl Page {
    /// The piece, if it goes into the field.
    pub fn locked(&self) -> Option<(Tetromino, Pose)> {
        self.piece.filter(|_| !self.is_moving)
    }

    /// The field with the piece drawn into it, as solution-finder takes a page.
    pub fn drawn(&self) -> Stack {
        let mut stack = self.stack;
        self.piece.into_iter().for_each(|(kind, pose)| stack.fill(Piece::standard(kind), pose));
        stack
    }

    /// What is left once the piece has locked and the full rows have gone.
    fn after(&self) -> Self {
        let mut stack = self.stack;
        if let Some((kind, pose)) = self.locked() {
            stack.fill(Piece::standard(kind), pose);
        }
        if !self.is_moving {
            stack.clear_rows();
        }
        let quiz = match self.locked() {
            Some((kind, _)) => self.quiz.as_ref().and_then(|quiz| quiz.after(kind)),
            None => self.quiz.clone(),
        };
        Self { stack, quiz, ..Self::default() }
    }
}

/// One page or more. It prints as `v115@…`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fumen {
    pages: Vec<Page>,
}

impl Fumen {
    pub(crate) const MAX_PAGES: usize = 10_000;

    /// A page for each piece. A pose is in the well as the pieces before it have left it.
    pub fn of_placements(
        start: &Stack,
        placements: impl IntoIterator<Item = (Tetromino, Pose)>,
    ) -> Self {
        let (mut pages, mut next) = (Vec::new(), Page { stack: *start, ..Page::default() });
        for placement in placements {
            let page = Page { piece: Some(placement), ..next };
            next = page.after();
            pages.push(page);
        }
        Self { pages: if pages.is_empty() { vec![next] } else { pages } }
    }

    /// A page for each field, unless there are none.
    pub fn of_fields(fields: impl IntoIterator<Item = Stack>) -> Option<Self> {
        let pages =
            Vec::from_iter(fields.into_iter().map(|stack| Page { stack, ..Page::default() }));
        (!pages.is_empty()).then_some(Self { pages })
    }

    /// Reads a fumen string or URL. Rows of cells make a single page.
    pub fn read_board(text: &str) -> Result<Self, BadValue> {
        if Self::is_meant_by(text) {
            return text.parse().map_err(BadValue::new);
        }
        Ok(Self {
            pages: vec![Page { stack: text.parse().map_err(BadValue::new)?, ..Page::default() }],
        })
    }

    /// Whether text is meant as a fumen, and not as rows of cells.
    pub(crate) fn is_meant_by(text: &str) -> bool {
        text.contains(['@', '%', ':'])
    }

    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// The pages, and after them the position that the last piece leaves.
    pub fn into_positions(mut self) -> Vec<Page> {
        self.pages.extend(self.end());
        self.pages
    }

    /// The page of this number, from 1. Without one it is the first, or if the first field is
    /// empty, the position after the last piece.
    pub fn position(&self, number: Option<usize>) -> Result<Page, FumenError> {
        let pages = self.pages.len();
        match number {
            Some(page) => {
                let found = page.checked_sub(1).and_then(|index| self.pages.get(index));
                found.cloned().ok_or(FumenError::NoSuchPage { page, pages })
            }
            None if self.starts_empty() => {
                Ok(self.end().unwrap_or_else(|| self.pages[pages - 1].clone()))
            }
            None => Ok(self.pages[0].clone()),
        }
    }

    /// Whether the first field is empty, so that its position is the one after the last piece.
    pub fn starts_empty(&self) -> bool {
        self.pages[0].stack.board().is_empty()
    }

    /// The position after the last page, if that locks a piece.
    fn end(&self) -> Option<Page> {
        self.pages.last().filter(|last| last.locked().is_some()).map(Page::after)
    }
}

/// Where the cell that a fumen rotates a piece about lies, from the corner of the piece's shape.
fn pivot(kind: Tetromino, rotation: Rotation) -> (i8, i8) {
    let north = (i8::from(kind != Tetromino::O), 0);
    let earlier = Rotation::ALL[..rotation as usize].iter();
    earlier.fold(north, |(x, y), &from| (y, Piece::standard(kind).shape(from).width() - 1 - x))
}

#[doc(hidden)]
impl Player {
    /// The position as a fumen string.
    ///
    /// With the standard pieces, the held, falling and next ones go in a quiz comment.
    pub fn fumen(&self) -> Result<String, FumenError> {
        if self.board().height() > FIELD_ROWS {
            return Err(FumenError::TooHigh);
        }
        Ok(Fumen { pages: vec![self.page()] }.to_string())
    }

    fn page(&self) -> Page {
        let pieces: &PieceSet = self.pieces();
        let quiz = self.falling().filter(|_| pieces.is_standard()).map(|falling| Quiz {
            hold: self.hold().and_then(|id| pieces[id].tetromino()),
            queue: ([falling.id].iter().chain(self.next()))
                .filter_map(|&id| pieces[id].tetromino())
                .collect(),
        });
        Page { stack: *self.stack(), quiz, ..Page::default() }
    }
}
