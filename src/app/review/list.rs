//! A ranked list of a game's moves, such as its worst mistakes.

use crate::gfx::{Canvas, Font, Hue, Ink, LINE, Rect, Style};

pub(super) struct Row {
    /// The move's index in the analysis.
    pub(super) at: usize,
    pub(super) label: String,
    pub(super) value: String,
    pub(super) ink: Ink,
}

/// Unlike a menu it has no cursor while another move is shown.
pub(super) struct RankedList {
    /// Including the title.
    area: Rect,
    title: String,
    rows: Vec<Row>,
    /// The row that was visited last.
    rank: usize,
}

impl RankedList {
    pub(super) fn new(area: Rect, title: String, rows: Vec<Row>) -> Self {
        Self { area, title, rows, rank: 0 }
    }

    pub(super) fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The move `by` rows from the one shown, or the last visited row if `shown` is not listed.
    pub(super) fn step(&self, shown: usize, by: i32) -> Option<usize> {
        let by = if self.rows.get(self.rank)?.at == shown { by } else { 0 };
        Some(self.rows[crate::ui::cycled(self.rank, by, self.rows.len())].at)
    }

    pub(super) fn follow(&mut self, shown: usize) {
        self.rank = self.rows.iter().position(|row| row.at == shown).unwrap_or(self.rank);
    }

    fn visible(&self) -> impl Iterator<Item = (usize, &Row, Rect)> {
        let capacity = (self.area.h / LINE - 1) as usize;
        let top = self.rank / capacity * capacity;
        let places = (1..).map(|line| Rect { y: self.area.y + line * LINE, h: LINE, ..self.area });
        let rows = self.rows.iter().enumerate().skip(top).take(capacity);
        rows.zip(places).map(|((rank, row), place)| (rank, row, place))
    }

    /// The move under a pixel.
    pub(super) fn at(&self, x: i32, y: i32) -> Option<usize> {
        self.visible().find(|(.., place)| place.contains(x, y)).map(|(_, row, _)| row.at)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, shown: usize, hue: Hue) {
        let area = self.area;
        let end = canvas.text(area.x, area.y + 1, &self.title, Font::Body.ink(hue.light()));
        canvas.hline(end + 4, area.y + 4, area.right() - end - 4, Ink::HAZE);
        for (rank, row, place) in self.visible() {
            let y = place.y + 2;
            if row.at == shown {
                canvas.rounded(place, Ink::HAZE);
                canvas.text(place.x + 3, y, '▶', Font::Body.ink(hue.light()));
            }
            canvas.text(place.x + 32, y, format_args!("{}.", rank + 1), Style::MUTED.right());
            let end = canvas.text(place.x + 36, y, &row.label, Style::TEXT);
            let style = Font::Body.ink(row.ink).right().within(place.right() - end - 8);
            canvas.text(place.right() - 4, y, &row.value, style);
        }
    }
}
