//! A puzzle's clues, and the marks on its cells.

use std::fmt::{self, Display};

use crate::rules::myblock::{Cell, Cells, Footprint, MyBlock, Size};
use crate::sim::named_enum;

named_enum! {
    /// The hardest reasoning that a puzzle needs.
    #[derive(Default)]
    pub enum Grade {
        /// One total, or one 2x2 square, at a time.
        #[default]
        Easy = "easy",
        /// Two neighbouring lines together.
        Medium = "medium",
        /// Assuming one cell's mark, and following easy steps to a contradiction.
        Hard = "hard",
    }
}

named_enum! {
    /// The mark on a cell.
    pub enum Mark {
        /// Part of a house.
        Built = "built",
        /// Unused land.
        Open = "open",
        /// Nothing yet.
        Unknown = "unknown",
    }
}

/// A row or a column, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// A row.
    Row(i32),
    /// A column.
    Col(i32),
}

impl Line {
    /// Its cells on the largest block.
    pub fn cells(self) -> Cells {
        let whole = Size::LARGEST.land();
        match self {
            Self::Row(row) => Footprint { row, rows: 1, ..whole }.cells(),
            Self::Col(col) => Footprint { col, cols: 1, ..whole }.cells(),
        }
    }

    /// The cell at a place along the line.
    pub fn cell(self, along: i32) -> Cell {
        match self {
            Self::Row(row) => Cell::new(row, along),
            Self::Col(col) => Cell::new(along, col),
        }
    }

    /// The line below it, or to its right.
    pub fn next(self) -> Self {
        match self {
            Self::Row(row) => Self::Row(row + 1),
            Self::Col(col) => Self::Col(col + 1),
        }
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {row}"),
            Self::Col(col) => write!(f, "column {col}"),
        }
    }
}

/// The cells known, or believed, to be built and to be open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellMarks {
    pub built: Cells,
    pub open: Cells,
}

impl CellMarks {
    pub fn known(self) -> Cells {
        self.built | self.open
    }

    pub fn with(self, mark: Mark, cells: Cells) -> Self {
        let marked = |kind: Mark, old: Cells| if kind == mark { old | cells } else { old - cells };
        Self { built: marked(Mark::Built, self.built), open: marked(Mark::Open, self.open) }
    }

    /// These marks together with others, which lie on other cells.
    pub fn and(self, other: Self) -> Self {
        Self { built: self.built | other.built, open: self.open | other.open }
    }

    pub fn mark(self, cell: Cell) -> Mark {
        match (self.built.contains(cell), self.open.contains(cell)) {
            (true, _) => Mark::Built,
            (_, true) => Mark::Open,
            _ => Mark::Unknown,
        }
    }

    /// The 2x2 squares in which a diagonal is built and another cell is open.
    pub(crate) fn broken_squares(self) -> Cells {
        self.broken_squares_meeting(self.built)
    }

    /// Those of them that have one of `cells`.
    pub(crate) fn broken_squares_meeting(self, cells: Cells) -> Cells {
        let Self { built, open } = self;
        let falling = built & built.moved(-1, -1) & (open.moved(0, -1) | open.moved(-1, 0));
        let rising = built.moved(0, -1) & built.moved(-1, 0) & (open | open.moved(-1, -1));
        let pairs = cells | cells.moved(0, -1);
        let corners = (falling | rising) & (pairs | pairs.moved(-1, 0));
        let tops = corners | corners.moved(0, 1);
        tops | tops.moved(1, 0)
    }
}

/// A hidden layout and the cells of it that are revealed.
///
/// `Display` writes its ID and `FromStr` reads one. An ID holds the whole puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(in crate::rules::myblock) size: Size,
    pub(in crate::rules::myblock) solution: Cells,
    pub(in crate::rules::myblock) revealed: Cells,
    pub(in crate::rules::myblock) grade: Grade,
}

impl Puzzle {
    /// The size of its block.
    #[doc(hidden)]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The hardest reasoning that it needs.
    #[doc(hidden)]
    pub fn grade(&self) -> Grade {
        self.grade
    }

    /// How many cells of a line are built.
    #[doc(hidden)]
    pub fn total(&self, line: Line) -> u32 {
        (self.solution & line.cells()).len()
    }

    /// What the player is told about a cell. The edge of the block is always open.
    #[doc(hidden)]
    pub fn given(&self, cell: Cell) -> Mark {
        self.givens().mark(cell)
    }

    /// The built cells of the one layout that fits the clues.
    pub fn solution(&self) -> Cells {
        self.solution
    }

    /// The solution as houses, numbered in reading order.
    #[doc(hidden)]
    pub fn block(&self) -> MyBlock {
        let mut block = MyBlock::from(self.size);
        for corner in self.solution.iter() {
            let run = |down: i32, right: i32| {
                let cells = (0..).map(|n| Cell::new(corner.row + n * down, corner.col + n * right));
                cells.take_while(|&cell| self.solution.contains(cell)).count() as i32
            };
            // Only a house's first cell builds it: the others are refused for overlapping.
            block.add_house(corner.row, corner.col, run(1, 0), run(0, 1)).ok();
        }
        block
    }

    /// Every row and then every column, those on the edge included.
    #[doc(hidden)]
    pub fn lines(&self) -> impl Iterator<Item = Line> + use<> {
        (0..self.size.rows()).map(Line::Row).chain((0..self.size.cols()).map(Line::Col))
    }

    pub(crate) fn givens(&self) -> CellMarks {
        let open = self.size.land().cells() - self.hidden() - self.solution;
        CellMarks { built: self.revealed & self.solution, open }
    }

    /// The cells that a player may mark.
    #[doc(hidden)]
    pub fn hidden(&self) -> Cells {
        self.size.interior().cells() - self.revealed
    }

    /// The clues, as `survey --json` prints them.
    #[doc(hidden)]
    pub fn clues(&self) -> serde_json::Value {
        let totals = |count: i32, line: fn(i32) -> Line| -> Vec<u32> {
            (0..count).map(|index| self.total(line(index))).collect()
        };
        serde_json::json!({
            "id": self.to_string(),
            "size": self.size.to_string(),
            "grade": self.grade.name(),
            "row_totals": totals(self.size.rows(), Line::Row),
            "col_totals": totals(self.size.cols(), Line::Col),
            "given": self.rows_of(self.givens()),
        })
    }

    /// The clues laid out for paper, with each total at the end of its line.
    #[doc(hidden)]
    pub fn sheet(&self) -> String {
        let mut sheet = format!("Survey {self} ({})\n\n", self.grade);
        for (cells, row) in self.rows_of(self.givens()).iter().zip(0..) {
            sheet.extend(cells.chars().flat_map(|cell| [cell, ' ']));
            sheet += &format!(" {}\n", self.total(Line::Row(row)));
        }
        let totals = (0..self.size.cols()).map(|col| self.total(Line::Col(col)).to_string());
        let totals = totals.collect::<Vec<String>>().join(" ");
        sheet + &format!("\n{totals}\n\n# built   . open   ? to find\n")
    }

    /// Marks as text: `#` built, `.` open and `?` unknown.
    pub(crate) fn rows_of(&self, marks: CellMarks) -> Vec<String> {
        let symbol = |cell: Cell| ['#', '.', '?'][marks.mark(cell) as usize];
        let row = |row: i32| (0..self.size.cols()).map(|col| symbol(Cell::new(row, col))).collect();
        (0..self.size.rows()).map(row).collect()
    }
}
