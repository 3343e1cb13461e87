//! A dot for each result, with the running average and the best.

use std::fmt::{self, Display};

use super::series::{RECENT, Series};
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Style};
use crate::sim::{Clock, Grouped, TICKS_PER_SECOND};
use crate::store::Measure;

/// Including its labels.
pub(super) const AREA: Rect = Rect::new(20, 68, 404, 176);
const FRAME: Rect = Rect::new(AREA.x + 48, AREA.y + 12, AREA.w - 48, AREA.h - 26);
const PLOT: Rect = Rect::new(FRAME.x + 8, FRAME.y + 6, FRAME.w - 16, FRAME.h - 10);
const MAX_STEPS: u64 = 5;

/// A round step for the scale, which reaches `top` in at most [`MAX_STEPS`].
fn step_for(measure: Measure, top: u64) -> u64 {
    let round = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    let minutes = round.clone().map(|minutes| minutes.saturating_mul(60));
    let seconds = [1, 2, 5, 10, 15, 20, 30].into_iter().chain(minutes);
    let is_enough = |step: &u64| step.saturating_mul(MAX_STEPS) >= top;
    match measure {
        Measure::Time => {
            seconds.map(|it| it.saturating_mul(TICKS_PER_SECOND.into())).find(is_enough)
        }
        Measure::Points | Measure::Moves => round.clone().find(is_enough),
    }
    .unwrap_or(u64::MAX)
}

struct Label(Measure, u64);

impl Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(Measure::Time, ticks) => Clock(ticks.try_into().unwrap_or(u32::MAX)).fmt(f),
            Self(_, value @ ..1_000_000) => Grouped(value).fmt(f),
            Self(_, value) => write!(f, "{}M", value as f64 / 1e6),
        }
    }
}

fn x_of(at: usize, count: usize) -> i32 {
    match count {
        ..=1 => PLOT.mid_x(),
        _ => PLOT.x + (at * PLOT.w as usize / (count - 1)) as i32,
    }
}

/// The game that is nearest to a pixel of the graph.
pub(super) fn game_at(x: i32, y: i32, count: usize) -> Option<usize> {
    (0..count).min_by_key(|&at| x_of(at, count).abs_diff(x)).filter(|_| FRAME.contains(x, y))
}

pub(super) fn draw(canvas: &mut Canvas, series: &Series, shown: usize, hue: Hue) {
    let (count, measure) = (series.results.len(), series.measure());
    let highest = (0..count).map(|at| series.value(at)).max().unwrap_or(0).max(1);
    let step = step_for(measure, highest);
    let steps = highest.div_ceil(step);
    let y_of = |value: u64| {
        PLOT.bottom() - (value as f64 / (step as f64 * steps as f64) * f64::from(PLOT.h)) as i32
    };
    canvas.fill(FRAME, Ink::VOID);
    canvas.bevel(FRAME, Ink::DUSK, Ink::HAZE);
    for value in (0..=steps).map(|index| index.saturating_mul(step)) {
        let line = Rect { y: y_of(value), h: 1, ..FRAME.inset(1) };
        canvas.dither(
            line,
            if value == 0 { Ink::MUTED } else { Ink::HAZE },
            if value == 0 { 16 } else { 8 },
        );
        canvas.text(
            FRAME.x - 4,
            line.y - 3,
            Label(measure, value),
            Style::MUTED.right().within(46),
        );
    }

    let point = |at: usize| (x_of(at, count), y_of(series.value(at)));
    let average = |at: usize| (x_of(at, count), y_of(series.average(at, RECENT)));
    // With thousands of games, the line needs only a point for each column of pixels.
    let stride = (count / PLOT.w as usize).max(1);
    let ends = move |at: usize| (average(at), average((at + stride).min(count - 1)));
    let segments = (0..count - 1).step_by(stride).map(ends);
    for (from, to) in segments.clone() {
        for x in from.0..to.0 {
            let y = from.1 + (to.1 - from.1) * (x - from.0) / (to.0 - from.0);
            canvas.dither(Rect::new(x, y, 1, PLOT.bottom() - y), hue.deep(), 4);
        }
    }
    dashes(canvas, FRAME.x + 2, point(series.best).1, FRAME.w - 4);
    let size = if count * 4 < PLOT.w as usize { 3 } else { 1 };
    for (x, y) in (0..count).map(point) {
        canvas.fill(Rect::new(x - size / 2, y - size / 2, size, size), Ink::TEXT);
    }
    segments.for_each(|(from, to)| canvas.line(from, to, hue.light()));
    let (x, y) = point(shown);
    canvas.dither(Rect { x, w: 1, ..FRAME.inset(1) }, Ink::WHITE, 8);
    canvas.disc(x, y, 4, Ink::VOID);
    canvas.disc(x, y, 3, Ink::WHITE);
    let (x, y) = point(series.best);
    canvas.text(x + 1, y - 3, '★', Style::ACCENT.outline(Ink::VOID).centred());
    draw_captions(canvas, series, hue);
}

fn dashes(canvas: &mut Canvas, x: i32, y: i32, length: i32) {
    (x..x + length - 2).step_by(6).for_each(|x| canvas.hline(x, y, 3, Ink::ACCENT));
}

fn draw_captions(canvas: &mut Canvas, series: &Series, hue: Hue) {
    let title = match series.measure() {
        Measure::Points => "Points",
        Measure::Time => "Time: lower is better",
        Measure::Moves => "Moves: fewer is better",
    };
    canvas.text(FRAME.x, AREA.y, title, Style::MUTED);
    let mut x = FRAME.right() - Font::Body.width("Best");
    canvas.text(x, AREA.y, "Best", Style::MUTED);
    dashes(canvas, x - 18, AREA.y + 3, 16);
    let average = format_args!("Average of {RECENT}");
    x -= 28 + Font::Body.width(average);
    canvas.text(x, AREA.y, average, Style::MUTED);
    canvas.hline(x - 18, AREA.y + 3, 14, hue.light());
    let (y, last) = (FRAME.bottom() + 4, series.results.len() - 1);
    canvas.text(FRAME.x, y, series.date(0), Style::MUTED);
    canvas.text(FRAME.right(), y, series.date(last), Style::MUTED.right());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_goes_in_round_steps() {
        let times = [1, 43 * 60, 101 * 60, 700 * 60].map(|top| step_for(Measure::Time, top) / 60);
        assert_eq!(times, [1, 10, 30, 300]);
        assert_eq!(
            [3, 61_176, u64::MAX].map(|top| step_for(Measure::Points, top)),
            [1, 20_000, 5_000_000_000_000_000_000]
        );
    }
}
