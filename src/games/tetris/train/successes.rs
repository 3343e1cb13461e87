//! A drill's success counter and its panel.

use std::fmt::Display;

use crate::games::tetris::drill_counts::{Count, DrillCounts};
use crate::gfx::{Canvas, Font, Hue, Ink, LINE, Rect, Style};
use crate::sim::TICKS_PER_SECOND;
use crate::ui::{self, Context, Grouped};

/// A quick player makes several tries a second, and each write waits for the disk.
const SAVE_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// Such as `3 of 5`, for a menu.
pub(super) fn summary(count: Count) -> String {
    if count.tries == 0 { String::new() } else { format!("{} of {}", count.successes, count.tries) }
}

pub(super) struct SuccessCounter {
    pub(super) counts: DrillCounts,
    key: String,
    /// Since the drill was opened.
    tries: u32,
    successes: u32,
    streak: u32,
}

impl SuccessCounter {
    pub(super) fn new(key: &str, cx: &Context) -> Self {
        let counts = DrillCounts::load(&cx.home);
        Self { counts, key: key.to_owned(), tries: 0, successes: 0, streak: 0 }
    }

    pub(super) fn record(&mut self, is_success: bool) {
        self.tries += 1;
        self.successes += u32::from(is_success);
        self.streak = if is_success { self.streak + 1 } else { 0 };
        self.counts.note(&self.key, self.streak);
    }

    pub(super) fn streak(&self) -> u32 {
        self.streak
    }

    pub(super) fn tick(&mut self, cx: &Context) {
        if cx.clock.is_multiple_of(SAVE_TICKS) {
            self.counts.save();
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let (left, right, all_time) = (area.x + 6, area.right() - 6, self.counts.of(&self.key));
        ui::panel(canvas, area);
        canvas.text(left, area.y + 6, "Successes", Style::MUTED);
        canvas.fill(Rect::new(area.x + 4, area.y + 15, area.w - 8, 13), Ink::VOID);
        let headline = format_args!("{}/{}", self.successes, self.tries);
        canvas.text(right, area.y + 18, headline, Font::Heading.ink(Ink::ACCENT).right());
        let bar = Rect::new(left, area.y + 31, right - left, 6);
        ui::meter(canvas, bar, self.successes.into(), self.tries.into(), Hue::Green);
        let percent = 100 * u64::from(all_time.successes) / u64::from(all_time.tries.max(1));
        let lines: [(&str, &dyn Display); 4] = [
            ("Streak", &self.streak),
            ("Best", &all_time.best_streak),
            ("Total", &Grouped(all_time.successes.into())),
            ("Rate", &format_args!("{percent}%")),
        ];
        for ((label, value), y) in lines.into_iter().zip((area.y + 44..).step_by(LINE as usize)) {
            canvas.text(left, y, label, Style::MUTED);
            canvas.text(right, y, value, Style::TEXT.right().within(48));
        }
    }
}
