//! What the lists and the result screen say about a design.

use crate::rules::myblock::{Designer, Plan};
use crate::sim::{Seat, Timeline};
use crate::store::{Measure, Score};
use crate::ui::Counted;
use crate::views::myblock::Sides;
use crate::views::{Outcome, Summary, Verdict};

pub(super) fn summary(timeline: &Timeline<Designer>) -> Summary {
    let Plan { block, title, .. } = timeline.state().plan();
    let title = format!("{} {}", title.as_str(), Sides::from(block.size()));
    let detail = match block.houses().len() {
        0 => "vacant".to_owned(),
        count => Counted(count as u64, "house").to_string(),
    };
    Summary { title: title.trim().to_owned(), detail }
}

pub(super) fn outcome(timeline: &Timeline<Designer>) -> Outcome {
    let plan = timeline.state().plan();
    let (block, sides) = (&plan.block, Sides::from(plan.block.size()));
    let points = block.houses().len() as u64 * u64::from(block.built().len());
    let facts = [
        ("Block", format!("{sides}, {}", plan.dimensions(block.size().land()))),
        ("Houses", block.houses().len().to_string()),
        ("Built", plan.area(block.built()).to_string()),
        ("Open land", plan.area(block.open()).to_string()),
        ("Site coverage", format!("{}%", block.coverage())),
        ("Houses × built cells", points.to_string()),
    ];
    let is_own_work = timeline.config().block.is_vacant() && points > 0;
    let score = Score::new(format!("Design {sides}"), Measure::Points, points, Seat(0));
    Outcome {
        verdict: Verdict::Won,
        headline: "Plan finished".to_owned(),
        facts: facts.map(|(label, value)| (label.to_owned(), value)).into(),
        chart: None,
        scores: is_own_work.then_some(score).into_iter().collect(),
    }
}
