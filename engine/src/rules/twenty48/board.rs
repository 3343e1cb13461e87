//! The grid, its tiles and their text form.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::sim::excerpt;

/// The most cells that a board has.
pub(super) const MAX_CELLS: usize = 100;

/// Why text or numbers make no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// The text is not `ROWSxCOLUMNS`.
    #[error("{0:?} is not a size; write rows and columns, such as 4x4")]
    NotASize(String),
    /// A side is too short or too long.
    #[error("a grid has 2 to 10 rows and 2 to 10 columns, not {0}x{1}")]
    OutOfRange(usize, usize),
    /// A row differs in length from the first.
    #[error("row {row} has {found} cells, but row 1 has {expected}")]
    Ragged {
        /// The invalid row, counted from 1.
        row: usize,
        /// Its length.
        found: usize,
        /// The length of the first row.
        expected: usize,
    },
    /// A cell holds something that is no tile.
    #[error("{0:?} is not a tile; write 0 for an empty cell, or a power of two from 2 to 2^53")]
    NotATile(String),
}

/// The rows and columns of a grid, written `4x4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u8,
    cols: u8,
}

impl Size {
    /// The original game's 4x4.
    pub const ORIGINAL: Self = Self { rows: 4, cols: 4 };
    /// How long a side may be.
    pub const SIDES: RangeInclusive<usize> = 2..=10;

    /// Fails unless both lie in [`Size::SIDES`].
    pub fn new(rows: usize, cols: usize) -> Result<Self, BoardError> {
        if Self::SIDES.contains(&rows) && Self::SIDES.contains(&cols) {
            Ok(Self { rows: rows as u8, cols: cols as u8 })
        } else {
            Err(BoardError::OutOfRange(rows, cols))
        }
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        usize::from(self.rows)
    }

    /// The number of columns.
    pub fn cols(self) -> usize {
        usize::from(self.cols)
    }

    pub fn area(self) -> usize {
        self.rows() * self.cols()
    }

    /// The cell at an index in reading order.
    pub fn cell(self, index: usize) -> Cell {
        Cell { row: index / self.cols(), col: index % self.cols() }
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Size {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let sides = text
            .split_once(['x', 'X', '×'])
            .and_then(|(rows, cols)| Some((rows.trim().parse().ok()?, cols.trim().parse().ok()?)));
        let (rows, cols) = sides.ok_or_else(|| BoardError::NotASize(excerpt(text)))?;
        Self::new(rows, cols)
    }
}

/// A place on the board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// Rows from the top.
    pub row: usize,
    /// Columns from the left.
    pub col: usize,
}

/// A tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block(u8);

impl Block {
    /// The tile that gives the game its name.
    #[doc(hidden)]
    pub const GOAL: Self = Self(11);

    /// The number on the tile.
    pub fn value(self) -> u64 {
        1 << self.0
    }

    /// The power of two: 1 for 2, 11 for 2048.
    #[doc(hidden)]
    pub fn rank(self) -> u8 {
        self.0
    }

    #[doc(hidden)]
    pub fn from_rank(rank: u8) -> Option<Self> {
        (rank > 0).then_some(Self(rank))
    }
}

impl Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.value(), f)
    }
}

/// A grid of tiles. As text it is written top row first: `2,2,0/0,4,0`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    /// Each cell's rank in reading order, 0 for empty. Those past the grid's area are 0.
    ranks: [u8; MAX_CELLS],
    size: Size,
}

impl Board {
    /// The largest tile that a game may start with. A board full of these cannot overflow a score.
    #[doc(hidden)]
    pub const MAX_GIVEN_RANK: u8 = 53;

    /// A board with no tile.
    #[doc(hidden)]
    pub fn empty(size: Size) -> Self {
        Self { ranks: [0; MAX_CELLS], size }
    }

    /// A board from rows of values, with 0 for an empty cell.
    #[doc(hidden)]
    pub fn from_rows(rows: &[impl AsRef<[u64]>]) -> Result<Self, BoardError> {
        let expected = rows.first().map_or(0, |row| row.as_ref().len());
        if let Some(index) = rows.iter().position(|row| row.as_ref().len() != expected) {
            let found = rows[index].as_ref().len();
            return Err(BoardError::Ragged { row: index + 1, found, expected });
        }
        let mut board = Self::empty(Size::new(rows.len(), expected)?);
        for (rank, &value) in board.ranks.iter_mut().zip(rows.iter().flat_map(AsRef::as_ref)) {
            *rank = match value {
                0 => 0,
                2.. if value.is_power_of_two() && value.ilog2() <= Self::MAX_GIVEN_RANK.into() => {
                    value.ilog2() as u8
                }
                _ => return Err(BoardError::NotATile(value.to_string())),
            };
        }
        Ok(board)
    }

    /// The rows of values, with 0 for an empty cell.
    #[doc(hidden)]
    pub fn to_rows(self) -> Vec<Vec<u64>> {
        let value = |&rank: &u8| Block::from_rank(rank).map_or(0, Block::value);
        self.ranks().chunks(self.size.cols()).map(|row| row.iter().map(value).collect()).collect()
    }

    /// Its rows and columns.
    #[doc(hidden)]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tile in a cell. A cell outside the grid is empty.
    pub fn get(&self, row: usize, col: usize) -> Option<Block> {
        if row < self.size.rows() && col < self.size.cols() {
            Block::from_rank(self.ranks[row * self.size.cols() + col])
        } else {
            None
        }
    }

    /// Every tile with its place, in reading order.
    #[doc(hidden)]
    pub fn blocks(&self) -> impl Iterator<Item = (Cell, Block)> {
        let ranks = self.ranks().iter().enumerate();
        ranks.filter_map(|(index, &rank)| Some((self.size.cell(index), Block::from_rank(rank)?)))
    }

    /// The largest tile.
    #[doc(hidden)]
    pub fn largest(&self) -> Option<Block> {
        self.ranks().iter().copied().max().and_then(Block::from_rank)
    }

    /// Whether some direction moves something, under either merge rule.
    #[doc(hidden)]
    pub fn has_move(&self) -> bool {
        let (ranks, cols) = (self.ranks(), self.size.cols());
        if ranks.contains(&0) {
            return self.largest().is_some();
        }
        ranks.chunks(cols).any(|row| row.windows(2).any(|pair| pair[0] == pair[1]))
            || ranks.iter().zip(&ranks[cols..]).any(|(above, below)| above == below)
    }

    #[doc(hidden)]
    pub fn set(&mut self, cell: Cell, rank: u8) {
        let index = cell.row * self.size.cols() + cell.col;
        self.ranks_mut()[index] = rank;
    }

    pub(crate) fn ranks(&self) -> &[u8] {
        &self.ranks[..self.size.area()]
    }

    #[doc(hidden)]
    pub fn ranks_mut(&mut self) -> &mut [u8] {
        &mut self.ranks[..self.size.area()]
    }
}

impl Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &rank) in self.ranks().iter().enumerate() {
            if index > 0 {
                f.write_str(if index % self.size.cols() == 0 { "/" } else { "," })?;
            }
            write!(f, "{}", Block::from_rank(rank).map_or(0, Block::value))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

impl FromStr for Board {
    type Err = BoardError;

    /// Cells may also be set apart by semicolons or by spaces, and `.` is an empty cell.
    /// Rows may also stand on lines of their own, or in square brackets as in JSON.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        let trimmed = text.trim();
        let rows: Result<Vec<_>, _> = if trimmed.starts_with('[') && trimmed.ends_with(']') {
            bracketed_rows(trimmed).map(parse_row).collect()
        } else if trimmed.contains(['\n', '\r']) && !trimmed.contains('/') {
            text.split(['\n', '\r']).filter(|it| !it.trim().is_empty()).map(parse_line).collect()
        } else {
            trimmed.trim_end_matches('/').split('/').map(parse_row).collect()
        };
        Self::from_rows(&rows?)
    }
}

/// The contents of each innermost pair of brackets. Stray text comes out as a row too.
fn bracketed_rows(text: &str) -> impl Iterator<Item = &str> {
    let is_filler = |it: char| it.is_whitespace() || matches!(it, '[' | ',' | ';');
    let parts = text.split(']').filter(move |it| it.contains('[') || !it.chars().all(is_filler));
    parts.map(move |part| match part.rsplit_once('[') {
        Some((before, row)) if before.chars().all(is_filler) => row.trim().trim_end_matches(','),
        _ => part,
    })
}

/// A spreadsheet puts tabs between cells. Skipping a blank one would move the tiles after it.
fn parse_line(line: &str) -> Result<Vec<u64>, BoardError> {
    let is_from_sheet = line.contains('\t') && !line.trim().contains([' ', ',', ';']);
    if is_from_sheet { parse_row(&line.replace('\t', ",")) } else { parse_row(line) }
}

fn parse_row(row: &str) -> Result<Vec<u64>, BoardError> {
    let parse_cell = |cell: &str| match cell.trim().trim_matches('"') {
        "." => Ok(0),
        cell => cell.parse().map_err(|_| BoardError::NotATile(excerpt(cell))),
    };
    if row.contains([',', ';']) {
        row.split([',', ';']).map(parse_cell).collect()
    } else {
        row.split_whitespace().map(parse_cell).collect()
    }
}
