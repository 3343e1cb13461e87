//! Survey in a race.

use super::SurveyView;
use super::controls::Solve;
use crate::games::myblock::survey::{GRADE, SIDES, chosen};
use crate::gfx::Rect;
use crate::rules::myblock::survey::Options;
use crate::views::race::RaceBoard;
use crate::views::{Context, Row};

impl RaceBoard for SurveyView {
    const LANES: Rect = Rect::new(2, 4, 80, 296);
    const LANE_HEIGHT: i32 = 42;
    const HINT: Solve = Solve::Hint;

    fn chosen(cx: &Context) -> Option<Options> {
        chosen(&cx.settings).ok()
    }

    fn race_rows(_cx: &Context) -> Vec<Row> {
        [&SIDES[0], &SIDES[1], &GRADE].map(Row::Setting).into()
    }

    fn enter_race(&mut self) {
        (self.is_race, self.is_tutorial, self.is_repeat, self.hint) = (true, false, false, None);
    }
}
