//! Undo and redo, and who must agree to them.

use super::{Clock, Session};
use crate::session::{Game, Request};
use crate::sim::{RewindPoint, Seat};

impl<G: Game> Session<G> {
    /// The people who must agree to a request. `asker`, if known, has agreed already.
    pub(crate) fn must_agree(&self, request: Request, asker: Option<Seat>) -> Vec<Seat> {
        let people = self.roster.local_seats();
        let is_shared = people.len() > 1;
        let is_at_stake = !self.timeline().entries().is_empty()
            && match request {
                Request::Undo => is_shared && !self.is_rewinding,
                Request::Restart => {
                    self.ending.is_none() && (is_shared || self.policy.confirms_restart)
                }
            };
        people.iter().filter(|&seat| is_at_stake && (!is_shared || Some(seat) != asker)).collect()
    }

    /// Takes back a move. Returns whether there was one.
    pub(crate) fn undo(&mut self) -> bool {
        let timeline = &mut self.game.timeline;
        let set_up = G::restart_point(timeline).filter(|&count| count < timeline.entries().len());
        let has_moved = timeline.undo();
        // A move made in the tick of an edit would take the edit with it.
        if let Some(count) = set_up.filter(|&count| timeline.entries().len() < count) {
            timeline.seek_command(count);
        }
        if has_moved {
            self.after_jump();
        }
        has_moved
    }

    /// Goes back to a move. Returns whether there was one.
    pub(crate) fn undo_to_move(&mut self, point: RewindPoint) -> bool {
        let has_moved = self.game.timeline.undo_to_move(point);
        if has_moved {
            self.after_jump();
        }
        has_moved
    }

    /// Makes a move again that was taken back. Returns whether there was one.
    pub(crate) fn redo(&mut self) -> bool {
        let has_moved = self.game.timeline.redo();
        if has_moved {
            self.after_jump();
        }
        has_moved
    }

    pub(super) fn after_jump(&mut self) {
        if self.ending.take().is_some() && G::UNDO_IS_FREE {
            // The solution has been seen, and its score is recorded.
            self.game.timeline.mark_assisted();
        }
        if let Some((_, autosave)) = self.next_round.take() {
            autosave.discard();
        }
        self.is_rewinding = true;
        self.autosave.note_rewind(&self.game.timeline);
        self.roster.reset_bots();
        self.clock = if G::REAL_TIME { Clock::AwaitingInput } else { Clock::Running };
        self.finish_if_over();
    }
}
