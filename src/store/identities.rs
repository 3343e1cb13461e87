//! The secret keys that identify this user to rooms.
//!
//! Each running process holds one numbered identity under a file lock. So two processes are two
//! players, and the system frees an identity when its process crashes.

use std::cmp::Reverse;
use std::fmt::Display;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Home, Row, SavedDevice};
use crate::host::Lock;
use crate::sim::{LineFormat, Order};

/// A room that was joined longer ago is not offered again.
const OFFER_SECONDS: i64 = 24 * 3600;

/// How long to wait for another process that is choosing its identity.
const LOCK_TIMEOUT: Duration = Duration::from_secs(1);

/// The room that an identity was in last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Visit {
    pub(crate) address: String,
    /// The code that let them in.
    pub(crate) code: String,
    pub(crate) room_key: [u8; 32],
    /// The host's name, if the room has one.
    pub(crate) host: Option<String>,
    /// The names of the people at the screen.
    pub(crate) names: Vec<String>,
    /// What each of them played with.
    #[serde(default)]
    pub(crate) devices: Vec<Option<SavedDevice>>,
    pub(crate) watches: bool,
    /// Still true after a crash or a failure of the network.
    pub(crate) is_unfinished: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Entry {
    number: u32,
    /// A CPU never takes over a person's wins, nor a person a CPU's.
    cpu: bool,
    secret: [u8; 32],
    visit: Option<Visit>,
    /// When the visit was last changed, in seconds since 1970.
    when: i64,
}

impl Row for Entry {
    const FILE: &'static str = "party/identities.txt";
    const FORMAT: LineFormat =
        LineFormat { kind: "identities", noun: "file of identities", latest: 1 };
    type Key = u32;

    fn key(&self) -> Self::Key {
        self.number
    }
}

/// Who is about to join which room.
pub(crate) struct IdentityRequest {
    pub(crate) is_cpu: bool,
    pub(crate) address: String,
    pub(crate) name: String,
}

/// An identity, which no other process can claim until this is dropped.
pub(crate) struct Identity {
    entry: Entry,
    /// `None` if the home cannot be written, so that the identity ends with the program.
    kept: Option<(Home, Lock)>,
}

impl Identity {
    pub(crate) fn secret(&self) -> [u8; 32] {
        self.entry.secret
    }

    pub(crate) fn visit(&self) -> Option<&Visit> {
        self.entry.visit.as_ref()
    }

    pub(crate) fn set_visit(&mut self, visit: Visit) {
        if self.visit() != Some(&visit) {
            let now = self.kept.as_ref().map_or(0, |(home, _)| home.now() / 1000);
            (self.entry.visit, self.entry.when) = (Some(visit), now);
            self.save();
        }
    }

    fn save(&self) {
        let (Some((home, _)), entry) = (&self.kept, self.entry.clone()) else { return };
        home.change([home.edit_rows::<Entry>(move |entries| {
            entries.insert(entry.number, entry.clone());
        })]);
    }
}

#[derive(Clone)]
pub(crate) struct Identities(Home);

impl Identities {
    pub(crate) fn new(home: &Home) -> Self {
        Self(home.clone())
    }

    fn path(&self) -> PathBuf {
        self.0.path(Entry::FILE)
    }

    /// The latest room that a local player was disconnected from, unless another process is in it.
    pub(crate) async fn unfinished_visit(self) -> Option<Visit> {
        self.find_unfinished(self.0.now() / 1000)
    }

    fn find_unfinished(&self, now: i64) -> Option<Visit> {
        let _claiming = self.0.exists(&self.path()).then(|| self.lock("claim", LOCK_TIMEOUT))?;
        let mut entries = Vec::from_iter(self.0.rows::<Entry>().0.into_values());
        entries.retain(|it| !it.cpu && now.saturating_sub(it.when) < OFFER_SECONDS);
        entries.order_by_key(|entry| Reverse(entry.when));
        entries.into_iter().find_map(|entry| {
            let visit = entry.visit.filter(|visit| visit.is_unfinished)?;
            self.lock(entry.number, Duration::ZERO).ok()?.map(|_| visit)
        })
    }

    /// Takes a free identity, or makes a new one.
    pub(crate) async fn claim(self, request: IdentityRequest) -> Identity {
        self.try_claim(&request).unwrap_or_else(|cause| {
            let path = self.path();
            let loss = "A room will not know you again after a restart.";
            self.0.warn(format_args!("cannot write {}: {cause}. {loss}", path.display()));
            Identity { entry: new_entry(&self.0, 0, &request), kept: None }
        })
    }

    fn try_claim(&self, request: &IdentityRequest) -> io::Result<Identity> {
        self.0.storage.make_private(&self.path())?;
        // Another process that is only testing a lock must not make it seem taken.
        let _claiming = self.lock("claim", LOCK_TIMEOUT);
        let mut entries = Vec::from_iter(self.0.rows::<Entry>().0.into_values());
        // When several are free, a restarted program gets the one that it had.
        entries.order_by_key(|entry| {
            let fit = entry.visit.as_ref().map(|visit| {
                let has_name = visit.names.first() == Some(&request.name);
                (visit.address == request.address, has_name, visit.is_unfinished)
            });
            (Reverse(fit.unwrap_or_default()), entry.number)
        });
        let known = entries.iter().filter(|entry| entry.cpu == request.is_cpu).cloned();
        let unused = (1..).filter(|&number| entries.iter().all(|entry| entry.number != number));
        for entry in known.chain(unused.map(|number| new_entry(&self.0, number, request))) {
            if let Some(lock) = self.lock(entry.number, Duration::ZERO)? {
                let identity = Identity { entry, kept: Some((self.0.clone(), lock)) };
                identity.save();
                return Ok(identity);
            }
        }
        unreachable!("the numbers do not end")
    }

    fn lock(&self, name: impl Display, timeout: Duration) -> io::Result<Option<Lock>> {
        self.0.storage.lock(&self.path().with_file_name(format!("{name}.lock")), timeout)
    }
}

fn new_entry(home: &Home, number: u32, request: &IdentityRequest) -> Entry {
    let mut secret = [0; 32];
    home.random.fill(&mut secret);
    Entry { number, cpu: request.is_cpu, secret, visit: None, when: 0 }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;
    use crate::host::finish;

    fn open(home: &Path) -> Identities {
        Identities::new(&crate::platform::home_in(home))
    }

    fn claim(home: &Path, is_cpu: bool, name: &str) -> Identity {
        let identities = open(home);
        let request = IdentityRequest { is_cpu, address: "room:1".into(), name: name.into() };
        let identity = finish(identities.clone().claim(request));
        identities.0.flush();
        identity
    }

    fn visit(identity: &mut Identity, name: &str, is_unfinished: bool) {
        identity.set_visit(Visit {
            address: "room:1".into(),
            code: "BCDFGH".into(),
            room_key: [7; 32],
            host: None,
            names: vec![name.into()],
            devices: Vec::new(),
            watches: false,
            is_unfinished,
        });
        identity.kept.as_ref().unwrap().0.flush();
    }

    #[test]
    fn two_copies_are_two_people_and_each_restarts_as_itself() {
        let home = &tempfile::tempdir().unwrap();
        let mut copies = [(); 3].map(|()| claim(home.path(), false, "Player"));
        let secrets = copies.each_ref().map(Identity::secret);
        assert!(secrets[0] != secrets[1] && secrets[1] != secrets[2]);
        visit(&mut copies[0], "Player", false);
        visit(&mut copies[1], "Ann", true);
        visit(&mut copies[2], "Player", true);
        drop(copies);
        assert!(!secrets.contains(&claim(home.path(), true, "Ann").secret()));
        assert_eq!(claim(home.path(), false, "Ann").secret(), secrets[1]);
        let crashed = claim(home.path(), false, "Player");
        assert_eq!(crashed.secret(), secrets[2]);
        assert_eq!(claim(home.path(), false, "Player").secret(), secrets[0]);
    }

    #[test]
    fn a_new_name_is_the_same_person() {
        let home = &tempfile::tempdir().unwrap();
        let mut first = claim(home.path(), false, "Player");
        visit(&mut first, "Player", false);
        let secret = first.secret();
        drop(first);
        assert_eq!(claim(home.path(), false, "Ann").secret(), secret);
    }

    #[test]
    fn a_room_is_offered_for_a_day_after_a_crash_and_not_while_its_copy_runs() {
        let home = &tempfile::tempdir().unwrap();
        let mut copy = claim(home.path(), false, "Ann");
        visit(&mut copy, "Ann", true);
        let when = copy.entry.when;
        assert_eq!(open(home.path()).find_unfinished(when), None);
        drop(copy);
        assert_eq!(open(home.path()).find_unfinished(when).unwrap().names, ["Ann"]);
        assert_eq!(open(home.path()).find_unfinished(when + OFFER_SECONDS), None);
        visit(&mut claim(home.path(), false, "Ann"), "Ann", false);
        assert_eq!(open(home.path()).find_unfinished(when), None);
    }

    #[test]
    #[cfg(unix)]
    fn only_its_owner_can_read_the_file() {
        use std::os::unix::fs::PermissionsExt;
        let home = &tempfile::tempdir().unwrap();
        visit(&mut claim(home.path(), false, "Ann"), "Ann", true);
        let path = open(home.path()).path();
        assert!(fs::read_to_string(&path).unwrap().contains("BCDFGH"));
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    fn a_home_that_cannot_be_written_still_gives_an_identity() {
        let home = &tempfile::tempdir().unwrap();
        fs::write(home.path().join("party"), "").unwrap();
        let identities = open(home.path());
        let request = IdentityRequest { is_cpu: false, address: "a:1".into(), name: "A".into() };
        assert_ne!(finish(identities.clone().claim(request)).secret(), [0; 32]);
        assert!(identities.0.take_warnings()[0].contains("will not know you again"));
    }

    #[test]
    fn the_frozen_file_of_version_1_opens() {
        let home = &tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join("party")).unwrap();
        let frozen = include_str!("../../tests/data/party/identities-1.txt");
        fs::write(open(home.path()).path(), frozen).unwrap();
        let identity = claim(home.path(), false, "Ann");
        assert_eq!(identity.secret(), [1; 32]);
        assert_eq!(identity.visit().unwrap().host.as_deref(), Some("Bo"));
    }
}
