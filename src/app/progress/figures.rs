//! The numbers beside the graph, and the table of splits under it.

use std::fmt::Display;

use super::series::{Figure, Gap, RECENT, Series};
use super::{PANEL, graph};
use crate::gfx::{Canvas, Font, Hue, Ink, LINE, Rect, Style};
use crate::store::Splits;

pub(super) const FIGURES: Rect =
    Rect::new(graph::AREA.right() + 16, graph::AREA.y, 176, graph::AREA.h);
pub(super) const SPLITS: Rect = Rect::new(PANEL.x + 12, graph::AREA.bottom() + 4, PANEL.w - 24, 80);
const SPLIT_COLUMNS: usize = 6;
/// The games in the longer average.
pub(super) const LONG: usize = 25;

/// Draws one game's result, the best result, and the averages up to that game.
pub(super) fn draw(canvas: &mut Canvas, series: &Series, shown: usize, hue: Hue) {
    let (measure, at, result) = (series.measure(), shown, &series.results[shown]);
    let (value, best) = (series.value(at), series.value(series.best));
    let heading = Font::Body.ink(hue.light());
    canvas.text(FIGURES.x, FIGURES.y, format_args!("Game {}", at + 1), heading);
    canvas.text(
        FIGURES.right(),
        FIGURES.y,
        format_args!("{:#}", series.date(shown)),
        Style::MUTED.right(),
    );
    let plate = Rect { y: FIGURES.y + 12, h: 28, ..FIGURES };
    canvas.fill(plate, Ink::VOID);
    canvas.bevel(plate, Ink::DUSK, Ink::HAZE);
    let font = Font::Title.fitting(Figure(measure, value), plate.w - 8);
    canvas.label(plate, Figure(measure, value), font.ink(Ink::WHITE).shadow(hue.dark()));

    let mut rows = (plate.bottom() + 8..).step_by(14);
    let mut fact = |label: &dyn Display, figure: &dyn Display, ink: Ink| {
        let y = rows.next().unwrap_or(0);
        let end = canvas.text(FIGURES.x, y, label, Style::MUTED);
        let room = FIGURES.right() - end - 6;
        canvas.dither(Rect::new(end + 3, y + 6, room - Font::Body.width(figure), 1), Ink::HAZE, 8);
        canvas.text(FIGURES.right(), y, figure, Font::Body.ink(ink).right().within(room));
    };
    let (gap, recent) =
        (|value: u64, from: u64| Gap { measure, value, from }, series.average(at, RECENT));
    fact(&"Player", &result.score.name, Ink::TEXT);
    fact(&"Best", &Figure(measure, best), Ink::ACCENT);
    fact(&"Gap to best", &gap(value, best), ink_of(&gap(value, best)));
    for count in [RECENT, LONG].into_iter().filter(|&count| count == RECENT || at >= RECENT) {
        let label = format_args!("Average of {}", count.min(at + 1));
        fact(&label, &Figure(measure, series.average(at, count)), Ink::TEXT);
    }
    fact(&"Average vs. best", &gap(recent, best), ink_of(&gap(recent, best)));
    if let Some(earlier) = at.checked_sub(RECENT) {
        let trend = gap(recent, series.average(earlier, RECENT));
        fact(&format_args!("Trend over {RECENT}"), &trend, ink_of(&trend));
    }
    fact(&"Best set on", &series.date(series.best), Ink::TEXT);
}

pub(super) fn draw_splits(canvas: &mut Canvas, series: &Series, shown: usize, hue: Hue) {
    let [own, best] = [shown, series.best].map(|at| series.results[at].splits.as_ref());
    canvas.hline(SPLITS.x, SPLITS.y, SPLITS.w, Ink::HAZE);
    let row = |index: i32| SPLITS.y + 8 + index * (LINE + 2);
    canvas.text(SPLITS.x, row(0), "Splits", Font::Body.ink(hue.light()));
    let longest = own.into_iter().chain(best).max_by_key(|splits| splits.marks.len());
    let Some(&Splits { measure, ref marks }) = longest.filter(|it| !it.marks.is_empty()) else {
        canvas.text(SPLITS.mid_x(), row(2), "This game has no splits.", Style::MUTED.centred());
        return;
    };
    let labels: [&dyn Display; 4] = [
        &format_args!("Game {}", shown + 1),
        &"Best game",
        &"Gap",
        &format_args!("Average of {}", RECENT.min(shown + 1)),
    ];
    for (label, index) in labels.into_iter().zip(1..) {
        canvas.text(SPLITS.x, row(index), label, Style::MUTED);
        canvas.dither(Rect { y: row(index) - 4, h: 1, ..SPLITS }, Ink::DUSK, 8);
    }
    let marks = &marks[marks.len().saturating_sub(SPLIT_COLUMNS)..];
    let width = (SPLITS.w - 88) / marks.len() as i32;
    for ((milestone, _), column) in marks.iter().zip(1..) {
        let x = SPLITS.x + 88 + column * width - 4;
        let [own, best] = [own, best].map(|splits| splits?.at(milestone));
        canvas.text(x, row(0), milestone, Style::MUTED.right().within(width - 4));
        let average = series.average_split(shown, milestone);
        for (value, index, style) in
            [(own, 1, Style::TEXT), (best, 2, Style::ACCENT), (average, 4, Style::TEXT)]
        {
            match value {
                Some(value) => canvas.text(
                    x,
                    row(index),
                    Figure(measure, value),
                    style.right().within(width - 4),
                ),
                None => canvas.text(x, row(index), '-', Style::MUTED.right()),
            };
        }
        if let Some(gap) = own.zip(best).map(|(value, from)| Gap { measure, value, from }) {
            canvas.text(x, row(3), &gap, Font::Body.ink(ink_of(&gap)).right().within(width - 4));
        }
    }
}

fn ink_of(gap: &Gap) -> Ink {
    if gap.is_worse() { Ink::BAD } else { Ink::GOOD }
}
