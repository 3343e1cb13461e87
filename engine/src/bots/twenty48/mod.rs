//! Bots for 2048: a CPU opponent, a solo player that also gives hints, and a coach.
//!
//! All of them search by expectimax. A budget counts nodes, so the same position always
//! gets the same move. No bot sees the tiles to come.
//!
//! ```
//! # use blockparty_engine as blockparty;
//! use blockparty::bots::twenty48::cpu_move;
//! use blockparty::rules::twenty48::{Game, Level, Options};
//! use blockparty::sim::Timeline;
//!
//! let mut timeline = Timeline::<Game>::new(Options::default(), 7);
//! while let Some(direction) = cpu_move(timeline.state(), Level::Medium) {
//!     timeline.apply(timeline.state().turn(), direction)?;
//! }
//! assert!(timeline.state().outcome().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod coach;
mod duel;
mod guided;
mod network;
mod search;
mod solo;
mod train;

pub use duel::cpu_move;

// For the arcade, and not promised.
#[doc(hidden)]
pub use self::{
    coach::{Coach, Move},
    solo::{casual_move, solo_move},
    train::Trainer,
};

use crate::rules::twenty48::{Direction, Game, Level, Players};
use crate::sim::Rules;

/// The best move that the bots can find for whoever is to play, or `None` once the game is over.
pub fn hint(game: &Game) -> Option<Direction> {
    match game.options().players {
        _ if game.is_over() => None,
        Players::Solo => match solo::evaluate_finish(game, solo::FINISH_EFFORT) {
            Some(evaluation) => evaluation.best().map(|(direction, _)| direction),
            None => solo_move(game.board(), game.options().merge),
        },
        _ => cpu_move(game, Level::Expert),
    }
}
