//! A puzzle being solved.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{CellMarks, Line, Mark, Options, Puzzle};
use crate::rules::myblock::{BadValue, Cell, Cells, split_word, whole_number};
use crate::sim::{Digest, Report, Rules, Seat};

/// Puts one mark on some cells, as one move. Written `built 1,2 1,3`: the mark, then `ROW,COL`.
///
/// Cells that are given, or beyond the block, are left as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Command {
    mark: Mark,
    cells: Cells,
}

impl Command {
    /// Marks the cells. [`Mark::Unknown`] rubs them out.
    pub fn new(mark: Mark, cells: impl Into<Cells>) -> Self {
        Self { mark, cells: cells.into() }
    }
}

impl Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.mark.fmt(f)?;
        self.cells.iter().try_for_each(|Cell { row, col }| write!(f, " {row},{col}"))
    }
}

impl FromStr for Command {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let (mark, cells) = split_word(text);
        let mark = mark.parse().map_err(|_| BadValue::expected("built, open or unknown", mark))?;
        let cell = |word: &str| {
            let (row, col) = word.split_once(',')?;
            Cells::from(Cell::new(whole_number(row).ok()?, whole_number(col).ok()?)).first()
        };
        let cells = cells.split_whitespace().map(|word| {
            cell(word).ok_or_else(|| BadValue::expected("ROW,COL, each from 0 to 9", word))
        });
        Ok(Self { mark, cells: cells.collect::<Result<_, _>>()? })
    }
}

/// What a command did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// These cells took a new mark.
    Marked(Mark, Cells),
    /// A line now has exactly its total.
    TotalMet(Line),
    /// The built cells are the solution.
    Solved,
}

/// The refusal of a command that would change no cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("those cells are given, or have that mark already")]
#[non_exhaustive]
pub struct NothingToMark;

/// A puzzle with the player's marks. It is solved when exactly the right cells are marked
/// built; marking open cells is only an aid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survey {
    puzzle: Puzzle,
    marks: CellMarks,
    moves: u32,
}

impl Survey {
    /// The puzzle being solved.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The mark on a cell, given or made.
    pub fn mark(&self, cell: Cell) -> Mark {
        self.marks.mark(cell)
    }

    /// How many cells of a line are marked built.
    pub fn built_in(&self, line: Line) -> u32 {
        (self.marks.built & line.cells()).len()
    }

    pub(crate) fn marks(&self) -> CellMarks {
        self.marks
    }
}

impl Rules for Survey {
    const NAME: &'static str = "survey";
    const REAL_TIME: bool = false;

    type Config = Options;
    type Command = Command;
    type Event = Event;
    type Refusal = NothingToMark;

    fn start(options: &Options, seed: u64) -> Self {
        let puzzle = options.puzzle(seed);
        Self { puzzle, marks: puzzle.givens(), moves: 0 }
    }

    fn apply(
        &mut self,
        _seat: Seat,
        &Command { mark, cells }: &Command,
        events: &mut Vec<Event>,
    ) -> Result<(), NothingToMark> {
        let markable = cells & self.puzzle.hidden();
        let changed: Cells = markable.iter().filter(|&cell| self.mark(cell) != mark).collect();
        if changed.is_empty() {
            return Err(NothingToMark);
        }
        let before = self.clone();
        self.marks = self.marks.with(mark, changed);
        self.moves += 1;
        events.push(Event::Marked(mark, changed));
        let is_met = |game: &Self, line: Line| game.built_in(line) == game.puzzle.total(line);
        let met = self.puzzle.lines().filter(|&line| is_met(self, line) && !is_met(&before, line));
        events.extend(met.map(Event::TotalMet).chain(self.is_over().then_some(Event::Solved)));
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.marks.built == self.puzzle.solution
    }

    fn move_number(&self) -> Option<u32> {
        Some(self.moves)
    }

    fn digest(&self, digest: &mut Digest) {
        self.puzzle.lines().for_each(|line| digest.number(self.puzzle.total(line)));
        self.puzzle.rows_of(self.marks).iter().for_each(|row| digest.bytes(row.as_bytes()));
    }
}

impl Report for Survey {
    fn report(&self) -> impl serde::Serialize {
        let mut report = self.puzzle.clues();
        report["marks"] = self.puzzle.rows_of(self.marks).into();
        report
    }
}
