//! The frame of the training menus, the picture in it, and the outline of a shape.

use crate::gfx::{Canvas, Font, Hue, Ink, Rect};
use crate::rules::tetris::{Stack, Tetromino, Tint};
use crate::ui::{self, ROW};
use crate::views::tetris::draw::well::{FRAME_WIDTH, Well, hue};

const PANEL: Rect = Rect::new(64, 44, 288, 288);
pub(super) const LIST: Rect = Rect::new(PANEL.x + 8, PANEL.y + 8, PANEL.w - 16, 13 * ROW);
pub(super) const HELP: Rect = Rect::new(LIST.x + 4, LIST.bottom() + 11, LIST.w - 8, 60);
const FRAME: Rect = Rect::new(364, 44, 212, 288);
/// The line under the well.
pub(super) const CAPTION: Rect = Rect::new(FRAME.x + 8, FRAME.bottom() - 24, FRAME.w - 16, 16);
const CELL: i32 = 16;
const ROWS: i8 = 15;
const WELL: Well = Well { left: FRAME.mid_x() - 5 * CELL, floor: CAPTION.y - 12, cell: CELL };

pub(super) fn draw_panels(canvas: &mut Canvas) {
    ui::panel(canvas, PANEL);
    canvas.hline(LIST.x, LIST.bottom() + 3, LIST.w, Ink::HAZE);
    ui::panel(canvas, FRAME);
}

/// Blocks, and the outline of what is to be built on them.
#[derive(Clone, Copy, Default)]
pub(super) struct Picture {
    pub(super) stack: Stack,
    pub(super) shape: Stack,
}

impl Picture {
    /// From a board in which small letters are the outline.
    pub(super) fn drawn(rows: &str) -> Self {
        let only = |is_small: bool| {
            let is_other = |mark: char| mark != '/' && mark.is_lowercase() != is_small;
            rows.replace(is_other, ".").parse().unwrap_or_default()
        };
        Self { stack: only(false), shape: only(true) }
    }

    /// In the frame beside a menu. It shows the foot of a well.
    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let top = WELL.row(ROWS - 1).y - 4;
        let shown = Rect { y: top, h: CAPTION.y - top, ..WELL.area().inset(-FRAME_WIDTH - 2) };
        canvas.clipped(shown, |canvas| {
            WELL.draw_frame(canvas, Hue::Orange);
            WELL.draw_stack(canvas, &self.stack);
            draw_shape(canvas, WELL, &self.shape, None);
        });
    }
}

/// Each cell bears its piece's letter, which tells it from the ghost. `bright` stands out.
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
