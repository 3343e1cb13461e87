//! A screen that shows how far a job has got, and the same panel for other screens.

use crate::audio::Cue;
use crate::gfx::{Canvas, Hue, Rect, SCREEN, Style};
use crate::host::{Job, Reporter};
use crate::input::{Event, Nav};
use crate::ui::{self, Context, Flow, Screen, TouchLayout};

/// How many steps are done, of how many.
pub(super) type Steps = (usize, usize);

pub(super) fn draw_progress(canvas: &mut Canvas, title: &str, (done, all): Steps, hue: Hue) {
    let (done, all) = (done as u64, all.max(1) as u64);
    let room = ui::titled_panel(canvas, SCREEN.centred(280, 68), title, hue);
    let bar = Rect::new(room.x + 8, room.y + 10, room.w - 16, 8);
    ui::meter(canvas, bar, done, all, hue);
    let percent = format_args!("{}%", 100 * done / all);
    canvas.text(room.mid_x(), bar.bottom() + 8, percent, Style::TEXT.centred());
}

/// What a list shows until the replays have been read.
pub(super) fn draw_reading(canvas: &mut Canvas, hue: Hue, cx: &Context) {
    draw_progress(canvas, "Reading the replays", cx.archive.progress(), hue);
}

/// Runs a job that changes the player's files, and is safe to stop at any point.
pub(super) struct Working<T> {
    /// The page's heading, and the panel's title.
    titles: [&'static str; 2],
    hue: Hue,
    job: Job<T, Steps>,
    steps: Steps,
    /// Gives the flow that closes or replaces this screen.
    done: fn(T, &mut Context) -> Flow,
}

impl<T: Send + 'static> Working<T> {
    pub(super) fn start<F: Future<Output = T> + Send + 'static>(
        titles: [&'static str; 2],
        hue: Hue,
        cx: &Context,
        work: impl FnOnce(Reporter<Steps>) -> F,
        done: fn(T, &mut Context) -> Flow,
    ) -> Self {
        Self { titles, hue, job: Job::with_progress(cx.jobs, work), steps: (0, 1), done }
    }
}

impl<T> Screen for Working<T> {
    fn name(&self) -> &'static str {
        "working"
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        if cx.nav(event) != Some(Nav::Back) {
            return Flow::Stay;
        }
        cx.cue(Cue::MenuBack);
        cx.inform("Stopped. Start it again to do the rest.");
        Flow::Pop
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        self.steps = self.job.progress().unwrap_or(self.steps);
        match cx.result(&mut self.job) {
            Some(result) => (self.done)(result, cx),
            None if self.job.is_running() => Flow::Stay,
            None => Flow::Pop,
        }
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.library_scanner.request();
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        TouchLayout::message()
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        ui::page(canvas, self.titles[0], self.hue);
        draw_progress(canvas, self.titles[1], self.steps, self.hue);
        cx.hints().add(Nav::Back, "Stop").draw(canvas);
    }
}
