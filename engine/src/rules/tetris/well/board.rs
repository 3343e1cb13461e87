//! The well as a bitboard: which cells are filled, and nothing else.

use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use super::line_clear::{self, PieceMask};
use super::rows::{FULL_ROW, HEIGHT, RowSet, WIDTH};
use crate::rules::tetris::pieces::shape::write_cells;
use crate::rules::tetris::{Instructions, Shape};

/// The locked cells. `x` runs right and `y` up, from 0.
///
/// As text it is written top row first and rests on the floor: `####....../###...####`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    rows: [u16; HEIGHT as usize],
}

impl Board {
    /// A well with nothing in it.
    pub const EMPTY: Self = Self { rows: [0; HEIGHT as usize] };

    #[inline]
    pub(super) fn of_rows(rows: [u16; HEIGHT as usize]) -> Self {
        Self { rows }
    }

    /// Row `y`, with bit `x` for column `x`. Rows outside the well are 0.
    #[inline]
    #[doc(hidden)]
    pub fn row(&self, y: i8) -> u16 {
        self.rows.get(y as usize).copied().unwrap_or(0)
    }

    /// Every row, bottom first.
    #[inline]
    #[doc(hidden)]
    pub fn rows(&self) -> &[u16; HEIGHT as usize] {
        &self.rows
    }

    /// Whether a cell is filled, or lies outside the well.
    #[inline]
    pub fn is_blocked(&self, x: i8, y: i8) -> bool {
        !(0..WIDTH).contains(&x) || !(0..HEIGHT).contains(&y) || self.row(y) >> x & 1 == 1
    }

    /// Fills or empties a cell. A cell outside the well is ignored.
    #[doc(hidden)]
    pub fn set(&mut self, x: i8, y: i8, filled: bool) {
        if (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y) {
            let row = &mut self.rows[y as usize];
            *row = *row & !(1 << x) | u16::from(filled) << x;
        }
    }

    /// The number of rows up to the highest filled cell.
    #[doc(hidden)]
    pub fn height(&self) -> i8 {
        self.rows.iter().rposition(|&row| row != 0).map_or(0, |y| y as i8 + 1)
    }

    /// Whether no cell is filled.
    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    /// Whether a shape with its corner at `(x, y)` is inside the well and on no filled cell.
    #[inline]
    #[doc(hidden)]
    pub fn fits(&self, shape: &Shape, x: i8, y: i8) -> bool {
        (0..=WIDTH - shape.width()).contains(&x)
            && (0..=HEIGHT - shape.height()).contains(&y)
            && (shape.rows().iter().zip(&self.rows[y as usize..]))
                .all(|(&cells, &row)| u16::from(cells) << x & row == 0)
    }

    /// The row at which a shape that fits at `(x, y)` comes to rest.
    #[doc(hidden)]
    pub fn landing(&self, shape: &Shape, x: i8, mut y: i8) -> i8 {
        while self.fits(shape, x, y - 1) {
            y -= 1;
        }
        y
    }

    /// Fills the cells of a shape, which must fit.
    #[inline]
    #[doc(hidden)]
    pub fn lock(&mut self, shape: &Shape, x: i8, y: i8) {
        for (&cells, row) in shape.rows().iter().zip(&mut self.rows[y as usize..]) {
            *row |= u16::from(cells) << x;
        }
    }

    /// Removes every full row, wherever it is, and tells where they were.
    #[doc(hidden)]
    pub fn clear(&mut self) -> RowSet {
        let rows = self.rows;
        line_clear::place(&rows, &mut self.rows, PieceMask::default(), Instructions::best())
    }

    /// Makes `result` a copy of this board with a shape locked and every full row removed.
    ///
    /// This is [`lock`](Self::lock) and [`clear`](Self::clear) in one step, for searches.
    #[inline]
    #[doc(hidden)]
    pub fn place_into(
        &self,
        result: &mut Self,
        shape: &Shape,
        x: i8,
        y: i8,
        instructions: Instructions,
    ) -> RowSet {
        line_clear::place(&self.rows, &mut result.rows, PieceMask::new(shape, x, y), instructions)
    }

    /// Pushes in a row from below, full but for column `hole`. The top row is lost.
    #[doc(hidden)]
    pub fn raise(&mut self, hole: i8) {
        self.rows.rotate_right(1);
        self.rows[0] = FULL_ROW & !(1 << hole);
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// Why text is not a board. Rows count from 1, as written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// A row is too short or too long.
    #[error("row {row} has {cells} cells, but the well is {WIDTH} wide")]
    Width {
        /// The row at fault.
        row: usize,
        /// How many cells it has.
        cells: usize,
    },
    /// A character stands for no cell.
    #[error("row {row} holds {mark:?}: write '#' or a letter for a block and '.' for a gap")]
    Mark {
        /// The row at fault.
        row: usize,
        /// The character.
        mark: char,
    },
    /// There are too many rows.
    #[error("a board has at most {HEIGHT} rows")]
    Height,
}

/// Calls `fill` with the place and the character of each block of a written board.
pub(crate) fn read_cells(text: &str, mut fill: impl FnMut(i8, i8, char)) -> Result<(), BoardError> {
    let text = text.trim().trim_matches('/');
    // Rows are separated by slashes, line ends or spaces. Two slashes make a row that is too short.
    let rows = text
        .split_terminator('/')
        .flat_map(|part| part.split_whitespace().chain(part.trim().is_empty().then_some("")));
    let height = rows.clone().count();
    if height > HEIGHT as usize {
        return Err(BoardError::Height);
    }
    for (line, row) in rows.zip(1..) {
        let cells = line.chars().count();
        if cells != WIDTH as usize {
            return Err(BoardError::Width { row, cells });
        }
        for (mark, x) in line.chars().zip(0..) {
            match mark {
                '.' | '_' => {}
                '#' | 'a'..='z' | 'A'..='Z' => fill(x, (height - row) as i8, mark),
                _ => return Err(BoardError::Mark { row, mark }),
            }
        }
    }
    Ok(())
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let mut board = Self::EMPTY;
        read_cells(text, |x, y, _| board.set(x, y, true))?;
        Ok(board)
    }
}

impl Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_cells(f, WIDTH, self.height(), |x, y| if self.is_blocked(x, y) { "#" } else { "." })
    }
}

impl Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
