//! The edits that Practice allows.

use super::Player;
use crate::rules::tetris::{
    Config, Event, EventKind, Mode, Refusal, Stack, Streak, Tint, VISIBLE_HEIGHT, WIDTH,
};

impl Player {
    fn may_edit(&self) -> Result<(), Refusal> {
        if self.mode() == Mode::Practice { Ok(()) } else { Err(Refusal::PracticeOnly) }
    }

    pub(super) fn paint(
        &mut self,
        x: i8,
        y: i8,
        filled: bool,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        self.may_edit()?;
        let is_covered = self.falling().is_some_and(|falling| {
            self.pieces()[falling.id].cells(falling.pose).any(|cell| cell == (x, y))
        });
        if is_covered || !(0..WIDTH).contains(&x) || !(0..VISIBLE_HEIGHT).contains(&y) {
            return Err(Refusal::Cell);
        }
        self.stack.set(x, y, filled.then_some(Tint::Grey));
        self.emit(events, EventKind::Painted(filled));
        Ok(())
    }

    pub(super) fn wipe(&mut self, events: &mut Vec<Event>) -> Result<(), Refusal> {
        self.may_edit()?;
        self.stack = Stack::default();
        self.emit(events, EventKind::Wiped);
        Ok(())
    }

    /// The piece in play appears anew, since the stack may be where it was.
    pub(super) fn set_board(
        &mut self,
        stack: &Stack,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        self.may_edit()?;
        if self.pieces().pieces().iter().any(|piece| piece.spawn(stack.board()).is_none()) {
            return Err(Refusal::NoRoom);
        }
        (self.stack, self.streak, self.presses) = (*stack, Streak::default(), 0);
        self.emit(events, EventKind::Painted(true));
        if let Some(falling) = self.falling() {
            self.spawn(falling.id, events);
        }
        Ok(())
    }

    pub(super) fn set_hold(&mut self, name: &str, events: &mut Vec<Event>) -> Result<(), Refusal> {
        self.may_edit()?;
        (self.hold, self.hold_is_used) = (self.pieces().read_hold(name)?, false);
        self.emit(events, EventKind::Painted(self.hold.is_some()));
        Ok(())
    }

    pub(super) fn set_queue(
        &mut self,
        names: &str,
        events: &mut Vec<Event>,
    ) -> Result<(), Refusal> {
        self.may_edit()?;
        let pieces = &self.setup.config.pieces;
        self.queue.restart(pieces, &pieces.read_queue(names)?);
        (self.hold, self.hold_is_used, self.presses) = (None, false, 0);
        self.spawn_next(events);
        Ok(())
    }

    pub(super) fn set_gravity(&mut self, level: u8) -> Result<(), Refusal> {
        self.may_edit()?;
        if level > Config::MAX_GRAVITY {
            return Err(Refusal::Gravity);
        }
        self.gravity = Some(level);
        Ok(())
    }
}
