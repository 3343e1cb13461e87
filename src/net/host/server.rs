//! A room with its connections.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::time::Duration;

use super::connection::{Break, Connection};
use super::gate::{Gate, Outcome};
use super::room::{Room, RoomEvent, RoomOptions};
use crate::net::limits::MAX_STRANGERS;
use crate::net::wire::{Bye, Fault, HandshakeError, Link, Stream, ToGuest, ToHost};

/// How long a peer has to read its last message. Closing sooner could reset the connection.
const LINGER: Duration = Duration::from_secs(1);

/// Takes streams and times, and opens nothing itself.
pub(crate) struct Server {
    gate: Gate,
    room: Room,
    connections: Vec<Connection>,
    /// Links that hold their last message, and when each is dropped.
    leaving: VecDeque<(Link, Duration)>,
    is_closed: bool,
}

impl Server {
    pub(crate) fn new(options: RoomOptions) -> Self {
        Self {
            gate: Gate::new(options.code.clone()),
            room: Room::new(options),
            connections: Vec::new(),
            leaving: VecDeque::new(),
            is_closed: false,
        }
    }

    pub(in crate::net) fn accept(&mut self, stream: Box<dyn Stream>, from: IpAddr, now: Duration) {
        if !self.is_closed {
            self.gate.add(Link::new(stream), from, now);
        }
    }

    /// Reads, plays and writes. Call it sixty times a second.
    pub(in crate::net) fn poll(&mut self, now: Duration) {
        if !self.is_closed {
            self.serve(now);
        }
        self.leaving.retain_mut(|(link, until)| {
            link.flush();
            link.discard() && now < *until
        });
    }

    fn serve(&mut self, now: Duration) {
        self.connections.retain_mut(|connection| {
            let outcome = connection.receive(&mut self.room, now);
            match outcome {
                Ok(()) => {}
                Err(Break::Lost) => self.room.lose(connection.guest, now),
                Err(Break::Fault(fault)) => {
                    self.room.put_out(connection.guest, Bye::Dropped(fault))
                }
            }
            !matches!(outcome, Err(Break::Lost))
        });
        for outcome in self.gate.poll(now) {
            match outcome {
                Outcome::Admitted(link, first) => self.admit(link, first, now),
                Outcome::Refused(link, from, cause) => {
                    self.room.say(match cause {
                        HandshakeError::Version(it) => format!("{from} uses protocol version {it}"),
                        _ => format!("{from} gave a wrong code"),
                    });
                    self.let_go(link, now);
                }
            }
        }
        self.room.tick(now);
        for (guest, bye) in std::mem::take(&mut self.room.farewells) {
            if let Some(index) = self.connections.iter().position(|it| it.guest == guest) {
                let link = self.connections.remove(index).link;
                self.say_goodbye(link, bye, now);
            }
        }
        self.connections.iter_mut().for_each(|connection| connection.send(&self.room, now));
        self.room.notices.clear();
        if self.room.is_finished() {
            self.close(now);
        }
    }

    fn admit(&mut self, link: Link, first: ToHost, now: Duration) {
        let ToHost::Hello { token, names, role, is_return, has } = first else {
            return self.say_goodbye(link, Bye::Dropped(Fault::Garbled), now);
        };
        match self.room.admit(token, &names, role, is_return) {
            Ok(guest) => {
                // The guest may have noticed the loss of their last connection before the host has.
                self.connections.retain(|connection| connection.guest != guest);
                self.connections.push(Connection::new(link, guest, has, now));
            }
            Err(bye) => self.say_goodbye(link, bye, now),
        }
    }

    fn say_goodbye(&mut self, mut link: Link, bye: Bye, now: Duration) {
        link.send(&ToGuest::Bye(bye));
        self.let_go(link, now);
    }

    fn let_go(&mut self, mut link: Link, now: Duration) {
        link.flush();
        if self.leaving.len() == MAX_STRANGERS {
            self.leaving.pop_front();
        }
        self.leaving.push_back((link, now + LINGER));
    }

    /// Stops any match, and tells everyone. Go on polling until [`Self::is_done`].
    pub(in crate::net) fn close(&mut self, now: Duration) {
        self.is_closed = true;
        self.room.stop_match(now);
        for mut connection in std::mem::take(&mut self.connections) {
            connection.send_rounds(&self.room, now);
            self.say_goodbye(connection.link, Bye::Closed, now);
        }
    }

    pub(in crate::net) fn is_done(&self) -> bool {
        self.is_closed && self.leaving.is_empty()
    }

    pub(in crate::net) fn take_events(&mut self) -> Vec<RoomEvent> {
        std::mem::take(&mut self.room.events)
    }
}
