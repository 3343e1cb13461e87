//! Block Party: Tetris, two-player 2048 and MyBlock in one small arcade.

pub mod bots;
pub mod rules;
pub mod sim;

mod audio;
mod cli;
mod gfx;
mod input;
mod platform;
mod store;
mod text;

pub use cli::run;
