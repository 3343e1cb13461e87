//! A view's handle on the game in play.

use super::Context;
use crate::input::Action;
use crate::sim::{Rejected, Rules, Seat, Timeline};

/// Lets a view give commands, and nothing else that changes the game.
pub(crate) struct Play<'a, R: Rules> {
    timeline: &'a mut Timeline<R>,
    /// The scene hands these to the view's `react` as soon as the view returns.
    events: &'a mut Vec<R::Event>,
    changed: &'a mut bool,
    pub(crate) cx: &'a mut Context,
}

impl<'a, R: Rules> Play<'a, R> {
    pub(crate) fn new(
        timeline: &'a mut Timeline<R>,
        events: &'a mut Vec<R::Event>,
        changed: &'a mut bool,
        cx: &'a mut Context,
    ) -> Self {
        Self { timeline, events, changed, cx }
    }

    pub(crate) fn state(&self) -> &R {
        self.timeline.state()
    }

    pub(crate) fn apply(
        &mut self,
        seat: Seat,
        command: R::Command,
    ) -> Result<(), Rejected<R::Refusal>> {
        self.timeline.apply(seat, command)?;
        self.events.extend_from_slice(self.timeline.events());
        *self.changed = true;
        Ok(())
    }

    /// Notes that a hint was shown, which keeps the game off the score tables.
    pub(crate) fn mark_assisted(&mut self) {
        self.timeline.mark_assisted();
        *self.changed = true;
    }

    /// Whether a key or button for the action is down now.
    pub(crate) fn is_held(&self, seat: Seat, action: impl Action) -> bool {
        self.cx.seats.is_held(seat, action)
    }
}
