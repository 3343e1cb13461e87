//! The designer's settings and its set-up screen.

use super::DesignerView;
use super::screens::plans::PlansScreen;
use crate::rules::myblock::survey::Survey;
use crate::rules::myblock::{MyBlock, Plan, Scale, Units};
use crate::sim::Rules;
use crate::store::{Kind, Setting};
use crate::views::myblock::chosen_size;
use crate::views::{Context, Flow, Row};

pub(super) const ROWS: Setting = Setting {
    path: "myblock.rows",
    label: "Rows",
    help: "The depth of a new block.",
    kind: Kind::range(8, 3, 10),
};
pub(super) const COLUMNS: Setting = Setting {
    path: "myblock.columns",
    label: "Columns",
    help: "The width of a new block.",
    kind: Kind::range(10, 3, 10),
};
pub(super) const UNITS: Setting = Setting {
    path: "myblock.units",
    label: "Units",
    help: "What a new plan is measured in.",
    kind: Kind::Choice { default: 0, names: Units::NAMES },
};
pub(super) const SCALE: Setting = Setting {
    path: "myblock.scale",
    label: "Metres a cell",
    help: "The side of one cell in a new plan, from 0.1 to 100.",
    kind: Kind::Text { default: "5" },
};
pub(super) const SCALE_IN_FEET: Setting = Setting {
    path: "myblock.scale-in-feet",
    label: "Feet a cell",
    help: "The side of one cell in a new plan, from 0.33 to 328.",
    kind: Kind::Text { default: "15" },
};

/// The setting for the side of a cell in these units, and the usual sides that menus step through.
pub(super) fn scale_choices(units: Units) -> (&'static Setting, &'static [&'static str]) {
    const METRES: [&str; 14] =
        ["0.5", "1", "1.5", "2", "2.5", "3", "4", "5", "6", "8", "10", "15", "20", "50"];
    const FEET: [&str; 15] =
        ["1", "2", "3", "4", "5", "6", "8", "10", "12", "15", "20", "25", "30", "50", "100"];
    match units {
        Units::Metres => (&SCALE, &METRES),
        Units::Feet => (&SCALE_IN_FEET, &FEET),
    }
}

pub(super) fn rows(cx: &Context) -> Vec<Row> {
    let (scale, sides) = scale_choices(cx.settings.choice(&UNITS));
    vec![
        Row::Setting(&ROWS),
        Row::Setting(&COLUMNS),
        Row::Setting(&UNITS),
        Row::Pick(scale, sides.iter().map(|&side| side.to_owned()).collect()),
        Row::Heading(""),
        Row::button("Plans", "Open a plan that you kept, or a grid from a file.", |cx| {
            Flow::push(PlansScreen::new(cx))
        }),
        Row::button("Survey puzzles", "Rebuild a hidden layout from its totals.", |_| {
            Flow::Setup(Survey::NAME)
        }),
    ]
}

impl DesignerView {
    /// A new plan as the set-up screen has it.
    pub(crate) fn vacant_plan(cx: &mut Context) -> Plan {
        let mut plan = Plan::from(MyBlock::from(chosen_size(&ROWS, &COLUMNS, cx)));
        let units = cx.settings.choice(&UNITS);
        let (setting, _) = scale_choices(units);
        match Scale::read(cx.settings.text(setting), units) {
            Ok(scale) => plan.scale = scale,
            Err(cause) => cx.warn(format_args!("The setting {}: {cause}", setting.path)),
        }
        plan
    }
}
