//! One renderer a game: input to commands, events to motion, state to pixels.
//!
//! A game implements [`View`]. Screens of its own, such as an editor, implement [`Screen`].

mod clipboard;
mod context;
mod exported;
mod form;
pub(crate) mod myblock;
mod play;
pub(crate) mod preferences;
mod prompt;
pub(crate) mod review;
mod screen;
pub(crate) mod tetris;
mod timed;
pub(crate) mod twenty48;
mod view;

pub(crate) use clipboard::Clipping;
pub use context::Output;
pub(crate) use context::{Context, Notice};
pub(crate) use exported::Exported;
pub(crate) use form::{Form, Row};
pub(crate) use play::Play;
pub(crate) use prompt::Prompt;
pub(crate) use screen::{Flow, Music, Screen};
pub(crate) use view::{
    ATTRACT_SIZE, Attract, Launch, Lesson, Manner, Outcome, Role, Summary, Verdict, View,
};
