//! 2048 as a session knows it.

pub(crate) mod coaching;
mod cpu;
pub(crate) mod party;
pub(crate) mod results;
pub(crate) mod settings;
mod splits;

use std::fmt;

use self::cpu::Cpu;
use crate::rules::twenty48::{Game, Options};
use crate::session::{self, Bot, Launch, Outcome, Summary};
use crate::sim::{Seat, Timeline};
use crate::store::{Setting, Settings, Splits};

impl session::Game for Game {
    type Extras = coaching::Advice;

    const TITLE: &'static str = "2048";
    const SETTINGS: &'static [&'static Setting] = settings::ALL;

    fn summary(timeline: &Timeline<Self>) -> Summary {
        results::summary(timeline.state())
    }

    fn outcome(timeline: &Timeline<Self>) -> Outcome {
        results::outcome(timeline)
    }

    fn splits(timeline: Timeline<Self>, seat: Seat) -> Splits {
        splits::of(timeline, seat)
    }

    fn default_name(options: &Options, seat: Seat, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match options.players.cpu_at(seat) {
            Some(_) => f.write_str("CPU"),
            None => write!(f, "Player {seat}"),
        }
    }

    fn is_human(options: &Options, seat: Seat) -> bool {
        options.players.cpu_at(seat).is_none()
    }

    fn bot(
        launch: &Launch<Self>,
        seat: Seat,
        _settings: &Settings,
        _warn: &mut dyn FnMut(String),
    ) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(Cpu::new(seat, launch.timeline.config().players.cpu_at(seat)?)))
    }

    fn to_move(&self) -> Option<Seat> {
        Some(self.turn())
    }

    fn winner(&self) -> Option<Seat> {
        self.outcome()?.winner()
    }

    fn drift_digest(&self) -> u64 {
        self.state_digest()
    }

    fn next_round(&self) -> Option<Options> {
        self.options().next_game(self.outcome()?)
    }

    fn rematch(finished: &Timeline<Self>) -> Options {
        let options = finished.config();
        Options { series: options.series.restarted(), first: Seat(0), ..*options }
    }
}
