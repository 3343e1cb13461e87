//! The three kinds of reasoning. Grading, generating and hints all use these steps.
//!
//! Each step marks only what every layout that fits the clues must have, so a puzzle that
//! they finish has exactly one solution.

use super::layouts::can_be_neighbours;
use super::{CellMarks, Grade, Line, Mark, Puzzle};
use crate::rules::myblock::{Cell, Cells, Footprint};

const DIAGONALS: [(i32, i32); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

/// Why some cells must take a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The line has all its built cells.
    TotalMet(Line),
    /// The line needs every cell that is left.
    TotalNeedsAll(Line),
    /// Two built cells meet at a corner, so they are one house.
    SameHouse,
    /// A house ends here, so nothing may stand at its corner.
    HouseCorner,
    /// All the ways to fill this line and the next, of which there are this many, agree.
    TwoLines(Line, usize),
    /// The other mark leads, by easy steps through these cells, to a conflict.
    WhatIf(Conflict, CellMarks),
}

/// A contradiction in the marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict {
    TooMany(Line),
    TooFew(Line),
    BrokenSquare,
}

/// One step towards the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deduction {
    pub mark: Mark,
    pub cells: Cells,
    pub reason: Reason,
    /// The cells to look at in order to see it.
    pub evidence: Cells,
}

/// The simplest step that follows from correct marks.
pub(crate) fn next_deduction(puzzle: &Puzzle, marks: CellMarks) -> Option<Deduction> {
    let solver = Solver::new(puzzle);
    let ways =
        |step: &Deduction| if let Reason::TwoLines(_, ways) = step.reason { ways } else { 0 };
    solver
        .easy_step(marks)
        .or_else(|| solver.pair_steps(marks).min_by_key(ways))
        .or_else(|| solver.what_ifs(marks).min_by_key(|step| step.evidence.len()))
}

/// The built cells of each way to complete a line and the next.
pub(crate) fn ways_to_fill(puzzle: &Puzzle, marks: CellMarks, line: Line) -> Vec<Cells> {
    let solver = Solver::new(puzzle);
    let pair = solver.pairs().find(|pair| pair[0].line == line);
    pair.map_or(Vec::new(), |pair| {
        ways(pair, marks).into_iter().map(|way| cells_of(pair, way)).collect()
    })
}

struct Total {
    line: Line,
    cells: Cells,
    built: u32,
}

impl Total {
    /// Every way to complete one line, as bits along it.
    fn fillings(&self, marks: CellMarks) -> Vec<u16> {
        let along = |cells: Cells| -> u16 {
            let bit = |cell: Cell| if let Line::Row(_) = self.line { cell.col } else { cell.row };
            (cells & self.cells).iter().map(|cell| 1 << bit(cell)).sum()
        };
        let (built, unknown) = (along(marks.built), along(self.cells - marks.known()));
        let subsets =
            std::iter::successors(Some(unknown), |&subset| Some(subset.checked_sub(1)? & unknown));
        subsets
            .map(|subset| built | subset)
            .filter(|bits| bits.count_ones() == self.built)
            .collect()
    }
}

/// Every way to complete two neighbouring lines with houses kept apart.
fn ways(pair: &[Total], marks: CellMarks) -> Vec<[u16; 2]> {
    let (firsts, seconds) = (pair[0].fillings(marks), pair[1].fillings(marks));
    let mut ways = Vec::new();
    for first in firsts {
        let fitting = seconds.iter().filter(|&&second| can_be_neighbours(first, second));
        ways.extend(fitting.map(|&second| [first, second]));
    }
    ways
}

fn cells_of(pair: &[Total], bits: [u16; 2]) -> Cells {
    let places = (0..2).flat_map(|side| (1..9).map(move |along| (side, along)));
    let set = places.filter(|&(side, along)| bits[side] >> along & 1 == 1);
    set.map(|(side, along)| pair[side].line.cell(along)).collect()
}

/// A puzzle's totals, laid out for speed. It does not know the solution.
pub(crate) struct Solver {
    interior: Cells,
    totals: Vec<Total>,
}

impl Solver {
    pub fn new(puzzle: &Puzzle) -> Self {
        let interior = puzzle.size.interior().cells();
        let total =
            |line: Line| Total { line, cells: line.cells() & interior, built: puzzle.total(line) };
        let totals = puzzle.lines().map(total).filter(|total| !total.cells.is_empty()).collect();
        Self { interior, totals }
    }

    pub(super) fn unknown(&self, marks: CellMarks) -> Cells {
        self.interior - marks.known()
    }

    /// Everything that reasoning up to a grade can add to correct marks.
    pub(super) fn deduce(&self, mut marks: CellMarks, grade: Grade) -> CellMarks {
        loop {
            marks = self.follow_easy_steps(marks);
            let pair = || self.pair_steps(marks).next();
            let step = match grade {
                _ if self.unknown(marks).is_empty() => None,
                Grade::Easy => None,
                Grade::Medium => pair(),
                Grade::Hard => pair().or_else(|| self.what_ifs(marks).next()),
            };
            match step {
                Some(step) => marks = marks.with(step.mark, step.cells),
                None => return marks,
            }
        }
    }

    /// The lowest grade that finishes the puzzle, if any does.
    pub fn grade(&self, mut marks: CellMarks) -> Option<Grade> {
        Grade::ALL.iter().copied().find(|&grade| {
            marks = self.deduce(marks, grade);
            self.unknown(marks).is_empty()
        })
    }

    fn total_step(&self, total: &Total, marks: CellMarks) -> Option<(Mark, Cells)> {
        let cells = total.cells - marks.known();
        if cells.is_empty() {
            return None;
        }
        let built = (total.cells & marks.built).len();
        if built == total.built {
            Some((Mark::Open, cells))
        } else {
            (built + cells.len() == total.built).then_some((Mark::Built, cells))
        }
    }

    /// What the 2x2 rule forces, for built cells that look along one diagonal.
    #[inline]
    fn square_step(&self, marks: CellMarks, (down, right): (i32, i32)) -> CellMarks {
        let CellMarks { built, open } = marks;
        let joined = built & built.moved(-down, -right);
        let ended = built & (open.moved(-down, 0) | open.moved(0, -right));
        let unknown = self.unknown(marks);
        CellMarks {
            built: joined.moved(down, 0) & unknown,
            open: ended.moved(down, right) & unknown,
        }
    }

    fn easy_step(&self, marks: CellMarks) -> Option<Deduction> {
        let by_total = self.totals.iter().filter_map(|total| {
            let (mark, cells) = self.total_step(total, marks)?;
            let reason = if mark == Mark::Open { Reason::TotalMet } else { Reason::TotalNeedsAll };
            Some(Deduction { mark, cells, reason: reason(total.line), evidence: total.cells })
        });
        let by_square = DIAGONALS.into_iter().filter_map(|(down, right)| {
            let forced = self.square_step(marks, (down, right));
            let (mark, reason, cell, across) = match forced.built.first() {
                Some(cell) => (Mark::Built, Reason::SameHouse, cell, right),
                None => (Mark::Open, Reason::HouseCorner, forced.open.first()?, -right),
            };
            let evidence = Footprint::between(cell, Cell::new(cell.row - down, cell.col + across));
            let evidence = evidence.cells();
            let cells = if mark == Mark::Built { evidence - marks.known() } else { cell.into() };
            Some(Deduction { mark, cells, reason, evidence })
        });
        by_total.chain(by_square).next()
    }

    /// Takes every easy step that can be seen now.
    fn easy_round(&self, mut marks: CellMarks) -> CellMarks {
        for diagonal in DIAGONALS {
            let forced = self.square_step(marks, diagonal);
            marks = marks.with(Mark::Open, forced.open).with(Mark::Built, forced.built);
        }
        self.totals.iter().fold(marks, |marks, total| {
            self.total_step(total, marks).map_or(marks, |(mark, cells)| marks.with(mark, cells))
        })
    }

    fn follow_easy_steps(&self, mut marks: CellMarks) -> CellMarks {
        loop {
            let next = self.easy_round(marks);
            if next == marks {
                return marks;
            }
            marks = next;
        }
    }

    fn conflict(&self, marks: CellMarks) -> Option<(Conflict, Cells)> {
        let by_total = self.totals.iter().find_map(|total| {
            if (total.cells & marks.built).len() > total.built {
                Some((Conflict::TooMany(total.line), total.cells))
            } else {
                let room = (total.cells - marks.open).len();
                (room < total.built).then_some((Conflict::TooFew(total.line), total.cells))
            }
        });
        let squares = marks.broken_squares();
        by_total.or((!squares.is_empty()).then_some((Conflict::BrokenSquare, squares)))
    }

    fn pairs(&self) -> impl Iterator<Item = &[Total]> {
        self.totals.windows(2).filter(|pair| pair[0].line.next() == pair[1].line)
    }

    fn pair_steps(&self, marks: CellMarks) -> impl Iterator<Item = Deduction> {
        self.pairs().filter_map(move |pair| {
            let evidence = pair[0].cells | pair[1].cells;
            let unknown = evidence - marks.known();
            if unknown.is_empty() {
                return None;
            }
            let ways = ways(pair, marks);
            let ever = ways.iter().fold([0; 2], |all, way| [all[0] | way[0], all[1] | way[1]]);
            let always = ways.iter().fold(ever, |all, way| [all[0] & way[0], all[1] & way[1]]);
            let (built, open) = (unknown & cells_of(pair, always), unknown - cells_of(pair, ever));
            let forced = [(Mark::Built, built), (Mark::Open, open)];
            let (mark, cells) = forced.into_iter().find(|(_, cells)| !cells.is_empty())?;
            let reason = Reason::TwoLines(pair[0].line, ways.len());
            Some(Deduction { mark, cells, reason, evidence })
        })
    }

    fn what_ifs(&self, marks: CellMarks) -> impl Iterator<Item = Deduction> {
        let guesses = self.unknown(marks).iter().flat_map(|cell| {
            [(Mark::Built, Mark::Open), (Mark::Open, Mark::Built)].map(|marks| (cell.into(), marks))
        });
        guesses.filter_map(move |(cells, (assumed, mark))| {
            let mut trial = marks.with(assumed, cells);
            self.conflict(self.follow_easy_steps(trial))?;
            // Again one step at a time, to stop at the first conflict that a person would meet.
            let (conflict, place) = loop {
                match self.conflict(trial) {
                    Some(found) => break found,
                    None => {
                        let step = self.easy_step(trial)?;
                        trial = trial.with(step.mark, step.cells);
                    }
                }
            };
            let chain =
                CellMarks { built: trial.built - marks.built, open: trial.open - marks.open };
            let evidence = place | chain.known();
            Some(Deduction { mark, cells, reason: Reason::WhatIf(conflict, chain), evidence })
        })
    }
}
