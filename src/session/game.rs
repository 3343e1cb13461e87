//! What describes a game, apart from its rules and its picture.

use std::fmt;

use super::PartyRules;
use super::{Bot, Outcome, Placings, Policy};
use crate::host::Programs;
use crate::sim::{Digest, Rules, Seat, SeatSet, Teams, Timeline};
use crate::store::{Archive, Daily, Setting, Settings, Splits};

/// What a session needs to know of a game. Nothing here draws or reads a device.
pub(crate) trait Game: Rules<Event: PartialEq> {
    /// What a launch needs that must not be in a record, such as the command of a bot.
    type Extras: Clone + Default + 'static;

    const TITLE: &'static str;
    const WORDING: Wording = Wording::GAME;
    /// Whether the seed makes any difference.
    const IS_SEEDED: bool = true;
    /// Whether a game with undo still counts for the score tables.
    const UNDO_IS_FREE: bool = false;
    /// Every setting that the game declares.
    const SETTINGS: &'static [&'static Setting];
    /// How a room plays it.
    const PARTY: PartyRules<Self> = PartyRules::SOLO;

    /// The game's part of `replay --json`: a value that serialises as a map.
    fn report(&self) -> impl serde::Serialize;

    /// The score table of games with these options, if they have one. A race compares its times.
    fn table(_config: &Self::Config) -> Option<String> {
        None
    }

    /// What the lists of saves and replays say.
    fn summary(timeline: &Timeline<Self>) -> Summary;

    /// Which day's puzzle this is, if it is a daily one.
    fn daily(_timeline: &Timeline<Self>) -> Option<Daily> {
        None
    }

    /// The result of a game that is over.
    fn outcome(timeline: &Timeline<Self>) -> Outcome;

    /// A table for the result of a game that is over, if its facts cannot hold every player.
    fn placings(_timeline: &Timeline<Self>, _settings: &Settings) -> Option<Placings> {
        None
    }

    /// Stores game-specific data about a game that has just ended, and may amend the outcome.
    fn file_result(_timeline: &Timeline<Self>, _outcome: &mut Outcome, _archive: &Archive) {}

    /// Computes a seat's splits. It runs in the background.
    fn splits(_timeline: Timeline<Self>, _seat: Seat) -> Splits {
        Splits::NONE
    }

    fn policy(_config: &Self::Config, _settings: &Settings) -> Policy {
        Policy::default()
    }

    /// What a seat is called if its player has chosen no name. `{:#}` asks for the name in a
    /// command's output, where 2048 counts its players from 0, as its console does.
    fn default_name(
        _config: &Self::Config,
        _seat: Seat,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        f.write_str("You")
    }

    fn is_human(config: &Self::Config, seat: Seat) -> bool {
        Self::cpu_level(config, seat).is_none()
    }

    /// The level of the CPU that the options put in a seat.
    fn cpu_level(_config: &Self::Config, _seat: Seat) -> Option<u8> {
        None
    }

    /// The game's own bot at a level from 1 to 5, if it has one. It is never a program.
    fn cpu(
        _config: &Self::Config,
        _seat: Seat,
        _level: u8,
        _seed: u64,
    ) -> Option<Box<dyn Bot<Self>>> {
        None
    }

    /// A program that plays a seat at this screen. It gives `warn` anything the player should know.
    fn external_bot(
        _programs: &dyn Programs,
        _launch: &Launch<Self>,
        _seat: Seat,
        _settings: &Settings,
        _warn: &mut dyn FnMut(String),
    ) -> Option<Box<dyn Bot<Self>>> {
        None
    }

    /// Whose turn it is, in a turn-based game.
    fn to_move(&self) -> Option<Seat> {
        None
    }

    /// Whether a seat's game has ended while others play on.
    fn is_out(&self, _seat: Seat) -> bool {
        false
    }

    /// What ends a seat's game in this tick, when only CPUs are left and nobody should wait for
    /// them. Giving every seat's in each tick settles the round within a few ticks.
    fn settling_command(&self, _seat: Seat) -> Option<Self::Command> {
        None
    }

    /// Who plays with whom.
    fn teams(_config: &Self::Config) -> Teams {
        Teams::default()
    }

    /// Who won a game for several, once it is over: one seat, a whole team or nobody.
    fn winners(&self) -> SeatSet {
        SeatSet::default()
    }

    /// A seat's place from 1 in a game for several, which every seat has once it is over.
    ///
    /// A team shares its place, and places count teams. Those who tie share the better place.
    fn round_place(&self, _seat: Seat) -> Option<u8> {
        None
    }

    /// The same for the match, as it stands once this round is over.
    fn match_place(&self, seat: Seat) -> Option<u8> {
        self.round_place(seat)
    }

    /// A digest for detecting a desync between two machines. It is never stored.
    fn drift_digest(&self) -> u64 {
        Digest::of(|digest| self.digest(digest))
    }

    /// The next round of a match that this finished game has left open.
    fn next_round(&self) -> Option<Self::Config> {
        None
    }

    /// The game that "Play again" starts, with a new seed. A match starts again from zero.
    fn rematch(finished: &Timeline<Self>) -> Self::Config {
        finished.config().clone()
    }

    /// How many commands a restart keeps, if it goes back within this game instead of to a new one.
    fn restart_point(_timeline: &Timeline<Self>) -> Option<usize> {
        None
    }
}

/// The words that the shared menus use for a game.
pub(crate) struct Wording {
    /// What one game of it is called, in lower case.
    pub(crate) noun: &'static str,
    /// The title of the pause menu.
    pub(crate) paused: &'static str,
    /// The hint for the key that opens it.
    pub(crate) pause: &'static str,
    pub(crate) resume: &'static str,
    pub(crate) restart: &'static str,
    /// Starts another once this one is over.
    pub(crate) again: &'static str,
    /// The list of those that are unfinished.
    pub(crate) saves: &'static str,
}

impl Wording {
    pub(crate) const GAME: Self = Self {
        noun: "game",
        paused: "Paused",
        pause: "Pause",
        resume: "Resume",
        restart: "Restart",
        again: "Play again",
        saves: "Saved games",
    };
}

pub(crate) struct Summary {
    /// The mode or size, such as `Sprint`.
    pub(crate) title: String,
    /// How far it has got, such as `32 lines`.
    pub(crate) detail: String,
}

/// A game to be played.
pub(crate) struct Launch<G: Game> {
    pub(crate) timeline: Timeline<G>,
    pub(crate) extras: G::Extras,
    pub(crate) takeover: Option<Takeover<G>>,
}

/// A position from a review. A restart returns to it.
pub(crate) struct Takeover<G: Game> {
    pub(crate) start: Timeline<G>,
    /// What the coach says of it, on one line.
    pub(crate) note: String,
}

impl<G: Game> Launch<G> {
    pub(crate) fn new(config: G::Config, seed: u64) -> Self {
        Self::of(Timeline::new(config, seed))
    }

    pub(crate) fn of(timeline: Timeline<G>) -> Self {
        Self { timeline, extras: G::Extras::default(), takeover: None }
    }

    /// Plays on from the cursor of a replay, whose future the player may have seen.
    pub(crate) fn taking_over(mut timeline: Timeline<G>) -> Self {
        timeline.take_over();
        if G::UNDO_IS_FREE {
            timeline.mark_assisted();
        }
        Self::of(timeline)
    }
}
