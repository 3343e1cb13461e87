//! The locked cells with their colours. The rules ask only the bitboard inside.

use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use super::board::read_cells;
use crate::rules::tetris::pieces::shape::write_cells;
use crate::rules::tetris::{
    Board, BoardError, HEIGHT, Piece, Pose, RowSet, Tetromino, Tint, WIDTH,
};

/// One row of cells, from the left.
pub type Row = [Option<Tint>; WIDTH as usize];

const EMPTY_ROW: Row = [None; WIDTH as usize];

/// A [`Board`] that remembers the colour of each cell.
///
/// It is written like a board, with a tetromino's letter for its colour and `#` for grey.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Stack {
    board: Board,
    rows: [Row; HEIGHT as usize],
}

impl Stack {
    /// Which cells are filled.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The colours of row `y`. Rows outside the well are empty.
    pub fn row(&self, y: i8) -> &Row {
        self.rows.get(y as usize).unwrap_or(&EMPTY_ROW)
    }

    pub fn set(&mut self, x: i8, y: i8, tint: Option<Tint>) {
        self.board.set(x, y, tint.is_some());
        self.rows[y as usize][x as usize] = tint;
    }

    /// Locks a piece and removes the full rows, each of which is shown to `removed`.
    pub fn lock(&mut self, piece: &Piece, pose: Pose, removed: impl FnMut(i8, Row)) -> RowSet {
        self.fill(piece, pose);
        self.remove_full_rows(removed)
    }

    /// Colours the cells of a piece, and removes no row.
    pub fn fill(&mut self, piece: &Piece, pose: Pose) {
        self.board.lock(piece.shape(pose.rotation), pose.x, pose.y);
        for (x, y) in piece.cells(pose) {
            self.rows[y as usize][x as usize] = Some(piece.tint());
        }
    }

    pub fn clear_rows(&mut self) -> RowSet {
        self.remove_full_rows(|_, _| {})
    }

    fn remove_full_rows(&mut self, mut removed: impl FnMut(i8, Row)) -> RowSet {
        let full = self.board.clear();
        if full.count() > 0 {
            for y in full.iter().rev() {
                removed(y, self.rows[y as usize]);
                self.rows.copy_within(y as usize + 1.., y as usize);
                self.rows[HEIGHT as usize - 1] = EMPTY_ROW;
            }
        }
        full
    }

    /// The same with left and right swapped, and each colour changed by `recolour`.
    pub fn mirrored(&self, recolour: impl Fn(Tint) -> Tint) -> Self {
        let mut mirrored = Self::default();
        for (x, y) in (0..self.board.height()).flat_map(|y| (0..WIDTH).map(move |x| (x, y))) {
            mirrored.set(WIDTH - 1 - x, y, self.row(y)[x as usize].map(&recolour));
        }
        mirrored
    }

    /// Pushes in a row of garbage from below.
    pub fn raise(&mut self, hole: i8) {
        self.board.raise(hole);
        self.rows.rotate_right(1);
        self.rows[0] = std::array::from_fn(|x| (x != hole as usize).then_some(Tint::Grey));
    }
}

impl FromStr for Stack {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let mut stack = Self::default();
        read_cells(text, |x, y, mark| {
            let tetromino = mark.to_string().parse::<Tetromino>();
            stack.set(x, y, Some(tetromino.map_or(Tint::Grey, Tetromino::tint)));
        })?;
        Ok(stack)
    }
}

impl Display for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |tint: Tint| *Tetromino::NAMES.get(tint as usize).unwrap_or(&"#");
        let symbol = |x: i8, y: i8| self.row(y)[x as usize].map_or(".", letter);
        write_cells(f, WIDTH, self.board.height(), symbol)
    }
}

impl Debug for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Stack({self})")
    }
}
