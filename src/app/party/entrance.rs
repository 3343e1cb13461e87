//! The first screen of Party: play at this screen, host a room, or join one.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use super::joining::Joining;
use super::room_list::RoomList;
use super::{HUE, JoinRequest, RoomScreen, pictures};
use crate::app::{Catalogue, names};
use crate::gfx::Canvas;
use crate::host::Job;
use crate::input::Event;
use crate::net::{Invitation, Name, Network};
use crate::session::NAMES;
use crate::store::{HostedRoom, Identities, RoomSlot, Visit};
use crate::ui::preferences::ASKS_NAME;
use crate::ui::{self, Context, Counted, Flow, Row, Screen, Tile, TileMenu, TouchLayout};

const REOPEN: &str = "Reopen";
const REJOIN: &str = "Rejoin";
const RETURN: &str = "Go back";

type Abandoned = Option<(RoomSlot, HostedRoom)>;

pub(crate) struct PartyScreen {
    games: Catalogue,
    network: Rc<dyn Network>,
    /// The room that the player was cut off from.
    unfinished: Option<Visit>,
    /// The room that was hosted here and never closed. Its tile takes it.
    abandoned: Rc<RefCell<Abandoned>>,
    /// The search for those two.
    lookup: Job<(Option<Visit>, Abandoned)>,
    /// The room that it goes on to by itself, once the player has a name.
    invitation: Option<Invitation>,
    has_asked_name: bool,
    menu: TileMenu,
}

fn enter_room(room: io::Result<RoomScreen>, cx: &mut Context) -> Flow {
    room.map(Flow::push).unwrap_or_else(|cause| {
        cx.warn(format_args!("No room could be opened: {cause}"));
        Flow::Stay
    })
}

fn ask_name(cx: &mut Context) -> Flow {
    cx.settings.set_number(&ASKS_NAME, 0);
    names::ask(0, HUE, cx)
}

fn name_row(cx: &Context) -> Vec<Row> {
    let help = "What the others in a room will call you.";
    vec![Row::button("Name", help, |cx| names::ask(0, HUE, cx)).noted(cx.settings.text(&NAMES[0]))]
}

impl PartyScreen {
    pub(in crate::app) fn new(games: Catalogue, network: Rc<dyn Network>) -> Self {
        Self {
            games,
            network,
            unfinished: None,
            abandoned: Rc::default(),
            lookup: Job::default(),
            invitation: None,
            has_asked_name: false,
            menu: TileMenu::new(HUE, Vec::new()),
        }
    }

    /// For a page that was opened by a room's link, or at its address.
    #[cfg(any(test, target_family = "wasm"))]
    pub(crate) fn invited(games: Catalogue, network: Rc<dyn Network>, to: Invitation) -> Self {
        Self { invitation: Some(to), ..Self::new(games, network) }
    }

    /// Asks only for what is missing. Someone who was cut off from that room goes straight back.
    fn follow_invitation(&mut self, invitation: Invitation, cx: &mut Context) -> Flow {
        let last = self.unfinished.as_ref().and_then(JoinRequest::repeating);
        let joining = match last.filter(|last| invitation.leads_to(&last.address, &last.code)) {
            Some(request) => Joining::returning(self.network.clone(), request, cx),
            None if !self.has_asked_name && names::chosen(&NAMES[0], cx).is_none() => {
                (self.invitation, self.has_asked_name) = (Some(invitation), true);
                return ask_name(cx);
            }
            None => Joining::invited(self.network.clone(), invitation, cx),
        };
        Flow::push(RoomList::skipped(self.games, self.network.clone(), joining))
    }

    fn return_tile(&self) -> Option<Tile> {
        let (visit, games, network) = (self.unfinished.as_ref()?, self.games, self.network.clone());
        let request = JoinRequest::repeating(visit)?;
        let room = visit.host.as_ref().map(|host| format!("To {}'s room", Name::new(host)));
        let tile = Tile::new(RETURN, room.unwrap_or_else(|| visit.address.clone()), pictures::join)
            .help("You were cut off from this room. It knows you, so you need no code.");
        Some(tile.opens("Go back", move |cx| {
            let joining = Joining::returning(network.clone(), request.clone(), cx);
            Flow::push(RoomList::skipped(games, network.clone(), joining))
        }))
    }

    /// For a page's own room, unless the player was cut off from it and has the other way back.
    fn rejoin_tile(&self, cx: &Context) -> Option<Tile> {
        let (room, games, network) = (cx.page_room.clone()?, self.games, self.network.clone());
        let last = self.unfinished.as_ref().and_then(JoinRequest::repeating);
        if last.is_some_and(|last| room.leads_to(&last.address, &last.code)) {
            return None;
        }
        let tile = Tile::new(REJOIN, "The room that invited you", pictures::join)
            .help("Goes back into the room that this page was opened for.");
        Some(tile.opens(REJOIN, move |cx| {
            let joining = Joining::invited(network.clone(), room.clone(), cx);
            Flow::push(RoomList::skipped(games, network.clone(), joining))
        }))
    }

    fn reopen_tile(&self) -> Option<Tile> {
        let (abandoned, games, network) =
            (self.abandoned.clone(), self.games, self.network.clone());
        let borrowed = self.abandoned.borrow();
        let (_, HostedRoom { room, is_local, .. }) = borrowed.as_ref()?;
        let summary = match room.cup.len() {
            0 => Counted(room.players.len() as u64, "player").to_string(),
            games => format!("Cup, {} of {games} played", room.played),
        };
        let help = match is_local {
            true => "The last evening at this screen, with its standings and any unfinished match.",
            false => {
                "Your last room, with its code and standings. Its guests come back as they were."
            }
        };
        Some(Tile::new(REOPEN, summary, pictures::standings).help(help).opens(
            "Reopen",
            move |cx| {
                let Some((slot, hosted)) = abandoned.take() else { return Flow::Stay };
                enter_room(RoomScreen::reopen(games, network.clone(), slot, hosted, cx), cx)
            },
        ))
    }

    fn refresh(&mut self, cx: &Context) {
        let (games, [hosting, joining]) = (self.games, [(); 2].map(|()| self.network.clone()));
        let hosts_rooms = cx.capabilities.hosts_rooms;
        let [local, host, join] = [
            Tile::new("At this screen", "Up to four, and CPUs", pictures::one_screen)
                .help("Each takes a pad or half of the keyboard. Play single matches, or a cup.")
                .opens("Sit down", move |cx| enter_room(RoomScreen::local(games, cx), cx)),
            Tile::new("Host", "Friends join by a code", pictures::host)
                .help("Opens a room for up to eight. Friends on this network will see it listed.")
                .opens("Host", move |cx| {
                    enter_room(RoomScreen::host(games, hosting.clone(), cx), cx)
                })
                .options(name_row),
            Tile::new("Join", "A friend's room", pictures::join)
                .help(match hosts_rooms {
                    true => {
                        "Lists the rooms on this network, or takes an address. Ctrl+V pastes one."
                    }
                    false => "Takes the address of a room that has invited phones.",
                })
                .opens("Join", move |cx| {
                    let network = joining.clone();
                    Flow::push(match hosts_rooms {
                        true => RoomList::new(games, network),
                        false => RoomList::skipped(
                            games,
                            network.clone(),
                            Joining::by_address(network, cx),
                        ),
                    })
                })
                .options(name_row),
        ];
        let tiles = [Some(local), hosts_rooms.then_some(host), Some(join)].into_iter().flatten();
        let unfinished =
            [self.return_tile(), self.rejoin_tile(cx), self.reopen_tile()].into_iter().flatten();
        self.menu.set_tiles(unfinished.chain(tiles).collect(), cx);
    }

    fn offer_last_rooms(&mut self, cx: &mut Context) {
        let Some((visit, abandoned)) = cx.result(&mut self.lookup) else { return };
        self.unfinished = visit;
        self.abandoned.replace(abandoned);
        self.refresh(cx);
        [REOPEN, REJOIN, RETURN].into_iter().for_each(|label| self.menu.select(label, cx));
    }

    /// Someone who is on their way back to a seat has no time for it.
    fn ask_name_once(&self, cx: &mut Context) -> Flow {
        let may_return = self.lookup.is_running() || self.unfinished.is_some();
        if may_return || !cx.settings.is_on(&ASKS_NAME) || names::chosen(&NAMES[0], cx).is_some() {
            return Flow::Stay;
        }
        ask_name(cx)
    }
}

impl Screen for PartyScreen {
    fn name(&self) -> &'static str {
        "party"
    }

    fn enter(&mut self, cx: &mut Context) {
        cx.page_room = self.invitation.clone().or(cx.page_room.take());
        // Its lock would hide the room from the search.
        self.abandoned.take();
        self.refresh(cx);
        let home = cx.home.clone();
        self.lookup = Job::start(cx.jobs, async move {
            (Identities::new(&home).unfinished_visit().await, RoomSlot::abandoned(home).await)
        });
        self.offer_last_rooms(cx);
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        self.menu.input(event, cx).unwrap_or(Flow::Stay)
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> Flow {
        let joining = Joining::pasted(self.network.clone(), text, cx);
        Flow::push(RoomList::skipped(self.games, self.network.clone(), joining))
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        self.offer_last_rooms(cx);
        match self.invitation.take_if(|_| !self.lookup.is_running()) {
            Some(invitation) => self.follow_invitation(invitation, cx),
            None => self.ask_name_once(cx),
        }
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        self.menu.touch_layout()
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        ui::page(canvas, "Party", HUE);
        self.menu.draw(canvas, cx);
    }
}
