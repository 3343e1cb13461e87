//! 2048 as a session knows it.

use std::fmt;

use super::cpu::Cpu;
use super::{coaching, party, results, settings, splits};
use crate::rules::twenty48::Level;
use crate::rules::twenty48::{Game, Options};
use crate::session::PartyRules;
use crate::session::{self, Bot, Outcome, Summary};
use crate::sim::{CPU_NAMES, Seat, SeatSet, Timeline};
use crate::store::{Setting, Splits};

impl session::Game for Game {
    type Extras = coaching::Advice;

    const TITLE: &'static str = "2048";
    const SETTINGS: &'static [&'static Setting] = settings::ALL;
    const PARTY: PartyRules<Self> = party::RULES;

    fn report(&self) -> impl serde::Serialize {
        Game::report(self)
    }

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
            Some(_) => f.write_str(CPU_NAMES[0]),
            None if f.alternate() => write!(f, "Player {seat}"),
            None => write!(f, "Player {}", seat.0 + 1),
        }
    }

    fn cpu_level(options: &Options, seat: Seat) -> Option<u8> {
        options.players.cpu_at(seat).map(|level| level as u8 + 1)
    }

    /// It has four levels, so 5 plays as 4 does.
    fn cpu(_options: &Options, seat: Seat, level: u8, _seed: u64) -> Option<Box<dyn Bot<Self>>> {
        let level = Level::ALL.iter().take(level.into()).next_back()?;
        Some(Box::new(Cpu::new(seat, *level)))
    }

    fn to_move(&self) -> Option<Seat> {
        Some(self.turn())
    }

    fn winners(&self) -> SeatSet {
        self.outcome().and_then(|it| it.winner()).into_iter().collect()
    }

    fn round_place(&self, seat: Seat) -> Option<u8> {
        let winner = self.outcome().filter(|_| self.players().len() > 1)?.winner();
        Some(1 + u8::from(winner.is_some_and(|winner| winner != seat)))
    }

    fn match_place(&self, seat: Seat) -> Option<u8> {
        let series = self.options().series.after(self.outcome()?.winner());
        let is_behind = Seat::first(2).any(|other| series.wins(other) > series.wins(seat));
        self.round_place(seat).map(|_| 1 + u8::from(is_behind))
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
