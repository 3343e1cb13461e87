//! The designer's settings and its set-up screen.

use super::DesignerView;
use super::screens::plans::PlansScreen;
use crate::rules::myblock::survey::Survey;
use crate::rules::myblock::{MyBlock, Plan};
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
pub(super) const SCALE: Setting = Setting {
    path: "myblock.scale",
    label: "Metres a cell",
    help: "The side of one cell in a new plan, from 0.1 to 100.",
    kind: Kind::Text { default: "5" },
};
/// The usual scales, which the menus step through.
pub(super) const SCALES: [&str; 14] =
    ["0.5", "1", "1.5", "2", "2.5", "3", "4", "5", "6", "8", "10", "15", "20", "50"];

pub(super) fn rows() -> Vec<Row> {
    vec![
        Row::Setting(&ROWS),
        Row::Setting(&COLUMNS),
        Row::Pick(&SCALE, SCALES.map(str::to_owned).into()),
        Row::Heading(""),
        Row::button("Plans", "Open a plan that you kept, or a grid from a file.", |cx| {
            Flow::push(PlansScreen::new(cx))
        }),
        Row::button("Survey puzzles", "Rebuild a hidden layout from its totals.", |_| {
            Flow::Lobby(Survey::NAME)
        }),
    ]
}

impl DesignerView {
    /// A new plan as the set-up screen has it.
    pub(crate) fn vacant_plan(cx: &mut Context) -> Plan {
        let mut plan = Plan::from(MyBlock::from(chosen_size(&ROWS, &COLUMNS, cx)));
        match cx.settings.text(&SCALE).parse() {
            Ok(scale) => plan.scale = scale,
            Err(cause) => cx.warn(format_args!("The setting {}: {cause}", SCALE.path)),
        }
        plan
    }
}
