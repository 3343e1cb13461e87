//! Block Party: Tetris, two-player 2048 and MyBlock in one small arcade.
//!
//! The library is the arcade without its window:
//!
//! - [`sim`] has what the games share. A game is a seed, a configuration and a list of commands,
//!   and a [`Timeline`](sim::Timeline) plays, rewinds and records it.
//! - [`rules`] has the games as pure state machines, each with an example.
//! - [`bots`] has their opponents, hints and solvers.
//! - [`Arcade`] is the whole program, menus included: it takes [`Signal`]s and ticks, and gives
//!   frames.
//!
//! ```
//! use blockparty::rules::twenty48::{Direction, Game};
//! use blockparty::sim::{Record, Seat, Timeline};
//!
//! let record: Record<Game> = "blockparty record 1\ngame 2048\nboard 2,2,0/0,4,0".parse()?;
//! let mut game = Timeline::load(record)?;
//! game.apply(Seat(0), Direction::Left)?;
//! assert!(game.record().to_string().contains("0 0 left"));
//! assert!(game.undo() && game.entries().is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]
// The desktop build has every caller, so it is the one that finds unused code.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod internals;

mod app;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod games;
mod input;
mod net;
#[cfg(not(target_family = "wasm"))]
mod platform;
mod session;
mod store;
mod touch;
mod ui;
#[cfg(target_family = "wasm")]
mod web;

use blockparty_engine::{audio, gfx, host};

pub use app::Arcade;
#[doc(no_inline)]
pub use blockparty_engine::{bots, rules, sim};
#[cfg(not(target_family = "wasm"))]
pub use cli::run;
pub use input::{Button, Key, MouseButton, PadId, Signal, Stick};
