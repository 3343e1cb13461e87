//! The shortest keys for a piece, shown as the player's own keys.

use crate::gfx::{Canvas, Font, Ink, LINE, Rect, Style};
use crate::input::Action as _;
use crate::rules::tetris::{Route, Step};
use crate::ui::{self, keycap};
use crate::views::Context;
use crate::views::tetris::controls::Action;

const STEP_HEIGHT: i32 = 15;

/// Draws a panel whose bottom right is that of `room`.
pub(crate) fn draw(
    canvas: &mut Canvas,
    room: Rect,
    route: Route,
    (title, ink): (&str, Ink),
    cx: &Context,
) {
