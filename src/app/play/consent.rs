//! Asks before an undo or a restart that would spoil somebody's game.

use crate::audio::Cue;
use crate::input::{Device, Event, fixed_nav};
use crate::session::{Game, Request, Session, name_of};
use crate::sim::Seat;
use crate::ui::{Context, Dialog};

pub(super) struct Consent {
    pub(super) request: Request,
    /// Those who have yet to agree.
    waiting: Vec<Seat>,
    pub(super) dialog: Dialog<bool>,
}

fn device_of(seat: Seat, cx: &Context) -> Device {
    cx.seats.pad(seat).map_or(Device::Keyboard, Device::Pad)
}

/// The people who play with a device.
fn users<G: Game>(device: Device, session: &Session<G>, cx: &Context) -> Vec<Seat> {
    session.roster().local_seats().iter().filter(|&seat| device_of(seat, cx) == device).collect()
}

impl Consent {
    /// `None` if nobody needs to be asked.
    pub(super) fn ask<G: Game>(
        request: Request,
        session: &Session<G>,
        cx: &Context,
    ) -> Option<Self> {
        // On a shared keyboard, it could have been anybody.
        let asker = match users(cx.devices.last(), session, cx)[..] {
            [only] => Some(only),
            _ => None,
        };
        let waiting = session.must_agree(request, asker);
        let dialog = question(request, &waiting, session, cx);
        (!waiting.is_empty()).then_some(Self { request, waiting, dialog })
    }

    /// `Some(true)` once everybody has agreed, and `Some(false)` as soon as one has not.
    ///
    /// `is_game_key` is for a press that comes just too late for the game, and must not answer.
    pub(super) fn input<G: Game>(
        &mut self,
        event: &Event,
        is_game_key: bool,
        session: &Session<G>,
        cx: &mut Context,
    ) -> Option<bool> {
        let device = match event {
            Event::Press(press) if is_game_key && fixed_nav(press.source).is_none() => return None,
            Event::Press(press) => press.device,
            _ => Device::Keyboard,
        };
        if !self.dialog.input(event, cx)? {
            return Some(false);
        }
        let (users, count) = (users(device, session, cx), self.waiting.len());
        if users.is_empty() {
            // It belongs to someone who has not played yet.
            self.waiting.pop();
        }
        self.waiting.retain(|seat| !users.contains(seat));
        if self.waiting.len() == count {
            cx.cue(Cue::Refuse);
        }
        self.dialog = question(self.request, &self.waiting, session, cx);
        self.dialog.panel.menu.select(true);
        self.waiting.is_empty().then_some(true)
    }
}

fn question<G: Game>(
    request: Request,
    waiting: &[Seat],
    session: &Session<G>,
    cx: &Context,
) -> Dialog<bool> {
    let (title, action) = match request {
        Request::Undo => ("Undo a move?", "Undo"),
        Request::Restart => ("Start again?", G::WORDING.restart),
    };
    let text = match waiting {
        _ if session.roster().local_seats().len() == 1 => {
            format!("This {} is kept in Replays.", G::WORDING.noun)
        }
        &[seat] => {
            let device =
                if cx.seats.pad(seat).is_some() { "their gamepad" } else { "the keyboard" };
            format!("{} must agree, on {device}.", name_of(session.timeline(), seat))
        }
        _ => "Everybody must agree.".to_owned(),
    };
    Dialog::confirm(title, text, "Cancel", action)
}
