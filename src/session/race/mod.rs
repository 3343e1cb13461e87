//! A race as a session knows it, and the earlier run that someone alone races against.

mod cpu;

use std::fmt;
use std::sync::Arc;

use serde_json::json;

use self::cpu::Racer;
use super::PartyRules;
use super::{Bot, Game, Outcome, Policy, Summary, Verdict, Wording, name_of};
use crate::rules::race::{Race, RaceCommand, RaceConfig, Raced, Status, game_of_racer};
use crate::sim::{Clock, Digest, Rules, Seat, SeatSet, TICKS_PER_SECOND, Tick, Timeline};
use crate::sim::{MAX_SEATS, Order};
use crate::store::{Archive, Measure, Placing, Score, Setting, Settings, Splits, StoredGame};

/// The timed runs with these options, as plain games and as races, the fastest first.
fn runs<G: Raced + Game>(config: &G::Config, archive: &Archive) -> Vec<(Tick, Arc<StoredGame>)> {
    let Some(table) = G::table(config) else { return Vec::new() };
    let results = [G::NAME, G::RACE_NAME].into_iter().flat_map(|game| archive.table(game, &table));
    let timed = |it: Placing| Some((Tick::try_from(it.score().value).ok()?, it.stored));
    let mut runs: Vec<_> = results.filter_map(timed).collect();
    runs.order_by_key(|(time, _)| *time);
    runs
}

fn load<G: Raced + Game>(replay: &StoredGame, archive: &Archive) -> Option<Timeline<G>> {
    let file = archive.open(&replay.id).ok()?;
    if file.game == G::NAME {
        return file.load().ok();
    }
    Some(game_of_racer(&file.load::<Race<G>>().ok()?, Seat(0)))
}

/// A race for one on the deal of the best run with these options, or on any deal if there is none.
pub(crate) fn against_best<G: Raced + Game>(game: G::Config, archive: &Archive) -> RaceConfig<G> {
    let seed_of = |replay: &StoredGame| Some(load::<G>(replay, archive)?.seed());
    let best = runs::<G>(&game, archive).iter().find_map(|(time, it)| Some((seed_of(it)?, *time)));
    let (deal, to_beat) = best.unzip();
    RaceConfig { deal, to_beat, ..RaceConfig::new(game, 1) }
}

pub(crate) fn best_time<G: Raced + Game>(config: &G::Config, archive: &Archive) -> Option<Tick> {
    let table = G::table(config)?;
    let bests = [G::NAME, G::RACE_NAME].into_iter().filter_map(|game| archive.best(game, &table));
    bests.filter_map(|best| Tick::try_from(best.score().value).ok()).min()
}

/// The run that a race is against, if its replay is still kept.
pub(crate) fn run_to_beat<G: Raced + Game>(
    config: &RaceConfig<G>,
    archive: &Archive,
) -> Option<Timeline<G>> {
    let (deal, to_beat) = config.deal.zip(config.to_beat)?;
    let alike = runs::<G>(&config.game, archive).into_iter().filter(|(time, _)| *time == to_beat);
    alike.filter_map(|(_, replay)| load::<G>(&replay, archive)).find(|run| run.seed() == deal)
}

/// A racer's time, or how far they have come.
pub(crate) struct Progress<'a, G>(pub(crate) &'a G, pub(crate) Option<Tick>);

impl<G: Raced> fmt::Display for Progress<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.1, self.0.progress()) {
            (Some(time), _) => write!(f, "{:#}", Clock(time)),
            (None, (done, goal)) => write!(f, "{done} of {goal}"),
        }
    }
}

fn result<G: Raced>(race: &Race<G>, seat: Seat) -> String {
    Progress(&race.lane(seat).board, race.time(seat)).to_string()
}

fn outcome_alone<G: Raced + Game>(timeline: &Timeline<Race<G>>) -> Outcome {
    let (config, time) = (timeline.config(), timeline.state().time(Seat(0)));
    let mut outcome = G::outcome(&game_of_racer(timeline, Seat(0)));
    let score =
        |(table, time): (String, Tick)| Score::new(table, Measure::Time, time.into(), Seat(0));
    outcome.scores = G::table(&config.game).zip(time).map(score).into_iter().collect();
    match (time, config.to_beat) {
        (None, _) => (outcome.verdict, outcome.headline) = (Verdict::Lost, "Not finished".into()),
        (Some(_), None) => {}
        (Some(time), Some(best)) => {
            let gap = f64::from(time.abs_diff(best)) / f64::from(TICKS_PER_SECOND);
            (outcome.verdict, outcome.headline) = match time.cmp(&best) {
                std::cmp::Ordering::Less => (Verdict::Won, format!("{gap:.2} s faster")),
                std::cmp::Ordering::Equal => (Verdict::Drawn, "A dead heat".to_owned()),
                std::cmp::Ordering::Greater => (Verdict::Lost, format!("{gap:.2} s slower")),
            };
            outcome.facts.insert(0, ("To beat".to_owned(), format!("{:#}", Clock(best))));
            outcome.facts.truncate(8);
        }
    }
    outcome
}

impl<G: Raced + Game> Game for Race<G> {
    type Extras = G::Extras;

    const TITLE: &'static str = G::RACE_TITLE;
    const WORDING: Wording =
        Wording { noun: "race", again: "Race again", saves: "Saved races", ..Wording::GAME };
    const IS_SEEDED: bool = false;
    const SETTINGS: &'static [&'static Setting] = &[];
    const PARTY: PartyRules<Self> = PartyRules {
        max_players: MAX_SEATS as u8,
        shares_screen: false,
        move_clock_factor: if G::REAL_TIME { 1 } else { 2 },
        round: |base, entrants, _| RaceConfig::new(base.game.clone(), entrants.len() as u8),
        describe: |config| G::table(&config.game).unwrap_or_else(|| "From a set start".to_owned()),
        ..PartyRules::SOLO
    };

    fn report(&self) -> impl serde::Serialize {
        let player = |seat: Seat| {
            let (board, (done, goal)) = (&self.lane(seat).board, self.lane(seat).board.progress());
            let (place, time) = (self.round_place(seat), self.time(seat));
            json!({"place": place, "time": time, "done": done, "goal": goal, "state": board.report()})
        };
        json!({"players": self.seats().map(player).collect::<Vec<_>>()})
    }

    fn cpu(config: &RaceConfig<G>, seat: Seat, level: u8, seed: u64) -> Option<Box<dyn Bot<Self>>> {
        let bot = G::cpu(&config.game, Seat(0), level, seed.wrapping_add(seat.0.into()))?;
        Some(Box::new(Racer::new(seat, bot)))
    }

    fn summary(timeline: &Timeline<Self>) -> Summary {
        let (race, config) = (timeline.state(), timeline.config());
        let leader = race.seats().min_by_key(|&seat| race.place(seat)).unwrap_or_default();
        let detail = match config.racers {
            1 => result(race, leader),
            _ => format!("{}: {}", name_of(timeline, leader), result(race, leader)),
        };
        let start = Timeline::<G>::new(config.game.clone(), config.deal.unwrap_or(timeline.seed()));
        Summary { title: G::summary(&start).title, detail }
    }

    fn outcome(timeline: &Timeline<Self>) -> Outcome {
        let race = timeline.state();
        let mut seats: Vec<Seat> = race.seats().collect();
        seats.order_by_key(|&seat| race.place(seat));
        let (verdict, headline) = match (race.winner(), race.lane(seats[0]).status) {
            _ if seats.len() == 1 => return outcome_alone(timeline),
            (Some(seat), _) => (Verdict::Won, format!("{} wins", name_of(timeline, seat))),
            (None, Status::Out) => (Verdict::Lost, "Nobody finished".to_owned()),
            (None, _) => (Verdict::Drawn, "A dead heat".to_owned()),
        };
        let placing = |&seat: &Seat| {
            (format!("{}. {}", race.place(seat), name_of(timeline, seat)), result(race, seat))
        };
        let facts = seats.iter().map(placing).collect();
        Outcome { verdict, headline, facts, chart: None, scores: Vec::new() }
    }

    fn splits(timeline: Timeline<Self>, seat: Seat) -> Splits {
        G::splits(game_of_racer(&timeline, seat), Seat(0))
    }

    fn policy(_config: &RaceConfig<G>, _settings: &Settings) -> Policy {
        Policy { counts_down: true, hides_when_paused: true, ..Policy::default() }
    }

    fn default_name(config: &RaceConfig<G>, seat: Seat, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if config.racers == 1 { f.write_str("You") } else { write!(f, "P{}", seat.0 + 1) }
    }

    fn is_out(&self, seat: Seat) -> bool {
        !self.is_racing(seat)
    }

    fn settling_command(&self, seat: Seat) -> Option<Self::Command> {
        self.is_racing(seat).then_some(RaceCommand::Stop)
    }

    fn winners(&self) -> SeatSet {
        self.winner().into_iter().collect()
    }

    fn round_place(&self, seat: Seat) -> Option<u8> {
        self.is_over().then(|| self.place(seat))
    }

    fn drift_digest(&self) -> u64 {
        Digest::of(|digest| {
            self.digest(digest);
            self.seats().for_each(|seat| digest.number(self.lane(seat).board.drift_digest()));
        })
    }

    /// Someone alone races the better of this run and the last.
    fn rematch(finished: &Timeline<Self>) -> RaceConfig<G> {
        let config = finished.config().clone();
        let counts = config.racers == 1 && finished.marks() == Default::default();
        match finished.state().time(Seat(0)).filter(|_| counts) {
            Some(time) if config.to_beat.is_none_or(|best| time < best) => {
                let deal = config.deal.or(Some(finished.seed()));
                RaceConfig { deal, to_beat: Some(time), ..config }
            }
            _ => config,
        }
    }
}
