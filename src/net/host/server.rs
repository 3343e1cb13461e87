//! A room with its connections.

use std::collections::VecDeque;
use std::time::Duration;

use super::RoomEvent;
use super::acceptor::{Acceptor, Credentials, Outcome, Peer};
use super::connection::{Connection, ConnectionEnd};
use super::room::{LocalMatch, Room, RoomOptions};
use crate::net::limits::MAX_PENDING;
use crate::net::wire::{CloseReason, Link, PublicKey, Secrets, Stream, ToGuest, ToHost, Violation};

/// How long a peer has to read its last message. Closing sooner could reset the connection.
const LINGER: Duration = Duration::from_secs(1);

/// Takes streams and times, and opens nothing itself.
pub(crate) struct Server {
    acceptor: Acceptor,
    room: Room,
    connections: Vec<Connection>,
    /// Links that hold their last message, and when each is dropped.
    closing: VecDeque<(Link, Duration)>,
    is_closed: bool,
}

impl Server {
    pub(crate) fn new(options: RoomOptions) -> Self {
        let secrets = Secrets { key: options.key.clone(), code: options.code.clone() };
        Self {
            acceptor: Acceptor::new(secrets, options.random.clone()),
            room: Room::new(options),
            connections: Vec::new(),
            closing: VecDeque::new(),
            is_closed: false,
        }
    }

    pub(crate) fn accept(&mut self, stream: Box<dyn Stream>, from: Peer, now: Duration) {
        if !self.is_closed {
            self.acceptor.add(Link::new(stream), from, now);
        }
    }

    /// Reads, plays and writes. Call it sixty times a second.
    pub(crate) fn poll(&mut self, now: Duration) {
        if !self.is_closed {
            self.serve(now);
        }
        self.closing.retain_mut(|(link, until)| {
            link.flush();
            link.discard() && now < *until
        });
    }

    fn serve(&mut self, now: Duration) {
        self.connections.retain_mut(|connection| {
            let outcome = connection.receive(&mut self.room, now);
            match outcome {
                Ok(()) => {}
                Err(ConnectionEnd::Lost) => self.room.mark_away(connection.guest, now),
                Err(ConnectionEnd::Violation(violation)) => {
                    self.room.disconnect(connection.guest, CloseReason::Dropped(violation))
                }
            }
            !matches!(outcome, Err(ConnectionEnd::Lost))
        });
        // Before anyone is admitted, since a guest who was just taken out may come in again.
        self.close_disconnected(now);
        if let Some(code) = self.room.take_new_code() {
            self.acceptor.set_code(code);
        }
        for outcome in self.acceptor.poll(now) {
            match outcome {
                Outcome::Authenticated(link, peer, first) => self.admit(link, peer, first, now),
                Outcome::Refused(link, line) => {
                    line.into_iter().for_each(|line| self.room.log(line));
                    self.linger(link, now);
                }
            }
        }
        self.room.tick(now);
        self.close_disconnected(now);
        self.connections.iter_mut().for_each(|connection| connection.send(&self.room, now));
        self.room.notices.clear();
        if self.room.is_finished(now) {
            self.close(now);
        }
    }

    fn close_disconnected(&mut self, now: Duration) {
        for (guest, reason) in std::mem::take(&mut self.room.disconnects) {
            self.close_connection_of(guest, reason, now);
        }
    }

    fn close_connection_of(&mut self, guest: PublicKey, reason: CloseReason, now: Duration) {
        if let Some(index) = self.connections.iter().position(|it| it.guest == guest) {
            let link = self.connections.remove(index).link;
            self.close_with(link, reason, now);
        }
    }

    fn admit(&mut self, link: Link, peer: Credentials, first: ToHost, now: Duration) {
        let ToHost::Hello(hello) = first else {
            return self.close_with(link, CloseReason::Dropped(Violation::Malformed), now);
        };
        // A hello can be so late that the guest has connected again since.
        if self.connections.iter().any(|it| it.guest == peer.key && it.serial > peer.serial) {
            return self.close_with(link, CloseReason::Replaced, now);
        }
        match self.room.admit(peer, &hello) {
            Ok(()) => {
                // The old connection is usually dead. If not, a copy of the same home is on it.
                self.close_connection_of(peer.key, CloseReason::Replaced, now);
                self.connections.push(Connection::new(link, peer, hello.has, now));
            }
            Err(reason) => self.close_with(link, reason, now),
        }
    }

    fn close_with(&mut self, mut link: Link, reason: CloseReason, now: Duration) {
        link.send(&ToGuest::Close(reason));
        self.linger(link, now);
    }

    fn linger(&mut self, mut link: Link, now: Duration) {
        link.flush();
        if self.closing.len() == MAX_PENDING {
            self.closing.pop_front();
        }
        self.closing.push_back((link, now + LINGER));
    }

    /// Stops any match, and tells everyone. Go on polling until [`Self::is_done`].
    pub(crate) fn close(&mut self, now: Duration) {
        self.is_closed = true;
        self.room.stop_match(now);
        for mut connection in std::mem::take(&mut self.connections) {
            connection.send_rounds(&self.room, now);
            self.close_with(connection.link, CloseReason::Closed, now);
        }
    }

    pub(in crate::net) fn take_local_match(&mut self) -> Option<LocalMatch> {
        self.room.local_match.take()
    }

    pub(in crate::net) fn end_local_match(&mut self, places: Option<&[u8]>, now: Duration) {
        self.room.end_local_match(places, now);
    }

    pub(crate) fn is_done(&self) -> bool {
        self.is_closed && self.closing.is_empty()
    }

    pub(crate) fn take_events(&mut self) -> Vec<RoomEvent> {
        std::mem::take(&mut self.room.events)
    }
}
