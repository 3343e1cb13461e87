//! The side that runs a room.
//!
//! The `Acceptor` runs handshakes, the `Server` serves those who got in, the `Room` keeps its
//! `Members` and runs their matches, and a `Round` puts one game's commands in order.

mod acceptor;
mod connection;
mod event;
mod members;
mod move_clock;
mod points;
mod referee;
mod room;
mod round;
mod seating;
mod server;

pub(crate) use acceptor::{Peer, most_crowded};
pub(crate) use event::RoomEvent;
pub(super) use referee::{AnyReferee, Referee};
pub(crate) use room::{LocalMatch, RoomOptions};
pub(crate) use server::Server;
