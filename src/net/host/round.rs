//! One round at the host: it puts commands in order, and confirms ticks.

use std::time::Duration;

use super::members::GuestId;
use super::referee::RoundResult;
use super::{Judge, RoomEvent};
use crate::net::limits::{DEADLINE, MAX_COMMAND, MAX_ROUND, batch, millis, ticks_between};
use crate::net::wire::{Fault, Play, PlayerId, Progress, RoundStart};
use crate::net::{Autoplay, Choice};
use crate::session::{News, OnlineRound, SharedMailbox, Step};
use crate::sim::{MAX_TICKS, Seat, Tick};

/// How far a guest's clock may run ahead of the host's.
const MAX_EARLY: Tick = 30;
/// A player who missed the deadline is waited for again once they are no later than this.
const BACK_IN_TIME: Tick = DEADLINE * 3 / 4;

/// A seat, and how far its commands have got.
pub(super) struct Place {
    pub(super) player: PlayerId,
    /// `None` for one of the room's CPUs.
    pub(super) guest: Option<GuestId>,
    pub(super) cpu: Option<u8>,
    pub(super) tally: u32,
    reached: Tick,
    is_late: bool,
    has_withdrawn: bool,
}

impl Place {
    pub(super) fn new(
        player: PlayerId,
        guest: Option<GuestId>,
        cpu: Option<u8>,
        tally: u32,
    ) -> Self {
        Self { player, guest, cpu, tally, reached: 0, is_late: false, has_withdrawn: false }
    }
}

/// The room's own CPUs, which follow the round as a guest would.
struct Cpus {
    player: Box<dyn Autoplay>,
    mailbox: SharedMailbox,
    steps_told: usize,
}

pub(super) struct Round {
    pub(super) id: u32,
    kind: u8,
    header: String,
    starts_at: u64,
    pub(super) places: Vec<Place>,
    referee: Box<dyn Judge>,
    /// Every step, in order of arrival. Each guest has been sent some of it.
    log: Vec<Step>,
    log_size: usize,
    confirmed: Tick,
    pub(super) has_ended: bool,
    cpus: Option<Cpus>,
}

impl Round {
    pub(super) fn new(
        id: u32,
        choice: &Choice,
        referee: Box<dyn Judge>,
        places: Vec<Place>,
        starts_at: Duration,
    ) -> Self {
        let header = referee.record();
        let seats = (0..).map(Seat).zip(&places).filter(|(_, place)| place.guest.is_none());
        let levels: Vec<_> = seats.filter_map(|(seat, place)| Some((seat, place.cpu?))).collect();
        let cpus = (!levels.is_empty()).then(|| {
            let round = OnlineRound {
                game: choice.kind().game,
                header: header.clone(),
                seats: levels.iter().map(|&(seat, _)| seat).collect(),
                tally: Vec::new(),
                mailbox: SharedMailbox::default(),
            };
            let player = (choice.kind().autoplayer)(&round, &levels)?;
            Some(Cpus { player, mailbox: round.mailbox, steps_told: 0 })
        });
        Self {
            id,
            kind: choice.number,
            header,
            starts_at: millis(starts_at),
            places,
            referee,
            log: Vec::new(),
            log_size: 0,
            confirmed: 0,
            has_ended: false,
            cpus: cpus.flatten(),
        }
    }

    fn tick_at(&self, now: Duration) -> Tick {
        ticks_between(self.starts_at, millis(now)).clamp(0, MAX_TICKS.into()) as Tick
    }

    /// Takes a guest's commands, or with `None` those of the room's CPUs.
    pub(super) fn submit(
        &mut self,
        guest: Option<GuestId>,
        steps: Vec<Step>,
        reached: Tick,
        now: Duration,
    ) -> Result<(), Fault> {
        let latest = self.tick_at(now) + MAX_EARLY;
        for step in steps {
            let place = self.places.get(usize::from(step.seat));
            let place = place.filter(|place| place.guest == guest).ok_or(Fault::WrongSeat)?;
            if step.command.as_ref().is_some_and(|command| command.len() > MAX_COMMAND) {
                return Err(Fault::TooLarge);
            } else if !place.has_withdrawn && !self.has_ended {
                self.add(Step { tick: step.tick.min(latest), ..step })?;
            }
        }
        for place in self.places.iter_mut().filter(|place| place.guest == guest) {
            place.reached = place.reached.max(reached.min(latest));
        }
        Ok(())
    }

    /// A late step moves to the first tick that is still open.
    fn add(&mut self, step: Step) -> Result<(), Fault> {
        let place = &mut self.places[usize::from(step.seat)];
        place.reached = place.reached.max(step.tick).max(self.confirmed);
        let step = self.referee.schedule(&Step { tick: place.reached, ..step });
        self.log_size += self.log.push_mut(step.ok_or(Fault::Garbled)?).size();
        Ok(())
    }

    /// Resigns each seat that `is_theirs`.
    pub(super) fn withdraw(&mut self, is_theirs: impl Fn(&Place) -> bool) {
        for seat in 0..self.places.len() {
            let place = &mut self.places[seat];
            if !self.has_ended && is_theirs(place) && !place.has_withdrawn {
                place.has_withdrawn = true;
                self.add(Step { tick: 0, seat: seat as u8, command: None }).ok();
            }
        }
    }

    /// Lets the room's CPUs move. Call it sixty times a second.
    pub(super) fn play_cpus(&mut self, now: Duration, waits: bool, is_watched: bool) {
        let Some(cpus) = &mut self.cpus else { return };
        {
            let mut mailbox = cpus.mailbox.borrow_mut();
            mailbox.host_tick = Some(ticks_between(self.starts_at, millis(now)));
            mailbox.inbox.extend(self.log[cpus.steps_told..].iter().cloned().map(News::Step));
            mailbox.inbox.push_back(News::Confirmed { tick: self.confirmed, digest: None });
        }
        cpus.steps_told = self.log.len();
        cpus.player.tick(waits, is_watched);
        let (steps, reached) = {
            let mut mailbox = cpus.mailbox.borrow_mut();
            (std::mem::take(&mut mailbox.outbox), mailbox.reached)
        };
        self.submit(None, steps, reached, now).ok();
    }

    /// Confirms the ticks that every player has reached, or that are past their deadline.
    pub(super) fn confirm(&mut self, now: Duration) {
        let present = self.tick_at(now);
        let mut until = present;
        for place in self.places.iter_mut().filter(|place| !place.has_withdrawn) {
            let allowed = if place.is_late { BACK_IN_TIME } else { DEADLINE };
            place.is_late = place.reached + allowed < present;
            if !place.is_late {
                until = until.min(place.reached);
            }
        }
        self.confirmed = self.confirmed.max(until);
        self.referee.confirm(self.confirmed);
        if self.result().is_some() || self.referee.is_full() || self.log_size >= MAX_ROUND {
            self.end();
        }
    }

    pub(super) fn end(&mut self) {
        (self.has_ended, self.cpus) = (true, None);
    }

    /// `None` if the round goes on, or was stopped.
    pub(super) fn result(&self) -> Option<RoundResult> {
        self.referee.result()
    }

    pub(super) fn played(&self) -> RoomEvent {
        RoomEvent::Played { record: self.referee.record(), has_moves: self.referee.has_moves() }
    }

    pub(super) fn start_for(&self, guest: GuestId) -> RoundStart {
        let theirs = |place: &Place| place.guest == Some(guest) && !place.has_withdrawn;
        RoundStart {
            round: self.id,
            kind: self.kind,
            header: self.header.clone(),
            seats: (0..).zip(&self.places).filter(|(_, it)| theirs(it)).map(|it| it.0).collect(),
            tally: self.places.iter().map(|place| place.tally).collect(),
            starts_at: self.starts_at,
        }
    }

    /// What comes next for a guest who has been `sent` so much, which then includes it.
    pub(super) fn more(&self, sent: &mut Progress, with_digest: bool) -> Play {
        let unsent = self.log.get(sent.steps as usize..).unwrap_or_default();
        let steps = batch(unsent);
        let is_all = steps.len() == unsent.len();
        sent.steps += steps.len() as u32;
        sent.is_finished = is_all && self.has_ended;
        Play {
            steps,
            confirmed: is_all.then_some(self.confirmed),
            digest: (is_all && (with_digest || self.has_ended)).then(|| self.referee.digest()),
            is_last: sent.is_finished,
        }
    }
}
