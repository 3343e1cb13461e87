//! The review screen: the coach's analysis of a finished game.

mod analysis;
pub(crate) mod coached;
mod comparison;
mod list;
mod note;
mod report;
mod time;

use self::analysis::Analysis;
pub(crate) use self::analysis::print;
use self::coached::Coached;
pub(crate) use self::comparison::{Comparison, SIDE_PANEL, draw_verdict};
pub(crate) use self::note::draw_note;
use self::report::Report;
use super::View;
use crate::gfx::{Canvas, Hue, Rect, SCREEN, Style};
use crate::host::Job;
use crate::input::{Event, Nav};
use crate::sim::Timeline;
use crate::ui::{self, Context, Flow, Screen, TouchLayout};

const WAITING: Rect = SCREEN.centred(280, 64);

pub(crate) fn open<V: View<Rules: Coached>>(timeline: Timeline<V::Rules>) -> Box<dyn Screen> {
    let progress = (0, timeline.move_count());
    Box::new(ReviewScreen::<V> { timeline, job: Job::default(), progress, report: None })
}

struct ReviewScreen<V: View<Rules: Coached>> {
    timeline: Timeline<V::Rules>,
    job: Job<Analysis<V::Rules>, (usize, usize)>,
    /// How many moves are judged, of how many.
    progress: (usize, usize),
    report: Option<Report<V::Rules>>,
}

impl<V: View<Rules: Coached>> Screen for ReviewScreen<V> {
    fn name(&self) -> &'static str {
        "review"
    }

    fn enter(&mut self, cx: &mut Context) {
        if self.report.is_some() || self.job.is_running() {
            return;
        }
        let (timeline, archive) = (self.timeline.clone(), cx.archive.clone());
        self.job = Job::with_progress(cx.jobs, |reporter| {
            Analysis::of(timeline, archive, move |done, all| reporter.report((done, all)))
        });
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        match &mut self.report {
            Some(report) => report.input(event, &self.timeline, cx),
            None if cx.nav(event) == Some(Nav::Back) => Flow::Pop,
            None => Flow::Stay,
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        self.progress = self.job.progress().unwrap_or(self.progress);
        if let Some(analysis) = cx.result(&mut self.job) {
            if analysis.judgements.is_empty() {
                cx.inform("This game has no move to review");
                return Flow::Pop;
            }
            self.report = Some(Report::new(analysis, &self.timeline));
        } else if self.report.is_none() && !self.job.is_running() {
            return Flow::Pop;
        }
        Flow::Stay
    }

    fn is_still(&self, _cx: &Context) -> bool {
        self.report.is_some()
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        match self.report {
            Some(_) => Comparison::touch_layout(),
            None => TouchLayout::page().row(WAITING),
        }
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        ui::page(canvas, "Review", V::HUE);
        if let Some(report) = &self.report {
            return report.draw(canvas, &self.timeline, V::HUE, cx);
        }
        let (done, total) = self.progress;
        draw_waiting(canvas, done, total, V::HUE);
        cx.hints().add(Nav::Back, "Back").draw(canvas);
    }
}

fn draw_waiting(canvas: &mut Canvas, done: usize, total: usize, hue: Hue) {
    let area = WAITING;
    ui::panel(canvas, area);
    let text = format_args!("Analysed {done} of {total} moves");
    canvas.text(area.mid_x(), area.y + 16, text, Style::TEXT.centred());
    let bar = Rect::new(area.x + 16, area.y + 36, area.w - 32, 10);
    ui::meter(canvas, bar, done as u64, total as u64, hue);
}
