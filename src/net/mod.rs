//! Play over a network: rooms, their guests, and the protocol between them.
//!
//! A [`Server`] and a [`Guest`] take bytes and times and open nothing. A [`Network`] gives them
//! their streams: TCP in the program, and `Simulated` wherever there is no window. Whoever
//! hosts a room in the window is a guest of it like the others, with the right to send `HostCommand`s.

mod autoplay;
mod code;
mod games;
mod guest;
mod host;
mod invitation;
mod limits;
#[cfg(test)]
mod tests;
mod transport;
mod wire;

pub(crate) use autoplay::Autoplay;
pub(crate) use code::{CODE_LETTERS, Code};
pub(crate) use games::{GameChoice, PartyGames, PartyKind};
pub(crate) use guest::{Guest, JoinOptions};
pub(crate) use host::{LocalMatch, Peer, RoomEvent, RoomOptions, Server, most_crowded};
pub(crate) use invitation::Invitation;
pub(crate) use limits::{
    CPU_LEVELS, MAX_CUP, MAX_HANDICAP, MAX_PEOPLE, MAX_SOCKET_MESSAGE, MOVE_CLOCK,
};
#[cfg(test)]
pub(crate) use transport::Conditions;
pub(crate) use transport::{Address, Browser, DEFAULT_PORT, Listing, Network, OpenRoom};
pub(crate) use transport::{SOCKET_NAME, SiteError};
pub(crate) use transport::{Simulated, SimulatedRoom};
pub(crate) use wire::{
    Evening, HostCommand, Name, PROTOCOL, People, PlayerId, PlayerView, PublicKey, Role, RoomView,
    SecretKey, Status, Stream,
};
