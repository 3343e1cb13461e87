//! Survey: rebuild a hidden layout from the number of built cells in each row and column.
//!
//! Every [`Puzzle`] has one solution, which reasoning alone reaches. Its [`Grade`] is the
//! hardest kind of step on the way.
//!
//! ```
//! # use blockparty_engine as blockparty;
//! use blockparty::rules::myblock::survey::{Command, Grade, Mark, Options, Puzzle, Survey};
//! use blockparty::sim::{Rules, Seat, Timeline};
//!
//! let puzzle = Puzzle::generate("8x8".parse()?, Grade::Medium, 7)?;
//! assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
//!
//! let mut game = Timeline::<Survey>::new(Options::from(puzzle), 0);
//! game.apply(Seat(0), Command::new(Mark::Built, puzzle.solution()))?;
//! assert!(game.state().is_over());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod command;
mod deduce;
mod errors;
mod game;
mod generate;
mod layouts;
mod options;
mod puzzle;
mod race;

pub use command::Command;
pub(super) use deduce::Solver;
pub(crate) use deduce::{Conflict, Deduction, next_deduction, ways_to_fill};
pub use game::Survey;
pub(super) use layouts::Layouts;
pub use options::Options;
pub use puzzle::{Grade, Mark, Puzzle};

// For the arcade, and not promised.
#[doc(hidden)]
pub use self::{
    deduce::Reason,
    errors::{LineStatus, ShapeErrors},
    game::Event,
    generate::NoPuzzle,
    puzzle::{CellMarks, Line},
};
