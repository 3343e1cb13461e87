//! What one row of a menu shows, and how it is drawn.

use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Style};

/// The room for each arrow of an adjustable value, in a short row and in a tall one.
const ARROW: i32 = 12;
const TALL_ARROW: i32 = 22;
/// In a tall row, the arrows stay in place for values up to this wide.
const VALUE_WIDTH: i32 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Button,
    /// The main action, drawn as a filled button.
    Primary,
    Choice,
    /// A choice whose value can also be typed.
    Number,
    Heading,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) role: Role,
    pub(super) label: String,
    pub(super) value: String,
    pub(super) help: String,
}

impl Entry {
    pub(super) fn is_adjustable(&self) -> bool {
        matches!(self.role, Role::Choice | Role::Number)
    }

    /// Where the arrows of its value are. For a button, they mark where its value may go.
    pub(super) fn arrows(&self, row: Rect) -> [Rect; 2] {
        let (w, value) = match Font::Body.width(&self.value) {
            value if is_tall(row) && self.is_adjustable() => {
                (TALL_ARROW, (value + 4).max(VALUE_WIDTH))
            }
            value => (ARROW, value),
        };
        let label = Font::Body.width(&self.label).min(row.w / 2 - ARROW);
        let more = Rect { x: row.right() - w, w, ..row };
        [more.moved(-w - value.min(row.w - label - 2 * w - 14), 0), more]
    }

    /// Whether a tall row of this kind is ruled off from a neighbour of this kind.
    pub(super) fn is_plain(&self) -> bool {
        !matches!(self.role, Role::Heading | Role::Primary)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, row: Rect, hue: Hue, is_selected: bool) {
        match self.role {
            Role::Heading => draw_heading(canvas, &self.label, row, hue),
            Role::Primary => draw_primary(canvas, &self.label, row, hue, is_selected),
            _ => draw_item(canvas, self, row, is_selected.then_some(hue)),
        }
    }
}

/// Whether a row has the height for arrows that are drawn as buttons.
pub(super) fn is_tall(row: Rect) -> bool {
    row.h >= 20
}

fn draw_heading(canvas: &mut Canvas, text: &str, row: Rect, hue: Hue) {
    let end = canvas.text(row.x + 2, row.mid_y() - 3, text, Font::Body.ink(hue.light()));
    let start = if text.is_empty() { row.x + 2 } else { end + 4 };
    canvas.hline(start, row.mid_y(), row.right() - start - 2, Ink::HAZE);
}

fn draw_primary(canvas: &mut Canvas, label: &str, row: Rect, hue: Hue, is_selected: bool) {
    let face = Rect { h: row.h - 3, ..row };
    canvas.rounded(face, if is_selected { Ink::WHITE } else { hue.base() });
    canvas.fill(face.inset(1), if is_selected { hue.base() } else { Ink::HAZE });
    let ink = if is_selected { Ink::VOID } else { hue.light() };
    canvas.label(face, label, Font::Heading.ink(ink));
    if is_selected {
        canvas.text(face.x + 4, face.mid_y() - 3, '▶', Font::Body.ink(ink));
    }
}

fn draw_item(canvas: &mut Canvas, item: &Entry, row: Rect, highlight: Option<Hue>) {
    let (y, [less, more]) = (row.mid_y() - 4, item.arrows(row));
    if let Some(hue) = highlight {
        canvas.rounded(Rect { h: row.h - 1, ..row }, Ink::HAZE);
        canvas.hline(row.x + 1, row.y, row.w - 2, Ink::EDGE);
        canvas.text(row.x + 4, y, '▶', Font::Body.ink(hue.light()));
    }
    let label = if highlight.is_some() { Font::Body.ink(Ink::WHITE) } else { Style::TEXT };
    let label_end = if item.value.is_empty() { more.x } else { less.x };
    canvas.text(row.x + 12, y, &item.label, label.within(label_end - row.x - 12));
    let value = if highlight.is_some() { Style::ACCENT } else { Style::MUTED };
    let (value, arrow) = (value.within(more.x - less.right()), highlight.map(Hue::light));
    if is_tall(row) && item.is_adjustable() {
        canvas.text((less.right() + more.x) / 2, y, &item.value, value.centred());
        for (area, symbol) in [(less, '◀'), (more, '▶')] {
            let face = Rect::new(area.x + 2, row.y + 3, area.w - 4, row.h - 7);
            canvas.rounded(face, if highlight.is_some() { Ink::VOID } else { Ink::DUSK });
            canvas.label(face, symbol, Font::Body.ink(arrow.unwrap_or(Ink::MUTED)));
        }
        return;
    }
    canvas.text(more.x, y, &item.value, value.right());
    if let Some(ink) = arrow.filter(|_| item.is_adjustable()) {
        canvas.text(less.right() - 8, y, '◀', Font::Body.ink(ink));
        canvas.text(more.x + 4, y, '▶', Font::Body.ink(ink));
    }
}
