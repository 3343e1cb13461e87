//! The rooms nearby, and the way into one.

use std::rc::Rc;

use super::joining::{Joining, Progress};
use super::{HUE, RoomScreen, art};
use crate::app::{Catalogue, street};
use crate::audio::Cue;
use crate::gfx::{Canvas, Rect, Style};
use crate::input::{Event, Nav};
use crate::net::{Browser, Listing, Network};
use crate::ui::{Anchor, Context, Flow, Item, MenuEvent, MenuPanel, Screen, TouchLayout};

const PANEL: Rect = Rect::new(248, 44, 336, 224);

#[derive(Clone, Copy, PartialEq)]
enum ListRow {
    Room(usize),
    Address,
}

pub(super) struct RoomList {
    games: Catalogue,
    network: Rc<dyn Network>,
    /// False if the player came with a room in mind, so that nothing is searched for.
    is_listing: bool,
    /// `None` too if the system does not let it look.
    browser: Option<Box<dyn Browser>>,
    rooms: Vec<Listing>,
    panel: MenuPanel<ListRow>,
    joining: Option<Joining>,
}

impl RoomList {
    pub(super) fn new(games: Catalogue, network: Rc<dyn Network>) -> Self {
        let browser = network.browse().ok();
        Self { is_listing: true, browser, ..Self::empty(games, network) }
    }

    /// Goes straight into a room.
    pub(super) fn skipped(games: Catalogue, network: Rc<dyn Network>, joining: Joining) -> Self {
        Self { joining: Some(joining), ..Self::empty(games, network) }
    }

    fn empty(games: Catalogue, network: Rc<dyn Network>) -> Self {
        let mut panel = MenuPanel::new(PANEL, Anchor::Fill);
        panel.title = "Rooms nearby".to_owned();
        let rooms = Vec::new();
        Self { games, network, is_listing: false, browser: None, rooms, panel, joining: None }
    }

    fn refresh(&mut self) {
        let rooms = self.rooms.iter().enumerate().map(|(index, room)| {
            Item::button(ListRow::Room(index), format!("{}'s room", room.name))
                .value(room.address.to_string())
                .help("Ask its host for the code.")
        });
        let address = Item::button(ListRow::Address, "Join by address")
            .help("For a room that is not listed, or one on the internet. Ctrl+V pastes.");
        self.panel.set_items(rooms.chain([address]).collect());
    }

    fn look_for_rooms(&mut self) {
        let rooms = self.browser.as_mut().map(|browser| browser.rooms()).unwrap_or_default();
        if rooms != self.rooms {
            // The cursor goes to the first room, and stays on its room when others come and go.
            let kept = match self.panel.menu.selected() {
                Some(ListRow::Room(index)) => rooms.iter().position(|it| *it == self.rooms[index]),
                _ => self.rooms.is_empty().then_some(0),
            };
            self.rooms = rooms;
            self.refresh();
            kept.into_iter().for_each(|index| self.panel.menu.select(ListRow::Room(index)));
        }
    }

    fn follow(&mut self, progress: Progress, cx: &mut Context) -> Flow {
        match progress {
            Progress::GoesOn => {}
            Progress::Cancelled if self.is_listing => self.joining = None,
            Progress::Cancelled => return Flow::Pop,
            Progress::Admitted(admitted) => {
                let ((guest, log), network) = (*admitted, self.network.clone());
                cx.cue(Cue::PadConnected);
                let room = RoomScreen::joined(self.games, network, guest, Some(log), None);
                return Flow::Replace(Box::new(room));
            }
        }
        Flow::Stay
    }
}

impl Screen for RoomList {
    fn name(&self) -> &'static str {
        self.joining.as_ref().map_or("party-rooms", Joining::name)
    }

    fn enter(&mut self, _cx: &mut Context) {
        self.refresh();
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        if let Some(joining) = &mut self.joining {
            let progress = joining.input(event, cx);
            return self.follow(progress, cx);
        }
        let network = self.network.clone();
        self.joining = match cx.menu(&mut self.panel.menu, event) {
            Some(MenuEvent::Chosen(ListRow::Address)) => Some(Joining::by_address(network, cx)),
            Some(MenuEvent::Chosen(ListRow::Room(index))) => {
                Some(Joining::listed(network, &self.rooms[index]))
            }
            Some(MenuEvent::Back) => return Flow::Pop,
            _ => None,
        };
        Flow::Stay
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> Flow {
        if self.joining.is_none() {
            self.joining = Some(Joining::pasted(self.network.clone(), text, cx));
        }
        Flow::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        self.network.tick();
        self.look_for_rooms();
        let Some(joining) = &mut self.joining else { return Flow::Stay };
        let progress = joining.tick(cx);
        self.follow(progress, cx)
    }

    fn captures_keys(&self) -> bool {
        self.joining.is_some()
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        TouchLayout::of(PANEL)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let clock = cx.scenery_clock();
        street::corner(canvas, "Join", HUE, clock);
        art::draw_sound_system(canvas, PANEL.x / 2 + 20, clock);
        if let Some(joining) = &self.joining {
            return joining.draw(canvas, cx);
        }
        self.panel.draw(canvas, HUE);
        if self.rooms.is_empty() {
            let y = PANEL.mid_y() + 4;
            let text = match self.browser {
                Some(_) => "Looking for rooms on this network",
                None => "This machine cannot look for rooms. Join by address.",
            };
            self.browser
                .iter()
                .for_each(|_| art::draw_waiting(canvas, PANEL.mid_x(), y - 12, clock));
            canvas.text(PANEL.mid_x(), y + 6, text, Style::MUTED.centred());
        }
        cx.menu_hints(&self.panel.menu).add(Nav::Back, "Back").draw(canvas);
    }
}
