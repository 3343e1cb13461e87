//! 2048 for two players on one board, or for one.
//!
//! Players take turns to slide the tiles, and whoever makes a merge scores the new tile's value.
//!
//! ```
//! # use blockparty_engine as blockparty;
//! use blockparty::rules::twenty48::{Direction, Game, Options, Start};
//! use blockparty::sim::{Seat, Timeline};
//!
//! let mut options = Options::default();
//! options.start = Start::From("8,8,16,0/0,0,0,0".parse()?);
//! let mut timeline = Timeline::<Game>::new(options, 42);
//! timeline.apply(Seat(0), Direction::Left)?;
//!
//! let game = timeline.state();
//! assert_eq!(game.board().get(0, 0).map(|block| block.value()), Some(16));
//! assert_eq!(game.players()[0].score(), 16);
//! assert_eq!(game.turn(), Seat(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod config;
mod direction;
mod formats;
mod game;
#[doc(hidden)]
pub mod options;
mod packed;
mod slide;

pub use board::{Block, Board};
pub use config::{Level, Options, Start};
pub use direction::Direction;
pub use game::{Game, Outcome, Player, Refusal};

pub(crate) use game::{FOURS_ONE_IN, draw_tile};

// For the arcade, and not promised.
#[doc(hidden)]
pub use self::{
    board::{BoardError, Cell, Size},
    config::{Players, WrongMove},
    game::{EndReason, Event},
    packed::{Kernel, Packed},
    slide::{Merge, Slide},
};
