//! The next step of a Survey puzzle, in words.

use std::fmt::{self, Display};

use crate::rules::myblock::Cells;
use crate::rules::myblock::survey::{
    CellMarks, Command, Conflict, Deduction, Mark, Reason, Survey, next_deduction, ways_to_fill,
};

/// One thing that the player can work out now. `Display` explains it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint(HintKind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum HintKind {
    /// Nothing can be deduced from wrong marks, so they are pointed out first.
    Mistake(Cells),
    Deduce(Deduction),
}

impl Hint {
    /// The simplest next step, or `None` when every cell is marked rightly.
    pub fn for_game(game: &Survey) -> Option<Self> {
        let (marks, solution) = (game.marks(), game.puzzle().solution());
        let wrong = (marks.built - solution) | (marks.open & solution);
        if wrong.is_empty() {
            next_deduction(game.puzzle(), marks).map(|step| Self(HintKind::Deduce(step)))
        } else {
            Some(Self(HintKind::Mistake(wrong)))
        }
    }

    /// The cells that the hint is about.
    pub fn cells(&self) -> Cells {
        match self.0 {
            HintKind::Mistake(cells) | HintKind::Deduce(Deduction { cells, .. }) => cells,
        }
    }

    /// The mark that they should get.
    pub fn mark(&self) -> Mark {
        match self.0 {
            HintKind::Mistake(_) => Mark::Unknown,
            HintKind::Deduce(step) => step.mark,
        }
    }

    /// The cells to look at in order to see why.
    pub fn evidence(&self) -> Cells {
        match self.0 {
            HintKind::Mistake(cells) => cells,
            HintKind::Deduce(step) => step.evidence,
        }
    }

    /// The move that follows the hint.
    pub fn command(&self) -> Command {
        Command::new(self.mark(), self.cells())
    }

    /// The kind of step, or `None` for a mistake.
    pub fn reason(&self) -> Option<Reason> {
        match self.0 {
            HintKind::Mistake(_) => None,
            HintKind::Deduce(step) => Some(step.reason),
        }
    }

    /// Marks that illustrate the reasoning: each way to fill two lines, or all that
    /// a false guess would lead to.
    pub fn examples(&self, game: &Survey) -> Vec<CellMarks> {
        let unknown = self.evidence() - game.marks().known();
        let example = |built: Cells| CellMarks { built: built & unknown, open: unknown - built };
        match self.reason() {
            Some(Reason::WhatIf(_, chain)) => vec![chain],
            Some(Reason::TwoLines(line, _)) => {
                ways_to_fill(game.puzzle(), game.marks(), line).into_iter().map(example).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let one = self.cells().len() == 1;
        let (these, mark) = (if one { "this cell is" } else { "these cells are" }, self.mark());
        let Some(reason) = self.reason() else {
            return write!(f, "Look again: {these} marked wrongly.");
        };
        match reason {
            Reason::TotalMet(line) => write!(f, "The total of {line} is met, so {these} open."),
            Reason::TotalNeedsAll(line) => {
                write!(f, "The total of {line} needs all that is left, so {these} built.")
            }
            Reason::SameHouse => write!(
                f,
                "Cells that meet at a corner are one house, and a house is a rectangle, so {these} built."
            ),
            Reason::HouseCorner => {
                write!(f, "A house ends here, and nothing may touch its corner, so {these} open.")
            }
            Reason::TwoLines(line, ways) => {
                write!(f, "Take {line} and {} together. ", line.next())?;
                match ways {
                    1 => f.write_str("One way meets both totals with houses kept apart. In it,"),
                    _ => write!(f, "{ways} ways meet both totals with houses kept apart. In each,"),
                }?;
                write!(f, " {these} {mark}.")
            }
            Reason::WhatIf(conflict, _) => {
                let other = if mark == Mark::Built { Mark::Open } else { Mark::Built };
                write!(f, "Suppose this cell were {other}. Step by step, ")?;
                match conflict {
                    Conflict::TooMany(line) => write!(f, "{line} would pass its total"),
                    Conflict::TooFew(line) => write!(f, "{line} could not reach its total"),
                    Conflict::BrokenSquare => f.write_str("two houses would touch"),
                }?;
                write!(f, ". So it is {mark}.")
            }
        }
    }
}
