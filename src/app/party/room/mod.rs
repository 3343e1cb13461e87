//! A room between its matches. It keeps the connection alive under whatever screen lies over it.

mod dialog;
mod draw;
mod hosting;
mod local;
mod menu;
mod phones;
mod seat_cards;
mod seats;

use std::cmp::Reverse;
use std::rc::Rc;

use self::dialog::RoomDialog;
use self::hosting::Hosted;
use self::menu::Action;
use self::phones::InviteScreen;
use self::seat_cards::JoinScreen;
use super::guest_list::GuestList;
use super::podium::{Podium, PodiumChoice};
use super::quit::QuitQuestion;
use super::{VisitLog, people_at_screen};
use crate::app::{Catalogue, PartyMenu};
use crate::audio::Cue;
use crate::gfx::Canvas;
use crate::input::{Event, MouseChange, Nav, SeatDevice};
use crate::net::{
    Guest, HostCommand, Invitation, JoinOptions, MAX_PEOPLE, Name, Network, PartyKind, PlayerView,
    RoomView,
};
use crate::sim::Order;
use crate::sim::TICKS_PER_SECOND;
use crate::store::{RecordOut, SavedDevice};
use crate::ui::{Clipping, Context, Flow, Menu, Screen, capitalised, cycled};
use crate::ui::{GameKey, TouchLayout};

/// One for each person at this screen.
type Controllers = [Option<SeatDevice>; MAX_PEOPLE];

fn restored(devices: &[Option<SavedDevice>]) -> Controllers {
    std::array::from_fn(|person| devices.get(person).copied()?.map(SeatDevice::from))
}

pub(crate) struct RoomScreen {
    games: Catalogue,
    network: Rc<dyn Network>,
    /// Dropped before `hosted`, which waits for its guests to hang up.
    guest: Guest,
    hosted: Option<Hosted>,
    /// `None` for the host, whose room ends with the program.
    visit: Option<VisitLog>,
    /// The play scene of a round that the player has left, which is followed to its end.
    background: Option<Box<dyn Screen>>,
    record: Option<RecordOut>,
    /// The room as the host last told it.
    heard: RoomView,
    /// The same as it is shown, with the players in the order of the standings.
    room: RoomView,
    /// The settings' names when they were last looked at.
    known_names: Vec<Name>,
    /// What each person at this screen has sat down with.
    controllers: Controllers,
    /// What each had before a crash, until someone sits down there.
    former_controllers: Controllers,
    /// The host has asked for a match, which starts as soon as the room is ready for one.
    wants_start: bool,
    has_reported_disconnect: bool,
    menu: Menu<Action>,
    list: GuestList,
    dialog: Option<RoomDialog>,
    join_screen: Option<JoinScreen>,
    invite_screen: Option<InviteScreen>,
    podium: Option<Podium>,
}

impl RoomScreen {
    pub(crate) fn joined(
        games: Catalogue,
        network: Rc<dyn Network>,
        guest: Guest,
        visit: Option<VisitLog>,
        record: Option<RecordOut>,
    ) -> Self {
        Self {
            games,
            controllers: restored(visit.as_ref().map_or(&[], |visit| &visit.devices)),
            former_controllers: Controllers::default(),
            visit,
            background: None,
            heard: RoomView::default(),
            room: guest.room().cloned().unwrap_or_default(),
            wants_start: false,
            join_screen: None,
            invite_screen: None,
            podium: None,
            network,
            guest,
            hosted: None,
            record,
            known_names: Vec::new(),
            has_reported_disconnect: false,
            menu: Menu::new(menu::LIST, Vec::new()),
            list: GuestList::default(),
            dialog: None,
        }
    }

    fn game_numbered(&self, number: u8) -> (GameKey, &'static PartyMenu) {
        let game = self.games.party_menus().nth(number.into());
        game.expect("a guest takes only the numbers of games that it has")
    }

    fn kind(&self) -> &'static PartyKind {
        &self.game_numbered(self.room.kind).1.kind
    }

    /// What others need in order to join, if they can.
    fn invitation(&self) -> Option<Invitation> {
        let JoinOptions { address, code, .. } =
            Some(self.guest.options()).filter(|_| !self.is_local())?;
        let address = self.hosted.as_ref().map_or(Some(address), |it| it.addresses.first())?;
        Some(Invitation { address: address.clone(), code: Some(code.clone()) })
    }

    fn is_local(&self) -> bool {
        self.hosted.as_ref().is_some_and(|hosted| hosted.local().is_some())
    }

    /// Whether closing the room would end the party for anyone else.
    fn has_guests(&self) -> bool {
        let is_guest = |player: &PlayerView| !player.is_yours && !player.is_room_cpu;
        self.hosted.is_some() && self.is_open() && self.room.players.iter().any(is_guest)
    }

    fn has_other_addresses(&self) -> bool {
        self.hosted.as_ref().is_some_and(|hosted| hosted.addresses.len() > 1)
    }

    fn show_next_address(&mut self, cx: &mut Context) {
        if let Some(hosted) = self.hosted.as_mut().filter(|it| !it.addresses.is_empty()) {
            hosted.addresses.rotate_left(1);
            cx.cue(Cue::MenuChange);
        }
    }

    fn is_open(&self) -> bool {
        self.guest.disconnect_reason().is_none()
    }

    fn poll(&mut self, cx: &mut Context) {
        self.network.tick();
        let devices = self.saved_devices();
        if let Some(hosted) = &mut self.hosted {
            hosted.local().into_iter().for_each(|local| local.collect_result());
            hosted.room().poll();
            hosted.keep(&devices, cx);
        }
        let is_active = cx.devices.idle_ticks() <= TICKS_PER_SECOND;
        let is_due = cx.clock.is_multiple_of(TICKS_PER_SECOND);
        if self.hosted.is_some() && is_active && is_due && !self.room.is_playing {
            self.guest.command(HostCommand::Postpone);
        }
        self.guest.poll();
        self.run_background(cx);
        let is_local = self.is_local();
        for notice in self.guest.take_notices().into_iter().filter(|_| !is_local) {
            if self.guest.has_drifted() { cx.warn(notice) } else { cx.inform(notice) }
        }
        self.wants_start |= self.guest.take_rematch();
        self.follow_controllers(cx);
        if let Some(room) = self.guest.room().filter(|room| **room != self.heard).cloned() {
            self.hear(room, cx);
        }
        self.poll_site(cx);
        if let Some(cause) =
            self.guest.disconnect_reason().filter(|_| !self.has_reported_disconnect)
        {
            cx.inform(capitalised(cause));
            (self.has_reported_disconnect, self.dialog, self.join_screen) = (true, None, None);
            self.invite_screen = None;
            self.podium.iter_mut().for_each(Podium::note_room_closed);
            self.refresh();
        }
    }

    fn hear(&mut self, room: RoomView, cx: &mut Context) {
        if room.players.len() > self.room.players.len() && !room.is_playing {
            cx.cue(Cue::PadConnected);
        }
        if room.countdown.is_some() && self.room.countdown.is_none() {
            cx.cue(Cue::Countdown);
        }
        let old = std::mem::replace(&mut self.heard, room.clone());
        self.room = room;
        self.room.players.order_by_key(|player| (Reverse(player.points), player.is_room_cpu));
        if self.room.evening.is_over && !old.evening.is_over {
            let (players, is_cup) = (self.room.players.clone(), !self.room.evening.cup.is_empty());
            (self.dialog, self.wants_start) = (None, false);
            self.podium = Some(Podium::new(players, is_cup, self.hosted.is_some()));
        }
        self.follow_cup(cx);
        if old.is_playing && !self.room.is_playing && self.hosted.is_some() {
            self.reset_menu();
        }
        self.refresh();
    }

    /// Closes whatever is open in the room, since a game is about to cover it.
    fn make_way(&mut self) {
        (self.dialog, self.list.cursor, self.join_screen, self.podium) = (None, None, None, None);
        (self.invite_screen, self.wants_start) = (None, false);
        self.reset_menu();
    }

    fn podium_choice(&mut self, choice: PodiumChoice) -> Flow {
        if choice == PodiumChoice::Leave {
            return self.close();
        } else if self.hosted.is_some() {
            self.guest.command(HostCommand::NewEvening);
        }
        (self.podium, self.wants_start) = (None, choice == PodiumChoice::Again);
        Flow::Stay
    }

    /// Leaves by choice, so that the room is not offered again.
    fn close(&mut self) -> Flow {
        self.hosted.iter_mut().for_each(Hosted::forget);
        Flow::Pop
    }

    fn run_background(&mut self, cx: &mut Context) {
        let Some(scene) = &mut self.background else { return };
        let was_muted = std::mem::replace(&mut cx.mutes_cues, true);
        scene.tick_covered(cx);
        cx.mutes_cues = was_muted;
        if !self.guest.is_in_round() {
            scene.leave(cx);
            self.background = None;
            self.refresh();
        }
    }

    /// Puts the cursor on the first row, which for the host is Start.
    fn reset_menu(&mut self) {
        self.menu = Menu::new(menu::LIST, Vec::new());
        self.refresh();
    }

    fn refresh(&mut self) {
        let (devices, items) = (self.saved_devices(), self.items());
        if let Some(visit) = &mut self.visit {
            visit.devices = devices.into();
            visit.update(&self.guest);
        }
        self.menu.set_area(menu::LIST, menu::ROW.min(menu::LIST.h / items.len() as i32));
        self.menu.set_items(items);
        self.menu.has_focus = self.list.cursor.is_none();
        self.list.fit(self.room.players.len());
        self.refresh_dialog();
    }

    /// Returns whether the event was the list's.
    fn list_input(&mut self, event: &Event, cx: &mut Context) -> bool {
        let (before, count) = (self.list.cursor, self.room.players.len());
        let mut opens = false;
        match (event, before, cx.nav(event)) {
            (Event::Mouse(mouse), ..) => {
                let under = self.list.row_at(mouse.x, mouse.y).filter(|&row| row < count);
                self.list.cursor = match (mouse.change, under) {
                    (MouseChange::Wheel(notches), Some(row)) => {
                        Some(before.unwrap_or(row).saturating_add_signed(-notches as isize))
                    }
                    _ => under,
                };
                opens = mouse.is_click();
            }
            (_, Some(row), Some(Nav::Up)) => self.list.cursor = Some(cycled(row, -1, count)),
            (_, Some(row), Some(Nav::Down)) => self.list.cursor = Some(cycled(row, 1, count)),
            (_, Some(_), Some(Nav::Back | Nav::Right)) => self.list.cursor = None,
            (_, Some(_), Some(Nav::Accept)) => opens = true,
            (_, None, Some(Nav::Left)) if !self.menu.is_on_choice() => self.list.cursor = Some(0),
            _ => {}
        }
        self.list.fit(count);
        if self.list.cursor != before {
            cx.cue(Cue::MenuMove);
        }
        if let Some(row) = self.list.cursor.filter(|_| opens) {
            self.open_player(row, cx);
            self.list.cursor.take_if(|_| cx.uses_touch());
        }
        self.list.cursor.is_some() || (before.is_some() && !matches!(event, Event::Mouse(_)))
    }
}

impl Screen for RoomScreen {
    fn name(&self) -> &'static str {
        match self.dialog {
            Some(_) => "room-dialog",
            None if self.join_screen.is_some() => "seats",
            None if self.invite_screen.is_some() => "invite",
            None if self.podium.is_some() => "podium",
            None if self.is_open() => "room",
            None => "room-closed",
        }
    }

    /// The player may have changed a name, or the game's options.
    fn enter(&mut self, cx: &mut Context) {
        let names = people_at_screen(MAX_PEOPLE, cx);
        let old = std::mem::replace(&mut self.known_names, names);
        if !old.is_empty() && old != self.known_names {
            self.send_people(self.present());
        }
        let local = self.hosted.as_mut().and_then(Hosted::local_mut);
        self.wants_start |= local.is_some_and(|local| local.end_match(cx));
        if let Some(number) = self.hosted.as_ref().map(|hosted| hosted.choice.number) {
            (!self.room.is_playing).then(|| self.pick_game(number, cx));
        }
        self.refresh();
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        let flow = if self.dialog.is_some() {
            self.dialog_input(event, cx)
        } else if self.join_screen.is_some() {
            self.seats_input(event, cx)
        } else if self.invite_screen.is_some() {
            self.invite_input(event, cx);
            Flow::Stay
        } else if let Some(podium) = &mut self.podium {
            podium.input(event, cx).map_or(Flow::Stay, |choice| self.podium_choice(choice))
        } else if cx.nav(event) == Some(Nav::Extra) && self.has_other_addresses() {
            self.show_next_address(cx);
            Flow::Stay
        } else if self.list_input(event, cx) {
            Flow::Stay
        } else {
            cx.menu(&mut self.menu, event).map_or(Flow::Stay, |it| self.act(it, cx))
        };
        self.refresh();
        flow
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        self.poll(cx);
        self.tick_seats();
        if let Some(podium) = self.podium.as_mut().filter(|_| self.join_screen.is_none()) {
            podium.tick(cx);
        }
        if self.wants_start && self.join_screen.is_none() && self.is_between_matches() {
            self.wants_start = false;
            self.start(cx);
        }
        if let Some(flow) = self.play_local_match(cx) {
            self.make_way();
            return flow;
        }
        let round = if self.guest.has_round() { self.guest.take_round() } else { None };
        let Some(round) = round else { return Flow::Stay };
        self.make_way();
        self.assign_controllers(round.people.clone(), cx);
        Flow::Round(round, self.record.clone())
    }

    fn tick_covered(&mut self, cx: &mut Context) -> bool {
        let had_podium = self.podium.is_some();
        self.poll(cx);
        if self.podium.is_some() && !had_podium && self.hosted.is_none() {
            cx.inform("The evening is over. The podium is in the room");
        }
        self.guest.has_round()
    }

    fn touch_layout(&self, cx: &Context) -> TouchLayout {
        match (&self.join_screen, &self.invite_screen, &self.podium) {
            (Some(_), ..) => self.seats_touch_layout(cx),
            (_, Some(_), _) => TouchLayout::default(),
            (.., Some(podium)) => podium.touch_layout(),
            (None, None, None) => self.room_touch_layout(),
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        match (&self.join_screen, &self.invite_screen, &self.podium) {
            (Some(screen), ..) => self.draw_seats(canvas, screen, cx),
            (_, Some(screen), _) => self.draw_invite(canvas, screen, cx),
            (.., Some(podium)) => podium.draw(canvas, cx),
            (None, None, None) => self.draw_room(canvas, cx),
        }
        self.dialog.iter().for_each(|open| open.dialog.draw(canvas, super::HUE, cx));
    }

    fn copy(&self, _cx: &Context) -> Option<Clipping> {
        match self.invite_screen {
            Some(_) => self.link_clipping(),
            None => Some(Clipping::new(self.invitation()?, "the invitation")),
        }
    }

    fn adopt(&mut self, scene: Box<dyn Screen>, _cx: &mut Context) {
        self.background = Some(scene);
        self.reset_menu();
    }

    fn is_room(&self) -> bool {
        true
    }

    fn quit_question(&self) -> Option<Box<dyn Screen>> {
        self.has_guests().then(|| Box::new(QuitQuestion::new()) as Box<dyn Screen>)
    }

    fn leave(&mut self, cx: &mut Context) {
        self.background.iter_mut().for_each(|scene| scene.leave(cx));
        self.visit.iter_mut().for_each(|visit| visit.leave(&self.guest));
        let devices = self.saved_devices();
        if let Some(hosted) = &mut self.hosted {
            hosted.keep(&devices, cx);
            // After a crash the guests should wait for the room to be reopened.
            if !std::thread::panicking() {
                hosted.room().close();
            }
        }
    }
}
