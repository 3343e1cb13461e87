//! A WebSocket as a stream of bytes, which the room reads like any guest's.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};

use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Error, Message, WebSocket};

use crate::net::{MAX_SOCKET_MESSAGE, Stream};

/// The most that is read from the socket in one go.
const READ_ALLOWANCE: usize = 64 << 10;

/// The room's limits count only what messages hold, so a flood of empty frames needs this one.
struct Metered {
    stream: Box<dyn Stream>,
    allowance: usize,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.allowance == 0 {
            return Err(ErrorKind::WouldBlock.into());
        }
        let count = self.stream.read(buffer)?;
        self.allowance = self.allowance.saturating_sub(count);
        Ok(count)
    }
}

impl Write for Metered {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

pub(super) struct WebSocketStream {
    socket: WebSocket<Metered>,
    /// The rest of the latest message.
    unread: VecDeque<u8>,
}

fn io_error(error: Error) -> io::Error {
    if let Error::Io(error) = error { error } else { io::Error::other(error) }
}

impl WebSocketStream {
    /// Takes a stream whose upgrade has been answered.
    pub(super) fn new(stream: Box<dyn Stream>) -> Self {
        let config = WebSocketConfig::default()
            .read_buffer_size(4 << 10)
            .write_buffer_size(0)
            .max_write_buffer_size(2 * MAX_SOCKET_MESSAGE)
            .max_message_size(Some(MAX_SOCKET_MESSAGE))
            .max_frame_size(Some(MAX_SOCKET_MESSAGE));
        let stream = Metered { stream, allowance: READ_ALLOWANCE };
        let socket = WebSocket::from_raw_socket(stream, Role::Server, Some(config));
        Self { socket, unread: VecDeque::new() }
    }
}

impl Read for WebSocketStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // The room reads in every tick, but writes only when it has more to say.
        self.flush().ok();
        while self.unread.is_empty() {
            match self.socket.read() {
                Ok(Message::Binary(bytes)) => self.unread.extend(&bytes[..]),
                Ok(Message::Ping(_) | Message::Pong(_)) => {}
                Ok(Message::Close(_) | Message::Text(_) | Message::Frame(_)) => return Ok(0),
                Err(error) => {
                    self.socket.get_mut().allowance = READ_ALLOWANCE;
                    return Err(io_error(error));
                }
            }
        }
        self.unread.read(buffer)
    }
}

impl Write for WebSocketStream {
    /// It holds back one message at most, so that the room sees when a guest does not read.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.flush()?;
        let bytes = &bytes[..bytes.len().min(MAX_SOCKET_MESSAGE)];
        match self.socket.write(Message::binary(bytes.to_vec())).map_err(io_error) {
            Err(error) if error.kind() != ErrorKind::WouldBlock => Err(error),
            _ => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.socket.flush().map_err(io_error)
    }
}
