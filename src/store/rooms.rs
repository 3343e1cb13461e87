//! The rooms that were hosted here and never closed, which can be reopened.
//!
//! A running room holds a numbered slot under a file lock, which the system frees in a crash.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Home, Row};
use crate::host::Lock;
use crate::input::{PadId, SeatDevice};
use crate::sim::LineFormat;
use crate::sim::Order;

/// A room that has not changed for longer is not offered again.
const OFFER_SECONDS: i64 = 24 * 3600;

/// What a room knows of itself. Games go by the word on their records' `game` line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedRoom {
    /// The room's secret key.
    pub(crate) key: [u8; 32],
    pub(crate) code: String,
    pub(crate) reopenings: u16,
    /// The public keys that may come back without the code, and those that may not come back.
    pub(crate) invited: Vec<[u8; 32]>,
    pub(crate) removed: Vec<[u8; 32]>,
    pub(crate) game: String,
    /// The game's options, as a record with no commands.
    pub(crate) options: String,
    pub(crate) cup: Vec<String>,
    pub(crate) played: u8,
    pub(crate) last_game: Option<String>,
    pub(crate) is_over: bool,
    pub(crate) players: Vec<SavedPlayer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedPlayer {
    /// The public key of their screen. The room's own CPUs have none.
    pub(crate) guest: Option<[u8; 32]>,
    /// Their index among the people at that screen.
    pub(crate) person: u8,
    pub(crate) is_present: bool,
    pub(crate) asked_name: String,
    pub(crate) name: String,
    pub(crate) colour: u8,
    pub(crate) cpu: Option<u8>,
    pub(crate) handicap: u8,
    pub(crate) team: Option<u8>,
    pub(crate) wins: u32,
    pub(crate) points: u32,
    /// The matches that they have had of each game.
    pub(crate) turns: BTreeMap<String, u32>,
}

/// What a person at this screen played with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum SavedDevice {
    LeftKeys,
    RightKeys,
    Pad(usize),
}

impl From<SeatDevice> for SavedDevice {
    fn from(device: SeatDevice) -> Self {
        match device {
            SeatDevice::LeftKeys => Self::LeftKeys,
            SeatDevice::RightKeys => Self::RightKeys,
            SeatDevice::Pad(PadId(number)) => Self::Pad(number),
        }
    }
}

impl From<SavedDevice> for SeatDevice {
    fn from(device: SavedDevice) -> Self {
        match device {
            SavedDevice::LeftKeys => Self::LeftKeys,
            SavedDevice::RightKeys => Self::RightKeys,
            SavedDevice::Pad(number) => Self::Pad(PadId(number)),
        }
    }
}

/// A room, with what its host's screen knows of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct HostedRoom {
    /// The secret key by which the room knows its host.
    pub(crate) host_key: [u8; 32],
    /// Whether everyone is at this screen.
    pub(crate) is_local: bool,
    /// The file name of a local match that is unfinished, among the saves.
    pub(crate) save: Option<String>,
    /// For each person at this screen.
    #[serde(default)]
    pub(crate) devices: Vec<Option<SavedDevice>>,
    /// Whether phones were invited, which need the page's server in order to come back.
    #[serde(default)]
    pub(crate) serves_site: bool,
    pub(crate) room: SavedRoom,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Entry {
    number: u32,
    /// When it was last changed, in seconds since 1970.
    when: i64,
    hosted: HostedRoom,
}

impl Row for Entry {
    const FILE: &'static str = "party/rooms.txt";
    const FORMAT: LineFormat = LineFormat { kind: "rooms", noun: "file of rooms", latest: 1 };
    type Key = u32;

    fn key(&self) -> Self::Key {
        self.number
    }
}

/// A place in the file of rooms, which no other copy can have until this is dropped.
pub(crate) struct RoomSlot {
    home: Home,
    number: u32,
    _lock: Lock,
}

/// The rooms that are recent enough to offer, the latest first.
fn recent(home: &Home) -> Vec<Entry> {
    let mut entries = Vec::from_iter(home.rows::<Entry>().0.into_values());
    entries.retain(|it| (home.now() / 1000).saturating_sub(it.when) < OFFER_SECONDS);
    entries.order_by_key(|entry| Reverse((entry.when, entry.number)));
    entries
}

impl RoomSlot {
    fn lock(home: &Home, number: u32) -> io::Result<Option<Self>> {
        let path = home.path(Entry::FILE).with_file_name(format!("room-{number}.lock"));
        let lock = home.storage.lock(&path, Duration::ZERO)?;
        Ok(lock.map(|_lock| Self { home: home.clone(), number, _lock }))
    }

    /// The latest room that was left open, unless it is still running.
    pub(crate) async fn abandoned(home: Home) -> Option<(Self, HostedRoom)> {
        let take = |entry: Entry| Some((Self::lock(&home, entry.number).ok()??, entry.hosted));
        recent(&home).into_iter().find_map(take)
    }

    /// A slot for a new room. If there can be none, the player is warned.
    pub(crate) async fn claim(home: Home) -> Option<Self> {
        let (path, taken) = (home.path(Entry::FILE), recent(&home));
        let slot = home.storage.make_private(&path).and_then(|()| {
            let mut free = (1..).filter(|&number| taken.iter().all(|it| it.number != number));
            free.find_map(|number| Self::lock(&home, number).transpose()).transpose()
        });
        slot.unwrap_or_else(|cause| {
            let loss = "This room cannot be reopened after a crash.";
            home.warn(format_args!("cannot write {}: {cause}. {loss}", path.display()));
            None
        })
    }

    /// `None` forgets the room.
    pub(crate) fn write(&self, hosted: Option<HostedRoom>) {
        let (number, when) = (self.number, self.home.now() / 1000);
        self.home.change([self.home.edit_rows::<Entry>(move |entries| {
            entries.remove(&number);
            entries.extend(hosted.clone().map(|hosted| (number, Entry { number, when, hosted })));
        })]);
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::host::finish;

    fn frozen() -> HostedRoom {
        read(include_str!("../../tests/data/party/rooms-1.txt"))
    }

    fn read(text: &str) -> HostedRoom {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("party")).unwrap();
        fs::write(folder.path().join(Entry::FILE), text).unwrap();
        let home = crate::platform::home_in(folder.path());
        assert!(finish(RoomSlot::abandoned(home.clone())).is_none(), "it is from 1970");
        home.rows::<Entry>().0.remove(&1).unwrap().hosted
    }

    #[test]
    fn the_frozen_file_of_version_1_opens() {
        let room = frozen().room;
        assert_eq!((&*room.code, room.cup.len(), room.played), ("BCDFGH", 2, 1));
        let standings = Vec::from_iter(room.players.iter().map(|it| (&*it.name, it.points)));
        assert_eq!(standings, [("Ann", 10), ("Amp", 2)]);
    }

    #[test]
    fn the_frozen_file_with_devices_opens() {
        use SavedDevice::{LeftKeys, Pad, RightKeys};
        let hosted = read(include_str!("../../tests/data/party/rooms-1-devices.txt"));
        assert_eq!(hosted.devices, [Some(Pad(1)), Some(LeftKeys), None, Some(RightKeys)]);
        assert!(hosted.serves_site && !frozen().serves_site);
    }

    #[test]
    fn a_room_is_offered_once_it_has_stopped_running_and_until_it_is_forgotten() {
        let folder = tempfile::tempdir().unwrap();
        let home = crate::platform::home_in(folder.path());
        let abandoned = || finish(RoomSlot::abandoned(home.clone()));
        let slot = finish(RoomSlot::claim(home.clone())).unwrap();
        slot.write(Some(frozen()));
        assert!(abandoned().is_none());
        drop(slot);
        finish(RoomSlot::claim(home.clone())).unwrap().write(None);
        let (slot, room) = abandoned().unwrap();
        assert_eq!(room, frozen());
        home.flush();
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            let mode = home.path(Entry::FILE).metadata().unwrap().permissions().mode();
            assert_eq!(mode & 0o777, 0o600);
        }
        slot.write(None);
        drop(slot);
        assert!(abandoned().is_none());
    }
}
