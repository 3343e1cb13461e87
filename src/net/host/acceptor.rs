//! Connections that have yet to finish the handshake and say hello.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use crate::host::Random;
use crate::net::Code;
use crate::net::limits::{GUESS_PAUSE, HANDSHAKE_TIME, MAX_PENDING, ROOM_GUESS_PAUSE};
use crate::net::wire::{
    Handshake, HandshakeError, Link, PublicKey, Secrets, ServerHandshake, ToHost,
};

/// Where a connection comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Peer {
    pub(crate) address: IpAddr,
    /// Whether it is a page from another origin. Any site that a guest visits could be one, so it
    /// may not guess at the code.
    pub(crate) needs_link: bool,
}

impl From<IpAddr> for Peer {
    fn from(address: IpAddr) -> Self {
        Self { address, needs_link: false }
    }
}

/// The index of the oldest connection of the peer who has the most. Dropping that one when there
/// are too many means that idle connections keep nobody out.
pub(crate) fn most_crowded<T>(connections: &[T], peer: impl Fn(&T) -> Peer) -> usize {
    let from_same_peer = |&index: &usize| {
        connections.iter().filter(|other| peer(other) == peer(&connections[index])).count()
    };
    (0..connections.len()).rev().max_by_key(from_same_peer).unwrap_or(0)
}

/// What the handshake has shown of a peer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Credentials {
    pub(super) key: PublicKey,
    /// Whether they proved the room's present code, or the secret of its present link.
    pub(super) has_code: bool,
    /// Counts connections in order of arrival.
    pub(super) serial: u64,
}

struct PendingConnection {
    link: Link,
    peer: Peer,
    arrived: Duration,
    serial: u64,
    /// Whether the handshake is one that proves the present code or link.
    uses_code: bool,
}

pub(super) enum Outcome {
    /// With their first message.
    Authenticated(Link, Credentials, ToHost),
    /// The link holds the answer that tells them why. There may be a line for the log.
    Refused(Link, Option<String>),
}

pub(super) struct Acceptor {
    secrets: Secrets,
    random: Arc<dyn Random>,
    pending: Vec<(PendingConnection, Handshake<ServerHandshake>)>,
    accepted: u64,
    /// The addresses that have just given a wrong code, and when.
    guesses: Vec<(IpAddr, Duration)>,
    /// Until then, no refusal but that of a wrong code is logged, so that no peer can fill a log.
    quiet_until: Duration,
}

impl Acceptor {
    pub(super) fn new(secrets: Secrets, random: Arc<dyn Random>) -> Self {
        let (pending, guesses) = (Vec::new(), Vec::new());
        Self { secrets, random, pending, accepted: 0, guesses, quiet_until: Duration::ZERO }
    }

    /// A handshake that began with the old code or link no longer counts as having it.
    pub(super) fn set_code(&mut self, code: Code) {
        self.secrets.code = code;
        self.pending.iter_mut().for_each(|(connection, _)| connection.uses_code = false);
    }

    pub(super) fn add(&mut self, link: Link, peer: Peer, now: Duration) {
        if self.pending.len() == MAX_PENDING {
            self.pending.remove(most_crowded(&self.pending, |(it, _)| it.peer));
        }
        self.accepted += 1;
        let connection =
            PendingConnection { link, peer, arrived: now, serial: self.accepted, uses_code: false };
        self.pending.push((connection, Handshake::Pending(ServerHandshake::Greeting)));
    }

    pub(super) fn poll(&mut self, now: Duration) -> Vec<Outcome> {
        self.guesses.retain(|&(_, when)| now < when + GUESS_PAUSE);
        let mut outcomes = Vec::new();
        for (mut connection, handshake) in std::mem::take(&mut self.pending) {
            let handshake = match self.advance(&mut connection, handshake, now) {
                Ok(handshake) => handshake,
                Err(HandshakeError::Foreign | HandshakeError::Link(_)) => continue,
                Err(cause) => {
                    let line = self.note_refusal(connection.peer.address, &cause, now);
                    outcomes.push(Outcome::Refused(connection.link, line));
                    continue;
                }
            };
            if let Handshake::Done(key) = handshake {
                let Ok(first) = connection.link.receive() else { continue };
                if let Some((first, _)) = first {
                    let PendingConnection { link, serial, uses_code: has_code, .. } = connection;
                    let credentials = Credentials { key, has_code, serial };
                    outcomes.push(Outcome::Authenticated(link, credentials, first));
                    continue;
                }
            }
            if now < connection.arrived + HANDSHAKE_TIME {
                connection.link.flush();
                self.pending.push((connection, handshake));
            }
        }
        outcomes
    }

    /// Counts a wrong guess, and gives any line for the log.
    fn note_refusal(
        &mut self,
        from: IpAddr,
        cause: &HandshakeError,
        now: Duration,
    ) -> Option<String> {
        let line = match cause {
            HandshakeError::WrongCode => {
                self.guesses.push((from, now));
                return Some(format!("{from} gave a wrong code"));
            }
            _ if now < self.quiet_until => return None,
            HandshakeError::Version(it) => format!("{from} uses protocol version {it}"),
            HandshakeError::WrongLink => format!("{from} used an expired link"),
            HandshakeError::NeedsLink => format!("{from} came from another site with no link"),
            _ => return None,
        };
        self.quiet_until = now + GUESS_PAUSE;
        Some(line)
    }

    /// Only a guess at the code ever waits, so guessing delays no link and no returning guest.
    fn advance(
        &self,
        connection: &mut PendingConnection,
        handshake: Handshake<ServerHandshake>,
        now: Duration,
    ) -> Result<Handshake<ServerHandshake>, HandshakeError> {
        let Handshake::Pending(stage) = handshake else { return Ok(handshake) };
        let Peer { address, needs_link } = connection.peer;
        let is_throttled = self
            .guesses
            .iter()
            .any(|&(guesser, when)| guesser == address || now < when + ROOM_GUESS_PAUSE);
        if is_throttled && matches!(stage, ServerHandshake::Proof { by_link: false, .. }) {
            return Ok(Handshake::Pending(stage));
        }
        let was_at_start = matches!(stage, ServerHandshake::Greeting);
        let next = stage.advance(&mut connection.link, &self.secrets, needs_link, &self.random)?;
        connection.uses_code |=
            was_at_start && matches!(next, Handshake::Pending(ServerHandshake::Proof { .. }));
        Ok(next)
    }
}
