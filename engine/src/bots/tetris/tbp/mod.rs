//! Hosting a program that speaks the Tetris Bot Protocol on its standard input and output.

mod connection;
mod convert;
mod message;
mod program;

use std::time::Duration;

pub(super) use connection::Connection;
pub use program::{LaunchError, Program};

/// Why a hosted program loses its game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Forfeit {
    /// It did not send a message of this type in time.
    #[error("the bot sent no {kind:?} within {ms} ms", kind = .0, ms = .1.as_millis())]
    Silent(&'static str, Duration),
    /// It died, or closed its output.
    #[error("the bot stopped running")]
    Gone,
    /// It wrote something that is not the protocol.
    #[error("the bot broke the protocol: {0}")]
    Garbled(String),
    /// It sent an error.
    #[error("the bot refused the game's rules")]
    Refused,
    /// The protocol has no words for this game.
    #[error("a bot plays only the standard pieces under modern rules")]
    Unsupported,
    /// It had no move to suggest.
    #[error("the bot gave up")]
    Resigned,
    /// None of its suggestions could be played. This tells of the first.
    #[error("the bot made an illegal move: {0}")]
    Illegal(String),
}
