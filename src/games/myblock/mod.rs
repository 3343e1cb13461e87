//! MyBlock in the window: the designer, the Survey puzzle, and the drawing that they share.

mod attract;
pub(crate) mod designer;
mod draw;
mod export;
mod sharing;
mod sides;
pub(crate) mod survey;

pub(crate) use self::designer::setup::GAME as DESIGNER;
pub(crate) use self::sharing::{DESIGNER_SHARING, SURVEY_SHARING};
pub(crate) use self::survey::setup::{GAME as SURVEY, RACE as SURVEY_RACE};

pub(crate) use export::Format;

use self::sides::Sides;
use crate::input::{Mouse, MouseButton, MouseChange, Nav};
use crate::rules::myblock::survey::Puzzle;
use crate::ui::Clipping;

fn copied_id(puzzle: &Puzzle) -> Clipping {
    Clipping::new(puzzle, "the puzzle's ID").or_link("a link to the puzzle")
}

/// What the wheel and the right button do on a screen with pages.
fn page_nav(mouse: Mouse) -> Option<Nav> {
    match mouse.change {
        MouseChange::Wheel(1..) => Some(Nav::Previous),
        MouseChange::Wheel(_) => Some(Nav::Next),
        MouseChange::Down(MouseButton::Right) => Some(Nav::Back),
        _ => None,
    }
}
