//! A line graph.

use crate::gfx::{Canvas, Hue, Ink, Rect, Style};

/// Values at even steps, from left to right.
#[derive(Clone, Debug)]
pub(crate) struct Chart {
    pub(crate) title: String,
    pub(crate) values: Vec<f32>,
    /// Whether the values have a unit that the title names. If so, the scale starts at zero and
    /// its top is labelled; if not, only the shape is shown.
    pub(crate) has_scale: bool,
}

/// Where a chart's values fall on screen.
pub(crate) struct Plot<'a> {
    values: &'a [f32],
    area: Rect,
    range: (f32, f32),
}

impl Plot<'_> {
    pub(crate) fn point(&self, index: usize) -> (i32, i32) {
        let last = self.values.len().saturating_sub(1).max(1);
        let x = self.area.x + (index.min(last) * (self.area.w - 1) as usize / last) as i32;
        let (low, high) = self.range;
        let value = self.values.get(index).copied().unwrap_or(low);
        let share = ((value - low) / (high - low).max(f32::EPSILON)).clamp(0.0, 1.0);
        (x, self.area.bottom() - 1 - (share * (self.area.h - 1) as f32) as i32)
    }
}

impl Chart {
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect, hue: Hue) -> Plot<'_> {
        let finite = || self.values.iter().copied().filter(|value| value.is_finite());
        let high = finite().reduce(f32::max).unwrap_or(0.0);
        let low = if self.has_scale { 0.0 } else { finite().fold(high, f32::min) };
        canvas.text(area.x, area.y, &self.title, Style::MUTED.within(area.w - 60));
        if self.has_scale {
            let decimals = if high < 100.0 && high.fract() != 0.0 { 1 } else { 0 };
            let top = format_args!("top {high:.decimals$}");
            canvas.text(area.right(), area.y, top, Style::MUTED.right());
        }
        let frame = Rect::new(area.x, area.y + 12, area.w, area.h - 12);
        canvas.fill(frame, Ink::VOID);
        canvas.bevel(frame, Ink::DUSK, Ink::HAZE);
        let plot = Plot { values: &self.values, area: frame.inset(4), range: (low, high) };
        for quarter in 0..4 {
            let line = Rect { y: plot.area.y + quarter * plot.area.h / 4, h: 1, ..plot.area };
            canvas.dither(line, Ink::HAZE, 8);
        }
        // A long game has more values than the graph has columns.
        let stride = self.values.len().div_ceil(plot.area.w.max(1) as usize).max(1);
        let last = self.values.len().saturating_sub(1);
        for index in (0..last).step_by(stride) {
            let (from, to) = (plot.point(index), plot.point((index + stride).min(last)));
            for x in from.0..=to.0 {
                let y = from.1 + (to.1 - from.1) * (x - from.0) / (to.0 - from.0).max(1);
                canvas.dither(Rect::new(x, y + 1, 1, plot.area.bottom() - y), hue.dark(), 4);
            }
            canvas.line(from, to, hue.light());
        }
        plot
    }
}
