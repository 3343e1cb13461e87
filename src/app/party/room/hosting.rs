//! The host's side of a room: opening it, choosing its games, and keeping it on disk.

use std::io;
use std::rc::Rc;

use flume::Receiver;

use super::local::LocalRoom;
use super::phones::SiteState;
use super::{RoomScreen, restored};
use crate::app::party::people_at_screen;
use crate::app::{Catalogue, PartyMenu};
use crate::host::Job;
use crate::net::{
    Address, Code, GameChoice, Guest, HostCommand, JoinOptions, MAX_CUP, MAX_PEOPLE, MOVE_CLOCK,
    Network, OpenRoom, People, Role, RoomOptions, SecretKey, Simulated, Status,
};
use crate::session::Entrant;
use crate::store::{HostedRoom, RoomSlot, SavedDevice, SavedRoom};
use crate::ui::{Context, capitalised};

/// More than a room with no socket needs to answer.
const SETTLING_TICKS: u32 = 12;

/// A room that runs on this machine.
pub(super) struct Hosted {
    venue: Venue,
    pub(super) choice: GameChoice,
    /// That game's options when the settings were last looked at. The choice follows only a change,
    /// since it may have come from a cabinet.
    settings_header: Option<String>,
    /// Empty if matches are played one at a time.
    pub(super) cup: Vec<u8>,
    /// If not, the cup's list follows who is in the room.
    pub(super) has_own_cup: bool,
    /// Where guests may reach it. The first is shown.
    pub(super) addresses: Vec<Address>,
    pub(super) site: SiteState,
    pub(super) room_key: SecretKey,
    /// The host's own, as a guest.
    key: SecretKey,
    slot: Option<RoomSlot>,
    claim: Job<Option<RoomSlot>>,
    saves: Receiver<SavedRoom>,
    latest: Option<SavedRoom>,
    written: Option<HostedRoom>,
}

enum Venue {
    Listening(Box<dyn OpenRoom>),
    Local(LocalRoom),
}

impl Hosted {
    pub(super) fn room(&mut self) -> &mut dyn OpenRoom {
        match &mut self.venue {
            Venue::Listening(room) => room.as_mut(),
            Venue::Local(local) => &mut local.room,
        }
    }

    pub(super) fn local(&self) -> Option<&LocalRoom> {
        if let Venue::Local(local) = &self.venue { Some(local) } else { None }
    }

    pub(super) fn local_mut(&mut self) -> Option<&mut LocalRoom> {
        if let Venue::Local(local) = &mut self.venue { Some(local) } else { None }
    }

    /// The machine may have joined another network. The one that is shown stays first.
    pub(super) fn update_addresses(&mut self) {
        let mut addresses = self.room().public_addresses();
        let shown = addresses.iter().position(|it| Some(it) == self.addresses.first());
        addresses.rotate_left(shown.unwrap_or(0));
        self.addresses = addresses;
    }

    /// Writes the room down if it has changed, and anything would be lost with it.
    pub(super) fn keep(&mut self, devices: &[Option<SavedDevice>], cx: &mut Context) {
        self.slot = self.slot.take().or_else(|| cx.result(&mut self.claim).flatten());
        let save = self.local().and_then(LocalRoom::save_name);
        let serves_site = !matches!(self.site, SiteState::Off);
        let mut has_changed = self.written.as_ref().is_none_or(|written| {
            written.save != save || written.devices != devices || written.serves_site != serves_site
        });
        if let Some(room) = self.saves.try_iter().last() {
            (self.latest, has_changed) = (Some(room), true);
        }
        let (Some(slot), Some(room), true) = (&self.slot, &self.latest, has_changed) else {
            return;
        };
        let is_worth_it = room.last_game.is_some() || room.invited.len() > 1 || save.is_some();
        let (host_key, is_local) = (self.key.0, self.local().is_some());
        let (devices, room) = (devices.to_vec(), room.clone());
        let hosted = HostedRoom { host_key, is_local, save, devices, serves_site, room };
        slot.write(is_worth_it.then(|| hosted.clone()));
        self.written = Some(hosted);
    }

    /// The host closes the room for good.
    pub(super) fn forget(&mut self) {
        self.slot.take().iter().for_each(|slot| slot.write(None));
    }
}

fn choice(menu: &PartyMenu, cx: &mut Context) -> Option<GameChoice> {
    (menu.choose)(cx).map_err(|cause| cx.warn(capitalised(cause))).ok()
}

fn first_choice(games: Catalogue, cx: &mut Context) -> io::Result<GameChoice> {
    let choice = games.party_menus().find_map(|(_, menu)| choice(menu, cx));
    choice.ok_or_else(|| io::Error::other("no game can be set up"))
}

/// What a room opens with.
struct Opening {
    choice: GameChoice,
    /// Whether each of the seats at the host's screen is taken.
    people: Vec<bool>,
    cpus: Vec<u8>,
    earlier: Option<(RoomSlot, HostedRoom)>,
}

impl Opening {
    fn of(choice: GameChoice) -> Self {
        Self { choice, people: vec![true], cpus: Vec::new(), earlier: None }
    }
}

impl RoomScreen {
    pub(in crate::app::party) fn host(
        games: Catalogue,
        network: Rc<dyn Network>,
        cx: &mut Context,
    ) -> io::Result<Self> {
        Self::listen(games, network, Opening::of(first_choice(games, cx)?), cx)
    }

    /// A room for those at this screen, which opens no socket.
    pub(in crate::app::party) fn local(games: Catalogue, cx: &mut Context) -> io::Result<Self> {
        Ok(Self::open_local(games, Opening::of(first_choice(games, cx)?), cx))
    }

    /// The same for a game from a cabinet, which starts when everyone has sat down.
    pub(in crate::app) fn for_game(
        games: Catalogue,
        choice: GameChoice,
        entrants: &[Entrant],
        cx: &mut Context,
    ) -> Self {
        let (cpus, people): (Vec<&Entrant>, Vec<_>) =
            entrants.iter().partition(|it| it.cpu.is_some());
        let opening = Opening {
            people: vec![true; people.len().clamp(1, MAX_PEOPLE)],
            cpus: cpus.iter().filter_map(|it| it.cpu).collect(),
            ..Opening::of(choice)
        };
        let mut screen = Self::open_local(games, opening, cx);
        for (player, entrant) in screen.room.players.clone().iter().zip(people.iter().chain(&cpus))
        {
            screen.guest.set_team(player.id, entrant.team);
            let (player, percent) = (player.id, entrant.handicap);
            screen.guest.command(HostCommand::SetHandicap { player, percent });
        }
        screen.wants_start = true;
        screen
    }

    pub(in crate::app::party) fn reopen(
        games: Catalogue,
        network: Rc<dyn Network>,
        slot: RoomSlot,
        hosted: HostedRoom,
        cx: &mut Context,
    ) -> io::Result<Self> {
        let (room, host) = (&hosted.room, Some(SecretKey(hosted.host_key).public().0));
        let number = cx.party_games.number_of(&room.game);
        let choice = number.and_then(|it| cx.party_games.check(it, room.options.clone()).ok());
        let choice = choice.map_or_else(|| first_choice(games, cx), Ok)?;
        let is_taken = |person: u8| {
            room.players.iter().any(|it| it.is_present && it.guest == host && it.person == person)
        };
        let mut people: Vec<bool> = (0..MAX_PEOPLE as u8).map(is_taken).collect();
        people[0] |= !people.contains(&true);
        let (is_local, serves_site) = (hosted.is_local, hosted.serves_site);
        let controllers = restored(&hosted.devices);
        let opening = Opening { people, earlier: Some((slot, hosted)), ..Opening::of(choice) };
        if is_local {
            return Ok(Self::open_local(games, opening, cx));
        }
        let mut screen = Self { controllers, ..Self::listen(games, network, opening, cx)? };
        if serves_site {
            screen.serve_site(cx);
        }
        Ok(screen)
    }

    fn listen(
        games: Catalogue,
        network: Rc<dyn Network>,
        opening: Opening,
        cx: &mut Context,
    ) -> io::Result<Self> {
        let name = people_at_screen(1, cx).remove(0);
        Self::open(games, network.clone(), opening, cx, |options, _| {
            network.host(options, &name).map(Venue::Listening)
        })
    }

    fn open_local(games: Catalogue, opening: Opening, cx: &mut Context) -> Self {
        let network = Rc::new(Simulated::new(cx.network.random().next_u64()));
        let save = opening.earlier.as_ref().and_then(|(_, hosted)| hosted.save.clone());
        let former = opening.earlier.as_ref().map(|(_, hosted)| restored(&hosted.devices));
        let Ok(mut screen) = Self::open(games, network.clone(), opening, cx, |options, cx| {
            let room = network.open(RoomOptions { is_local: true, ..options }, &Default::default());
            Ok::<_, std::convert::Infallible>(Venue::Local(LocalRoom::new(room, save, cx)))
        });
        screen.former_controllers = former.unwrap_or_default();
        // So that its first frame has everyone in it.
        let was_muted = std::mem::replace(&mut cx.mutes_cues, true);
        (0..SETTLING_TICKS).for_each(|_| screen.poll(cx));
        cx.mutes_cues = was_muted;
        screen.open_seats(true);
        screen
    }

    /// Opens a room, and joins it like any other guest.
    fn open<E>(
        games: Catalogue,
        network: Rc<dyn Network>,
        Opening { choice, people, cpus, earlier }: Opening,
        cx: &mut Context,
        venue: impl FnOnce(RoomOptions, &Context) -> Result<Venue, E>,
    ) -> Result<Self, E> {
        let (slot, earlier) = earlier.unzip();
        let key = earlier.as_ref().map_or_else(|| network.new_key(), |it| SecretKey(it.host_key));
        let (saved, (sender, saves)) = (earlier.map(|hosted| hosted.room), flume::unbounded());
        let code = saved.as_ref().and_then(|room| room.code.parse().ok());
        let code = code.unwrap_or_else(|| Code::from_random(network.random().next_u64()));
        let cup = saved.iter().flat_map(|room| &room.cup).take(MAX_CUP);
        let cup: Vec<u8> = cup.filter_map(|game| cx.party_games.number_of(game)).collect();
        let options = RoomOptions {
            games: cx.party_games.clone(),
            key: saved.as_ref().map_or_else(|| network.new_key(), |room| SecretKey(room.key)),
            random: network.random(),
            code: code.clone(),
            choice: choice.clone(),
            host: Some(key.public()),
            players: None,
            cpus,
            once: false,
            move_clock: Some(MOVE_CLOCK),
            seed: cx.fresh_seed(),
            jobs: cx.jobs,
            is_local: false,
            saved,
            saves: Some(sender),
        };
        let room_key = options.key.clone();
        let menu = games.party_menus().nth(choice.number.into());
        let mut hosted = Hosted {
            venue: venue(options, cx)?,
            settings_header: menu.and_then(|(_, it)| Some((it.choose)(cx).ok()?.header)),
            choice,
            has_own_cup: !cup.is_empty(),
            cup,
            addresses: Vec::new(),
            site: SiteState::Off,
            room_key: room_key.clone(),
            key: key.clone(),
            claim: match slot {
                Some(_) => Job::default(),
                None => Job::start(cx.jobs, RoomSlot::claim(cx.home.clone())),
            },
            slot,
            saves,
            latest: None,
            written: None,
        };
        hosted.update_addresses();
        let names = people_at_screen(MAX_PEOPLE, cx).into_iter().zip(people);
        let names: People = names.map(|(name, is_taken)| is_taken.then_some(name)).collect();
        let (address, role) = (hosted.room().local_address(), Role::Player);
        let options = JoinOptions {
            games: cx.party_games.clone(),
            address,
            code,
            names,
            role,
            key,
            room_key: Some(room_key.public()),
        };
        let guest = Guest::join(network.clone(), options);
        Ok(Self { hosted: Some(hosted), ..Self::joined(games, network, guest, None, None) })
    }

    /// Picks a game, as the settings have it now.
    pub(super) fn pick_game(&mut self, number: u8, cx: &mut Context) -> bool {
        let (_, menu) = self.game_numbered(number);
        let Some((hosted, choice)) = self.hosted.as_mut().zip(choice(menu, cx)) else {
            return false;
        };
        let is_new = hosted.settings_header.as_ref() != Some(&choice.header);
        if is_new || hosted.choice.number != number {
            self.guest.choose(&choice);
            (hosted.settings_header, hosted.choice) = (Some(choice.header.clone()), choice);
            self.forget_save();
        }
        true
    }

    pub(super) fn set_cup(&mut self, cup: Vec<u8>) {
        if let Some(hosted) = self.hosted.as_mut().filter(|hosted| hosted.cup != cup) {
            hosted.cup.clone_from(&cup);
            self.guest.command(HostCommand::SetCup(cup));
        }
    }

    /// Every game, and the first again to finish. One with too few seats for the people comes
    /// twice, and one that would leave all but one of them waiting is left out.
    pub(super) fn mixed_cup(&self) -> Vec<u8> {
        let players = || self.room.players.iter().filter(|it| it.status != Status::Watching);
        let people = players().filter(|it| it.cpu.is_none()).count();
        let has_one_screen = self.is_local() && people > 1;
        let times = |number: u8| match &self.game_numbered(number).1.kind {
            kind if !kind.shares_screen && has_one_screen => 0,
            kind => 1 + usize::from(people > kind.max_players.into()),
        };
        let games = || 0..self.games.party_menus().count() as u8;
        let turns = (1..=2).flat_map(|turn| games().filter(move |&it| times(it) >= turn));
        turns.take(MAX_CUP - 1).chain([0]).collect()
    }

    /// Keeps a ready-made cup in step with the room, and the game in step with the cup.
    pub(super) fn follow_cup(&mut self, cx: &mut Context) {
        let Some(hosted) = self.hosted.as_ref().filter(|_| !self.room.is_playing) else { return };
        let (evening, chosen) = (&self.room.evening, hosted.choice.number);
        // An older list than the host's own is on its way out.
        let next = evening.next_game().filter(|&next| next != chosen && evening.cup == hosted.cup);
        if !hosted.cup.is_empty() && !hosted.has_own_cup && evening.played == 0 {
            self.set_cup(self.mixed_cup());
        }
        next.map(|number| self.pick_game(number, cx));
    }
}
