//! From one piece to the next: locking, scoring, garbage and spawning.

use super::{Phase, Player};
use crate::rules::tetris::{
    Clear, Event, EventKind, Falling, HEIGHT, Mode, PieceId, Pose, Revision, Route, RowSet, Spin,
    Stack, VISIBLE_HEIGHT,
};

/// Classic's pause before the next piece, and what a clear adds to it, in ticks.
pub const ENTRY_DELAY: u8 = 10;
pub const CLEAR_DELAY: u8 = 18;
/// Above this a stack can stand in the way of the shortest route, so finesse is not judged.
const FINESSE_HEIGHT: i8 = 15;

impl Player {
    pub(super) fn lock(&mut self, events: &mut Vec<Event>) {
        let Some(falling @ Falling { id, pose, spin, .. }) = self.falling() else { return };
        let fault = self.shorter_route(&falling);
        let seat = self.seat;
        let rows = self.stack.lock(&self.setup.config.pieces[id], pose, |y, cells| {
            events.push(Event { seat, kind: EventKind::RowCleared { y, cells } });
        });
        let level = self.level();
        let (clear, points) = self.score_lock(rows.count(), spin);
        self.emit(events, EventKind::Locked { id, pose, rows, clear, points });
        if let Some(route) = fault {
            self.stats.finesse_faults += 1;
            self.emit(events, EventKind::FinesseFault(route));
        }
        if self.level() > level {
            self.emit(events, EventKind::LevelUp);
        }
        let overflows = self.exchange_garbage(&clear, rows, events);
        self.stats.note_lock(self.now, id, &clear, self.progress());
        (self.hold_is_used, self.presses, self.first_wait) = (false, 0, 0);
        let is_clutch = clear.rows > 0 && self.setup.config.has(Revision::ClutchClear);
        let is_locked_out = pose.y >= VISIBLE_HEIGHT && !is_clutch;

        if self.setup.config.goal().is_some_and(|goal| self.progress() >= u32::from(goal)) {
            self.phase = Phase::Finished;
        } else if !self.mode().is_modern() {
            let ticks = ENTRY_DELAY + if clear.rows > 0 { CLEAR_DELAY } else { 0 };
            self.phase = Phase::Waiting { ticks, cleared: rows };
        } else if !(overflows || is_locked_out) || self.top_out_or_wipe(events) {
            self.spawn_next(events);
        }
    }

    fn score_lock(&mut self, rows: u8, spin: Spin) -> (Clear, u64) {
        let (clear, points) = if self.mode().is_modern() {
            let clear = self.streak.lock(rows, spin, self.stack.board().is_empty());
            (clear, clear.points())
        } else {
            let clear = Clear { rows, ..Clear::default() };
            (clear, clear.classic_points())
        };
        let points = u64::from(points) * u64::from(self.level());
        self.score += points;
        self.lines += u32::from(rows);
        (clear, points)
    }

    /// The fewest keys that bring a piece over a pose.
    pub(crate) fn route_to(&self, id: PieceId, pose: Pose) -> Option<Route> {
        self.setup.routes[usize::from(id.0)].to(&self.pieces()[id], pose)
    }

    /// A route with fewer keys than were pressed. Tucks and spins are not judged.
    fn shorter_route(&self, falling: &Falling) -> Option<Route> {
        let (piece, pose) = (&self.pieces()[falling.id], falling.pose);
        let route = self.route_to(falling.id, pose)?;
        let is_fault = usize::from(self.presses) > route.steps().count()
            && falling.spin == Spin::None
            && self.board().height() <= FINESSE_HEIGHT
            && piece.dropped(self.board(), Pose { y: FINESSE_HEIGHT, ..pose }) == pose;
        is_fault.then_some(route)
    }

    /// Attacks, or takes garbage. Tells whether blocks were pushed out of the top.
    fn exchange_garbage(&mut self, clear: &Clear, rows: RowSet, events: &mut Vec<Event>) -> bool {
        let attack = clear.attack();
        self.stats.attack += u32::from(attack);
        let attack = self.versus.weaken(attack, self.setup.config.handicap(self.seat));
        if attack > 0 && self.mode() == Mode::Versus {
            let cancelled = self.garbage.cancel(attack);
            let sent = attack - cancelled;
            self.versus.outgoing = self.versus.outgoing.saturating_add(sent);
            self.emit(events, EventKind::Attack { sent, cancelled });
        }
        let height = self.board().height();
        let rows = match self.mode() {
            Mode::Dig => self.garbage.dig(&mut self.stack, rows),
            _ if clear.rows == 0 => self.garbage.rise(&mut self.stack, self.now),
            _ => 0,
        };
        if rows > 0 {
            self.emit(events, EventKind::Garbage { rows });
        }
        height + rows as i8 > HEIGHT
    }

    /// Ends the player's game, except in Practice, which empties the well and goes on.
    fn top_out_or_wipe(&mut self, events: &mut Vec<Event>) -> bool {
        self.phase = Phase::Out;
        if self.mode() == Mode::Practice {
            self.stack = Stack::default();
            self.emit(events, EventKind::Wiped);
        }
        self.mode() == Mode::Practice
    }

    pub(super) fn spawn_next(&mut self, events: &mut Vec<Event>) {
        let id = self.queue.deal(&self.setup.config.pieces);
        self.stats.note_deal(&self.setup.config.pieces, id);
        self.spawn(id, events);
    }

    pub(super) fn spawn(&mut self, id: PieceId, events: &mut Vec<Event>) {
        let piece = &self.pieces()[id];
        let pose = if self.mode().is_modern() {
            piece.spawn(self.board())
        } else {
            Some(piece.classic_entry()).filter(|&pose| piece.fits(self.board(), pose))
        };
        let entry = piece.entry();
        let Some(pose) = pose.or_else(|| self.top_out_or_wipe(events).then_some(entry)) else {
            return;
        };
        self.phase = Phase::Falling(Falling::new(id, pose));
        if !self.handling.keep_das {
            self.keys.discharge(&self.handling);
        }
        self.keys.cut(&self.handling);
        self.emit(events, EventKind::Spawned(id));
    }
}
