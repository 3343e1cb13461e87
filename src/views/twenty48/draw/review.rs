//! A move as the coach's review shows it.

use super::board::BoardLayout;
use super::scene::seat_hue;
use crate::gfx::{Canvas, Font, Rect, Style};
use crate::rules::twenty48::{Direction, Game};
use crate::sim::{Counted, Seat};

/// Draws a position and names a move. If there is room, what the move makes of it follows.
pub(crate) fn draw_move(
    canvas: &mut Canvas,
    area: Rect,
    before: &Game,
    seat: Seat,
    made: Direction,
) {
    let (board, slide) = (before.board(), before.board().slide(made, before.options().merge));
    let size = board.size();
    // Only one picture fits if its tiles are to stay legible.
    let has_two = size.rows() <= 4 && size.cols() <= 5;
    let first = if has_two { Rect { h: 114, ..area } } else { area.centred(area.w, 200) };
    let layout = BoardLayout::new(size, first);
    layout.draw_empty_cells(canvas);
    layout.draw_tiles(canvas, board, before.newest());
    let caption_y = if has_two { first.bottom() + 5 } else { layout.area.bottom() + 12 };
    let arrow = ["←", "→", "↑", "↓"][made as usize];
    let style = if before.players().len() > 1 {
        Font::Body.ink(seat_hue(seat).light())
    } else {
        Style::TEXT
    };
    let caption = format_args!("{arrow} {made}, {}", Counted(slide.points, "point"));
    canvas.text(area.mid_x(), caption_y, caption, style.centred().within(area.w));
    if has_two {
        let layout = BoardLayout::new(size, Rect { y: area.bottom() - first.h, ..first });
        layout.draw_empty_cells(canvas);
        layout.draw_tiles(canvas, &slide.after, None);
    }
}
