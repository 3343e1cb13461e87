//! What the lists and the result screen say about a puzzle.

use super::play::tutorial::is_tutorial;
use super::setup;
use crate::rules::myblock::survey::Survey;
use crate::sim::{Rules, Seat, Timeline};
use crate::store::{Measure, Score};
use crate::ui::Clock;
use crate::views::{Outcome, Summary, Verdict};

pub(super) fn summary(timeline: &Timeline<Survey>) -> Summary {
    let (options, game) = (timeline.config(), timeline.state());
    let title = match options.date() {
        Some(date) => format!("Daily {date}"),
        None if is_tutorial(options) => "Tutorial".to_owned(),
        None => setup::class_of(options),
    };
    let detail = match (game.marks().built.len(), game.puzzle().solution().len()) {
        _ if game.is_over() => "solved".to_owned(),
        (built, all) => format!("{built} of {all} cells"),
    };
    Summary { title, detail }
}

pub(super) fn outcome(timeline: &Timeline<Survey>) -> Outcome {
    let puzzle = timeline.state().puzzle();
    let (options, class) = (timeline.config(), setup::class_of(timeline.config()));
    let facts = [
        ("Time", Clock(timeline.now()).to_string()),
        ("Puzzle", class.clone()),
        ("Houses", puzzle.block().houses().len().to_string()),
        ("Moves", timeline.entries().len().to_string()),
        ("ID", puzzle.to_string()),
    ];
    // A fixed puzzle can be learnt by heart, so it does not compete with fresh ones.
    let table = match options.date() {
        Some(_) => format!("{class} daily"),
        None if options.is_fixed() => format!("{class} by ID"),
        None => class,
    };
    let score = Score::new(table, Measure::Time, timeline.now().into(), Seat(0));
    Outcome {
        verdict: Verdict::Won,
        headline: "Survey complete".to_owned(),
        facts: facts.map(|(label, value)| (label.to_owned(), value)).into(),
        chart: None,
        scores: (!is_tutorial(options)).then_some(score).into_iter().collect(),
    }
}
