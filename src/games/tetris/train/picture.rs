//! The layout of the drill lists, their preview picture, and the outline of a shape.

use crate::games::tetris::draw::well::{Well, hue};
use crate::gfx::{Canvas, Font, Hue, Rect, Style};
use crate::rules::tetris::{Stack, Tetromino, Tint};
use crate::ui::{self, Anchor, Form, TouchLayout};

const LIST: Rect = Rect::new(64, 44, 288, 288);

const PICTURE: Rect = Rect { x: LIST.right() + 12, w: 212, ..LIST };
const CELL: i32 = 16;
/// The height of the well's floor and the gap under it.
const FLOOR_HEIGHT: i32 = 10;

pub(super) fn form() -> Form {
    Form::new(LIST, Anchor::Fill)
}

pub(super) fn touch_layout() -> TouchLayout {
    TouchLayout::of(PICTURE).scaled(55).row(LIST)
}

/// Shows the bottom of a well beside the form. Its cells shrink to fit a high picture.
pub(super) fn draw_picture(canvas: &mut Canvas, picture: &Picture, caption: &str) {
    let area = PICTURE;
    let line = Rect::new(area.x + 8, area.bottom() - 22, area.w - 16, 16);
    let foot = if caption.is_empty() { area.bottom() - 8 } else { line.y };
    let shown = Rect { y: area.y + 8, h: foot - area.y - 8, ..line };
    let rows = picture.stack.board().height().max(picture.shape.board().height());
    let cell = CELL.min((shown.h - FLOOR_HEIGHT) / i32::from(rows.max(1)));
    let well = Well { left: area.mid_x() - 5 * cell, floor: foot - FLOOR_HEIGHT, cell };
    ui::panel(canvas, area);
    canvas.clipped(shown, |canvas| {
        well.draw_frame(canvas, Hue::Orange);
        well.draw_stack(canvas, &picture.stack);
        draw_shape(canvas, well, &picture.shape, None);
    });
    canvas.label(line, caption, Style::TEXT.within(line.w));
}

/// Blocks, and the outline of what is to be built on them.
#[derive(Clone, Copy, Default)]
pub(super) struct Picture {
    pub(super) stack: Stack,
    pub(super) shape: Stack,
}

impl Picture {
    /// Reads a board in which lower-case letters are the outline.
    pub(super) fn drawn(rows: &str) -> Self {
        let only = |is_small: bool| {
            let is_other = |mark: char| mark != '/' && mark.is_lowercase() != is_small;
            rows.replace(is_other, ".").parse().unwrap_or_default()
        };
        Self { stack: only(false), shape: only(true) }
    }
}

/// Each cell shows its piece's letter, to tell it from the ghost. `bright` is highlighted.
pub(crate) fn draw_shape(
    canvas: &mut Canvas,
    well: Well,
    shape: &Stack,
    bright: Option<Tetromino>,
) {
    for &kind in Tetromino::ALL {
        let (tint, is_bright): (Tint, bool) = (kind.tint(), bright.is_none_or(|it| it == kind));
        let cells = || shape.blocks().filter(move |it| it.2 == tint).map(|(x, y, _)| (x, y));
        let ink = if is_bright { hue(tint).light() } else { hue(tint).base() };
        for (x, y) in cells() {
            canvas.dither(well.cell(x, y), hue(tint).deep(), if is_bright { 16 } else { 4 });
            canvas.label(well.cell(x, y), kind, Font::Body.ink(ink));
        }
        well.draw_border(canvas, cells(), if is_bright { ink } else { hue(tint).dark() });
    }
}
