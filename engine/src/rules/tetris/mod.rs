//! Tetris: the classic rules, the modern ones, and pieces of the player's own design.
//!
//! # Clever features
//!
//! **Any drawing is a piece.** A [`Piece`] is made from one drawing of up to 5x5 cells. The
//! drawing is centred by its weight in the smallest square that holds it, and rotating that
//! square gives the rotations. The square's size picks the kick table. For the standard seven
//! this yields exactly the Super Rotation System; other shapes also get kicks that keep their
//! left, right or bottom edge in place, so none can be stuck against a wall.
//!
//! **A finesse coach with no tables.** When a game starts, a breadth-first search over the
//! game's own moves finds the fewest keys to each column and rotation of each piece. A lock
//! that took more keys is a fault, and its event carries the shorter `Route`. Because it is
//! a search, it is right for custom pieces and for Classic's rotations without kicks.
//!
//! **A ghost that cannot lie.** The well is a bitboard ([`Board`]), so a collision is a few
//! ANDs. The ghost, the hard drop and gravity all call `Piece::dropped` on it.
//!
//! **Key repeat inside the rules.** A record holds presses and releases, and `Handling`
//! turns them into moves. A replay is exact on any machine, and shows the keys as they were hit.
//!
//! # Example
//!
//! ```
//! # use blockparty_engine as blockparty;
//! use blockparty::rules::tetris::{Command, Config, Mode, Tetris};
//! use blockparty::sim::{Seat, Timeline};
//!
//! let mut config = Config::new(Mode::Marathon);
//! config.board = "###....###".parse()?;
//! config.queue = config.pieces.read_queue("I")?;
//!
//! let mut game = Timeline::<Tetris>::new(config, 42);
//! game.apply(Seat(0), Command::HardDrop)?;
//! let player = game.state().player(Seat(0));
//! assert_eq!(player.lines(), 1);
//! assert!(player.board().is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod command;
mod config;
#[doc(hidden)]
pub mod drill;
mod formats;
mod game;
pub(crate) mod movegen;
#[doc(hidden)]
pub mod options;
mod outcome;
mod pieces;
mod player;
mod race;
mod revision;
mod seats;
mod settlement;
mod state_digest;
mod target;
mod versus;
mod well;

pub use command::{Command, Refusal};
pub use config::{Config, Mode};
pub use game::Tetris;
pub use movegen::{Generator, Mobility};
pub use pieces::piece::{Piece, Tetromino};
pub use pieces::set::PieceSet;
pub use player::Player;
pub use player::handling::Control;
pub(crate) use revision::Revision;
pub use well::board::Board;
pub(crate) use well::garbage::MAX_RISE;
#[doc(hidden)]
pub use well::stencil::Stencil;

// For the arcade, and not promised.
#[doc(hidden)]
pub use self::{
    command::{Event, EventKind},
    config::Opponent,
    formats::fumen::{Fumen, FumenError, Page},
    game::ULTRA_TICKS,
    movegen::perft::perft,
    movegen::{Instructions, Placement},
    outcome::Outcome,
    pieces::movement::{Pose, Rotated, SKY_ROWS, Spin},
    pieces::piece::{PieceError, Tint},
    pieces::rotation::{Rotate, Rotation},
    pieces::set::{PieceId, SetError},
    pieces::shape::{Shape, ShapeError},
    player::falling::{Falling, LOCK_DELAY},
    player::finesse::{FinesseKey, Route},
    player::handling::{Handling, SoftDrop},
    player::scoring::{Clear, Streak},
    player::stats::Stats,
    player::{CLEAR_DELAY, ENTRY_DELAY},
    target::Target,
    well::board::BoardError,
    well::rows::{HEIGHT, RowSet, VISIBLE_HEIGHT, WIDTH},
    well::stack::{Row, Stack},
};
