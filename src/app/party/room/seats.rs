//! The join screen: each person at this screen takes a seat with their own device.
//!
//! A seat is one of the room's people, with a name, a colour and points. To swap seats is to move
//! a device from one to another.

use super::RoomScreen;
use super::seat_cards::{self, Card, JoinScreen, SeatRow, Target};
use crate::app::names;
use crate::app::party::HUE;
use crate::audio::Cue;
use crate::input::{Device, Event, Key, Mouse, Nav, Phase, Press, SeatDevice, Seats, Source};
use crate::net::{HostCommand, MAX_PEOPLE, PlayerId, PlayerView, Status};
use crate::sim::{MAX_SEATS, Seat, TICKS_PER_SECOND, Team};
use crate::store::SavedDevice;
use crate::ui::{Context, Flow, cycled};

/// Once everyone is ready, a latecomer has this many ticks to sit down.
const GRACE: u32 = 50;
/// The same for someone who has points or an unfinished match here, as after a crash.
const LONG_GRACE: u32 = 15 * TICKS_PER_SECOND;
/// Eight players make at most four teams of several. Anyone else plays alone.
const TEAMS: usize = MAX_SEATS / 2;

impl RoomScreen {
    pub(super) fn open_seats(&mut self, is_first: bool) {
        self.join_screen = Some(JoinScreen { is_first, ..JoinScreen::default() });
    }

    pub(super) fn person(&self, index: usize) -> Option<&PlayerView> {
        self.room.players.iter().find(|it| it.is_yours && usize::from(it.person) == index)
    }

    /// Whether each seat is taken, or will be once the room has heard of it.
    pub(super) fn present(&self) -> [bool; MAX_PEOPLE] {
        std::array::from_fn(|it| self.controllers[it].is_some() || self.person(it).is_some())
    }

    /// A screen always has someone at it, so the last person stays.
    pub(super) fn send_people(&mut self, present: [bool; MAX_PEOPLE]) {
        if present.contains(&true) {
            let names = self.known_names.iter().zip(present);
            self.guest.set_people(names.map(|(name, is_in)| is_in.then(|| name.clone())).collect());
            self.room
                .players
                .retain(|it| !it.is_yours || present.get(usize::from(it.person)) != Some(&false));
        }
    }

    /// Tells the next game who plays with what. Someone who is alone here may use any device.
    pub(super) fn assign_controllers(&mut self, mut people: Vec<(Seat, u8)>, cx: &mut Context) {
        // A host could name a person who is not here.
        people.retain(|&(_, person)| usize::from(person) < MAX_PEOPLE);
        let controller =
            |&(seat, person): &(Seat, u8)| Some((seat, self.controllers[usize::from(person)]?));
        let seats: Option<Vec<_>> = people.iter().map(controller).collect();
        let all: Vec<SeatDevice> = self.controllers.into_iter().flatten().collect();
        let seats = seats.filter(|_| all.len() > 1).unwrap_or_default();
        let benched = all.into_iter().filter(|&it| seats.iter().all(|seat| seat.1 != it));
        cx.seats = Seats::assigned(&seats, benched.collect());
        cx.seats.people = people;
    }

    /// A pad that takes over from a lost one in a game keeps that seat.
    pub(super) fn follow_controllers(&mut self, cx: &Context) {
        for &(seat, person) in &cx.seats.people {
            let own = &mut self.controllers[usize::from(person)];
            if own.is_some_and(|it| !it.is_connected(&cx.devices)) {
                *own = cx.seats.controller(seat).or(*own);
            }
        }
    }

    pub(super) fn step_team(&mut self, id: PlayerId, step: i32, cx: &mut Context) {
        let Some(player) = self.room.players.iter().find(|player| player.id == id) else { return };
        if player.status == Status::Playing {
            return cx.inform("Teams change between matches");
        }
        let number = player.team().map_or(0, Team::number);
        self.guest.set_team(id, Team::numbered(cycled(number.into(), step, TEAMS + 1) as u8));
        self.forget_save();
    }

    pub(super) fn has_controller(&self, index: usize, cx: &Context) -> bool {
        self.controllers[index].is_some_and(|it| it.is_connected(&cx.devices))
    }

    fn seat_of(&self, controller: SeatDevice) -> Option<usize> {
        self.controllers.iter().position(|&it| it == Some(controller))
    }

    pub(super) fn saved_devices(&self) -> [Option<SavedDevice>; MAX_PEOPLE] {
        std::array::from_fn(|it| {
            self.controllers[it].or(self.former_controllers[it]).map(Into::into)
        })
    }

    /// The seat that a new device gets: that of someone who has none, or else a free one. Whoever's
    /// device from before a crash is missing comes first.
    pub(super) fn next_seat(&self, cx: &Context) -> Option<usize> {
        let (free, present) =
            ((0..MAX_PEOPLE).filter(|&it| !self.has_controller(it, cx)), self.present());
        free.min_by_key(|&index| {
            let former = self.former_controllers[index];
            (!present[index], former.is_some_and(|it| it.is_connected(&cx.devices)))
        })
    }

    /// A device goes back to the seat that it had before a crash.
    fn sit_with(&mut self, controller: SeatDevice, cx: &mut Context) {
        let former = self.former_controllers.iter().position(|&it| it == Some(controller));
        self.sit(former.or_else(|| self.next_seat(cx)), Some(controller), cx);
    }

    fn sit(&mut self, index: Option<usize>, controller: Option<SeatDevice>, cx: &mut Context) {
        let Some((index, controller)) = index.zip(controller) else { return cx.cue(Cue::Refuse) };
        (self.controllers[index], self.former_controllers[index]) = (Some(controller), None);
        self.former_controllers.iter_mut().for_each(|it| _ = it.take_if(|it| *it == controller));
        self.set_card(index, Card::default());
        self.send_people(self.present());
        cx.cue(Cue::Coin);
    }

    fn card(&self, index: usize) -> Card {
        self.join_screen.as_ref().map(|screen| screen.cards[index]).unwrap_or_default()
    }

    fn set_card(&mut self, index: usize, card: Card) {
        self.join_screen.iter_mut().for_each(|screen| screen.cards[index] = card);
    }

    fn stand(&mut self, index: usize) {
        let mut present = self.present();
        (self.controllers[index], present[index]) = (None, false);
        self.send_people(present);
    }

    fn swap(&mut self, from: usize, to: usize) {
        let (mut present, [one, other]) = (self.present(), [from, to].map(|it| self.card(it)));
        (present[from], present[to]) = (present[to], true);
        self.controllers.swap(from, to);
        self.former_controllers.swap(from, to);
        self.set_card(to, one);
        self.set_card(from, Card { is_ready: false, ..other });
        self.send_people(present);
    }

    /// `step` is -1 or 1.
    fn use_row(&mut self, index: usize, row: SeatRow, step: i32, cx: &mut Context) -> Flow {
        let is_ready = row == SeatRow::Ready && !self.card(index).is_ready;
        self.set_card(index, Card { row, is_ready });
        cx.cue(if is_ready { Cue::MenuSelect } else { Cue::MenuChange });
        match (row, self.person(index).map(|player| player.id)) {
            (SeatRow::Name, _) => return names::ask(index, HUE, cx),
            (SeatRow::Team, Some(id)) => self.step_team(id, step, cx),
            (SeatRow::Swap, _) => self.swap(index, cycled(index, step, MAX_PEOPLE)),
            (SeatRow::Leave, _) => self.stand(index),
            (SeatRow::Ready | SeatRow::Team, _) => {}
        }
        Flow::Stay
    }

    /// Goes on to the room. If anyone has sat down, those who have not are left out.
    fn close_seats(&mut self) {
        self.send_people(self.controllers.map(|controller| controller.is_some()));
        (self.join_screen, self.former_controllers) = (None, Default::default());
        self.reset_menu();
    }

    /// The first person who has a part in the evening, and has yet to sit down again.
    fn awaited(&self) -> Option<&PlayerView> {
        let has_save = self.save_to_continue().is_some();
        let standing = (0..MAX_PEOPLE).filter(|&index| self.controllers[index].is_none());
        standing.filter_map(|index| self.person(index)).find(|it| has_save || it.points > 0)
    }

    fn fewest_people(&self) -> usize {
        let has_cpu = self.room.players.iter().any(|player| player.is_room_cpu);
        if self.is_local() && !has_cpu { 2 } else { 1 }
    }

    /// What the join screen is waiting for.
    pub(super) fn seats_title(&self, screen: &JoinScreen) -> String {
        let is_anyone_ready = screen.cards.iter().any(|card| card.is_ready);
        let seated = self.controllers.iter().flatten().count();
        match (self.awaited(), screen.ready_for) {
            (Some(player), 0) => format!("{}, take your seat", player.name),
            (Some(player), ticks) => {
                let seconds = LONG_GRACE.saturating_sub(ticks).div_ceil(TICKS_PER_SECOND);
                format!("{seconds} s for {}", player.name)
            }
            (None, 0) if is_anyone_ready && seated < self.fewest_people() => {
                "Add a player or a CPU".to_owned()
            }
            (None, 0) => "Take a seat".to_owned(),
            (None, _) => "Everyone is ready".to_owned(),
        }
    }

    pub(super) fn tick_seats(&mut self) {
        if self.join_screen.is_none() {
            return;
        }
        let least = self.fewest_people();
        let grace = if self.awaited().is_some() { LONG_GRACE } else { GRACE };
        let Some(screen) = self.join_screen.as_mut().filter(|_| self.dialog.is_none()) else {
            return;
        };
        let mut cards = screen.cards.iter().zip(self.controllers).filter(|(_, it)| it.is_some());
        let is_complete = cards.clone().count() >= least && cards.all(|(card, _)| card.is_ready);
        screen.ready_for = if is_complete { screen.ready_for + 1 } else { 0 };
        if screen.ready_for > grace {
            if self.hosted.is_none() {
                self.guest.set_ready(true);
            }
            self.close_seats();
        }
    }

    fn leave_seats(&mut self, cx: &mut Context) -> Flow {
        cx.cue(Cue::MenuBack);
        if self.join_screen.as_ref().is_some_and(|screen| screen.is_first) {
            // A room that was only just reopened is offered again.
            return Flow::Pop;
        }
        self.join_screen = None;
        Flow::Stay
    }

    pub(super) fn seats_input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        match *event {
            Event::Press(press) => self.seats_press(press, cx.nav(event), cx),
            Event::Mouse(mouse) => self.seats_mouse(mouse, cx),
            Event::Char(_) | Event::Ctrl(_) => Flow::Stay,
        }
    }

    fn seats_press(&mut self, press: Press, nav: Option<Nav>, cx: &mut Context) -> Flow {
        use SeatDevice::{LeftKeys, Pad, RightKeys};
        let right = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Enter, Key::NumEnter];
        let (controller, other_half) = match press.device {
            Device::Pad(id) => (Pad(id), None),
            Device::Keyboard if right.map(Source::Key).contains(&press.source) => {
                (RightKeys, Some(LeftKeys))
            }
            Device::Keyboard => (LeftKeys, Some(RightKeys)),
        };
        // Someone who has the keyboard to themselves may move with either half.
        let shared =
            other_half.filter(|_| nav != Some(Nav::Accept)).and_then(|it| self.seat_of(it));
        let (seat, is_pad) = (self.seat_of(controller).or(shared), other_half.is_none());
        match (seat, nav) {
            (Some(index), Some(Nav::Back)) if is_pad => {
                let row = if self.card(index).is_ready { SeatRow::Ready } else { SeatRow::Leave };
                return self.use_row(index, row, 1, cx);
            }
            (_, Some(Nav::Back)) => return self.leave_seats(cx),
            (None, _) if is_pad && press.phase == Phase::Down && !press.by_stick => {
                self.sit_with(controller, cx);
            }
            (None, Some(Nav::Accept)) => self.sit_with(controller, cx),
            (_, Some(Nav::Extra)) if self.hosted.is_some() => self.add_cpu(),
            (_, Some(Nav::Remove)) if self.hosted.is_some() => {
                let last = self.heard.players.iter().rfind(|player| player.is_room_cpu);
                last.into_iter().for_each(|it| self.guest.command(HostCommand::Remove(it.id)));
            }
            (Some(index), Some(nav)) => return self.navigate_card(index, nav, cx),
            _ => {}
        }
        Flow::Stay
    }

    fn navigate_card(&mut self, index: usize, nav: Nav, cx: &mut Context) -> Flow {
        let row = self.card(index).row;
        let step = if matches!(nav, Nav::Up | Nav::Left) { -1 } else { 1 };
        match (nav, row) {
            (Nav::Up | Nav::Down, _) => {
                let row = SeatRow::ALL[cycled(row as usize, step, SeatRow::ALL.len())];
                self.set_card(index, Card { row, is_ready: false });
                cx.cue(Cue::MenuMove);
                Flow::Stay
            }
            (Nav::Accept, _) | (Nav::Left | Nav::Right, SeatRow::Team | SeatRow::Swap) => {
                self.use_row(index, row, step, cx)
            }
            _ => Flow::Stay,
        }
    }

    fn seats_mouse(&mut self, mouse: Mouse, cx: &mut Context) -> Flow {
        let target = seat_cards::target_at(mouse.x, mouse.y);
        self.join_screen.iter_mut().for_each(|screen| screen.hovered = target);
        match target.filter(|_| mouse.is_click()) {
            Some(Target::Row(index, row, step)) if self.has_controller(index, cx) => {
                return self.use_row(index, row, step, cx);
            }
            Some(Target::Card(index) | Target::Row(index, ..))
                if !self.has_controller(index, cx) =>
            {
                let keys = [SeatDevice::LeftKeys, SeatDevice::RightKeys].into_iter();
                let mut all = keys.chain(cx.devices.pads().map(SeatDevice::Pad));
                let free = all.find(|&it| self.seat_of(it).is_none());
                drop(all);
                self.sit(Some(index), free, cx);
            }
            Some(Target::AddCpu) if self.hosted.is_some() => self.add_cpu(),
            Some(Target::Other(index)) => {
                let others = self.room.players.iter().enumerate().filter(|(_, it)| !it.is_yours);
                let row = others.map(|(row, _)| row).nth(index);
                row.into_iter().for_each(|row| self.open_player(row, cx));
            }
            Some(Target::Done) => {
                cx.cue(Cue::MenuSelect);
                self.close_seats();
            }
            _ => {}
        }
        Flow::Stay
    }
}
