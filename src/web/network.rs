//! Reaches rooms over WebSockets. A page can neither host a room nor look for one.

use std::io::{self, ErrorKind, Read, Write};
use std::sync::Arc;
use std::time::Duration;

use super::system::{BrowserRandom, uptime};
use crate::host::Random;
use crate::net::{
    Address, Browser, MAX_SOCKET_MESSAGE, Name, Network, OpenRoom, RoomOptions, Stream,
};

/// What a read or a write gives in place of a count of bytes.
const WOULD_BLOCK: isize = -1;

#[link(wasm_import_module = "network")]
unsafe extern "C" {
    safe fn open_socket(url: *const u8, length: usize) -> u32;
    /// Writes at most `length` bytes at `buffer`.
    fn read_socket(socket: u32, buffer: *mut u8, length: usize) -> isize;
    safe fn write_socket(socket: u32, bytes: *const u8, length: usize) -> isize;
    safe fn close_socket(socket: u32);
}

pub(super) struct WebSockets;

impl Network for WebSockets {
    fn now(&self) -> Duration {
        uptime()
    }

    fn random(&self) -> Arc<dyn Random> {
        Arc::new(BrowserRandom)
    }

    fn connect(&self, address: &Address) -> Box<dyn Stream> {
        let url = address.socket_url();
        Box::new(Socket(open_socket(url.as_ptr(), url.len())))
    }

    fn host(&self, _options: RoomOptions, _name: &Name) -> io::Result<Box<dyn OpenRoom>> {
        Err(io::Error::new(ErrorKind::Unsupported, "a browser cannot host a room"))
    }

    fn browse(&self) -> io::Result<Box<dyn Browser>> {
        Err(io::Error::new(ErrorKind::Unsupported, "a browser cannot look for rooms"))
    }
}

struct Socket(u32);

/// A browser never says why a connection has failed.
fn count(result: isize) -> io::Result<usize> {
    match result {
        0.. => Ok(result.unsigned_abs()),
        WOULD_BLOCK => Err(ErrorKind::WouldBlock.into()),
        _ => Err(ErrorKind::ConnectionRefused.into()),
    }
}

impl Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the pointer and the length are those of one slice.
        count(unsafe { read_socket(self.0, buffer.as_mut_ptr(), buffer.len()) })
    }
}

impl Write for Socket {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        count(write_socket(self.0, bytes.as_ptr(), bytes.len().min(MAX_SOCKET_MESSAGE)))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        close_socket(self.0);
    }
}
