//! What goes over a connection: frames, the handshake that encrypts them, and messages.

mod handshake;
mod link;
mod message;
mod steps;
mod text;

pub(super) use handshake::{Answer, HandshakeError, Knock};
#[cfg(test)]
pub(super) use handshake::{MAGIC, PROTOCOL};
pub(super) use link::{Link, LinkError, Stream};
pub(super) use message::{Bye, Fault, Notice, Play, Progress, RoundStart, ToGuest, ToHost};
pub(crate) use message::{Order, PlayerId, PlayerView, Role, RoomView, Status, Token};
pub(crate) use text::Name;
pub(super) use text::Text;
