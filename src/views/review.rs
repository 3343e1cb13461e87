//! The coach's look back over a finished game.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Context, Flow, Screen, View};
use crate::bots::coach::{self, Coach, Judgement, Review};
use crate::bots::thinker::Thinker;
use crate::gfx::{Canvas, Font, Ink, Rect, Style};
use crate::input::{Event, Nav};
use crate::session::{Chart, Game, Launch};
use crate::sim::{Rules, Seat, Timeline};
use crate::ui::{self, Item, Menu, MenuEvent};

const POSITION: Rect = Rect::new(16, 44, 336, 288);
const REPORT: Rect = Rect::new(360, 44, 264, 288);
const GRAPH: Rect = Rect::new(REPORT.x + 8, REPORT.y + 12, REPORT.w - 16, 108);
const LIST: Rect = Rect::new(GRAPH.x, GRAPH.bottom() + 8, GRAPH.w, 4 * ui::ROW);

type MoveOf<V> = <<V as Reviewed>::Coach as Coach<<V as View>::Rules>>::Move;

/// A game that has a coach.
pub(crate) trait Reviewed: View {
    type Coach: Coach<Self::Rules>;

    /// What the game calls a move, such as `Piece`.
    const MOVE: &'static str;

    fn coach(config: &<Self::Rules as Rules>::Config) -> Self::Coach;

    /// Draws the position with a move shown on it, in an area of 156x244 pixels.
    fn draw_move(
        canvas: &mut Canvas,
        area: Rect,
        before: &Self::Rules,
        seat: Seat,
        made: &MoveOf<Self>,
    );
}

pub(crate) fn open<V: Reviewed>(timeline: Timeline<V::Rules>) -> Box<dyn Screen> {
    let judged = Arc::new(AtomicUsize::new(0));
    // The review stops when the screen, and with it the count, is dropped.
    let progress = Arc::downgrade(&judged);
    let mut thinker = Thinker::spawn(move |timeline: Timeline<V::Rules>| {
        let config = timeline.config().clone();
        coach::review(
            timeline,
            V::coach(&config),
            |seat| V::Rules::is_human(&config, seat),
            |done| {
                let Some(judged) = progress.upgrade() else { return ControlFlow::Break(()) };
                judged.store(done, Ordering::Relaxed);
                ControlFlow::Continue(())
            },
        )
    });
    thinker.ask(timeline.clone());
    Box::new(ReviewScreen::<V> { timeline, thinker, judged, report: None })
}

struct ReviewScreen<V: Reviewed> {
    timeline: Timeline<V::Rules>,
    thinker: Thinker<Timeline<V::Rules>, Review<MoveOf<V>>>,
    judged: Arc<AtomicUsize>,
    report: Option<Report<V>>,
}

struct Mistake<V: Reviewed> {
    number: usize,
    /// Its place along the chart.
    point: usize,
    before: V::Rules,
    judgement: Judgement<MoveOf<V>>,
}

struct Report<V: Reviewed> {
    chart: Chart,
    mistakes: Vec<Mistake<V>>,
    menu: Menu<usize>,
}

impl<V: Reviewed> Report<V> {
    fn new(review: Review<MoveOf<V>>, timeline: &mut Timeline<V::Rules>) -> Self {
        let Review { standings, mistakes } = review;
        let mistake = |(number, judgement): (usize, Judgement<MoveOf<V>>)| {
            timeline.seek_move(number);
            let point = standings.partition_point(|&(earlier, _)| earlier < number);
            Mistake { number, point, before: timeline.state().clone(), judgement }
        };
        let mistakes: Vec<Mistake<V>> = mistakes.into_iter().map(mistake).collect();
        let items = mistakes.iter().enumerate().map(|(rank, mistake)| {
            Item::button(rank, format!("{}. {} {}", rank + 1, V::MOVE, mistake.number + 1))
                .value("Take over")
        });
        let items = [Item::heading("The costliest moves")].into_iter().chain(items).collect();
        let values = standings.into_iter().map(|(_, standing)| standing).collect();
        let chart = Chart { title: "How the position stood".to_owned(), values, has_scale: false };
        Self { chart, mistakes, menu: Menu::new(LIST, items) }
    }

    fn draw_faultless(&self, canvas: &mut Canvas) {
        let room = ui::titled_panel(canvas, canvas.bounds().centred(440, 220), "Faultless", V::HUE);
        let praise = "The coach found no move to improve on.";
        canvas.text(room.mid_x(), room.y + 8, praise, Style::TEXT.centred());
        self.chart.draw(canvas, Rect { y: room.y + 28, h: room.h - 28, ..room }.inset(4), V::HUE);
    }

    fn draw(&self, canvas: &mut Canvas) {
        let Some(chosen) = self.menu.selected() else { return self.draw_faultless(canvas) };
        ui::panel(canvas, POSITION);
        ui::panel(canvas, REPORT);
        let plot = self.chart.draw(canvas, GRAPH, V::HUE);
        for (rank, mistake) in self.mistakes.iter().enumerate().rev() {
            let (x, y) = plot.point(mistake.point);

            canvas.disc(x, y, 6, Ink::VOID);
            canvas.disc(x, y, 5, if rank == chosen { Ink::ACCENT } else { Ink::MUTED });
            canvas.text(x - 2, y - 3, rank + 1, Font::Body.ink(Ink::VOID));
        }
        let Mistake { before, judgement, .. } = &self.mistakes[chosen];
        self.menu.draw(canvas, V::HUE);
        let sides =
            [("Played", &judgement.played, Ink::BAD), ("Better", &judgement.better, Ink::GOOD)];
        for ((title, made, ink), side) in sides.into_iter().zip(0..) {
            let area = Rect::new(POSITION.x + 8 + side * 164, POSITION.y + 32, 156, 244);
            canvas.text(area.mid_x(), POSITION.y + 14, title, Font::Heading.ink(ink).centred());
            canvas.clipped(area, |canvas| V::draw_move(canvas, area, before, judgement.seat, made));
            let y = LIST.bottom() + 16 + side * 36;
            canvas.text(LIST.x + 2, y, title, Font::Body.ink(ink));
            canvas.text(LIST.x + 2, y + 12, made, Style::TEXT.within(LIST.w - 4));
        }
    }
}

impl<V: Reviewed> Screen for ReviewScreen<V> {
    fn name(&self) -> &'static str {
        "review"
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        let Some(report) = &mut self.report else {
            return if cx.nav(event) == Some(Nav::Back) { Flow::Pop } else { Flow::Stay };
        };
        match cx.menu(&mut report.menu, event) {
            Some(MenuEvent::Chosen(rank)) => {
                let mut timeline = self.timeline.clone();
                timeline.seek_move(report.mistakes[rank].number);
                Flow::play(Launch::taking_over(timeline))
            }
            Some(MenuEvent::Back) => Flow::Pop,
            _ => Flow::Stay,
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        if let Some(review) = self.thinker.answer(cx.headless) {
            self.report = Some(Report::new(review, &mut self.timeline));
        }
        Flow::Stay
    }

    fn is_still(&self, _cx: &Context) -> bool {
        self.report.is_some()
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        ui::page(canvas, "Review", V::HUE);
        let mut hints = cx.hints();
        if let Some(report) = &self.report {
            report.draw(canvas);
            if !report.mistakes.is_empty() {
                hints.group(&[Nav::Up, Nav::Down], "Move").add(Nav::Accept, "Take over before it");
            }
        } else {
            let area = canvas.bounds().centred(280, 64);
            let (done, total) = (self.judged.load(Ordering::Relaxed), self.timeline.move_count());
            ui::panel(canvas, area);
            let text = format_args!("The coach has seen {done} of {total} moves");
            canvas.text(area.mid_x(), area.y + 16, text, Style::TEXT.centred());
            let bar = Rect::new(area.x + 16, area.y + 36, area.w - 32, 10);
            ui::meter(canvas, bar, done as u64, total as u64, V::HUE);
        }
        hints.add(Nav::Back, "Back").draw(canvas);
    }
}
