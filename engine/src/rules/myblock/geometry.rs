//! The sizes of blocks and houses, and where a house stands.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{BadValue, Cell, Cells, whole_number};

/// The rows and columns of a block: 3 to 10 of each. Written `5x7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size(Shape);

#[doc(hidden)]
impl Size {
    /// How many rows, or columns, a block may have.
    pub const SIDES: RangeInclusive<i32> = 3..=10;
    pub(crate) const LARGEST: Self = Self(Shape::new(10, 10));

    /// Fails if either side is outside [`Size::SIDES`].
    pub fn new(rows: i32, cols: i32) -> Result<Self, BadValue> {
        Ok(Self(Shape::new(Self::side(rows, "rows")?, Self::side(cols, "columns")?)))
    }

    pub fn side(count: i32, lines: &str) -> Result<i32, BadValue> {
        if Self::SIDES.contains(&count) {
            return Ok(count);
        }
        Err(BadValue::new(format!("a block has 3 to 10 {lines}, not {count}")))
    }

    /// The number of rows.
    pub fn rows(self) -> i32 {
        self.0.rows
    }

    /// The number of columns.
    pub fn cols(self) -> i32 {
        self.0.cols
    }

    /// The whole block.
    pub fn land(self) -> Footprint {
        self.0.at(Cell::default())
    }

    /// The block without its edge: where houses may stand.
    pub fn interior(self) -> Footprint {
        Footprint::new(1, 1, self.rows() - 2, self.cols() - 2)
    }
}

impl Default for Size {
    fn default() -> Self {
        Self(Shape::new(8, 8))
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Size {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let Shape { rows, cols } = text.parse()?;
        Self::new(rows, cols)
    }
}

/// The size of a house, in cells. Written `2x3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    /// From top to bottom.
    pub rows: i32,
    /// From left to right.
    pub cols: i32,
}

impl Shape {
    /// A shape of this many rows and columns.
    pub const fn new(rows: i32, cols: i32) -> Self {
        Self { rows, cols }
    }

    /// The shape rotated by 90°.
    #[doc(hidden)]
    pub fn turned(self) -> Self {
        Self::new(self.cols, self.rows)
    }

    /// The shape with its top left corner on a cell.
    #[doc(hidden)]
    pub fn at(self, corner: Cell) -> Footprint {
        Footprint::new(corner.row, corner.col, self.rows, self.cols)
    }
}

impl Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Shape {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let sides = text.split_once(['x', 'X', '×']);
        match sides.map(|(rows, cols)| (whole_number(rows), whole_number(cols))) {
            Some((Ok(rows), Ok(cols))) => Ok(Self::new(rows, cols)),
            _ => Err(BadValue::expected("rows x columns, such as 5x7", text)),
        }
    }
}

/// Where a house stands, or would stand. Written `ROW COL ROWS COLS`.
///
/// It may hold any numbers. The block validates them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Footprint {
    /// The top row, from 0.
    pub row: i32,
    /// The left column, from 0.
    pub col: i32,
    /// How many rows it covers.
    pub rows: i32,
    /// How many columns it covers.
    pub cols: i32,
}

#[doc(hidden)]
impl Footprint {
    /// A footprint from its top left corner and its size.
    pub const fn new(row: i32, col: i32, rows: i32, cols: i32) -> Self {
        Self { row, col, rows, cols }
    }

    /// The smallest footprint that holds both cells.
    pub fn between(one: Cell, other: Cell) -> Self {
        let (rows, cols) = ((one.row - other.row).abs() + 1, (one.col - other.col).abs() + 1);
        Self::new(one.row.min(other.row), one.col.min(other.col), rows, cols)
    }

    /// Its size.
    pub fn shape(self) -> Shape {
        Shape::new(self.rows, self.cols)
    }

    /// Its top left cell.
    pub fn corner(self) -> Cell {
        Cell::new(self.row, self.col)
    }

    /// The cells that it covers, as far as the largest block reaches.
    pub fn cells(self) -> Cells {
        Cells::spanning(self.row..self.bottom(), self.col..self.right())
    }

    /// The first row below it.
    pub fn bottom(self) -> i32 {
        self.row.saturating_add(self.rows)
    }

    /// The first column to its right.
    pub fn right(self) -> i32 {
        self.col.saturating_add(self.cols)
    }

    pub(crate) fn encloses(self, inner: Self) -> bool {
        inner.row >= self.row
            && inner.col >= self.col
            && inner.bottom() <= self.bottom()
            && inner.right() <= self.right()
    }

    /// Its cells and all that touch them, corner to corner included.
    pub fn surroundings(self) -> Cells {
        Cells::spanning(self.row - 1..self.bottom() + 1, self.col - 1..self.right() + 1)
    }
}

impl From<Footprint> for Cells {
    fn from(footprint: Footprint) -> Self {
        footprint.cells()
    }
}

impl Display for Footprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {} {}", self.row, self.col, self.rows, self.cols)
    }
}

impl FromStr for Footprint {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let numbers = text.split_whitespace().take(5).map(whole_number);
        match numbers.collect::<Result<Vec<i32>, BadValue>>()?[..] {
            [row, col, rows, cols] => Ok(Self::new(row, col, rows, cols)),
            _ => Err(BadValue::expected("ROW COL ROWS COLS", text)),
        }
    }
}
