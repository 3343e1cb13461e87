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
mod estimator;
mod guided;
mod network;
mod search;
mod solo;
mod train;
mod weights;

pub use duel::cpu_move;
#[doc(hidden)]
pub use duel::find_cpu_move;
#[cfg(target_family = "wasm")]
#[doc(hidden)]
pub use weights::{DamagedWeights, load_weights};

// For the arcade, and not promised.
#[doc(hidden)]
pub use self::{
    coach::{Coach, Move},
    solo::{casual_move, solo_move},
    train::Trainer,
};

use crate::host::{Work, finish};
use crate::rules::twenty48::{Direction, Game, Level, Players};
use crate::sim::Rules;

/// The best move that the bots can find for whoever is to play, or `None` once the game is over.
pub fn hint(game: &Game) -> Option<Direction> {
    finish(find_hint(game))
}

/// [`hint`] as a job. In a browser it waits for the weights, if it needs them.
#[doc(hidden)]
pub fn find_hint(game: &Game) -> Work<'_, Option<Direction>> {
    Box::pin(async move {
        let evaluation = match game.options().players {
            _ if game.is_over() => return None,
            Players::Solo => match solo::evaluate_finish(game, solo::FINISH_EFFORT).await {
                Some(evaluation) => evaluation,
                None => {
                    solo::evaluate_solo(game.board(), game.options().merge, solo::FULL_EFFORT).await
                }
            },
            _ => return find_cpu_move(game, Level::Expert).await,
        };
        evaluation.best().map(|(direction, _)| direction)
    })
}
