//! Where the time of a race went.

use std::fmt::{self, Display};

use super::coached::TimeSpent;
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Style};
use crate::sim::{Clock, TICKS_PER_SECOND, Tick};

const HUES: [Hue; 4] = [Hue::Purple, Hue::Yellow, Hue::Cyan, Hue::Red];
const ROW: i32 = 11;

/// Ticks as seconds, to a tenth unless the format says otherwise.
pub(super) struct Seconds(pub(super) i64);

impl Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (seconds, places) =
            (self.0 as f32 / TICKS_PER_SECOND as f32, f.precision().unwrap_or(1));
        if f.sign_plus() {
            write!(f, "{seconds:+.places$}")
        } else {
            write!(f, "{seconds:.places$}")
        }
    }
}

/// Takes 124 pixels from the top of `area`.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, spent: &TimeSpent, hue: Hue) {
    let total: Tick = spent.by_activity.iter().map(|(_, ticks)| ticks).sum();
    let share =
        |ticks: Tick, of: i32| (i64::from(ticks) * i64::from(of) / i64::from(total.max(1))) as i32;
    canvas.text(area.x, area.y, "Where the time went", Font::Body.ink(hue.light()));
    canvas.text(area.right(), area.y, format_args!("{:#}", Clock(total)), Style::TEXT.right());
    let (bar, mut before) = (Rect { y: area.y + 12, h: 9, ..area }, 0);
    for ((&(label, ticks), hue), row) in spent.by_activity.iter().zip(HUES).zip(0..) {
        let (from, to) = (share(before, bar.w), share(before + ticks, bar.w));
        let part = Rect { x: bar.x + from, w: to - from, ..bar };
        if !part.is_empty() {
            canvas.fill(part, hue.base());
            canvas.bevel(part, hue.light(), hue.dark());
        }
        before += ticks;
        let y = bar.bottom() + 4 + row * ROW;
        canvas.block(Rect::new(area.x, y, 7, 7), hue);
        canvas.text(area.x + 11, y, label, Style::TEXT);
        let seconds = format_args!("{} s", Seconds(ticks.into()));
        canvas.text(area.right() - 30, y, seconds, Style::TEXT.right());
        let percent = (share(ticks, 200) + 1) / 2;
        canvas.text(area.right(), y, format_args!("{percent}%"), Style::MUTED.right());
    }

    let y = bar.bottom() + 6 + 4 * ROW;
    let has_best = spent.segments.iter().any(|segment| segment.best.is_some());
    let labels = ["Rows", "Time", "Vs. best"].into_iter().take(2 + usize::from(has_best));
    for (label, row) in labels.zip(0..).filter(|_| !spent.segments.is_empty()) {
        canvas.text(area.x, y + row * ROW, label, Style::MUTED);
    }
    for (segment, column) in spent.segments.iter().zip(0..) {
        let (x, ticks) = (area.right() - (3 - column) * 40, i64::from(segment.ticks));
        canvas.text(x, y, &segment.label, Style::MUTED.right().within(38));
        canvas.text(x, y + ROW, Seconds(ticks), Style::TEXT.right());
        if let Some(gap) = segment.best.map(|best| ticks - i64::from(best)) {
            let style = Font::Body.ink(if gap > 0 { Ink::BAD } else { Ink::GOOD }).right();
            canvas.text(x, y + 2 * ROW, format_args!("{:+}", Seconds(gap)), style);
        }
    }
    if let Some(sentence) = &spent.extra_moves {
        canvas.text(area.x, y + 3 * ROW + 2, sentence, Style::TEXT.within(area.w));
    }
}
