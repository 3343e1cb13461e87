//! The web server on a room's own port: the site's files, and a WebSocket into the room.
//!
//! Nothing here waits for a peer, so it shares the room's thread, and a slow download holds up no
//! match. It takes streams and times, as the room does. docs/party.md states the limits.

mod http;
mod site;
#[cfg(test)]
mod tests;
mod websocket;

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::IpAddr;
use std::time::Duration;

use self::http::{Reply, Response};
pub(crate) use self::site::Site;
use self::websocket::WebSocketStream;
use crate::net::{Peer, Stream, most_crowded};

/// A browser opens six at a time, and a room takes sixteen screens.
const MAX_CONNECTIONS: usize = 96;
/// From connecting to the end of the request.
const REQUEST_TIME: Duration = Duration::from_secs(10);
/// From connecting to the end of the response.
const RESPONSE_TIME: Duration = Duration::from_secs(120);
/// The bytes that all downloads together get in a tick.
const BYTES_PER_TICK: usize = 512 << 10;

/// Sorts new connections into guests and downloads, and serves the downloads.
pub(super) struct WebServer {
    site: Site,
    /// The oldest first.
    connections: Vec<Connection>,
}

struct Connection {
    stream: Box<dyn Stream>,
    peer: Peer,
    arrived: Duration,
    stage: Stage,
}

enum Stage {
    /// With what has come so far.
    Receiving(Vec<u8>),
    Sending(Response),
}

/// What a connection has turned out to be.
enum Outcome {
    /// The room's own protocol, of which these bytes have been read.
    Native(Vec<u8>),
    WebSocket,
    Served,
}

impl WebServer {
    pub(super) fn new(site: Site) -> Self {
        Self { site, connections: Vec::new() }
    }

    pub(super) fn accept(&mut self, stream: Box<dyn Stream>, from: IpAddr, now: Duration) {
        if self.connections.len() == MAX_CONNECTIONS {
            self.connections.remove(most_crowded(&self.connections, |it| it.peer));
        }
        let stage = Stage::Receiving(Vec::new());
        self.connections.push(Connection { stream, peer: from.into(), arrived: now, stage });
    }

    /// Reads and writes, and returns the connections that are for the room. Call it sixty times a
    /// second.
    pub(super) fn poll(&mut self, now: Duration) -> Vec<(Box<dyn Stream>, Peer)> {
        let (share, mut guests) = (BYTES_PER_TICK / self.connections.len().max(1), Vec::new());
        for mut connection in std::mem::take(&mut self.connections) {
            let outcome = connection.advance(&self.site, share);
            let stream: Box<dyn Stream> = match outcome {
                Ok(Outcome::Native(first)) => {
                    Box::new(Prefixed { first: first.into(), rest: connection.stream })
                }
                Ok(Outcome::WebSocket) => Box::new(WebSocketStream::new(connection.stream)),
                Err(error) if error.kind() == ErrorKind::WouldBlock && connection.has_time(now) => {
                    self.connections.push(connection);
                    continue;
                }
                Ok(Outcome::Served) | Err(_) => continue,
            };
            guests.push((stream, connection.peer));
        }
        guests
    }
}

impl Connection {
    fn has_time(&self, now: Duration) -> bool {
        match self.stage {
            Stage::Receiving(_) => now < self.arrived + REQUEST_TIME,
            Stage::Sending(_) => now < self.arrived + RESPONSE_TIME,
        }
    }

    /// Fails with `WouldBlock` until there is an outcome. It writes up to `share` bytes.
    fn advance(&mut self, site: &Site, share: usize) -> io::Result<Outcome> {
        loop {
            let received = match &mut self.stage {
                Stage::Receiving(received) => received,
                Stage::Sending(response) => {
                    response.send(&mut self.stream, share)?;
                    return Ok(if response.is_upgrade() {
                        Outcome::WebSocket
                    } else {
                        Outcome::Served
                    });
                }
            };
            let mut buffer = [0; 2048];
            match self.stream.read(&mut buffer)? {
                0 => return Err(ErrorKind::UnexpectedEof.into()),
                count => received.extend(&buffer[..count]),
            }
            // A request starts with its method, and the room's protocol with a small length.
            if !received[0].is_ascii_alphabetic() {
                return Ok(Outcome::Native(std::mem::take(received)));
            } else if let Some(Reply { response, peer }) = http::reply(received, self.peer, site) {
                (self.stage, self.peer) = (Stage::Sending(response), peer);
            }
        }
    }
}

/// A stream with the bytes that were read from it put back.
struct Prefixed {
    first: VecDeque<u8>,
    rest: Box<dyn Stream>,
}

impl Read for Prefixed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.first.is_empty() { self.rest.read(buffer) } else { self.first.read(buffer) }
    }
}

impl Write for Prefixed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.rest.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.rest.flush()
    }
}
