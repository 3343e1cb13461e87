//! Who sits in each seat, and what gives its commands.

use super::{Game, Launch};
use crate::sim::{Config, Rules, Seat, SeatSet};
use crate::store::Settings;

/// How a bot fits in with whoever is watching.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pacing {
    /// Wait for its answer, so that the game is the same however fast the ticks come.
    pub(crate) waits: bool,
    /// In a game by turns, whether the move before its own has been shown for long enough.
    pub(crate) may_move: bool,
}

impl Pacing {
    /// For a game with no window.
    pub(crate) const AT_ONCE: Self = Self { waits: true, may_move: true };
}

/// A program that plays one seat.
pub(crate) trait Bot<R: Rules> {
    /// Adds its commands for this tick to `out`.
    fn commands(&mut self, game: &R, pacing: Pacing, out: &mut Vec<R::Command>);

    /// Drops its plans, since the game has jumped to another moment.
    fn reset(&mut self);

    /// Why it gave up the game, if a fault made it.
    fn forfeit(&self) -> Option<String> {
        None
    }
}

enum Controller<G> {
    /// A person at this screen or console.
    Local,
    Bot(Box<dyn Bot<G>>),
    /// A person or a CPU whose commands come over the network.
    Remote,
}

/// A controller for each seat. The names are in the game's record.
pub(crate) struct Roster<G>(Vec<Controller<G>>);

impl<G: Game> Roster<G> {
    pub(super) fn new(
        launch: &Launch<G>,
        settings: &Settings,
        warn: &mut dyn FnMut(String),
    ) -> Self {
        let controller = |seat: Seat| match G::bot(launch, seat, settings, warn) {
            Some(bot) => Controller::Bot(bot),
            None => Controller::Local,
        };
        Self(Seat::first(launch.timeline.config().seats()).map(controller).collect())
    }

    /// No program is started, whatever the options say: they come from a stranger.
    pub(super) fn online(seats: u8, local: SeatSet) -> Self {
        let controller = |seat: Seat| match local.contains(seat) {
            true => Controller::Local,
            false => Controller::Remote,
        };
        Self(Seat::first(seats).map(controller).collect())
    }

    /// The seats of the people at this screen.
    pub(crate) fn local_seats(&self) -> impl Iterator<Item = Seat> + Clone {
        let seats = (0..).map(Seat).zip(&self.0);
        seats.filter(|(_, it)| matches!(it, Controller::Local)).map(|(seat, _)| seat)
    }

    pub(super) fn bot(&mut self, seat: Seat) -> Option<&mut dyn Bot<G>> {
        match self.0.get_mut(seat.index())? {
            Controller::Bot(bot) => Some(bot.as_mut()),
            Controller::Local | Controller::Remote => None,
        }
    }

    /// Whether there are bots here, and nobody else is still playing.
    pub(crate) fn has_only_bots_left(&self, game: &G) -> bool {
        let is_bot = |it: &Controller<G>| matches!(it, Controller::Bot(_));
        let mut seats = (0..).map(Seat).zip(&self.0);
        self.0.iter().any(is_bot) && seats.all(|(seat, it)| is_bot(it) || game.is_out(seat))
    }

    pub(super) fn reset_bots(&mut self) {
        for controller in &mut self.0 {
            if let Controller::Bot(bot) = controller {
                bot.reset();
            }
        }
    }

    /// Why a bot gave up the game, if one did.
    pub(super) fn forfeit(&self) -> Option<String> {
        self.0.iter().find_map(|controller| match controller {
            Controller::Bot(bot) => bot.forfeit(),
            Controller::Local | Controller::Remote => None,
        })
    }
}
