//! Finding rooms on the local network, by multicast DNS. A listing holds no code.

use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use mdns_sd::{IfKind, Receiver, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};

use super::{Browser, Listing};
use crate::net::Name;

const SERVICE: &str = "_blockparty._tcp.local.";
const MAX_LISTINGS: usize = 64;
/// How long a closing room waits for its withdrawal to go out.
const FAREWELL: Duration = Duration::from_millis(200);

struct Daemon(ServiceDaemon);

impl Daemon {
    fn start() -> Result<Self, mdns_sd::Error> {
        let daemon = Self(ServiceDaemon::new()?);
        daemon.0.disable_interface(IfKind::IPv6)?;
        Ok(daemon)
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        self.0.shutdown().ok();
    }
}

/// Lists a room for as long as it lives.
pub(super) struct Announcement {
    daemon: Daemon,
    service: String,
}

impl Announcement {
    /// `id` tells it from other rooms of the same name.
    pub(super) fn new(name: &Name, at: SocketAddr, id: u64) -> Result<Self, mdns_sd::Error> {
        let instance = format!("party-{id:016x}");
        let (host, properties) = (format!("{instance}.local."), [("name", name.as_str())]);
        let ip = if at.ip().is_unspecified() { String::new() } else { at.ip().to_string() };
        let info = ServiceInfo::new(SERVICE, &instance, &host, &*ip, at.port(), &properties[..])?;
        let mut info = if ip.is_empty() { info.enable_addr_auto() } else { info };
        // The name is random, so there is no need to ask whether it is taken.
        info.set_requires_probe(false);
        let (daemon, service) = (Daemon::start()?, info.get_fullname().to_owned());
        daemon.0.register(info)?;
        Ok(Self { daemon, service })
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        if let Ok(done) = self.daemon.0.unregister(&self.service) {
            done.recv_timeout(FAREWELL).ok();
        }
    }
}

pub(super) struct Search {
    _daemon: Daemon,
    events: Receiver<ServiceEvent>,
    rooms: BTreeMap<String, Listing>,
}

impl Search {
    pub(super) fn start() -> io::Result<Self> {
        let daemon = Daemon::start().map_err(io::Error::other)?;
        let events = daemon.0.browse(SERVICE).map_err(io::Error::other)?;
        Ok(Self { _daemon: daemon, events, rooms: BTreeMap::new() })
    }
}

fn listing(service: &ResolvedService) -> Option<Listing> {
    let ip = service.get_addresses_v4().into_iter().min_by_key(|ip| (ip.is_loopback(), *ip))?;
    let name = Name::new(service.get_property_val_str("name")?);
    Some(Listing { name, address: SocketAddr::new(IpAddr::V4(ip), service.get_port()).into() })
}

impl Browser for Search {
    fn rooms(&mut self) -> Vec<Listing> {
        for event in self.events.try_iter() {
            match event {
                ServiceEvent::ServiceResolved(service) if self.rooms.len() < MAX_LISTINGS => {
                    self.rooms.extend(listing(&service).map(|it| (service.fullname.clone(), it)));
                }
                ServiceEvent::ServiceRemoved(_, service) => drop(self.rooms.remove(&service)),
                _ => {}
            }
        }
        self.rooms.values().cloned().collect()
    }
}
