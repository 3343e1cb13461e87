//! The side that joins a room.

mod feed;
mod host_clock;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::ErrorKind;
use std::rc::{Rc, Weak};
use std::time::Duration;

use self::feed::Feed;
use self::host_clock::HostClock;
use super::limits::{
    GUEST_SILENCE, HANDSHAKE_TIME, HOST_SILENCE, REPORT_INTERVAL, RETURN_TIME, Rate, millis,
};
use super::wire::{Bye, Fault, HandshakeError, Knock, Link, LinkError, ToGuest, ToHost};
use super::{
    Address, Autoplay, Choice, Code, Name, Network, Order, PartyKind, Role, RoomView, Token,
};
use crate::session::{Mailbox, OnlineRound};

const PING_INTERVAL: Duration = Duration::from_millis(500);
const RETRY_INTERVAL: Duration = Duration::from_millis(500);
/// The most that are read at a time, so that no host can hold up the window.
const MAX_MESSAGES: usize = 512;
const MAX_NOTICES: usize = 16;

/// Who wants to join which room.
pub(crate) struct Visitor {
    pub(crate) address: Address,
    pub(crate) code: Code,
    /// One for each person at the screen. The room makes up any that is empty.
    pub(crate) names: Vec<Name>,
    pub(crate) role: Role,
    pub(crate) token: Token,
}

/// Why a guest is not, or no longer, in the room.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Parting {
    #[error("no room is open there")]
    NoRoom,
    #[error("there was no answer")]
    NoAnswer,
    #[error(transparent)]
    Handshake(#[from] HandshakeError),
    #[error(transparent)]
    Told(Bye),
    #[error("the host has gone")]
    HostGone,
    #[error("the host broke the protocol: {0}")]
    BadHost(Fault),
}

impl Parting {
    /// Whether the room came to its proper end.
    pub(crate) fn is_closing(&self) -> bool {
        matches!(self, Self::Told(Bye::Closed))
    }

    pub(crate) fn is_wrong_code(&self) -> bool {
        matches!(self, Self::Handshake(HandshakeError::WrongCode))
    }
}

impl From<LinkError> for Parting {
    fn from(error: LinkError) -> Self {
        match error {
            LinkError::Io(error) if error.kind() == ErrorKind::ConnectionRefused => Self::NoRoom,
            LinkError::TooLarge => Self::BadHost(Fault::TooLarge),
            LinkError::Garbled => Self::BadHost(Fault::Garbled),
            error => Self::Handshake(HandshakeError::Link(error)),
        }
    }
}

enum State {
    Knocking(Link, Knock),
    Open(Link),
    /// The connection was lost, and is tried again at this time.
    Lost(Duration),
    Parted(Parting),
}

pub(crate) struct Guest {
    network: Rc<dyn Network>,
    visitor: Visitor,
    state: State,
    room: Option<RoomView>,
    clock: HostClock,
    feed: Option<Feed>,
    rounds: VecDeque<(&'static PartyKind, OnlineRound)>,
    /// The mailbox of the round that was taken last.
    taken: Weak<RefCell<Mailbox>>,
    round_rate: Rate,
    /// Those that wait for a connection.
    requests: Vec<ToHost>,
    notices: Vec<String>,
    has_drifted: bool,
    /// When the latest message came, and when the latest connection was begun.
    last_heard: Duration,
    connected_at: Duration,
    next_ping: Duration,
    next_play: Duration,
}

impl Guest {
    pub(crate) fn join(network: Rc<dyn Network>, visitor: Visitor) -> Self {
        let now = network.now();
        Self {
            network,
            visitor,
            state: State::Lost(now),
            room: None,
            clock: HostClock::default(),
            feed: None,
            rounds: VecDeque::new(),
            taken: Weak::new(),
            round_rate: Rate::ROUNDS,
            requests: Vec::new(),
            notices: Vec::new(),
            has_drifted: false,
            last_heard: now,
            connected_at: now,
            next_ping: now,
            next_play: now,
        }
    }

    /// The room as it was last heard of. `None` until the guest has been let in.
    pub(crate) fn room(&self) -> Option<&RoomView> {
        self.room.as_ref()
    }

    pub(crate) fn visitor(&self) -> &Visitor {
        &self.visitor
    }

    pub(crate) fn parting(&self) -> Option<&Parting> {
        if let State::Parted(parting) = &self.state { Some(parting) } else { None }
    }

    pub(crate) fn is_reconnecting(&self) -> bool {
        self.room.is_some() && matches!(self.state, State::Lost(_) | State::Knocking(..))
    }

    /// Whether a game here has ever differed from the host's.
    pub(crate) fn has_drifted(&self) -> bool {
        self.has_drifted
    }

    /// Lines about who has come and gone, safe to show.
    pub(crate) fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Whether a round has begun, and the one before it has been followed to its end.
    pub(crate) fn has_round(&self) -> bool {
        !self.rounds.is_empty() && self.taken.upgrade().is_none_or(|it| it.borrow().is_played_out)
    }

    /// The next round that has begun. Play the one before it to its end first: to drop a round
    /// sooner is to resign it, and to sit out the rest of its match.
    pub(crate) fn take_round(&mut self) -> Option<OnlineRound> {
        let (_, round) = self.rounds.pop_front()?;
        self.taken = Rc::downgrade(&round.mailbox);
        Some(round)
    }

    /// The same, for a guest with no window. The CPU plays its seats.
    pub(crate) fn autoplay_round(&mut self) -> Option<Box<dyn Autoplay>> {
        let (kind, round) = self.rounds.pop_front()?;
        let level = if let Role::Cpu(level) = self.visitor.role { Some(level) } else { None };
        let levels: Vec<_> = round.seats.iter().filter_map(|seat| Some((seat, level?))).collect();
        (kind.autoplayer)(&round, &levels)
    }

    pub(crate) fn set_ready(&mut self, is_ready: bool) {
        self.requests.push(ToHost::Ready(is_ready));
    }

    pub(crate) fn set_watching(&mut self, watches: bool) {
        self.visitor.role = if watches { Role::Watcher } else { Role::Player };
        self.requests.push(ToHost::Watch(watches));
    }

    pub(crate) fn set_people(&mut self, names: Vec<Name>) {
        self.visitor.names.clone_from(&names);
        self.requests.push(ToHost::People(names));
    }

    pub(crate) fn choose(&mut self, choice: &Choice) {
        self.order(Order::Choose { kind: choice.number, header: choice.header.clone() });
    }

    pub(crate) fn order(&mut self, order: Order) {
        self.requests.push(ToHost::Order(order));
    }

    /// Reads and writes. Call it sixty times a second.
    pub(crate) fn poll(&mut self) {
        let now = self.network.now();
        let state = std::mem::replace(&mut self.state, State::Lost(now));
        self.state = self.advance(state, now).unwrap_or_else(|cause| self.after(cause, now));
        let Some(feed) = &mut self.feed else { return };
        feed.set_time(self.clock.host_time(millis(now)));
        if feed.take_desertion() {
            self.requests.push(ToHost::Withdraw);
        }
        if let Some(tick) = feed.take_drift() {
            self.has_drifted = true;
            self.requests.push(ToHost::Drifted { round: feed.has.round });
            self.notices.push(format!(
                "This game has drifted from the host's by tick {tick}, so it stops here"
            ));
        }
    }

    fn advance(&mut self, state: State, now: Duration) -> Result<State, Parting> {
        match state {
            State::Lost(retry_at) if now >= retry_at => {
                let mut link = Link::new(self.network.connect(&self.visitor.address));
                let knock = Knock::new(&mut link, &self.visitor.code);
                link.flush();
                self.connected_at = now;
                Ok(State::Knocking(link, knock))
            }
            State::Knocking(mut link, knock) => {
                let knock = knock.advance(&mut link).map_err(|error| match error {
                    HandshakeError::Link(error) => error.into(),
                    error => Parting::Handshake(error),
                })?;
                link.flush();
                match knock {
                    Some(_) if now >= self.connected_at + HANDSHAKE_TIME => Err(Parting::NoAnswer),
                    Some(knock) => Ok(State::Knocking(link, knock)),
                    None => Ok(self.say_hello(link, now)),
                }
            }
            State::Open(mut link) => {
                self.receive(&mut link, now)?;
                self.send(&mut link, now);
                Ok(State::Open(link))
            }
            State::Lost(_) | State::Parted(_) => Ok(state),
        }
    }

    fn say_hello(&mut self, mut link: Link, now: Duration) -> State {
        let Visitor { token, role, .. } = self.visitor;
        let (names, has) = (self.visitor.names.clone(), self.feed.as_ref().map(|feed| feed.has));
        link.send(&ToHost::Hello { token, names, role, is_return: self.room.is_some(), has });
        (self.connected_at, self.next_ping) = (now, now);
        self.send(&mut link, now);
        State::Open(link)
    }

    /// A guest who was in the room tries to get back, for as long as their place may be kept.
    fn after(&mut self, cause: Parting, now: Duration) -> State {
        let may_pass =
            matches!(cause, Parting::NoAnswer | Parting::Handshake(HandshakeError::Link(_)));
        let cause = match cause {
            _ if self.room.is_none() => cause,
            _ if may_pass && now < self.last_heard + GUEST_SILENCE + RETURN_TIME => {
                self.feed.iter_mut().for_each(Feed::note_lost_connection);
                let is_first_try = self.last_heard >= self.connected_at;
                return State::Lost(if is_first_try { now } else { now + RETRY_INTERVAL });
            }
            Parting::Told(_) | Parting::BadHost(_) => cause,
            _ => Parting::HostGone,
        };
        self.feed.iter_mut().for_each(Feed::cut_off);
        State::Parted(cause)
    }

    fn receive(&mut self, link: &mut Link, now: Duration) -> Result<(), Parting> {
        for _ in 0..MAX_MESSAGES {
            let Some((message, _)) = link.receive()? else { break };
            self.last_heard = now;
            match message {
                ToGuest::Bye(bye) => return Err(Parting::Told(bye)),
                message => self.handle(message, now).map_err(Parting::BadHost)?,
            }
        }
        let is_silent = now >= self.last_heard.max(self.connected_at) + HOST_SILENCE;
        if is_silent { Err(Parting::NoAnswer) } else { Ok(()) }
    }

    fn handle(&mut self, message: ToGuest, now: Duration) -> Result<(), Fault> {
        match message {
            ToGuest::Room(room) if PartyKind::numbered(room.kind).is_none() => {
                return Err(Fault::Garbled);
            }
            ToGuest::Room(room) => self.room = Some(room),
            ToGuest::Pong { sent, host_time } => self.clock.note(sent, host_time, millis(now)),
            ToGuest::Round(_) if !self.round_rate.allows(1, now) => return Err(Fault::TooFast),
            ToGuest::Round(start) => {
                let (feed, kind, round) = Feed::new(start)?;
                self.feed.replace(feed).iter_mut().for_each(Feed::cut_off);
                self.rounds.push_back((kind, round));
            }
            ToGuest::Play(play) => {
                if play.is_last {
                    // A room that is about to close waits to hear of it.
                    self.next_ping = now;
                }
                self.feed.as_mut().ok_or(Fault::Garbled)?.receive(play)?;
            }
            ToGuest::Notice(notice) if self.notices.len() < MAX_NOTICES => {
                self.notices.push(notice.to_string());
            }
            ToGuest::Notice(_) | ToGuest::Bye(_) => {}
        }
        Ok(())
    }

    fn send(&mut self, link: &mut Link, now: Duration) {
        self.requests.drain(..).for_each(|request| link.send(&request));
        if now >= self.next_play {
            self.next_play = now + REPORT_INTERVAL;
            self.feed.as_mut().and_then(Feed::report).inspect(|report| link.send(report));
        }
        if now >= self.next_ping {
            self.next_ping = now + PING_INTERVAL;
            let (heard, delay) = (self.clock.heard, self.clock.delay());
            let has = self.feed.as_ref().map(|feed| feed.has);
            link.send(&ToHost::Ping { sent: millis(now), heard, delay, has });
        }
        link.flush();
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        if let State::Open(link) = &mut self.state {
            link.send(&ToHost::Leave);
            link.flush();
        }
    }
}
