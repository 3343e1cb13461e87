//! What is drawn over any screen: the wipe between screens, notices and frame times.

use std::time::Duration;

use crate::gfx::{Canvas, Font, HEIGHT, Hue, Ink, LINE, Rect, Style, WIDTH, wrap};
use crate::ui::{self, Context, Notice};

const WIPE_TICKS: u32 = 14;
const WIPE_CELL: i32 = 20;
const NOTICE_WIDTH: i32 = 560;
const NOTICE_LINES: usize = 5;
/// Frame times are averaged over this many frames, so that they can be read.
const TIMED_FRAMES: u32 = 30;

#[derive(Default)]
pub(super) struct Overlays {
    wipe_left: u32,
    wipe_length: u32,
    /// The text of the notice that is showing, and for how much longer.
    notice: Option<(String, u32)>,
    times: Option<Times>,
}

/// For a tick, a draw and a present.
#[derive(Default)]
struct Times {
    frames: u32,
    /// The sum and the worst of the frames being counted.
    running: [(Duration, Duration); 3],
    /// The mean and the worst of those counted before.
    shown: [(Duration, Duration); 3],
}

impl Overlays {
    pub(super) fn start_wipe(&mut self, cx: &Context) {
        let is_first_frame = cx.clock == 0;
        self.wipe_length =
            if cx.reduces_motion() || is_first_frame { 0 } else { cx.duration(WIPE_TICKS) };
        self.wipe_left = self.wipe_length;
    }

    pub(super) fn finish_wipe(&mut self) {
        self.wipe_left = 0;
    }

    pub(super) fn toggle_times(&mut self) {
        self.times = self.times.is_none().then(Times::default);
    }

    pub(super) fn report_times(&mut self, frame: [Duration; 3]) {
        let Some(times) = &mut self.times else { return };
        for ((sum, worst), time) in times.running.iter_mut().zip(frame) {
            (*sum, *worst) = (*sum + time, time.max(*worst));
        }
        times.frames += 1;
        if times.frames == TIMED_FRAMES {
            let shown = times.running.map(|(sum, worst)| (sum / TIMED_FRAMES, worst));
            *times = Times { shown, ..Times::default() };
        }
    }

    /// Returns whether the picture changed.
    pub(super) fn tick(&mut self, cx: &mut Context) -> bool {
        let mut changed = self.wipe_left > 0 || self.times.is_some();
        self.wipe_left = self.wipe_left.saturating_sub(1);
        match (&mut self.notice, cx.notices.front()) {
            (None, None) => {}
            (Some((text, ticks_left)), Some(notice)) if *text == notice.text => {
                *ticks_left -= 1;
                if *ticks_left == 0 {
                    cx.notices.pop_front();
                    (self.notice, changed) = (None, true);
                }
            }
            (_, next) => {
                // Long enough to read at twenty characters a second.
                let ticks = |text: &str| 75 + 3 * text.chars().count().min(200) as u32;
                self.notice = next.map(|notice| (notice.text.clone(), ticks(&notice.text)));
                changed = true;
            }
        }
        changed
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, notice: Option<&Notice>) {
        if self.wipe_left > 0 {
            draw_wipe(canvas, self.wipe_left as i32, self.wipe_length as i32);
        }
        match notice {
            Some(notice) if is_status(notice) => draw_status(canvas, &notice.text),
            Some(notice) => draw_notice(canvas, &notice.text, notice.is_warning),
            None => {}
        }
        if let Some(times) = &self.times {
            draw_times(canvas, times);
        }
    }
}

/// Blocks that shrink away, from the top left to the bottom right.
fn draw_wipe(canvas: &mut Canvas, left: i32, length: i32) {
    let (columns, rows) = (WIDTH / WIPE_CELL, HEIGHT / WIPE_CELL);
    for (column, row) in (0..columns * rows).map(|cell| (cell % columns, cell / columns)) {
        let lag = WIPE_CELL * (column + row) / (columns + rows);
        let size = (2 * WIPE_CELL * left / length - WIPE_CELL + lag).min(WIPE_CELL);
        let cell = Rect::new(column * WIPE_CELL, row * WIPE_CELL, WIPE_CELL, WIPE_CELL);
        canvas.fill(cell.centred(size, size), Ink::VOID);
    }
}

/// Warnings are drawn over the screen. Other notices replace the hint bar, and so hide nothing.
fn is_status(notice: &Notice) -> bool {
    !notice.is_warning && Font::Body.width(&notice.text) <= WIDTH - 32
}

/// Takes away a notice that hides the hints, and returns whether there was one.
pub(super) fn dismiss_status(cx: &mut Context) -> bool {
    cx.notices.pop_front_if(|notice| is_status(notice)).is_some()
}

fn draw_status(canvas: &mut Canvas, text: &str) {
    let (bar, hue) = (ui::HINT_BAR, Hue::Cyan);
    canvas.fill(bar, Ink::PANEL);
    canvas.hline(bar.x, bar.y, bar.w, hue.base());
    let badge = Rect::new((WIDTH - Font::Body.width(text) - 18) / 2, bar.y + 3, 12, 11);
    canvas.rounded(badge, hue.base());
    canvas.label(badge, 'i', Font::Body.ink(Ink::VOID));
    canvas.text(badge.right() + 6, bar.y + 5, text, Style::TEXT);
}

fn draw_notice(canvas: &mut Canvas, text: &str, is_warning: bool) {
    let lines = || wrap(text, Font::Body, NOTICE_WIDTH).take(NOTICE_LINES);
    let width = lines().map(|line| Font::Body.width(line)).max().unwrap_or(0) + 36;
    let height = lines().count() as i32 * LINE + 10;
    let area = Rect::new((WIDTH - width) / 2, 4, width, height);
    ui::notice_panel(canvas, area, is_warning);
    for (line, row) in lines().zip(0..) {
        canvas.text(area.x + 27, area.y + 7 + row * LINE, line, Style::TEXT);
    }
}

fn draw_times(canvas: &mut Canvas, times: &Times) {
    let area = Rect::new(4, 4, 132, 60);
    ui::panel(canvas, area);
    for (x, title) in [(28, "ms"), (88, "mean"), (128, "worst")] {
        canvas.text(x, 10, title, Style::MUTED.right());
    }
    for ((label, (mean, worst)), row) in
        ["Tick", "Draw", "Present"].iter().zip(times.shown).zip(1..)
    {
        let y = 10 + row * LINE;
        canvas.text(12, y, label, Style::MUTED);
        for (x, time) in [(88, mean), (128, worst)] {
            canvas.text(x, y, format_args!("{:.2}", time.as_secs_f64() * 1e3), Style::TEXT.right());
        }
    }
}
