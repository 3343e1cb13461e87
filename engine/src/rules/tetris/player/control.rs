//! Keys and gravity, which move the piece in play.

use super::gravity::{self, TICK};
use super::{Phase, Player};
use crate::rules::tetris::{
    Board, Command, Control, Event, EventKind, Falling, LOCK_DELAY, Piece, Refusal, Revision,
    Rotate, SoftDrop, VISIBLE_HEIGHT,
};

const SOFT_DROP_POINTS: u64 = 1;
const HARD_DROP_POINTS: u64 = 2;
/// More rows than any piece can fall.
const TO_THE_FLOOR: u32 = u32::MAX;

impl Player {
    pub(in crate::rules::tetris) fn apply(
        &mut self,
        command: &Command,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        match *command {
            Command::Press(control) => self.press(control, 0, events),
            Command::Charge(control, ticks) => {
                let counts = self.setup.config.has(Revision::ChargedPress);
                self.press(control, if counts { ticks } else { 0 }, events);
            }
            Command::Release(control) if !self.is_held(control) => return Err(Refusal::NotHeld),
            Command::Release(control) => self.keys.release(control),
            Command::Rotate(turn) => self.turn(turn, events)?,
            Command::HardDrop => self.hard_drop(events)?,
            Command::Hold => self.swap(events)?,
            Command::Handling(handling) => self.handling = handling,
            Command::Forfeit => self.phase = Phase::Out,
            Command::Target(_) | Command::NextTarget => return Err(Refusal::NoChoiceOfTarget),
            Command::Paint { x, y, filled } => self.paint(x, y, filled, events)?,
            Command::Wipe => self.wipe(events)?,
            Command::Queue(ref names) => self.set_queue(names, events)?,
            Command::Board(ref stack) => self.set_board(stack, events)?,
            Command::SetHold(ref name) => self.set_hold(name, events)?,
            Command::Gravity(level) => self.set_gravity(level)?,
        }
        let is_key = matches!(
            command,
            Command::Press(_)
                | Command::Charge(..)
                | Command::Rotate(_)
                | Command::HardDrop
                | Command::Hold
        );
        self.stats.keys += u32::from(is_key);
        if command.is_edit() && self.setup.config.has(Revision::UndoKeepsEdits) {
            self.edits += u32::from(!std::mem::replace(&mut self.is_being_edited, true));
        } else if is_key {
            self.is_being_edited = false;
        }
        Ok(())
    }

    /// Lets `action` move the piece in play, if there is one.
    fn steer<T>(&mut self, action: impl FnOnce(&mut Falling, &Piece, &Board) -> T) -> Option<T> {
        let Phase::Falling(falling) = &mut self.phase else { return None };
        let piece = &self.setup.config.pieces[falling.id];
        Some(action(falling, piece, self.stack.board()))
    }

    fn press(&mut self, control: Control, held: u8, events: &mut Vec<Event>) {
        self.keys.press(control, held, &self.handling);
        if control == Control::Soft {
            self.first_wait = 0;
            self.steer(|falling, _, _| falling.pull = 0);
            let is_instant = self.handling.sdf == SoftDrop::Instant;
            self.fall(if is_instant { TO_THE_FLOOR } else { 1 }, events);
        } else {
            self.presses = self.presses.saturating_add(1);
            self.shift(control, 1, events);
        }
    }

    fn shift(&mut self, control: Control, columns: i8, events: &mut Vec<Event>) {
        let sinks = self.setup.config.has(Revision::FallIntoGaps)
            && self.period().is_some_and(|period| period <= TICK / VISIBLE_HEIGHT as u32);
        let moved = self.steer(|falling, piece, board| {
            falling.shift(piece, board, control.dx(), columns, sinks)
        });
        if let Some(fallen) = moved.flatten() {
            self.emit(events, EventKind::Shifted);
            self.score_soft_drop(fallen, events);
        }
    }

    /// A rotation with no room is no refusal: the key was pressed, and the statistics count it.
    fn turn(&mut self, turn: Rotate, events: &mut Vec<Event>) -> Result<(), Refusal> {
        let modern = self.mode().is_modern();
        if turn == Rotate::By180 && !modern {
            return Err(Refusal::NotInClassic);
        }
        let is_free =
            self.gravity() == 0 && self.setup.config.has(Revision::FreeTurnsWithoutGravity);
        let spin = self.steer(|falling, piece, board| {
            if is_free {
                falling.restore_resets();
            }
            falling.turn(piece, board, turn, modern).then_some(falling.spin)
        });
        let spin = spin.ok_or(Refusal::NoPiece)?;
        self.presses = self.presses.saturating_add(1);
        if spin.is_some() {
            self.keys.cut(&self.handling);
        }
        self.emit(events, spin.map_or(EventKind::TurnBlocked, EventKind::Rotated));
        Ok(())
    }

    fn hard_drop(&mut self, events: &mut Vec<Event>) -> Result<(), Refusal> {
        if self.guard > 0 {
            return Err(Refusal::Guarded);
        }
        let dropped = self
            .steer(|falling, piece, board| (falling.descend(piece, board, TO_THE_FLOOR), *falling));
        let (rows, Falling { id, pose, .. }) = dropped.ok_or(Refusal::NoPiece)?;
        self.score += HARD_DROP_POINTS * u64::from(rows);
        self.emit(events, EventKind::HardDropped { id, pose, rows });
        self.lock(events);
        Ok(())
    }

    fn swap(&mut self, events: &mut Vec<Event>) -> Result<(), Refusal> {
        if !self.can_hold() {
            return Err(if self.hold_is_used { Refusal::HoldUsed } else { Refusal::NotInClassic });
        }
        let falling = self.falling().ok_or(Refusal::NoPiece)?;
        self.emit(events, EventKind::Held);
        match self.hold.replace(falling.id) {
            Some(id) => self.spawn(id, events),
            None => self.spawn_next(events),
        }
        (self.hold_is_used, self.presses) = (true, 0);
        Ok(())
    }

    /// Moves the piece down by up to `rows` rows. In Classic, one that cannot move locks.
    fn fall(&mut self, rows: u32, events: &mut Vec<Event>) {
        match self.steer(|falling, piece, board| falling.descend(piece, board, rows)) {
            Some(0) if !self.mode().is_modern() => self.lock_by_itself(events),
            fallen => self.score_soft_drop(fallen.unwrap_or(0), events),
        }
    }

    fn score_soft_drop(&mut self, rows: u8, events: &mut Vec<Event>) {
        if rows > 0 && self.is_held(Control::Soft) {
            self.score += SOFT_DROP_POINTS * u64::from(rows);
            self.emit(events, EventKind::SoftDropped);
        }
    }

    fn lock_by_itself(&mut self, events: &mut Vec<Event>) {
        self.guard = self.handling.guard;
        self.lock(events);
    }

    /// The time that a row takes, in the unit of [`TICK`]. `None` if the piece hangs still.
    fn period(&self) -> Option<u32> {
        let modern = self.mode().is_modern();
        let level = self.gravity();
        let period = if modern { gravity::modern(level) } else { gravity::classic(level) };
        match self.handling.sdf {
            _ if !self.is_held(Control::Soft) => {
                (level > 0 && self.first_wait == 0).then_some(period)
            }
            SoftDrop::Instant => Some(1),
            SoftDrop::Factor(factor) => {
                // Classic locks on contact, so a faster drop could not be stopped in time.
                let fastest = if modern { 1 } else { TICK };
                Some((period / u32::from(factor.max(1))).max(fastest))
            }
        }
    }

    /// The rows that gravity pulls the piece in this tick.
    fn pull(&mut self) -> u32 {
        let (Some(period), Phase::Falling(falling)) = (self.period(), &mut self.phase) else {
            return 0;
        };
        let pull = falling.pull.min(period) + TICK;
        falling.pull = pull % period;
        pull / period
    }

    pub(in crate::rules::tetris) fn tick(&mut self, events: &mut Vec<Event>) {
        self.now += 1;
        self.is_being_edited = false;
        self.guard = self.guard.saturating_sub(1);
        let repeat = self.keys.tick(&self.handling);
        match &mut self.phase {
            Phase::Waiting { ticks: ..=1, .. } => self.spawn_next(events),
            Phase::Waiting { ticks, .. } => *ticks -= 1,
            Phase::Finished | Phase::Out => {}
            Phase::Falling(_) => {
                if let Some((control, columns)) = repeat {
                    self.shift(control, columns, events);
                }
                if self.mode().is_modern() && self.is_grounded() {
                    self.rest(events);
                } else if let rows @ 1.. = self.pull() {
                    self.fall(rows, events);
                }
                self.first_wait = self.first_wait.saturating_sub(1);
            }
        }
    }

    fn is_grounded(&self) -> bool {
        self.falling()
            .is_some_and(|falling| falling.is_grounded(&self.pieces()[falling.id], self.board()))
    }

    /// Runs the lock delay. Without gravity a piece waits for a hard drop.
    fn rest(&mut self, events: &mut Vec<Event>) {
        let has_gravity = self.gravity() > 0;
        let rested = self.steer(|falling, _, _| {
            falling.rested += u8::from(has_gravity);
            falling.rested
        });
        if rested >= Some(LOCK_DELAY) {
            self.lock_by_itself(events);
        }
    }
}
