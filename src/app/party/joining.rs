//! The way into a room: its address, its code, and the wait for its answer.

use std::rc::Rc;

use super::code_entry::CodeEntry;
use super::{HUE, JoinRequest, VisitLog, art, people_at_screen};
use crate::gfx::{Canvas, SCREEN, Style};
use crate::host::Job;
use crate::input::{Event, Nav};
use crate::net::{Address, Code, Guest, Invitation, Listing, Network, Role};
use crate::store::{Identity, Value};
use crate::ui::preferences::LAST_ADDRESS;
use crate::ui::{self, Context, TextEntry, TextEvent, capitalised};

const MAX_INVITATION: usize = 360;

enum Stage {
    Address(TextEntry),
    Code(Address, CodeEntry),
    Identifying(JoinRequest, Job<Identity>),
    Connecting(Box<(Guest, VisitLog)>),
}

pub(super) enum Progress {
    GoesOn,
    Cancelled,
    Admitted(Box<(Guest, VisitLog)>),
}

/// Where the address came from.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Typed,
    Listed,
    LastVisit,
    /// The room served this page, or a link opened it.
    Page,
}

pub(super) struct Joining {
    network: Rc<dyn Network>,
    stage: Stage,
    source: Source,
}

fn address_entry(offered: &str) -> TextEntry {
    TextEntry::new(
        "Join by address",
        "Where is the room? Such as 192.168.1.20",
        offered,
        MAX_INVITATION,
    )
}

fn identifying(request: JoinRequest, cx: &Context) -> Stage {
    let identity = Job::start(cx.jobs, request.claim_identity(&cx.home));
    Stage::Identifying(request, identity)
}

fn following(Invitation { address, code }: Invitation, cx: &Context) -> Stage {
    let Some(code) = code else { return Stage::Code(address, CodeEntry::new("")) };
    let names = people_at_screen(1, cx);
    identifying(JoinRequest { address, code, names, role: Role::Player }, cx)
}

impl Joining {
    pub(super) fn returning(network: Rc<dyn Network>, request: JoinRequest, cx: &Context) -> Self {
        Self { network, stage: identifying(request, cx), source: Source::LastVisit }
    }

    pub(super) fn invited(network: Rc<dyn Network>, invitation: Invitation, cx: &Context) -> Self {
        Self { network, stage: following(invitation, cx), source: Source::Page }
    }

    pub(super) fn by_address(network: Rc<dyn Network>, cx: &Context) -> Self {
        let stage = Stage::Address(address_entry(cx.settings.text(&LAST_ADDRESS)));
        Self { network, stage, source: Source::Typed }
    }

    pub(super) fn listed(network: Rc<dyn Network>, room: &Listing) -> Self {
        Self {
            network,
            stage: Stage::Code(room.address.clone(), CodeEntry::new("")),
            source: Source::Listed,
        }
    }

    pub(super) fn pasted(network: Rc<dyn Network>, text: &str, cx: &mut Context) -> Self {
        let mut entry = address_entry("");
        entry.paste(text);
        let mut joining = Self { network, stage: Stage::Address(entry), source: Source::Typed };
        joining.accept(text, cx);
        joining
    }

    pub(super) fn name(&self) -> &'static str {
        match self.stage {
            Stage::Address(_) => "party-address",
            Stage::Code(..) => "party-code",
            Stage::Identifying(..) | Stage::Connecting(_) => "party-joining",
        }
    }

    pub(super) fn input(&mut self, event: &Event, cx: &mut Context) -> Progress {
        let outcome = match &mut self.stage {
            Stage::Address(entry) => cx.text_entry(entry, event),
            Stage::Code(_, entry) => entry.input(event, cx),
            Stage::Identifying(..) | Stage::Connecting(_) => {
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
        let invitation = match &self.stage {
            Stage::Address(_) => text.parse(),
            Stage::Code(address, _) => {
                let invitation =
                    |code: Code| Invitation { address: address.clone(), code: Some(code) };
                text.parse().map(invitation)
            }
            Stage::Identifying(..) | Stage::Connecting(_) => return,
        };
        self.stage = match invitation {
            Err(cause) => return self.refuse(capitalised(cause), cx),
            Ok(invitation) => following(invitation, cx),
        };
    }

    fn refuse(&mut self, cause: String, cx: &mut Context) {
        match &mut self.stage {
            Stage::Address(entry) => {
                entry.listen();
                cx.refuse_entry(entry, cause);
            }
            Stage::Code(_, entry) => entry.refuse(cause, cx),
            Stage::Identifying(..) | Stage::Connecting(_) => {}
        }
    }

    pub(super) fn tick(&mut self, cx: &mut Context) -> Progress {
        if let Stage::Identifying(request, identity) = &mut self.stage
            && let Some(identity) = identity.poll()
        {
            let Ok(identity) = identity.map_err(|fault| cx.warn(capitalised(fault))) else {
                return Progress::Cancelled;
            };
            let joined =
                request.clone().join(identity, self.network.clone(), cx.party_games.clone());
            self.stage = Stage::Connecting(Box::new(joined));
        }
        let Stage::Connecting(joined) = &mut self.stage else { return Progress::GoesOn };
        let (guest, log) = &mut **joined;
        guest.poll();
        log.update(guest);
        let (address, code) = (guest.options().address.clone(), &guest.options().code);
        if let Some(cause) = guest.disconnect_reason() {
            let asks_for_code = cause.is_wrong_code() || self.source == Source::Listed;
            let (stage, message) = match self.source {
                Source::LastVisit if asks_for_code => {
                    (Stage::Code(address, CodeEntry::new("")), "The room has a new code".to_owned())
                }
                _ if asks_for_code && code.is_link() => {
                    let message = format!("{}. Scan again, or give the code", capitalised(cause));
                    (Stage::Code(address, CodeEntry::new("")), message)
                }
                Source::LastVisit | Source::Page if !asks_for_code => {
                    cx.warn(capitalised(cause));
                    return Progress::Cancelled;
                }
                _ if asks_for_code => {
                    (Stage::Code(address, CodeEntry::new(&code.to_string())), capitalised(cause))
                }
                _ => (Stage::Address(address_entry(&address.to_string())), capitalised(cause)),
            };
            self.stage = stage;
            self.refuse(message, cx);
            if self.source == Source::LastVisit {
                self.source = Source::Listed;
            }
            return Progress::GoesOn;
        } else if guest.room().is_none() {
            return Progress::GoesOn;
        } else if self.source == Source::Typed {
            cx.settings.set(&LAST_ADDRESS, Value::Text(address.to_string()));
        }
        if let Some(room) = cx.page_room.as_mut().filter(|room| room.address == address) {
            // The page's link may have had no code, or an old one.
            room.code = Some(code.clone());
        }
        match std::mem::replace(&mut self.stage, Stage::Address(address_entry(""))) {
            Stage::Connecting(joined) => Progress::Admitted(joined),
            _ => Progress::GoesOn,
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let address = match &self.stage {
            Stage::Address(entry) => return entry.draw(canvas, HUE, cx.hints()),
            Stage::Code(_, entry) => return entry.draw(canvas, cx),
            Stage::Identifying(request, _) => &request.address,
            Stage::Connecting(joined) => &joined.0.options().address,
        };
        let area = SCREEN.centred(240, 72).moved(0, -40);
        let inside = ui::dialog(canvas, area, "Joining", HUE);
        canvas.text(inside.mid_x(), inside.y + 6, address, Style::TEXT.centred().within(inside.w));
        art::draw_waiting(canvas, inside.mid_x(), inside.y + 26, cx.scenery_clock());
        cx.hints().dialog(area).add(Nav::Back, "Cancel").draw(canvas);
    }
}
