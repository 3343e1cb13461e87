//! A puzzle being solved.

use super::command::Action;
use super::{CellMarks, Command, Line, Mark, Options, Puzzle};
use crate::rules::myblock::{Cell, Cells};
use crate::sim::{Digest, Rules, Seat};

/// What a command did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// These cells took a new mark.
    Marked(Mark, Cells),
    /// A line now has exactly its total.
    TotalMet(Line),
    /// The built cells are the solution.
    Solved,
    /// These cells took a new mark in pencil.
    Pencilled(Mark, Cells),
    /// The pencil marks were kept or wiped.
    WhatIfEnded,
}

/// The refusal of a command that would change no cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("those cells are given, or have that mark already")]
pub struct NothingToMark;

/// A puzzle with the player's marks. It is solved when exactly the right cells are marked
/// built; marking open cells is only an aid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survey {
    puzzle: Puzzle,
    marks: CellMarks,
    /// The marks of a what-if. They lie only on cells that `marks` leaves unknown.
    pencil: CellMarks,
    /// The cells that the what-if began with.
    assumed: Cells,
    moves: u32,
}

#[doc(hidden)]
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
    pub(crate) fn built_in(&self, line: Line) -> u32 {
        (self.marks.built & line.cells()).len()
    }

    pub fn marks(&self) -> CellMarks {
        self.marks
    }

    pub fn pencil(&self) -> CellMarks {
        self.pencil
    }

    /// The pencil marks that the what-if began with.
    pub fn assumed(&self) -> Cells {
        self.assumed
    }

    /// The cells that can take a real mark, or else a pencil mark.
    pub fn markable(&self, in_pencil: bool) -> Cells {
        self.puzzle.hidden() - if in_pencil { self.marks.known() } else { Cells::NONE }
    }

    /// Gives real marks to some cells, in place of any pencil marks on them.
    fn put(&mut self, mark: Mark, cells: Cells, events: &mut Vec<Event>) {
        self.marks = self.marks.with(mark, cells);
        self.pencil = self.pencil.with(Mark::Unknown, cells);
        events.extend((!cells.is_empty()).then_some(Event::Marked(mark, cells)));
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
        Self {
            puzzle,
            marks: puzzle.givens(),
            pencil: CellMarks::default(),
            assumed: Cells::NONE,
            moves: 0,
        }
    }

    fn apply(
        &mut self,
        _seat: Seat,
        &Command(action): &Command,
        events: &mut Vec<Event>,
    ) -> Result<(), NothingToMark> {
        let before = self.clone();
        let differing = |marks: CellMarks, mark: Mark, cells: Cells| {
            let changed: Cells = cells.iter().filter(|&cell| marks.mark(cell) != mark).collect();
            if changed.is_empty() { Err(NothingToMark) } else { Ok(changed) }
        };
        match action {
            Action::Mark(mark, cells) => {
                self.put(mark, differing(self.marks, mark, cells & self.markable(false))?, events);
            }
            Action::Pencil(mark, cells) => {
                let changed = differing(self.pencil, mark, cells & self.markable(true))?;
                if self.pencil.known().is_empty() {
                    self.assumed = changed;
                }
                self.pencil = self.pencil.with(mark, changed);
                events.push(Event::Pencilled(mark, changed));
            }
            Action::Keep | Action::Wipe if self.pencil.known().is_empty() => {
                return Err(NothingToMark);
            }
            Action::Keep => {
                self.put(Mark::Open, before.pencil.open, events);
                self.put(Mark::Built, before.pencil.built, events);
                events.push(Event::WhatIfEnded);
            }
            Action::Wipe => {
                self.pencil = CellMarks::default();
                events.push(Event::WhatIfEnded);
            }
        }
        self.assumed = self.assumed & self.pencil.known();
        self.moves += 1;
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
        if !self.pencil.known().is_empty() {
            self.puzzle.rows_of(self.pencil).iter().for_each(|row| digest.bytes(row.as_bytes()));
        }
    }
}

#[doc(hidden)]
impl Survey {
    /// Its part of `replay --json`.
    pub fn report(&self) -> impl serde::Serialize {
        let mut report = self.puzzle.clues();
        report["marks"] = self.puzzle.rows_of(self.marks).into();
        report["pencil"] = self.puzzle.rows_of(self.pencil).into();
        report
    }
}
