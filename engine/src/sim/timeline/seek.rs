//! Moving a timeline's cursor: undo, redo, seeking and playing a recorded future.

use super::Timeline;
use crate::sim::{Position, Rules, Tick};

/// A moment to go back to, by its [`Rules::move_number`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RewindPoint {
    /// Where that move began.
    StartOf(u32),
    /// Just before the command that began that move, or a later one if that was skipped.
    Before(u32),
}

impl<R: Rules> Timeline<R> {
    /// Takes back the latest finished move and marks the game as rewound.
    ///
    /// In a turn-based game the clock is not turned back. Returns whether anything changed.
    pub fn undo(&mut self) -> bool {
        let in_play = self.state.move_number().is_some();
        let index = self.moves_begun().saturating_sub(if in_play { 2 } else { 1 });
        let Some(&(target, _)) = self.moves.get(index) else {
            return false;
        };
        if target.applied == self.at.applied && (!R::REAL_TIME || target.tick >= self.at.tick) {
            return false;
        }
        self.rewind_to(target);
        true
    }

    fn rewind_to(&mut self, target: Position) {
        let clock = self.at.tick;
        self.go_to(target);
        self.record.marks.rewound = true;
        if !R::REAL_TIME {
            self.at.tick = clock;
        }
    }

    /// Goes back to a move. Returns whether there was one.
    #[doc(hidden)]
    pub fn undo_to_move(&mut self, point: RewindPoint) -> bool {
        let begun = &self.moves[..self.moves_begun()];
        let target = match point {
            RewindPoint::StartOf(number) => {
                let Some(&(start, _)) = begun.iter().rfind(|&&(_, other)| other == number) else {
                    return false;
                };
                start
            }
            RewindPoint::Before(number) => {
                let next = begun.iter().find(|&&(_, other)| other >= number);
                let kept = next.map_or(self.at.applied, |(at, _)| at.applied.saturating_sub(1));
                self.position_after(kept)
            }
        };
        self.go_to(target);
        self.record.marks.rewound = true;
        true
    }

    /// Takes back every command after the first `count`, as [`Timeline::undo`] takes back one move.
    #[doc(hidden)]
    pub fn undo_to(&mut self, count: usize) {
        if count < self.at.applied {
            self.rewind_to(self.position_after(count));
        }
    }

    /// Plays the future on to the start of the next move, or to its end.
    ///
    /// Returns whether anything changed.
    pub fn redo(&mut self) -> bool {
        self.advance_to(self.start_of_move(self.moves_begun()))
    }

    /// Moves the cursor to a tick, after the commands of that tick.
    pub fn seek(&mut self, tick: Tick) {
        self.go_to(self.position_of(tick));
    }

    /// Moves the cursor to where a move began, counted from 0.
    #[doc(hidden)]
    pub fn seek_move(&mut self, index: usize) {
        self.go_to(self.start_of_move(index));
    }

    fn start_of_move(&self, index: usize) -> Position {
        self.moves.get(index).map_or(self.last(), |&(at, _)| at)
    }

    /// Moves the cursor to before the first command.
    #[doc(hidden)]
    pub fn seek_start(&mut self) {
        self.go_to(Position::default());
    }

    /// Moves the cursor to just after this many commands.
    #[doc(hidden)]
    pub fn seek_command(&mut self, count: usize) {
        self.go_to(self.position_after(count));
    }

    /// Plays on to just after the next command, with its events. Returns false at the end.
    #[doc(hidden)]
    pub fn advance_command(&mut self) -> bool {
        self.advance_to(self.position_after(self.at.applied + 1))
    }

    fn position_after(&self, count: usize) -> Position {
        let applied = count.min(self.record.steps());
        let tick = applied.checked_sub(1).and_then(|step| self.record.tick_of(step)).unwrap_or(0);
        Position { applied, tick }
    }

    /// Plays one recorded tick, with its events. Returns false at the end.
    #[doc(hidden)]
    pub fn advance(&mut self) -> bool {
        self.advance_to(self.position_of(self.at.tick + 1))
    }

    fn advance_to(&mut self, target: Position) -> bool {
        let before = self.at;
        self.events.clear();
        self.play_to(target);
        self.at != before
    }

    fn position_of(&self, tick: Tick) -> Position {
        let applied = match self.record.resignation {
            Some(resignation) if resignation.tick <= tick => self.record.steps(),
            _ => self.record.entries.partition_point(|entry| entry.tick <= tick),
        };
        Position { applied, tick: tick.min(self.record.end) }
    }

    fn go_to(&mut self, target: Position) {
        let nearest = self.snapshots.partition_point(|(at, _)| *at <= target) - 1;
        let (at, state) = &self.snapshots[nearest];
        self.at = *at;
        self.state.clone_from(state);
        self.play_to(target);
        self.events.clear();
    }

    fn play_to(&mut self, target: Position) {
        loop {
            let next = self.next_tick().filter(|_| self.at.applied < target.applied);
            let until = next.unwrap_or(target.tick);
            if R::REAL_TIME {
                (self.at.tick..until).for_each(|_| self.state.tick(&mut self.events));
            }
            self.at.tick = self.at.tick.max(until);
            if next.is_none() {
                return;
            }
            let (state, events) = (&mut self.state, &mut self.events);
            let is_accepted = match self.record.entries.get(self.at.applied) {
                Some(entry) => state.apply(entry.seat, &entry.command, events).is_ok(),
                None => self.record.resignation.is_some_and(|it| state.resign(it.seat, events)),
            };
            debug_assert!(is_accepted, "the rules accepted this step before");
            self.at.applied += 1;
        }
    }
}
