//! A game in words: its title, its score table and its result.

use std::cmp::Reverse;
use std::fmt::Display;

use super::figures::{Best, Ordinal, Rate, is_race};
use crate::rules::tetris::{self, Command, Config, Mode, PieceSet, Tetris, ULTRA_TICKS};
use crate::session::{
    Chart, Game as _, Outcome, Placing, Placings, Summary, Verdict, name_of, side_name,
};
use crate::sim::{
    Clock, Counted, Digest, Grouped, Order, Rules, Seat, TICKS_PER_SECOND, Tick, Timeline,
    capitalised,
};
use crate::store::{Archive, Measure, Score};

/// The mode, with all that changes how hard it is.
fn title(config: &Config) -> String {
    let mut title = capitalised(config.mode.name());
    match config.goal() {
        goal if goal == config.mode.usual_goal() => {}
        Some(rows) => title += &format!(" {rows}"),
        None => title += " endless",
    }
    if config.level > 1 {
        title += &format!(" L{}", config.level);
    }
    if !config.pieces.is_standard() {
        title += &format!(" {}", config.pieces.name());
    }
    title
}

/// The table that a game competes in. A player's set can be redrawn under the same name, so its
/// shapes are part of the table's.
pub(super) fn table(config: &Config) -> Option<String> {
    let has_start_position = config.has_start_position();
    if has_start_position || matches!(config.mode, Mode::Practice | Mode::Versus) {
        return None;
    } else if PieceSet::shipped().contains(&config.pieces) {
        return Some(title(config));
    }
    let shapes = Digest::of(|digest| {
        for piece in config.pieces.pieces() {
            digest.bytes(piece.shape(Default::default()).rows());
            digest.number(piece.frequency());
        }
    });
    Some(format!("{} #{:04x}", title(config), shapes >> 48))
}

pub(crate) fn best(config: &Config, archive: &Archive) -> Option<Best> {
    let best = archive.best(Tetris::NAME, &table(config)?)?;
    let splits = || {
        let timeline = archive.open(&best.stored.id).ok()?.load::<Tetris>().ok()?;
        Some(timeline.state().player(Seat(0)).stats().splits().to_vec())
    };
    let splits = is_race(config.mode).then(splits).flatten().unwrap_or_default();
    Some(Best { value: best.score().value, splits })
}

pub(super) fn summary(timeline: &Timeline<Tetris>) -> Summary {
    let game = timeline.state();
    let (config, player) = (game.config(), game.player(Seat(0)));
    let detail = match (config.mode, config.goal()) {
        (Mode::Versus, _) if game.players().len() > 2 => {
            let count = game.players().len();
            match game.outcome().and_then(tetris::Outcome::winner) {
                Some(seat) => format!("{} won", side_name(timeline, seat)),
                None => {
                    let left = game.players().iter().filter(|player| !player.is_out()).count();
                    format!("{left} of {count} left")
                }
            }
        }
        (Mode::Versus, _) => {
            let [first, second] = [Seat(0), Seat(1)].map(|seat| name_of(timeline, seat));
            format!("{first} {}-{} {second}", game.wins_of(Seat(0)), game.wins_of(Seat(1)))
        }
        (Mode::Practice, _) => Counted(player.stats().pieces.into(), "piece").to_string(),
        (mode, Some(goal)) if is_race(mode) => {
            format!("{}/{goal} in {}", player.progress().min(goal.into()), Clock(game.elapsed()))
        }
        _ => Counted(player.score(), "point").to_string(),
    };
    Summary { title: title(config), detail }
}

fn headline(timeline: &Timeline<Tetris>) -> (Verdict, String) {
    let (game, config) = (timeline.state(), timeline.config());
    match game.outcome() {
        Some(tetris::Outcome::Won(seat)) => {
            let has_won = config.people().any(|person| game.has_won(person));
            let verdict = if has_won { Verdict::Won } else { Verdict::Lost };
            let is_you = config.teams.is_empty()
                && config.people().eq([seat])
                && timeline.names().get(seat).is_none();
            let verb = if is_you { "win" } else { "wins" };
            let prize = if game.next_round().is_some() { "round" } else { "match" };
            (verdict, format!("{} {verb} the {prize}", side_name(timeline, seat)))
        }
        Some(tetris::Outcome::Draw) => {
            let mut places = config.people().map(|seat| game.place_of(seat)).peekable();
            let has_lost = places.peek().is_some() && places.all(|place| place != Some(1));
            (if has_lost { Verdict::Lost } else { Verdict::Drawn }, "A draw".to_owned())
        }
        Some(tetris::Outcome::Finished) => match config.mode {
            Mode::Ultra => (Verdict::Won, "Time's up!".to_owned()),
            Mode::Marathon => (Verdict::Won, "Marathon complete!".to_owned()),
            _ => (Verdict::Won, format!("{:#}", Clock(game.elapsed()))),
        },
        _ => (Verdict::Lost, "Game over".to_owned()),
    }
}

/// Whether the round was cut short because only CPUs were left.
fn was_settled(timeline: &Timeline<Tetris>) -> bool {
    let (game, config) = (timeline.state(), timeline.config());
    let last_out = config.people().map(|seat| game.time_of(seat)).max().unwrap_or(Tick::MAX);
    let mut later = timeline.entries().iter().rev().take_while(|entry| entry.tick >= last_out);
    later.any(|it| it.command == Command::Forfeit && Tetris::cpu_level(config, it.seat).is_some())
}

/// The figures that mean something in the mode.
fn facts(timeline: &Timeline<Tetris>) -> Vec<(String, String)> {
    let game = timeline.state();
    let (config, player, ticks) = (game.config(), game.player(Seat(0)), game.elapsed());
    let (mode, stats, mut facts) = (config.mode, player.stats(), Vec::new());
    let mut note = |is_needed: bool, label: &str, value: &dyn Display| {
        facts.extend(is_needed.then(|| (label.to_owned(), value.to_string())));
    };
    let (is_solo, is_modern) = (mode != Mode::Versus, mode.is_modern());
    let has_points = is_solo && !is_race(mode);
    note(has_points, "Score", &Grouped(player.score()));
    note(mode != Mode::Ultra || ticks < ULTRA_TICKS, "Time", &format_args!("{:#}", Clock(ticks)));
    note(!is_solo, "First to", &Counted(config.first_to.into(), "round"));
    note(was_settled(timeline), "CPUs placed by", &"level and free rows");
    note(is_solo, "Lines", &player.lines());
    note(!is_modern, "Level", &player.level());
    note(is_race(mode), "Pieces", &stats.pieces);
    note(has_points, "Tetrises", &stats.fours);
    note(has_points && is_modern, "T-spins", &stats.spins);
    note(!is_modern, "Longest I drought", &stats.longest_drought());
    note(is_solo, "Pieces per second", &Rate::pieces_a_second(stats, ticks));
    note(is_solo && is_modern, "Keys per piece", &Rate::keys_a_piece(stats));
    note(is_solo && is_modern, "Finesse faults", &stats.finesse_faults);
    facts
}

/// The places in the round, or in the match once it has ended. Rates are for the time that each player was in.
pub(super) fn placings(timeline: &Timeline<Tetris>, has_rates: bool) -> Placings {
    let game = timeline.state();
    let mut columns = vec!["Rounds", "Time", "Lines", "Sent", "Tetrises", "T-spins"];
    columns.extend(["PPS", "APM"].into_iter().filter(|_| has_rates));
    let has_match_ended = game.next_round().is_none();
    let place_of =
        |seat: Seat| if has_match_ended { game.match_place(seat) } else { game.round_place(seat) };
    let mut seats: Vec<Seat> = game.seats().collect();
    seats.order_by_key(|&seat| {
        (place_of(seat), Reverse(game.wins_of(seat)), game.config().team(seat))
    });
    let row = |seat: Seat| {
        let (player, ticks, place) = (game.player(seat), game.time_of(seat), place_of(seat));
        let (stats, level) = (player.stats(), Tetris::cpu_level(game.config(), seat));
        let figures: [&dyn Display; 8] = [
            &game.wins_of(seat),
            &Clock(ticks),
            &player.lines(),
            &stats.attack,
            &stats.fours,
            &stats.spins,
            &Rate::pieces_a_second(stats, ticks),
            &Rate::attack_a_minute(stats, ticks),
        ];
        Placing {
            place: place.map(|place| Ordinal(place).to_string()).unwrap_or_default(),
            name: name_of(timeline, seat).to_string(),
            note: level.map(|level| format!("CPU {level}")).unwrap_or_default(),
            team: game.config().team(seat),
            is_first: place == Some(1),
            figures: figures[..columns.len()].iter().map(ToString::to_string).collect(),
        }
    };
    Placings { rows: seats.into_iter().map(row).collect(), columns }
}

/// Pieces a second, each value averaged with its neighbours, since a stretch holds few pieces.
fn pace(game: &Tetris) -> Option<Chart> {
    let (stretch, counts) = game.player(Seat(0)).stats().pace();
    let rate = |at: usize| {
        let (from, to) = (at.saturating_sub(1), (at + 2).min(counts.len()));
        let ticks = (to as Tick * stretch).min(game.elapsed()) - from as Tick * stretch;
        counts[from..to].iter().sum::<u32>() as f32 * TICKS_PER_SECOND as f32 / ticks.max(1) as f32
    };
    let (title, values) =
        ("Pace, in pieces per second".to_owned(), (0..counts.len()).map(rate).collect());
    (counts.len() > 1 && game.players().len() == 1).then_some(Chart {
        title,
        values,
        has_scale: true,
    })
}

pub(super) fn outcome(timeline: &Timeline<Tetris>) -> Outcome {
    let (game, (verdict, headline)) = (timeline.state(), headline(timeline));
    let (measure, value) = if is_race(game.config().mode) {
        (Measure::Time, (verdict == Verdict::Won).then(|| game.elapsed().into()))
    } else {
        (Measure::Points, Some(game.player(Seat(0)).score()).filter(|&points| points > 0))
    };
    let score = table(game.config())
        .zip(value)
        .map(|(table, value)| Score::new(table, measure, value, Seat(0)));
    Outcome {
        verdict,
        headline,
        facts: facts(timeline),
        chart: pace(game),
        scores: Vec::from_iter(score),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_changes_the_difficulty_changes_the_table() {
        let mut config = Config::new(Mode::Sprint);
        assert_eq!(table(&config).unwrap(), "Sprint");
        (config.lines, config.level, config.pieces) = (20, 3, PieceSet::shipped().remove(1));
        assert_eq!(table(&config).unwrap(), "Sprint 20 L3 tromino");

        let [first, second] = ["X", "XX"].map(|drawing| {
            config.pieces =
                PieceSet::new("mine", vec![format!("A {drawing}").parse().unwrap()]).unwrap();
            table(&config).unwrap()
        });
        assert_ne!(first, second);
        config.board = "#########.".parse().unwrap();
        assert_eq!(table(&config), None);
    }
}
