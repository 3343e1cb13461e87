//! One move in a position, made with the game's own view and keys. It is neither saved nor scored.

use crate::app::review::coached::Coached;
use crate::app::{Play, View, live};
use crate::gfx::Canvas;
use crate::input::{Event, InPlay, Phase, Seats};
use crate::session::{Clock, Session};
use crate::sim::{Seat, Timeline};
use crate::ui::{Context, TouchLayout};

/// A game that ends when the seat has made a move. Its time stands still until the first key.
fn one_move<G: Coached>(start: &Timeline<G>, seat: Seat) -> Session<G> {
    let moves_before = start.state().moves_made(seat);
    Session::unsaved(start.clone(), seat).until(move |game| game.moves_made(seat) > moves_before)
}

pub(super) struct Attempt<V: View<Rules: Coached>> {
    start: Timeline<V::Rules>,
    seat: Seat,
    session: Session<V::Rules>,
    view: V,
    had_hint_before_retry: bool,
}

impl<V: View<Rules: Coached>> Attempt<V> {
    pub(super) fn new(start: Timeline<V::Rules>, seat: Seat, cx: &mut Context) -> Self {
        let session = one_move(&start, seat);
        let view = live::view_of(&session, cx);
        let mut attempt = Self { start, seat, session, view, had_hint_before_retry: false };
        attempt.retry(cx);
        attempt
    }

    /// The game with the move in it, once that is made.
    pub(super) fn finished(&self) -> Option<&Timeline<V::Rules>> {
        (self.session.clock() == Clock::Over).then(|| self.session.timeline())
    }

    pub(super) fn has_had_hint(&self) -> bool {
        self.had_hint_before_retry || self.session.has_had_hint()
    }

    pub(super) fn retry(&mut self, cx: &mut Context) {
        self.had_hint_before_retry = self.has_had_hint();
        (self.session, cx.seats) = (one_move(&self.start, self.seat), Seats::default());
        self.view.resync(&self.start);
        self.resume_keys(cx);
    }

    /// Tells the game which keys are down, after a time in which it got no input.
    pub(super) fn resume_keys(&mut self, cx: &mut Context) {
        self.with_play(cx, V::resume);
    }

    pub(super) fn pause(&mut self) {
        self.session.pause();
    }

    fn with_play<T>(
        &mut self,
        cx: &mut Context,
        act: impl FnOnce(&mut V, &mut Play<'_, V::Rules>) -> T,
    ) -> T {
        live::with_play(&mut self.view, &mut self.session, cx, act)
    }

    pub(super) fn captures_keys(&self) -> bool {
        self.view.captures_keys()
    }

    /// Returns whether the game consumed the event.
    pub(super) fn input(&mut self, event: &Event, cx: &mut Context) -> bool {
        if self.with_play(cx, |view, play| view.intercept(event, play)).is_some() {
            return true;
        }
        let &Event::Press(press) = event else { return false };
        let Some(input) = live::resolve(press, &self.session, cx) else { return false };
        if input.phase == Phase::Down {
            self.session.run();
        }
        _ = self.with_play(cx, |view, play| view.input(input, play));
        true
    }

    pub(super) fn tick(&mut self, cx: &mut Context) {
        if self.session.clock() == Clock::Running {
            _ = self.with_play(cx, V::update);
        }
        live::tick(&mut self.view, &mut self.session, cx);
        self.view.animate(self.session.state(), cx);
    }

    pub(super) fn touch_layout(&self) -> TouchLayout {
        self.view.touch_layout(self.session.state())
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.view.draw(canvas, self.session.timeline(), cx);
        if !self.captures_keys() {
            let mut hints = cx.hints();
            self.view.hints(self.session.state(), &mut hints);
            if hints.is_touch() {
                hints.add(InPlay::Restart, "Start over");
            }
            hints.add(InPlay::Pause, "Pause").draw(canvas);
        }
    }
}
