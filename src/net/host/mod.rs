//! The side that runs a room.
//!
//! The `Gate` checks strangers' codes, the `Server` serves those who got in, the `Room` keeps its
//! `Members` and runs their matches, and a `Round` puts one game's commands in order.

mod connection;
mod gate;
mod members;
mod referee;
mod room;
mod round;
mod server;

pub(super) use referee::{Judge, Referee};
pub(crate) use room::{RoomEvent, RoomOptions};
pub(crate) use server::Server;
