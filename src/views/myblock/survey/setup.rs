//! Choosing a puzzle: by size and grade, by date, or by ID.

use super::SurveyView;
use super::play::tutorial;
use crate::rules::myblock::survey::{Grade, NoPuzzle, Options, Puzzle};
use crate::sim::BadValue;
use crate::store::{Kind, Setting};
use crate::ui::{NameEntry, capitalised};
use crate::views::myblock::{Sides, chosen_size};
use crate::views::{Context, Flow, Launch, Prompt, Row, View};

pub(super) const ROWS: Setting = Setting {
    path: "survey.rows",
    label: "Rows",
    help: "The depth of the block.",
    kind: Kind::range(8, 3, 10),
};
pub(super) const COLUMNS: Setting = Setting {
    path: "survey.columns",
    label: "Columns",
    help: "The width of the block.",
    kind: Kind::range(8, 3, 10),
};
pub(super) const GRADE: Setting = Setting {
    path: "survey.grade",
    label: "Grade",
    help: "Easy takes one line at a time, medium two, and hard a what-if.",
    kind: Kind::Choice { default: 0, names: Grade::NAMES },
};

pub(super) fn chosen(cx: &Context) -> Result<Options, NoPuzzle> {
    Options::new(chosen_size(&ROWS, &COLUMNS, cx), cx.settings.choice(&GRADE))
}

/// The grade and the size: `Easy 8×8`.
pub(super) fn class_of(options: &Options) -> String {
    format!("{} {}", capitalised(options.grade().name()), Sides::from(options.size()))
}

fn play(options: Options) -> Flow {
    Flow::play(Launch::<SurveyView>::new(options, 0))
}

pub(super) fn rows() -> Vec<Row> {
    let daily = Options::daily(jiff::ZonedDateTime::now().date());
    let help = "The same for everyone today. They grow harder from Monday to Sunday.";
    vec![
        Row::Setting(&ROWS),
        Row::Setting(&COLUMNS),
        Row::Setting(&GRADE),
        Row::button("Daily puzzle", help, move |_| play(daily)).noted(class_of(&daily)),
        Row::button("Enter an ID", "Play the puzzle that a friend gave you.", |_| {
            let mut entry = NameEntry::new("Puzzle ID", "Such as 7x7-5CT1-P1B", "", 48);
            entry.listen();
            let (heading, hue) = (SurveyView::TITLE, SurveyView::HUE);
            Flow::push(Prompt { name: "puzzle-id", heading, hue, entry, accept: play_id })
        }),
        Row::button("Tutorial", "Solve a first puzzle in ten guided steps.", |_| {
            play((*tutorial::PUZZLE).into())
        }),
    ]
}

fn play_id(id: String, _cx: &mut Context) -> Result<Flow, BadValue> {
    Ok(if id.is_empty() { Flow::Pop } else { play(id.parse::<Puzzle>()?.into()) })
}
