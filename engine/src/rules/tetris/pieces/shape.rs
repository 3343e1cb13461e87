//! The cells of a piece in one rotation.

use std::fmt::{self, Display};
use std::str::FromStr;

/// Why cells make no shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShapeError {
    /// Nothing was drawn.
    #[error("the piece is empty: it needs at least one cell")]
    Empty,
    /// The drawing is too large.
    #[error("the piece is {width} wide and {height} high, and the most is 5x5")]
    Oversized {
        /// The columns that it spans.
        width: usize,
        /// The rows that it spans.
        height: usize,
    },
    /// A character of the drawing stands for no cell.
    #[error("a drawing cannot hold {0:?}: write '#' for a cell and '.' for a gap")]
    Mark(char),
}

/// One to 25 cells, measured from the bottom left corner of the smallest rectangle round them.
///
/// As text it is written top row first: a T is `.#./###`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    rows: [u8; Self::MAX_SIZE],
    width: u8,
    height: u8,
}

impl Shape {
    /// The most cells that a shape is wide or high.
    pub const MAX_SIZE: usize = 5;

    /// The shape of these `(x, y)` cells, wherever they lie.
    pub fn from_cells(cells: impl IntoIterator<Item = (i32, i32)>) -> Result<Self, ShapeError> {
        let cells: Vec<(i32, i32)> = cells.into_iter().collect();
        let span = |axis: fn(&(i32, i32)) -> i32| {
            let (low, high) = (cells.iter().map(axis).min()?, cells.iter().map(axis).max()?);
            Some((low, (high.abs_diff(low) as usize).saturating_add(1)))
        };
        let ((left, width), (bottom, height)) =
            span(|cell| cell.0).zip(span(|cell| cell.1)).ok_or(ShapeError::Empty)?;
        if width.max(height) > Self::MAX_SIZE {
            return Err(ShapeError::Oversized { width, height });
        }
        let mut rows = [0; Self::MAX_SIZE];
        for (x, y) in cells {
            rows[(y - bottom) as usize] |= 1 << (x - left);
        }
        Ok(Self { rows, width: width as u8, height: height as u8 })
    }

    /// Its rows, bottom first, with bit `x` for column `x`. Rows above its height are 0.
    #[inline]
    pub fn rows(&self) -> &[u8; Self::MAX_SIZE] {
        &self.rows
    }

    /// How many columns it spans.
    #[inline]
    pub fn width(&self) -> i8 {
        self.width as i8
    }

    /// How many rows it spans.
    #[inline]
    pub fn height(&self) -> i8 {
        self.height as i8
    }

    /// Whether it covers a cell. False outside its rectangle.
    pub fn has(&self, x: i8, y: i8) -> bool {
        (0..self.width()).contains(&x)
            && (0..self.height()).contains(&y)
            && self.rows[y as usize] >> x & 1 == 1
    }

    /// Its `(x, y)` cells, bottom row first.
    pub fn cells(self) -> impl Iterator<Item = (i8, i8)> + Clone {
        (0..self.height())
            .flat_map(move |y| (0..self.width()).map(move |x| (x, y)))
            .filter(move |&(x, y)| self.has(x, y))
    }

    /// The shape after a 90° rotation clockwise.
    pub fn rotated(self) -> Self {
        let mut rows = [0; Self::MAX_SIZE];
        for (x, y) in self.cells() {
            rows[(self.width() - 1 - x) as usize] |= 1 << y;
        }
        Self { rows, width: self.height, height: self.width }
    }
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let mut cells = Vec::new();
        for (row, y) in text.trim().split('/').zip(0..) {
            for (mark, x) in row.chars().filter(|mark| !mark.is_whitespace()).zip(0..) {
                match mark {
                    '#' | 'x' | 'X' => cells.push((x, -y)),
                    '.' | '_' => {}
                    _ => return Err(ShapeError::Mark(mark)),
                }
            }
        }
        Self::from_cells(cells)
    }
}

impl Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_cells(f, self.width(), self.height(), |x, y| if self.has(x, y) { "#" } else { "." })
    }
}

/// Writes a grid top row first, with `/` between the rows.
pub(crate) fn write_cells(
    f: &mut fmt::Formatter<'_>,
    width: i8,
    height: i8,
    symbol: impl Fn(i8, i8) -> &'static str,
) -> fmt::Result {
    let row = |y: i8| (0..width).map(|x| symbol(x, y)).collect::<String>();
    f.write_str(&(0..height).rev().map(row).collect::<Vec<String>>().join("/"))
}
