//! The side that joins a room.

mod disconnect;
mod host_clock;
mod round_channel;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::{Rc, Weak};
use std::time::Duration;

pub(crate) use self::disconnect::DisconnectReason;
use self::host_clock::HostClock;
use self::round_channel::RoundChannel;
use super::PartyGames;
use super::limits::{
    GUEST_TIMEOUT, HANDSHAKE_TIME, HOST_TIMEOUT, MAX_CUP, RECONNECT_TIME, REPORT_INTERVAL, Rate,
    millis,
};
use super::wire::{
    ClientHandshake, CloseReason, Handshake, HandshakeError, Hello, Link, ToGuest, ToHost,
    Violation,
};
use super::{
    Address, Autoplay, Code, GameChoice, HostCommand, Network, PartyKind, People, PlayerId,
    PublicKey, Role, RoomView, SecretKey,
};
use crate::session::{Mailbox, OnlineRound};
use crate::sim::Team;

const PING_INTERVAL: Duration = Duration::from_millis(500);
const RETRY_INTERVAL: Duration = Duration::from_millis(500);
/// A longer gap between two polls means that the machine slept, or that the page was hidden.
const SLEEP: Duration = Duration::from_millis(500);
/// The most that are read at a time, so that no host can hold up the window.
const MAX_MESSAGES: usize = 512;
const MAX_NOTICES: usize = 16;

/// Who wants to join which room.
#[derive(Clone)]
pub(crate) struct JoinOptions {
    pub(crate) games: PartyGames,
    pub(crate) address: Address,
    pub(crate) code: Code,
    /// The room makes up any name that is empty.
    pub(crate) names: People,
    pub(crate) role: Role,
    /// Who they are.
    pub(crate) key: SecretKey,
    /// The room's key, if they have been in it before. It is tried first, and needs no code.
    pub(crate) room_key: Option<PublicKey>,
}

enum State {
    Handshaking(Link, ClientHandshake),
    Open(Link),
    /// The connection was lost, and is tried again at this time.
    Lost(Duration),
    Disconnected(DisconnectReason),
}

pub(crate) struct Guest {
    network: Rc<dyn Network>,
    options: JoinOptions,
    state: State,
    /// The key that the room proved in the latest handshake.
    proved_key: Option<PublicKey>,
    room: Option<RoomView>,
    /// Whether the room is thought to be keeping their seats.
    has_place: bool,
    clock: HostClock,
    channel: Option<RoundChannel>,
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
    last_poll: Duration,
    /// How long the machine has slept since the latest message.
    slept: Duration,
    next_ping: Duration,
    next_play: Duration,
}

impl Guest {
    pub(crate) fn join(network: Rc<dyn Network>, options: JoinOptions) -> Self {
        let now = network.now();
        Self {
            network,
            options,
            state: State::Lost(now),
            proved_key: None,
            room: None,
            has_place: false,
            clock: HostClock::default(),
            channel: None,
            rounds: VecDeque::new(),
            taken: Weak::new(),
            round_rate: Rate::ROUNDS,
            requests: Vec::new(),
            notices: Vec::new(),
            has_drifted: false,
            last_heard: now,
            connected_at: now,
            last_poll: now,
            slept: Duration::ZERO,
            next_ping: now,
            next_play: now,
        }
    }

    /// The room as it was last heard of. `None` until the guest has been let in.
    pub(crate) fn room(&self) -> Option<&RoomView> {
        self.room.as_ref()
    }

    /// Once the guest is in, these have the room's key and its present code.
    pub(crate) fn options(&self) -> &JoinOptions {
        &self.options
    }

    pub(crate) fn disconnect_reason(&self) -> Option<&DisconnectReason> {
        if let State::Disconnected(reason) = &self.state { Some(reason) } else { None }
    }

    pub(crate) fn is_reconnecting(&self) -> bool {
        self.room.is_some() && matches!(self.state, State::Lost(_) | State::Handshaking(..))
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
        !self.rounds.is_empty() && !self.is_in_round()
    }

    /// Whether the round that was taken last is still being followed.
    pub(crate) fn is_in_round(&self) -> bool {
        self.taken.upgrade().is_some_and(|mailbox| !mailbox.borrow().is_played_out)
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
        let level = self.options.role.cpu_level();
        let levels: Vec<_> = round.seats.iter().filter_map(|seat| Some((seat, level?))).collect();
        (kind.autoplayer)(&round, &levels)
    }

    pub(crate) fn set_ready(&mut self, is_ready: bool) {
        self.requests.push(ToHost::Ready(is_ready));
    }

    pub(crate) fn set_watching(&mut self, watches: bool) {
        self.options.role = if watches { Role::Watcher } else { Role::Player };
        self.requests.push(ToHost::Watch(watches));
    }

    pub(crate) fn set_people(&mut self, names: People) {
        self.options.names.clone_from(&names);
        self.requests.push(ToHost::People(names));
    }

    pub(crate) fn set_team(&mut self, player: PlayerId, team: Option<Team>) {
        self.requests.push(ToHost::Team(player, team.map(Team::number)));
    }

    /// Whether the host has asked for a rematch at a round's result since the last call.
    pub(crate) fn take_rematch(&mut self) -> bool {
        self.channel.as_ref().is_some_and(RoundChannel::take_rematch)
    }

    pub(crate) fn choose(&mut self, choice: &GameChoice) {
        self.command(HostCommand::Choose { kind: choice.number, header: choice.header.clone() });
    }

    pub(crate) fn command(&mut self, command: HostCommand) {
        self.requests.push(ToHost::HostCommand(command));
    }

    /// Reads and writes. Call it sixty times a second.
    pub(crate) fn poll(&mut self) {
        let now = self.network.now();
        let gap = now.saturating_sub(std::mem::replace(&mut self.last_poll, now));
        if gap > SLEEP {
            self.slept += gap;
        }
        let state = std::mem::replace(&mut self.state, State::Lost(now));
        self.state =
            self.advance(state, now).unwrap_or_else(|cause| self.handle_failure(cause, now));
        let Some(channel) = &mut self.channel else { return };
        channel.set_time(self.clock.host_time(millis(now)));
        self.room.iter().for_each(|room| channel.set_room(room));
        self.requests.extend(channel.take_request());
        if let Some(tick) = channel.take_drift() {
            self.has_drifted = true;
            self.requests.push(ToHost::Drifted { round: channel.has.round });
            self.notices.push(format!(
                "This game has drifted from the host's by tick {tick}, so it stops here"
            ));
        }
    }

    fn advance(&mut self, state: State, now: Duration) -> Result<State, DisconnectReason> {
        match state {
            State::Lost(retry_at) if now >= retry_at => {
                let mut link = Link::new(self.network.connect(&self.options.address));
                let handshake = match &self.options.room_key {
                    Some(room) => ClientHandshake::rejoin(
                        &mut link,
                        &self.options.key,
                        room,
                        &self.network.random(),
                    )?,
                    None => {
                        ClientHandshake::join(&mut link, &self.options.code, &self.network.random())
                    }
                };
                link.flush();
                self.connected_at = now;
                Ok(State::Handshaking(link, handshake))
            }
            State::Handshaking(mut link, handshake) => {
                let next = handshake.advance(&mut link, &self.options.key, &self.network.random());
                let next = next.map_err(|error| match error {
                    HandshakeError::Link(error) => error.into(),
                    error => DisconnectReason::Handshake(error),
                })?;
                link.flush();
                match next {
                    Handshake::Pending(_) if now >= self.connected_at + HANDSHAKE_TIME => {
                        Err(DisconnectReason::NoAnswer)
                    }
                    Handshake::Pending(handshake) => Ok(State::Handshaking(link, handshake)),
                    Handshake::Done(room) => {
                        self.proved_key = Some(room);
                        Ok(self.say_hello(link, now))
                    }
                }
            }
            State::Open(mut link) => {
                self.receive(&mut link, now)?;
                self.send(&mut link, now);
                Ok(State::Open(link))
            }
            State::Lost(_) | State::Disconnected(_) => Ok(state),
        }
    }

    fn say_hello(&mut self, mut link: Link, now: Duration) -> State {
        link.send(&ToHost::Hello(Hello {
            names: self.options.names.clone(),
            role: self.options.role,
            is_reconnect: self.has_place,
            has: self.channel.as_ref().map(|channel| channel.has),
        }));
        (self.connected_at, self.next_ping) = (now, now);
        self.send(&mut link, now);
        State::Open(link)
    }

    /// A guest who was in the room tries to get back, for as long as their seat may be kept. Time
    /// spent asleep does not count.
    fn handle_failure(&mut self, cause: DisconnectReason, now: Duration) -> State {
        use DisconnectReason as Reason;
        let cause = match cause {
            // The room that they knew has gone or forgotten them, but their code may still be good.
            Reason::Handshake(HandshakeError::OtherRoom)
            | Reason::Closed(CloseReason::CodeChanged)
                if self.room.is_none() && self.options.room_key.take().is_some() =>
            {
                return State::Lost(now);
            }
            _ if self.room.is_none() => cause,
            // Their round is lost, but the room still knows them and their points.
            Reason::Closed(CloseReason::SeatExpired) if self.has_place => {
                self.channel.take().iter_mut().for_each(RoundChannel::cut_off);
                self.rounds.clear();
                self.requests.clear();
                self.has_place = false;
                return State::Lost(now);
            }
            Reason::Closed(_) | Reason::BadHost(_) => cause,
            Reason::Handshake(HandshakeError::OtherRoom | HandshakeError::Version(_)) => {
                Reason::HostGone
            }
            // A refused connection may be a tunnel that is starting again.
            _ if now < self.last_heard + self.slept + GUEST_TIMEOUT + RECONNECT_TIME => {
                self.channel.iter_mut().for_each(RoundChannel::note_lost_connection);
                let is_first_try = self.last_heard >= self.connected_at;
                return State::Lost(if is_first_try { now } else { now + RETRY_INTERVAL });
            }
            _ => Reason::HostGone,
        };
        self.channel.iter_mut().for_each(RoundChannel::cut_off);
        State::Disconnected(cause)
    }

    fn receive(&mut self, link: &mut Link, now: Duration) -> Result<(), DisconnectReason> {
        for _ in 0..MAX_MESSAGES {
            let Some((message, _)) = link.receive()? else { break };
            (self.last_heard, self.slept) = (now, Duration::ZERO);
            match message {
                ToGuest::Close(reason) => return Err(DisconnectReason::Closed(reason)),
                message => self.handle(message, now).map_err(DisconnectReason::BadHost)?,
            }
        }
        let is_silent = now >= self.last_heard.max(self.connected_at) + HOST_TIMEOUT;
        if is_silent { Err(DisconnectReason::NoAnswer) } else { Ok(()) }
    }

    fn knows_games_of(&self, room: &RoomView) -> bool {
        let is_known = |&number: &u8| self.options.games.numbered(number).is_some();
        let cup = &room.evening.cup;
        is_known(&room.kind) && cup.len() <= MAX_CUP && cup.iter().all(is_known)
    }

    fn handle(&mut self, message: ToGuest, now: Duration) -> Result<(), Violation> {
        match message {
            ToGuest::Room(room) if !self.knows_games_of(&room) => {
                return Err(Violation::Malformed);
            }
            ToGuest::Room(room) => {
                if let Ok(code) = room.code.as_str().parse() {
                    self.options.code = code;
                }
                if self.room.as_ref().is_some_and(|old| old.reopenings != room.reopenings) {
                    // The host has crashed. Its round is lost, and its clock starts again.
                    self.channel.take().iter_mut().for_each(RoundChannel::cut_off);
                    (self.clock, self.next_ping) = (HostClock::default(), now);
                }
                (self.options.room_key, self.room) = (self.proved_key, Some(room));
                self.has_place = true;
            }
            ToGuest::Pong { sent, host_time } => self.clock.note(sent, host_time, millis(now)),
            ToGuest::Round(_) if !self.round_rate.allows(1, now) => return Err(Violation::TooFast),
            ToGuest::Round(start) => {
                let (channel, kind, round) = RoundChannel::new(start, &self.options.games)?;
                self.channel.replace(channel).iter_mut().for_each(RoundChannel::cut_off);
                self.rounds.push_back((kind, round));
            }
            ToGuest::Play(play) => {
                if play.is_last {
                    // A room that is about to close waits to hear of it.
                    self.next_ping = now;
                }
                self.channel.as_mut().ok_or(Violation::Malformed)?.receive(play)?;
            }
            ToGuest::Notice(notice) if self.notices.len() < MAX_NOTICES => {
                self.notices.push(notice.to_string());
            }
            ToGuest::Notice(_) | ToGuest::Close(_) => {}
        }
        Ok(())
    }

    fn send(&mut self, link: &mut Link, now: Duration) {
        self.requests.drain(..).for_each(|request| link.send(&request));
        if now >= self.next_play {
            self.next_play = now + REPORT_INTERVAL;
            self.channel
                .as_mut()
                .and_then(RoundChannel::report)
                .inspect(|report| link.send(report));
        }
        if now >= self.next_ping {
            self.next_ping = now + PING_INTERVAL;
            let (heard, delay) = (self.clock.heard, self.clock.delay());
            let has = self.channel.as_ref().map(|channel| channel.has);
            link.send(&ToHost::Ping { sent: millis(now), heard, delay, has });
        }
        link.flush();
    }
}

impl Drop for Guest {
    /// A panic is a crash, after which the seat should be kept.
    fn drop(&mut self) {
        if let State::Open(link) = &mut self.state
            && !std::thread::panicking()
        {
            link.send(&ToHost::Leave);
            link.flush();
        }
    }
}
