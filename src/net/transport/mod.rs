//! Where streams, time and the list of nearby rooms come from.

mod address;
mod simulated;

use std::io;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use address::{Address, DEFAULT_PORT, SOCKET_NAME};
#[cfg(test)]
pub(crate) use simulated::Conditions;
pub(crate) use simulated::{Simulated, SimulatedRoom};

use super::wire::Stream;
use super::{Name, RoomOptions, SecretKey};
use crate::host::{Job, Jobs, Random};

pub(crate) trait Network {
    /// The time since some moment in the past.
    fn now(&self) -> Duration;

    /// A sixtieth of a second has passed in the arcade. Real time needs no telling.
    fn tick(&self) {}

    /// For codes, keys and handshakes.
    fn random(&self) -> Arc<dyn Random>;

    /// Returns at once. A failure shows when the stream is read.
    fn connect(&self, address: &Address) -> Box<dyn Stream>;

    /// Opens a room to the local network, and lists it there under `name`.
    fn host(&self, options: RoomOptions, name: &Name) -> io::Result<Box<dyn OpenRoom>>;

    /// Starts to look for rooms on the local network.
    fn browse(&self) -> io::Result<Box<dyn Browser>>;

    /// A key for one room, or for a guest whose identity need not outlast the program.
    fn new_key(&self) -> SecretKey {
        let mut key = SecretKey([0; 32]);
        self.random().fill(&mut key.0);
        key
    }
}

/// A room that this program runs. Dropping it closes the room too.
pub(crate) trait OpenRoom {
    /// Where this machine reaches it.
    fn local_address(&self) -> Address;

    /// Where others may reach it, the likeliest first. Empty if this machine is on no network.
    fn public_addresses(&self) -> Vec<Address>;

    /// From now on, its port serves the browser's page and a WebSocket too.
    fn serve_site(&mut self, jobs: &dyn Jobs) -> Job<Result<(), SiteError>>;

    /// Call it sixty times a second.
    fn poll(&mut self) {}

    /// Stops any match, and tells the guests.
    fn close(&mut self);
}

/// Why a room has no page to serve.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SiteError {
    #[error("the page for phones has not been built.\nRun packaging/web.sh")]
    NotBuilt,
    #[error("the page for phones is out of date.\nRun packaging/web.sh")]
    Stale,
    /// With the folder that should hold it.
    #[error(
        "{0} has no page for phones of this version. Run packaging/web.sh in a checkout, and copy target/web there"
    )]
    NotInstalled(String),
    #[error("cannot serve {file}: {cause}")]
    BadFile { file: String, cause: String },
}

/// A room on the local network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Listing {
    /// Its host's name.
    pub(crate) name: Name,
    pub(crate) address: Address,
}

pub(crate) trait Browser {
    /// The rooms that are known by now.
    fn rooms(&mut self) -> Vec<Listing>;
}
