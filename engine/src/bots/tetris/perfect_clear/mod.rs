//! The perfect-clear solver.
//!
//! It first tiles the empty cells with pieces, in any order, and only then asks whether the queue
//! can play that tiling. There are far fewer tilings than sequences of moves. The idea is that of
//! MinusKelvin's pcf.
//!
//! ```
//! # use blockparty_engine as blockparty;
//! use blockparty::bots::tetris::perfect_clear::Puzzle;
//! use blockparty::rules::tetris::Tetromino::{I, O, T};
//!
//! let board = "#####....#/######...#/#######..#/######...#".parse()?;
//! let opener = Puzzle::new(&board, 4)?;
//! assert!(opener.solve(&[O, I, T])?.is_some());
//!
//! let next_bag = "*p4".parse()?;
//! assert_eq!((opener.count(&next_bag, |_| {})?, opener.total(&next_bag)?), (514, 840));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod cells;
mod count;
mod guess;
mod likeliest;
mod order;
mod outlook;
mod pattern;
mod puzzle;
mod queue;
mod search;
#[cfg(test)]
mod tests;
mod tiles;
mod tiling;
mod tracker;
mod well;

pub use pattern::Pattern;
pub use puzzle::Puzzle;

// For the arcade, and not promised.
#[doc(hidden)]
pub use self::{
    outlook::{Outlook, Plan, find},
    tracker::Tracker,
};

/// The pieces that fill six empty rows.
const MAX_PIECES: usize = (cells::ROWS * cells::COLUMNS / 4) as usize;
