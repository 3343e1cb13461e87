//! Who sits in each seat, and what gives its commands.

use super::{Bot, Game, Launch};
use crate::host::Programs;
use crate::input::Sharing;
use crate::sim::{Config, Seat, SeatSet};
use crate::store::{Origin, Settings};

enum Controller<G> {
    /// A person at this screen or console.
    Local,
    Bot(Box<dyn Bot<G>>),
    /// A person or a CPU whose commands come over the network, or nobody.
    Remote,
}

/// A controller for each seat. The names are in the game's record.
pub(crate) struct Roster<G> {
    seats: Vec<Controller<G>>,
    is_online: bool,
}

impl<G: Game> Roster<G> {
    pub(super) fn new(
        programs: &dyn Programs,
        launch: &Launch<G>,
        settings: &Settings,
        warn: &mut dyn FnMut(String),
    ) -> Self {
        let (config, seed) = (launch.timeline.config(), launch.timeline.seed());
        let mut bot = |seat: Seat| match G::cpu_level(config, seat) {
            Some(level) => G::cpu(config, seat, level, seed),
            None => G::external_bot(programs, launch, seat, settings, warn),
        };
        let controller = |seat: Seat| match bot(seat) {
            Some(bot) => Controller::Bot(bot),
            None => Controller::Local,
        };
        let seats = Seat::first(launch.timeline.config().seats()).map(controller).collect();
        Self { seats, is_online: false }
    }

    /// No program is started, whatever the options say: they come from another machine.
    pub(super) fn online(seats: u8, local: SeatSet) -> Self {
        let controller = |seat: Seat| match local.contains(seat) {
            true => Controller::Local,
            false => Controller::Remote,
        };
        Self { seats: Seat::first(seats).map(controller).collect(), is_online: true }
    }

    pub(super) fn alone(seats: u8, seat: Seat) -> Self {
        Self { is_online: false, ..Self::online(seats, [seat].into_iter().collect()) }
    }

    pub(super) fn seat_bot(&mut self, seat: Seat, bot: Box<dyn Bot<G>>) {
        if let Some(controller) = self.seats.get_mut(seat.index()) {
            *controller = Controller::Bot(bot);
        }
    }

    /// How the people at this screen share its devices.
    pub(crate) fn sharing(&self, game: &G) -> Sharing {
        let mut people = self.local_seats().iter();
        match (people.next(), people.next(), game.to_move()) {
            (only, None, _) => Sharing::Solo(only.unwrap_or_default()),
            (.., Some(seat)) => Sharing::Turns(seat),
            (.., None) => Sharing::Split(self.local_seats()),
        }
    }

    /// What a card says of a game that these players have played from this move on.
    pub(super) fn origin(&self, first_move: usize) -> Origin {
        let seats = self.local_seats().iter().map(|seat| seat.0).collect();
        Origin { seats, online: self.is_online, first_move }
    }

    /// The seats of the people at this screen.
    pub(crate) fn local_seats(&self) -> SeatSet {
        let is_local = |seat: &Seat| matches!(self.seats[seat.index()], Controller::Local);
        Seat::first(self.seats.len() as u8).filter(is_local).collect()
    }

    pub(super) fn bot(&mut self, seat: Seat) -> Option<&mut dyn Bot<G>> {
        match self.seats.get_mut(seat.index())? {
            Controller::Bot(bot) => Some(bot.as_mut()),
            Controller::Local | Controller::Remote => None,
        }
    }

    /// Whether people have played here, and only bots are left.
    pub(super) fn has_only_bots_left(&self, game: &G) -> bool {
        let is_bot = |it: &Controller<G>| matches!(it, Controller::Bot(_));
        let mut seats = (0..).map(Seat).zip(&self.seats);
        !self.local_seats().is_empty() && seats.all(|(seat, it)| is_bot(it) || game.is_out(seat))
    }

    pub(super) fn reset_bots(&mut self) {
        for controller in &mut self.seats {
            if let Controller::Bot(bot) = controller {
                bot.reset();
            }
        }
    }

    /// Why a bot gave up the game, if one did.
    pub(super) fn forfeit(&self) -> Option<String> {
        self.seats.iter().find_map(|controller| match controller {
            Controller::Bot(bot) => bot.forfeit(),
            Controller::Local | Controller::Remote => None,
        })
    }
}
