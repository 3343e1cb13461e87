//! A view's handle on the game in play.

use crate::input::Action;
use crate::session::{Game, Session};
use crate::sim::{Rejected, RewindPoint, Seat};
use crate::ui::Context;

/// Where a view's commands go: a session, or one player's board in a larger game.
pub(crate) trait CommandSink<G: Game> {
    fn state(&self) -> &G;
    fn apply(&mut self, seat: Seat, command: G::Command) -> Result<(), Rejected<G::Refusal>>;
    fn resign(&mut self, seat: Seat) -> Result<(), Rejected<G::Refusal>>;
    fn mark_assisted(&mut self);

    /// The seat whose keys play a seat of the view.
    fn held_seat(&self, seat: Seat) -> Seat {
        seat
    }
}

impl<G: Game> CommandSink<G> for Session<G> {
    fn state(&self) -> &G {
        self.state()
    }

    fn apply(&mut self, seat: Seat, command: G::Command) -> Result<(), Rejected<G::Refusal>> {
        self.apply(seat, command)
    }

    fn resign(&mut self, seat: Seat) -> Result<(), Rejected<G::Refusal>> {
        self.resign(seat)
    }

    fn mark_assisted(&mut self) {
        self.mark_assisted();
    }
}

/// Lets a view give commands, and nothing else that changes the game.
///
/// Their events reach the view's `react` as soon as the view returns.
pub(crate) struct Play<'a, G: Game> {
    game: &'a mut dyn CommandSink<G>,
    pub(crate) cx: &'a mut Context,
    /// A move to go back to, as soon as the view returns.
    pub(crate) rewind_to: Option<RewindPoint>,
}

impl<'a, G: Game> Play<'a, G> {
    pub(crate) fn new(game: &'a mut dyn CommandSink<G>, cx: &'a mut Context) -> Self {
        Self { game, cx, rewind_to: None }
    }

    /// The game and the context apart, to make a handle on a part of the game.
    pub(crate) fn parts(&mut self) -> (&mut dyn CommandSink<G>, &mut Context) {
        (self.game, self.cx)
    }

    pub(crate) fn state(&self) -> &G {
        self.game.state()
    }

    pub(crate) fn apply(
        &mut self,
        seat: Seat,
        command: G::Command,
    ) -> Result<(), Rejected<G::Refusal>> {
        self.game.apply(seat, command)
    }

    pub(crate) fn resign(&mut self, seat: Seat) -> Result<(), Rejected<G::Refusal>> {
        self.game.resign(seat)
    }

    /// Notes that a hint was shown, which keeps the game off the score tables.
    pub(crate) fn mark_assisted(&mut self) {
        self.game.mark_assisted();
    }

    /// Which of the people at this screen has a seat, from 0, if a room has said so.
    pub(crate) fn person(&self, seat: Seat) -> Option<usize> {
        let seat = self.game.held_seat(seat);
        self.cx.seats.people.iter().find(|it| it.0 == seat).map(|it| it.1.into())
    }

    /// The ticks for which a key or button for the action has been down.
    pub(crate) fn held_for(&self, seat: Seat, action: impl Action) -> u32 {
        self.cx.seats.held_for(self.game.held_seat(seat), action, &self.cx.devices)
    }

    /// Whether a key or button for the action is down now.
    pub(crate) fn is_held(&self, seat: Seat, action: impl Action) -> bool {
        self.cx.seats.is_held(self.game.held_seat(seat), action)
    }
}
