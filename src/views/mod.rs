//! One renderer a game: input to commands, events to motion, state to pixels.
//!
//! A game implements [`View`] and [`GameMenu`]. Screens of its own, such as an editor, implement [`Screen`].

mod chart;
mod clipboard;
mod context;
mod exported;
mod form;
mod game_menu;
mod mistakes;
pub(crate) mod myblock;
mod play;
pub(crate) mod preferences;
mod progress;
mod prompt;
pub(crate) mod race;
pub(crate) mod review;
mod screen;
pub(crate) mod tetris;
mod timed;
mod train;
pub(crate) mod twenty48;
mod view;

pub(crate) use clipboard::Clipping;
pub use context::Output;
pub(crate) use context::{Context, Notice};
pub(crate) use exported::{ExportName, Exporting};
pub(crate) use form::{Form, Row};
pub(crate) use game_menu::{ATTRACT_SIZE, Attract, GameInfo, GameMenu, Lesson, Place, people_in};
pub(crate) use play::Play;
pub(crate) use prompt::Prompt;
pub(crate) use screen::{Flow, Music, Screen};
pub(crate) use view::{Notation, Role, View};
