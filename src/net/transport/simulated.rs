//! A network in memory, on a clock of ticks. It behaves as TCP does: a loss is a delay, which
//! holds up all that follows it.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::time::Duration;

use crate::host::{Job, Jobs, Random, SeededRandom};
use crate::net::wire::Stream;
use crate::net::{
    Address, Browser, DEFAULT_PORT, Listing, LocalMatch, Name, Network, OpenRoom, Peer,
    RoomOptions, Server, SiteError,
};
use crate::sim::{Rng, TICKS_PER_SECOND};

/// The bytes that a stream holds before its writer has to wait.
const WINDOW: usize = 64 << 10;
/// What a sender takes to notice a loss, besides the round trip.
const LOSS_DETECTION: Duration = Duration::from_millis(70);

/// What lies between one machine and any other.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Conditions {
    pub(crate) round_trip: Duration,
    /// Each way takes up to this much more, or less.
    pub(crate) jitter: Duration,
    /// Of every hundred packets, each way.
    pub(crate) loss: usize,
}

impl Conditions {
    /// The worst that should still feel local.
    #[cfg(test)]
    pub(crate) const POOR: Self =
        Self { round_trip: Duration::from_millis(150), jitter: Duration::from_millis(30), loss: 2 };

    fn journey(self, rng: &mut Rng) -> Duration {
        let jitter = self.jitter * rng.below(201) as u32 / 100;
        let mut time = (self.round_trip / 2 + jitter).saturating_sub(self.jitter);
        let mut retry = self.round_trip + LOSS_DETECTION;
        while rng.below(100) < self.loss {
            time += retry;
            retry += LOSS_DETECTION;
        }
        time
    }
}

/// One direction of a connection.
#[derive(Default)]
struct Pipe {
    /// Each with the time of its arrival.
    packets: VecDeque<(Duration, Vec<u8>)>,
    held: usize,
}

struct Machine {
    ip: Ipv4Addr,
    conditions: Cell<Conditions>,
    /// Nothing passes before this time.
    down_until: Cell<Duration>,
    /// New connections are refused before this time.
    refused_until: Cell<Duration>,
    /// Connections that were made before the last change of this are broken.
    resets: Cell<u32>,
    /// Why its rooms can serve no page.
    site_error: RefCell<Option<SiteError>>,
    /// Whether its latest room serves the page.
    serves_site: Cell<bool>,
    /// See [`Peer::needs_link`].
    needs_link: Cell<bool>,
}

struct World {
    ticks: Cell<u32>,
    rng: RefCell<Rng>,
    secrets: Arc<SeededRandom>,
    machines: Cell<u8>,
    rooms: RefCell<Vec<(Listing, Weak<RefCell<Server>>)>>,
    /// Every byte that has been sent, once a test has asked for them.
    capture: RefCell<Option<Vec<u8>>>,
}

impl World {
    fn now(&self) -> Duration {
        Duration::from_secs(self.ticks.get().into()) / TICKS_PER_SECOND
    }
}

/// One end of a connection.
struct End {
    world: Rc<World>,
    /// The machine that connected, whose conditions apply both ways.
    machine: Rc<Machine>,
    resets: u32,
    is_refused: bool,
    incoming: Rc<RefCell<Pipe>>,
    outgoing: Rc<RefCell<Pipe>>,
}

impl Read for End {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (now, is_closed) = (self.world.now(), Rc::strong_count(&self.incoming) == 1);
        let pipe = &mut *self.incoming.borrow_mut();
        if self.resets != self.machine.resets.get() {
            return Err(ErrorKind::ConnectionReset.into());
        } else if now < self.machine.down_until.get() {
            return Err(ErrorKind::WouldBlock.into());
        } else if self.is_refused {
            return Err(ErrorKind::ConnectionRefused.into());
        }
        match pipe.packets.front_mut() {
            Some((arrival, bytes)) if *arrival <= now => {
                let count = bytes.as_slice().read(buffer)?;
                bytes.drain(..count);
                pipe.packets.pop_front_if(|(_, bytes)| bytes.is_empty());
                pipe.held -= count;
                Ok(count)
            }
            None if is_closed => Ok(0),
            _ => Err(ErrorKind::WouldBlock.into()),
        }
    }
}

impl Write for End {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let pipe = &mut *self.outgoing.borrow_mut();
        let count = bytes.len().min(WINDOW - pipe.held);
        if count == 0 {
            return Err(ErrorKind::WouldBlock.into());
        }
        let journey = self.machine.conditions.get().journey(&mut self.world.rng.borrow_mut());
        pipe.packets.push_back((self.world.now() + journey, bytes[..count].to_vec()));
        pipe.held += count;
        self.world.capture.borrow_mut().iter_mut().for_each(|all| all.extend(&bytes[..count]));
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// One machine on a simulated network.
pub(crate) struct Simulated {
    world: Rc<World>,
    machine: Rc<Machine>,
    ticks: Cell<u32>,
}

impl Simulated {
    /// The only machine on a new network.
    pub(crate) fn new(seed: u64) -> Self {
        let rng = RefCell::new(Rng::new(seed));
        let world = World {
            ticks: 0.into(),
            rng,
            secrets: Arc::new(SeededRandom::new(seed)),
            machines: 0.into(),
            rooms: RefCell::default(),
            capture: None.into(),
        };
        Self::on(Rc::new(world), Conditions::default())
    }

    fn on(world: Rc<World>, conditions: Conditions) -> Self {
        world.machines.update(|count| count.wrapping_add(1));
        let machine = Machine {
            ip: Ipv4Addr::new(192, 0, 2, world.machines.get()),
            conditions: conditions.into(),
            down_until: Cell::default(),
            refused_until: Cell::default(),
            resets: Cell::default(),
            site_error: RefCell::default(),
            serves_site: Cell::default(),
            needs_link: Cell::default(),
        };
        Self { ticks: world.ticks.clone(), world, machine: Rc::new(machine) }
    }

    /// Another machine on the same network.
    #[cfg(test)]
    pub(crate) fn neighbour(&self, conditions: Conditions) -> Self {
        Self::on(self.world.clone(), conditions)
    }

    pub(crate) fn open(&self, options: RoomOptions, name: &Name) -> SimulatedRoom {
        let server = Rc::new(RefCell::new(Server::new(options)));
        let address = Address::from(SocketAddr::from((self.machine.ip, DEFAULT_PORT)));
        let mut rooms = self.world.rooms.borrow_mut();
        rooms.retain(|(_, server)| server.strong_count() > 0);
        rooms.push((
            Listing { name: name.clone(), address: address.clone() },
            Rc::downgrade(&server),
        ));
        self.machine.serves_site.set(false);
        SimulatedRoom { world: self.world.clone(), machine: self.machine.clone(), server, address }
    }

    #[cfg(test)]
    pub(crate) fn set_site_error(&self, error: Option<SiteError>) {
        self.machine.site_error.replace(error);
    }

    #[cfg(test)]
    pub(crate) fn serves_site(&self) -> bool {
        self.machine.serves_site.get()
    }

    /// Connects as a page from another origin does.
    #[cfg(test)]
    pub(crate) fn set_needs_link(&self, needs_link: bool) {
        self.machine.needs_link.set(needs_link);
    }

    #[cfg(test)]
    pub(crate) fn start_capture(&self) {
        self.world.capture.replace(Some(Vec::new()));
    }

    #[cfg(test)]
    pub(crate) fn captured(&self) -> Vec<u8> {
        self.world.capture.take().unwrap_or_default()
    }

    /// Holds up all of this machine's traffic for a time.
    #[cfg(test)]
    pub(crate) fn go_down_for(&self, time: Duration) {
        self.machine.down_until.set(self.world.now() + time);
    }

    /// As a tunnel that is restarted: breaks this machine's connections, and refuses new ones.
    #[cfg(test)]
    pub(crate) fn refuse_connections_for(&self, time: Duration) {
        self.reset_connections();
        self.machine.refused_until.set(self.world.now() + time);
    }

    /// Breaks this machine's connections, and loses whatever is on its way.
    #[cfg(test)]
    pub(crate) fn reset_connections(&self) {
        self.machine.resets.update(|count| count + 1);
    }
}

impl Network for Simulated {
    fn now(&self) -> Duration {
        self.world.now()
    }

    /// Time goes by the machine that is furthest on, so that one which stops ticking is frozen.
    fn tick(&self) {
        self.world.ticks.update(|ticks| ticks.max(self.ticks.get() + 1));
        self.ticks.set(self.world.ticks.get());
    }

    fn random(&self) -> Arc<dyn Random> {
        self.world.secrets.clone()
    }

    fn connect(&self, address: &Address) -> Box<dyn Stream> {
        let rooms = self.world.rooms.borrow();
        let mut there = rooms.iter().filter(|(listing, _)| listing.address == *address);
        let server = there.find_map(|(_, server)| server.upgrade());
        let server = server.filter(|_| self.now() >= self.machine.refused_until.get());
        let (up, down) = (Rc::default(), Rc::default());
        let end = |incoming: &Rc<RefCell<Pipe>>, outgoing: &Rc<RefCell<Pipe>>| End {
            world: self.world.clone(),
            machine: self.machine.clone(),
            resets: self.machine.resets.get(),
            is_refused: server.is_none(),
            incoming: incoming.clone(),
            outgoing: outgoing.clone(),
        };
        if let Some(server) = &server {
            let (address, needs_link) = (self.machine.ip.into(), self.machine.needs_link.get());
            let (stream, peer) = (Box::new(end(&up, &down)), Peer { address, needs_link });
            server.borrow_mut().accept(stream, peer, self.now());
        }
        Box::new(end(&down, &up))
    }

    fn host(&self, options: RoomOptions, name: &Name) -> io::Result<Box<dyn OpenRoom>> {
        Ok(Box::new(self.open(options, name)))
    }

    fn browse(&self) -> io::Result<Box<dyn Browser>> {
        Ok(Box::new(self.world.clone()))
    }
}

impl Browser for Rc<World> {
    fn rooms(&mut self) -> Vec<Listing> {
        let rooms = self.rooms.borrow();
        let open = rooms.iter().filter(|(_, server)| server.strong_count() > 0);
        open.map(|(listing, _)| listing.clone()).collect()
    }
}

pub(crate) struct SimulatedRoom {
    world: Rc<World>,
    machine: Rc<Machine>,
    pub(in crate::net) server: Rc<RefCell<Server>>,
    address: Address,
}

impl SimulatedRoom {
    /// The match that a room at one screen has just started.
    pub(crate) fn take_local_match(&self) -> Option<LocalMatch> {
        self.server.borrow_mut().take_local_match()
    }

    /// Ends that match, with each seat's place if it was played to its end.
    pub(crate) fn end_local_match(&self, places: Option<&[u8]>) {
        self.server.borrow_mut().end_local_match(places, self.world.now());
    }
}

impl OpenRoom for SimulatedRoom {
    fn local_address(&self) -> Address {
        self.address.clone()
    }

    fn public_addresses(&self) -> Vec<Address> {
        vec![self.address.clone()]
    }

    fn serve_site(&mut self, jobs: &dyn Jobs) -> Job<Result<(), SiteError>> {
        let error = self.machine.site_error.borrow().clone();
        self.machine.serves_site.set(error.is_none());
        Job::start(jobs, async { error.map_or(Ok(()), Err) })
    }

    fn poll(&mut self) {
        let mut server = self.server.borrow_mut();
        server.poll(self.world.now());
        server.take_events();
    }

    fn close(&mut self) {
        self.server.borrow_mut().close(self.world.now());
    }
}

impl Drop for SimulatedRoom {
    /// A panic is a crash, after which the guests wait for the room to be reopened.
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.close();
        }
    }
}
