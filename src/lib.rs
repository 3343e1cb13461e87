//! Block Party: Tetris, two-player 2048 and MyBlock in one small arcade.

pub mod bots;
pub mod rules;
pub mod sim;

mod app;
mod audio;
mod cli;
mod gfx;
mod input;
mod platform;
mod store;
mod text;
mod ui;
mod views;

pub use app::{Arcade, OpenError};
pub use audio::{Cue, Sound, Tune};
pub use cli::run;
#[doc(hidden)]
pub use gfx::upscale;
pub use input::{Button, Key, MouseButton, PadId, Signal, Stick};
pub use views::Output;
