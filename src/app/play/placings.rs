//! The table of places at the end of a game for several.

use crate::gfx::{Canvas, Font, Ink, Rect, Style};
use crate::session::Placings;

const ROW: i32 = 14;
const PLACE_WIDTH: i32 = 34;
const COLUMN_GAP: i32 = 12;

/// The room that the table takes, with a gap under it.
pub(super) fn height(table: &Placings) -> i32 {
    (table.rows.len() as i32 + 1) * ROW + 6
}

/// Draws the table from the top of `area`. The names get what the figures leave.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, table: &Placings) {
    let line = |index: usize| Rect { y: area.y + index as i32 * ROW, h: ROW, ..area };
    let style = |is_first: bool| if is_first { Style::ACCENT } else { Style::TEXT };
    for (index, row) in table.rows.iter().enumerate().filter(|(index, _)| index % 2 == 0) {
        canvas.rounded(line(index + 1), if row.is_first { Ink::HAZE } else { Ink::DUSK });
    }
    let mut right = area.right() - 6;
    for (column, heading) in table.columns.iter().enumerate().rev() {
        canvas.text(right, area.y + 3, heading, Style::MUTED.right());
        let mut width = Font::Body.width(heading);
        for (index, row) in table.rows.iter().enumerate() {
            let Some(figure) = row.figures.get(column) else { continue };
            canvas.text(right, line(index + 1).y + 4, figure, style(row.is_first).right());
            width = width.max(Font::Body.width(figure));
        }
        right -= width + COLUMN_GAP;
    }
    for (index, row) in table.rows.iter().enumerate() {
        let (x, y) = (area.x + 6, line(index + 1).y + 4);
        let ink = if row.is_first { Ink::ACCENT } else { Ink::MUTED };
        canvas.text(x, y, &row.place, Font::Heading.ink(ink));
        let name = style(row.is_first).within(right - x - PLACE_WIDTH);
        canvas.text(x + PLACE_WIDTH, y, &row.name, name);
    }
}
