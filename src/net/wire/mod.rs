//! What goes over a connection: frames, the handshake that encrypts them, and messages.

mod entropy;
mod handshake;
mod keys;
mod link;
mod message;
mod steps;
mod text;

pub(crate) use handshake::PROTOCOL;
pub(super) use handshake::{ClientHandshake, Handshake, HandshakeError, Secrets, ServerHandshake};
#[cfg(test)]
pub(super) use handshake::{Greeting, MAGIC, NOISE_JOIN, NOISE_REJOIN};
pub(crate) use keys::{PublicKey, SecretKey};
pub(crate) use link::Stream;
pub(super) use link::{Link, LinkError};
pub(super) use message::{
    CloseReason, EarlyEnd, Hello, Notice, Play, Progress, RoundStart, ToGuest, ToHost, Violation,
};
pub(crate) use message::{
    Evening, HostCommand, People, PlayerId, PlayerView, Role, RoomView, Status,
};
pub(crate) use text::Name;
pub(super) use text::Text;
