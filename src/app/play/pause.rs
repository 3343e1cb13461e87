//! The pause menu.

use crate::app::pause_menu::PauseMenu;
use crate::gfx::{Canvas, Hue};
use crate::input::{Action, Event};
use crate::session::{Game, HostRequest, Session, Summary, Wording};
use crate::ui::{Context, Dialog, Item};

const ONLINE: Wording =
    Wording { paused: "Not paused", resume: "Back to the game", ..Wording::GAME };

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PauseChoice<A> {
    Resume,
    Action(A),
    Undo,
    Redo,
    Restart,
    Lessons,
    Options,
    /// Lists the guests whom the host can remove.
    Guests,
    Host(HostRequest),
    GiveUp,
    BackToRoom,
    Leave,
}

pub(super) struct Pause<A>(PauseMenu<PauseChoice<A>>);

impl<A: Action> Pause<A> {
    pub(super) fn new<G: Game>(actions: Vec<(A, &str)>, session: &Session<G>) -> Self {
        let (timeline, is_online) = (session.timeline(), session.is_online());
        let room = session.room_info().filter(|_| is_online).unwrap_or_default();
        let (wording, leave) = match session.is_playing_here() {
            _ if !is_online => (session.wording(), (PauseChoice::Leave, "Save and leave")),
            true => (ONLINE, (PauseChoice::GiveUp, "Give up the match")),
            false => (ONLINE, (PauseChoice::BackToRoom, "Back to the room")),
        };
        let mut rows = vec![(true, PauseChoice::Resume, wording.resume)];
        for (action, label) in actions {
            rows.push((true, PauseChoice::Action(action), label));
        }
        rows.extend_from_slice(&[
            (!is_online, PauseChoice::Undo, "Undo"),
            (timeline.has_future(), PauseChoice::Redo, "Redo"),
            (!is_online, PauseChoice::Restart, wording.restart),
            (true, PauseChoice::Lessons, "How to play"),
            (true, PauseChoice::Options, "Options"),
            (!room.guests.is_empty(), PauseChoice::Guests, "Remove a guest"),
            (room.is_host, PauseChoice::Host(HostRequest::StopMatch), "Stop the match"),
            (true, leave.0, leave.1),
        ]);
        let items = Item::buttons(&rows);
        let (Summary { title, detail }, cancel) = (G::summary(timeline), PauseChoice::Resume);
        let (subtitle, text) = match is_online {
            true => (format!("Code {}", room.code.to_uppercase()), title),
            false => (title, detail),
        };
        let dialog = Dialog::with_subtitle(wording.paused, &subtitle, text, items, cancel);
        Self(PauseMenu::new(dialog, (cancel, wording.resume)))
    }

    /// Asks the host whom to remove.
    pub(super) fn removal(guests: Vec<(u32, String)>) -> Self {
        let mut items = vec![Item::button(PauseChoice::Resume, "Nobody")];
        for (id, name) in guests {
            items.push(Item::button(PauseChoice::Host(HostRequest::Remove(id)), name));
        }
        let text = "Everyone at their screen goes too, and the code changes.";
        let dialog = Dialog::new("Remove a guest", text, items, PauseChoice::Resume);
        Self(PauseMenu::new(dialog, (PauseChoice::Resume, ONLINE.resume)))
    }

    pub(super) fn input(&mut self, event: &Event, cx: &mut Context) -> Option<PauseChoice<A>> {
        self.0.input::<A>(event, cx)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, hue: Hue, cx: &Context) {
        self.0.draw(canvas, hue, cx);
    }
}
