//! The real network. Making it opens nothing.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use flume::{Receiver, Sender, TryRecvError};

use super::discovery::{Announcement, Listings, Search};
use super::interfaces;
use super::web::{Site, WebServer};
use crate::host::{Job, Jobs, Random};
use crate::net::Stream;
use crate::net::{
    Address, Browser, DEFAULT_PORT, Name, Network, OpenRoom, RoomEvent, RoomOptions, Server,
    SiteError,
};
use crate::platform::SystemRandom;
use crate::sim::TICKS_PER_SECOND;

/// For each of a name's addresses.
const CONNECT_TIME: Duration = Duration::from_secs(4);
/// The most connections that are taken in a tick, since each may cost a key exchange.
const MAX_ARRIVALS: usize = 8;

pub(crate) struct Tcp {
    start: Instant,
    listings: Listings,
}

impl Tcp {
    pub(crate) fn new() -> Self {
        Self { start: Instant::now(), listings: Listings::default() }
    }

    /// Sleeps until the next sixtieth of a second begins.
    pub(crate) fn wait_for_tick(&self) {
        let tick = (Duration::from_secs(1) / TICKS_PER_SECOND).as_nanos();
        thread::sleep(Duration::from_nanos((tick - self.now().as_nanos() % tick) as u64));
    }
}

impl Network for Tcp {
    fn now(&self) -> Duration {
        self.start.elapsed()
    }

    fn random(&self) -> Arc<dyn Random> {
        Arc::new(SystemRandom)
    }

    fn connect(&self, address: &Address) -> Box<dyn Stream> {
        let (address, (sender, outcome)) = (address.clone(), flume::unbounded());
        let listings = self.listings.clone();
        // Looking up a name blocks, and so does connecting.
        thread::spawn(move || {
            sender.send(connect(&address).inspect_err(|_| listings.remove_address(&address)))
        });
        Box::new(Socket::Connecting(outcome))
    }

    /// The room has a thread of its own, so that it goes on while its host's window is held up.
    fn host(&self, options: RoomOptions, name: &Name) -> io::Result<Box<dyn OpenRoom>> {
        let listen = |port: u16| TcpRoom::listen((Ipv6Addr::UNSPECIFIED, port).into());
        let mut room = listen(DEFAULT_PORT).or_else(|_| listen(0))?;
        // Without multicast, guests can still type the address.
        room.announce(name).ok();
        let (port, closes) = (room.address().port(), Arc::new(AtomicBool::new(false)));
        let (is_told, sites) = (closes.clone(), room.sites.0.clone());
        let thread = thread::Builder::new().spawn(move || room.run(options, &is_told, drop))?;
        Ok(Box::new(RoomThread { port, closes, sites, thread: Some(thread) }))
    }

    fn browse(&self) -> io::Result<Box<dyn Browser>> {
        Ok(Box::new(Search::start(self.listings.clone())?))
    }
}

fn connect(address: &Address) -> io::Result<Socket> {
    let mut failure = io::Error::new(ErrorKind::NotFound, "that name has no address");
    for candidate in address.host_and_port().to_socket_addrs()? {
        match TcpStream::connect_timeout(&candidate, CONNECT_TIME) {
            Ok(stream) => return Socket::open(stream),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

enum Socket {
    Connecting(Receiver<io::Result<Socket>>),
    Open(TcpStream),
}

impl Socket {
    fn open(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        Ok(Self::Open(stream))
    }
}

impl Read for Socket {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::Open(stream) => return stream.read(buffer),
            Self::Connecting(outcome) => match outcome.try_recv() {
                Ok(socket) => *self = socket?,
                Err(TryRecvError::Empty) => {}
                Err(TryRecvError::Disconnected) => return Ok(0),
            },
        }
        Err(ErrorKind::WouldBlock.into())
    }
}

impl Write for Socket {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Open(stream) => stream.write(bytes),
            Self::Connecting(_) => Err(ErrorKind::WouldBlock.into()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A port that is listened on, for a room to run behind.
pub(crate) struct TcpRoom {
    listener: TcpListener,
    address: SocketAddr,
    announcement: Option<Announcement>,
    /// Brings the site, if the room is ever asked to serve it.
    sites: (Sender<Site>, Receiver<Site>),
}

impl TcpRoom {
    pub(crate) fn listen(address: SocketAddr) -> io::Result<Self> {
        let listener = interfaces::listen(address)?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        Ok(Self { address, listener, announcement: None, sites: flume::unbounded() })
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where another machine most likely reaches it, or else where this one does.
    pub(crate) fn public_address(&self) -> Address {
        let (own, port) = (self.address.ip(), self.address.port());
        if !own.is_unspecified() {
            return self.address.into();
        }
        let ip = interfaces::addresses().into_iter().find(|it| it.is_ipv4() || own.is_ipv6());
        SocketAddr::new(ip.unwrap_or(Ipv4Addr::LOCALHOST.into()), port).into()
    }

    pub(crate) fn serve_site(&self, site: Site) {
        self.sites.0.send(site).ok();
    }

    /// Lists the room on the local network.
    pub(crate) fn announce(&mut self, name: &Name) -> io::Result<()> {
        let announcement = Announcement::new(name, self.address, SystemRandom.next_u64());
        self.announcement = Some(announcement.map_err(io::Error::other)?);
        Ok(())
    }

    /// Runs the room until it closes by itself, or `closes` is set.
    pub(crate) fn run(
        self,
        options: RoomOptions,
        closes: &AtomicBool,
        mut report: impl FnMut(RoomEvent),
    ) {
        let (network, mut server) = (Tcp::new(), Server::new(options));
        let mut web: Option<WebServer> = None;
        while !server.is_done() {
            network.wait_for_tick();
            let now = network.now();
            web = web.or_else(|| self.sites.1.try_recv().ok().map(WebServer::new));
            for (stream, from) in (0..MAX_ARRIVALS).map_while(|_| self.listener.accept().ok()) {
                let Ok(socket) = Socket::open(stream) else { continue };
                let (socket, from) = (Box::new(socket), from.ip().to_canonical());
                match &mut web {
                    Some(web) => web.accept(socket, from, now),
                    None => server.accept(socket, from.into(), now),
                }
            }
            for (stream, peer) in web.iter_mut().flat_map(|web| web.poll(now)) {
                server.accept(stream, peer, now);
            }
            if closes.load(Ordering::Relaxed) {
                server.close(now);
            }
            server.poll(now);
            server.take_events().into_iter().for_each(&mut report);
        }
    }
}

struct RoomThread {
    port: u16,
    closes: Arc<AtomicBool>,
    sites: Sender<Site>,
    thread: Option<JoinHandle<()>>,
}

impl OpenRoom for RoomThread {
    fn local_address(&self) -> Address {
        SocketAddr::from((Ipv4Addr::LOCALHOST, self.port)).into()
    }

    fn public_addresses(&self) -> Vec<Address> {
        let addresses = interfaces::addresses().into_iter();
        addresses.map(|ip| SocketAddr::new(ip, self.port).into()).collect()
    }

    fn serve_site(&mut self, jobs: &dyn Jobs) -> Job<Result<(), SiteError>> {
        let sites = self.sites.clone();
        Job::start(jobs, async move { Site::find().map(|site| drop(sites.send(site))) })
    }

    fn close(&mut self) {
        self.closes.store(true, Ordering::Relaxed);
    }
}

impl Drop for RoomThread {
    /// Waits until the guests have been told, since the program may be about to end. After a
    /// panic they are told nothing, and so wait for the room to be reopened.
    fn drop(&mut self) {
        if !thread::panicking() {
            self.close();
            self.thread.take().map(JoinHandle::join);
        }
    }
}
