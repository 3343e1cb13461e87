//! The way into a room: its address, its code, and the wait for its answer.

use std::rc::Rc;

use super::{HUE, LAST_ADDRESS, art, people_at_screen};
use crate::gfx::{Canvas, SCREEN, Style};
use crate::input::{Event, Nav};
use crate::net::{Address, Code, Guest, Invitation, Listing, Network, Role, Visitor};
use crate::store::Value;
use crate::ui::{self, TextEntry, TextEvent, capitalised};
use crate::views::Context;

const MAX_INVITATION: usize = 360;

enum Stage {
    Address(TextEntry),
    Code(Address, TextEntry),
    Knocking(Box<Guest>),
}

pub(super) enum Progress {
    GoesOn,
    Cancelled,
    Admitted(Box<Guest>),
}

pub(super) struct Joining {
    network: Rc<dyn Network>,
    stage: Stage,
    /// Whether the address came from the list, and not from the player.
    is_listed: bool,
}

fn address_entry(offered: &str) -> TextEntry {
    TextEntry::new(
        "Join by address",
        "Where is the room? Such as 192.168.1.20",
        offered,
        MAX_INVITATION,
    )
}

fn code_entry(offered: &str) -> TextEntry {
    TextEntry::new("Code", "What is the code on the host's screen?", offered, Code::MAX_LENGTH)
}

impl Joining {
    pub(super) fn by_address(network: Rc<dyn Network>, cx: &Context) -> Self {
        let stage = Stage::Address(address_entry(cx.settings.text(&LAST_ADDRESS)));
        Self { network, stage, is_listed: false }
    }

    pub(super) fn listed(network: Rc<dyn Network>, room: &Listing) -> Self {
        Self { network, stage: Stage::Code(room.address.clone(), code_entry("")), is_listed: true }
    }

    pub(super) fn pasted(network: Rc<dyn Network>, text: &str, cx: &mut Context) -> Self {
        let mut entry = address_entry("");
        entry.paste(text);
        let mut joining = Self { network, stage: Stage::Address(entry), is_listed: false };
        joining.accept(text, cx);
        joining
    }

    pub(super) fn name(&self) -> &'static str {
        match self.stage {
            Stage::Address(_) => "party-address",
            Stage::Code(..) => "party-code",
            Stage::Knocking(_) => "party-joining",
        }
    }

    pub(super) fn input(&mut self, event: &Event, cx: &mut Context) -> Progress {
        let outcome = match &mut self.stage {
            Stage::Address(entry) | Stage::Code(_, entry) => cx.text_entry(entry, event),
            Stage::Knocking(_) => {
                (cx.nav(event) == Some(Nav::Back)).then_some(TextEvent::Cancelled)
            }
        };
        match outcome {
            Some(TextEvent::Done(text)) => self.accept(&text, cx),
            Some(TextEvent::Cancelled) => return Progress::Cancelled,
            _ => {}
        }
        Progress::GoesOn
    }

    fn accept(&mut self, text: &str, cx: &mut Context) {
        let (invitation, entry) = match &mut self.stage {
            Stage::Address(entry) => (text.parse(), entry),
            Stage::Code(address, entry) => {
                let invitation =
                    |code: Code| Invitation { address: address.clone(), code: Some(code) };
                (text.parse().map(invitation), entry)
            }
            Stage::Knocking(_) => return,
        };
        self.stage = match invitation {
            Err(cause) => return cx.refuse_entry(entry, capitalised(cause)),
            Ok(Invitation { address, code: None }) => Stage::Code(address, code_entry("")),
            Ok(Invitation { address, code: Some(code) }) => {
                let (names, token) = (people_at_screen(1, cx), self.network.token());
                let visitor = Visitor { address, code, names, role: Role::Player, token };
                Stage::Knocking(Box::new(Guest::join(self.network.clone(), visitor)))
            }
        };
    }

    pub(super) fn tick(&mut self, cx: &mut Context) -> Progress {
        let Stage::Knocking(guest) = &mut self.stage else { return Progress::GoesOn };
        guest.poll();
        let Visitor { address, code, .. } = guest.visitor();
        let mut stage = match guest.parting() {
            None if guest.room().is_none() => return Progress::GoesOn,
            Some(cause) if cause.is_wrong_code() || self.is_listed => {
                Stage::Code(address.clone(), code_entry(&code.to_string()))
            }
            _ => Stage::Address(address_entry(&address.to_string())),
        };
        if let (Some(cause), Stage::Address(entry) | Stage::Code(_, entry)) =
            (guest.parting(), &mut stage)
        {
            entry.listen();
            cx.refuse_entry(entry, capitalised(cause));
        } else if !self.is_listed {
            cx.settings.set(&LAST_ADDRESS, Value::Text(address.to_string()));
        }
        match std::mem::replace(&mut self.stage, stage) {
            Stage::Knocking(guest) if guest.parting().is_none() => Progress::Admitted(guest),
            _ => Progress::GoesOn,
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        match &self.stage {
            Stage::Address(entry) | Stage::Code(_, entry) => entry.draw(canvas, HUE, cx.hints()),
            Stage::Knocking(guest) => {
                let room =
                    ui::dialog(canvas, SCREEN.centred(240, 72).moved(0, -40), "Joining", HUE);
                let style = Style::TEXT.centred().within(room.w);
                canvas.text(room.mid_x(), room.y + 6, &guest.visitor().address, style);
                art::draw_waiting(canvas, room.mid_x(), room.y + 26, cx.scenery_clock());
                cx.hints().add(Nav::Back, "Cancel").draw(canvas);
            }
        }
    }
}
