//! Tetris opponents, hints and the coach.
//!
//! A [`Bot`] looks at a [`Situation`] and answers with a [`PieceMove`]. A `Driver` does that in
//! real time, for the game's own bot or for a Tetris Bot Protocol `Program`.
//!
//! ```
//! # use blockparty_engine as blockparty;
//! use blockparty::bots::tetris::{Bot, Level, Situation};
//! use blockparty::rules::tetris::{Config, Mode, Tetris};
//! use blockparty::sim::{Seat, Timeline};
//!
//! let mut game = Timeline::<Tetris>::new(Config::new(Mode::Sprint), 42);
//! let mut bot = Bot::new(Level::Steady, 0);
//! while let Some(situation) = Situation::of(game.state(), Seat(0)) {
//!     let choice = bot.choose(&situation).expect("a piece is in play");
//!     for command in situation.commands(&choice).expect("the bot's moves are legal") {
//!         game.apply(Seat(0), command)?;
//!     }
//! }
//! assert!(game.state().player(Seat(0)).lines() >= 40);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beam;
mod bot;
mod coach;
#[doc(hidden)]
pub mod drills;
mod driver;
mod duel;
mod features;
mod hint;
pub mod perfect_clear;
mod piece_move;
mod route;
mod search;
mod situation;
mod tbp;
mod tuner;
mod weights;

pub use bot::{Bot, Level};
pub use piece_move::PieceMove;
pub use situation::Situation;

// For the arcade, and not promised.
#[doc(hidden)]
pub use self::{
    coach::{Cells, Coach, Move},
    driver::Driver,
    duel::{Duel, DuelResult, HostedBot},
    hint::hint,
    tbp::{Forfeit, LaunchError, Program},
    tuner::{Style, Tuner},
};
