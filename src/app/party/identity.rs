//! Ties a guest to an identity of the player's home, so that they can come back after a crash.

use std::rc::Rc;

use crate::net::PartyGames;
use crate::net::{Address, Code, Guest, JoinOptions, Name, Network, PublicKey, Role, SecretKey};
use crate::store::{Home, Identities, Identity, IdentityRequest, SavedDevice, Visit};

/// Who wants to join which room, before they have an identity.
#[derive(Clone)]
pub(crate) struct JoinRequest {
    pub(crate) address: Address,
    pub(crate) code: Code,
    /// One for each person at the screen. Among several, an empty one is a free seat.
    pub(crate) names: Vec<Name>,
    pub(crate) role: Role,
}

impl JoinRequest {
    /// The request that repeats a visit. `None` if its file was changed so as to make no sense.
    pub(super) fn repeating(visit: &Visit) -> Option<Self> {
        Some(Self {
            address: visit.address.parse().ok()?,
            code: visit.code.parse().ok()?,
            names: visit.names.iter().map(|name| Name::new(name)).collect(),
            role: if visit.watches { Role::Watcher } else { Role::Player },
        })
    }

    pub(crate) fn claim_identity(&self, home: &Home) -> impl Future<Output = Identity> + use<> {
        Identities::new(home).claim(IdentityRequest {
            is_cpu: self.role.cpu_level().is_some(),
            address: self.address.to_string(),
            name: self.names.first().map(Name::to_string).unwrap_or_default(),
        })
    }

    /// The same request as last time works even if a removal has changed the room's code since.
    pub(crate) fn join(
        self,
        identity: Identity,
        network: Rc<dyn Network>,
        games: PartyGames,
    ) -> (Guest, VisitLog) {
        let Self { address, code, names, role } = self;
        let is_taken = |name: &Name| names.len() == 1 || !name.as_str().is_empty();
        let names = names.iter().map(|name| is_taken(name).then(|| name.clone())).collect();
        let (given, devices) = (code.to_string(), Vec::new());
        let mut log = VisitLog { identity, address: address.to_string(), code: given, devices };
        let unfinished = log.earlier().filter(|visit| visit.is_unfinished);
        log.devices = unfinished.map(|visit| visit.devices.clone()).unwrap_or_default();
        let room_key = log.earlier().map(|visit| PublicKey(visit.room_key));
        let key = SecretKey(log.identity.secret());
        (
            Guest::join(network, JoinOptions { games, address, code, names, role, key, room_key }),
            log,
        )
    }
}

/// Holds an identity, and keeps with it the way back into its room.
pub(crate) struct VisitLog {
    identity: Identity,
    address: String,
    /// As it was given.
    code: String,
    /// What each person plays with. At first, it is what they had before a crash.
    pub(super) devices: Vec<Option<SavedDevice>>,
}

impl VisitLog {
    /// The stored visit, if it is to this room.
    fn earlier(&self) -> Option<&Visit> {
        let visit = self.identity.visit()?;
        (visit.address == self.address && visit.code.eq_ignore_ascii_case(&self.code))
            .then_some(visit)
    }

    /// Call it when the guest's room has changed, or they have been disconnected.
    pub(crate) fn update(&mut self, guest: &Guest) {
        let JoinOptions { names, role, room_key, .. } = guest.options();
        if guest.disconnect_reason().is_some_and(|reason| !reason.is_network_failure()) {
            self.finish();
        } else if let Some((room, room_key)) = guest.room().zip(*room_key) {
            self.identity.set_visit(Visit {
                address: self.address.clone(),
                code: self.code.clone(),
                room_key: room_key.0,
                host: room.players.iter().find(|it| it.is_host).map(|host| host.name.to_string()),
                names: names.iter().map(|it| it.clone().unwrap_or_default().to_string()).collect(),
                devices: self.devices.clone(),
                watches: *role == Role::Watcher,
                is_unfinished: true,
            });
        }
    }

    /// The guest leaves by choice. One who was cut off, or whose program panics, may want to return.
    pub(crate) fn leave(&mut self, guest: &Guest) {
        if guest.disconnect_reason().is_none() && !std::thread::panicking() {
            self.finish();
        }
    }

    fn finish(&mut self) {
        if let Some(visit) = self.earlier().cloned() {
            self.identity.set_visit(Visit { is_unfinished: false, ..visit });
        }
    }
}
