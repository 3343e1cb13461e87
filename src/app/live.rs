//! What joins a session to its view, on any screen where a game is played.

use super::{Play, Role, View};
use crate::input::{Action, Event, InPlay, Input, Phase, Press};
use crate::session::{Clock, Game, Pacing, Session};
use crate::ui::Context;

pub(super) fn view_of<V: View>(session: &Session<V::Rules>, cx: &mut Context) -> V {
    let role = Role::Live(session.extras(), session.roster().local_seats());
    V::new(session.timeline(), role, cx)
}

/// The seat and the action that a press is for.
pub(crate) fn resolve<A: Action>(
    press: Press,
    session: &Session<impl Game>,
    cx: &mut Context,
) -> Option<Input<A>> {
    let sharing = session.roster().sharing(session.state());
    cx.seats.resolve(press, sharing, cx.settings.bindings(), &cx.devices)
}

/// Lets the view give commands, and then shows it their events.
pub(super) fn with_play<V: View, T>(
    view: &mut V,
    session: &mut Session<V::Rules>,
    cx: &mut Context,
    act: impl FnOnce(&mut V, &mut Play<'_, V::Rules>) -> T,
) -> T {
    let outcome = act(view, &mut Play::new(session, cx));
    show_events(view, session, cx);
    outcome
}

pub(super) fn show_events<V: View>(
    view: &mut V,
    session: &mut Session<V::Rules>,
    cx: &mut Context,
) {
    session.drain_events(|event, state| view.react(event, state, cx));
}

/// Lets a tick pass, unless the view holds the clock.
pub(super) fn tick<V: View>(view: &mut V, session: &mut Session<V::Rules>, cx: &mut Context) {
    if session.clock() == Clock::Running && view.holds_clock() && !session.is_online() {
        return session.tick_idle();
    }
    session.tick(Pacing { jobs: cx.jobs, may_move: view.is_ready_for_bot(cx) });
    if session.take_jump() {
        view.resync(session.timeline());
    }
    show_events(view, session, cx);
}

/// What an event means among the controls that all games share, Ctrl+Z and Ctrl+Y included.
pub(super) fn shared_action(event: &Event, cx: &Context) -> Option<(InPlay, Phase)> {
    match event {
        Event::Ctrl('z') => Some((InPlay::Undo, Phase::Down)),
        Event::Ctrl('y') => Some((InPlay::Redo, Phase::Down)),
        _ => cx.action(event),
    }
}
