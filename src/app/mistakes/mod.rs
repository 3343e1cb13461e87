//! "Your mistakes": the player's own mistakes as puzzles, with spaced repetition.

mod attempt;
mod scan;
mod schedule;
mod session;

use std::marker::PhantomData;

use jiff::civil::Date;

use self::scan::ScanResult;
use self::schedule::{INTERVALS, SESSION_LENGTH};
use self::session::PracticeSession;
use crate::app::View;
use crate::app::review::coached::Coached;
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, SCREEN, Style};
use crate::host::Job;
use crate::input::{Event, Nav};
use crate::session::People;
use crate::store::Exercise;
use crate::ui::{
    self, Context, Counted, Flow, Item, Menu, MenuEvent, ROW, Screen, Tile, TouchLayout,
};

const TITLE: &str = "Your mistakes";
const PANEL: Rect = SCREEN.centred(424, 232).moved(0, 4);
const CONTENT: Rect = Rect::new(PANEL.x + 16, PANEL.y + 32, PANEL.w - 32, PANEL.h - 44);
const CHART: Rect = Rect::new(CONTENT.x + 168, CONTENT.y, CONTENT.w - 168, 120);
const MENU: Rect = Rect::new(CONTENT.x, CONTENT.bottom() - ROW, CONTENT.w, ROW);

/// Makes a tile open the drill.
pub(crate) fn opened_by<V: View<Rules: Coached>>(tile: Tile) -> Tile {
    let help = "Retry the worst mistakes from your own games, until you get them right.";
    tile.help(help).opens("Open", |cx| {
        Flow::push(Overview::<V> {
            scan: Job::default(),
            scanned: None,
            today: cx.home.today(),
            menu: Menu::new(MENU, Vec::new()),
            view: PhantomData,
        })
    })
}

struct Overview<V> {
    scan: Job<ScanResult, ScanResult>,
    scanned: Option<ScanResult>,
    today: Date,
    menu: Menu<()>,
    view: PhantomData<V>,
}

impl<V: View<Rules: Coached>> Overview<V> {
    fn exercises(&self) -> &[Exercise] {
        self.scanned.as_ref().map_or(&[], |scanned| &scanned.exercises)
    }

    fn due(&self) -> usize {
        self.exercises().iter().filter(|it| it.due <= self.today).count()
    }

    fn show(&mut self, scanned: ScanResult) {
        self.scanned = Some(scanned);
        let (label, count) = match self.due() {
            0 => ("Practise ahead", self.exercises().len()),
            due => ("Start", due),
        };
        let item = Item::button((), label)
            .value(Counted(count.min(SESSION_LENGTH) as u64, "position").to_string());
        self.menu.set_items(Vec::from_iter((count > 0).then_some(item)));
    }

    fn draw_schedule(&self, canvas: &mut Canvas, scanned: &ScanResult) {
        ui::titled_panel(canvas, PANEL, "Schedule", V::HUE);
        let exercises = self.exercises();
        let plate = Rect::new(CONTENT.x, CONTENT.y, 148, 52);
        canvas.fill(plate, Ink::VOID);
        canvas.bevel(plate, Ink::DUSK, Ink::HAZE);
        let figure = Font::Banner.ink(Ink::WHITE).shadow(V::HUE.dark()).centred();
        canvas.text(plate.mid_x(), plate.y + 9, self.due(), figure);
        canvas.text(plate.mid_x(), plate.y + 38, "due today", Style::MUTED.centred());

        let total = |count: fn(&Exercise) -> u32| {
            exercises.iter().map(|it| u64::from(count(it))).sum::<u64>()
        };
        let next = exercises.iter().map(|it| it.due).filter(|&due| due > self.today).min();
        let facts = [
            ("Positions", exercises.len().to_string()),
            ("Solved", format!("{} of {}", total(|it| it.solved), total(|it| it.tries))),
            ("Next due", next.map_or("none yet".to_owned(), |day| due_text(day, self.today))),
        ];
        for ((label, value), row) in facts.into_iter().zip(0..) {
            let y = plate.bottom() + 14 + 20 * row;
            canvas.text(plate.x, y, label, Style::MUTED);
            canvas.text(plate.right(), y, value, Style::TEXT.right());
            canvas.dither(Rect { y: y + 12, h: 1, ..plate }, Ink::HAZE, 8);
        }
        draw_chart(canvas, exercises, V::HUE);

        let y = CHART.bottom() + 16;
        if scanned.left > 0 {
            let (done, all) = (scanned.done, scanned.done + scanned.left);
            canvas.text(
                CONTENT.x,
                y,
                format_args!("Analysing game {} of {all}", done + 1),
                Style::MUTED,
            );
            ui::meter(canvas, Rect { y: y + 12, h: 8, ..CONTENT }, done as u64, all as u64, V::HUE);
        } else {
            let rule = "Find a good move in each position. Each time you solve one, it waits \
                longer to come back. If you miss it, it counts as new again.";
            canvas.paragraph(Rect { y, h: 24, ..CONTENT }, rule, Style::MUTED);
        }
        self.menu.draw(canvas, V::HUE);
    }
}

/// `today`, `tomorrow` or `in 3 days`.
fn due_text(day: Date, today: Date) -> String {
    match day.since(today).map_or(0, |span| span.get_days()) {
        ..=0 => "today".to_owned(),
        1 => "tomorrow".to_owned(),
        days => format!("in {days} days"),
    }
}

/// A bar chart of the positions at each interval, drawn as stacks of bricks.
fn draw_chart(canvas: &mut Canvas, exercises: &[Exercise], hue: Hue) {
    const BRICK: i32 = 8;
    let mut counts = [0_usize; INTERVALS.len() + 1];
    exercises.iter().for_each(|it| counts[usize::from(it.streak).min(INTERVALS.len())] += 1);
    let (floor, width) = (CHART.bottom() - 14, CHART.w / counts.len() as i32);
    let max_bricks = ((floor - CHART.y - 26) / BRICK) as usize;
    let per_brick = counts.iter().max().map_or(1, |most| most.div_ceil(max_bricks).max(1));
    canvas.text(CHART.x, CHART.y, "Positions, by days between tries", Style::MUTED);
    canvas.fill(Rect::new(CHART.x, CHART.y + 12, CHART.w, floor - CHART.y - 12), Ink::VOID);
    canvas.hline(CHART.x, floor, CHART.w, Ink::MUTED);
    for (step, &count) in counts.iter().enumerate() {
        let (x, bricks) =
            (CHART.x + step as i32 * width + width / 2, count.div_ceil(per_brick) as i32);
        let hue = if step == INTERVALS.len() { Hue::Green } else { hue };
        (1..=bricks)
            .for_each(|row| canvas.block(Rect::new(x - 12, floor - row * BRICK, 24, BRICK), hue));
        canvas.text(x, floor - bricks * BRICK - 10, count, Style::TEXT.centred());
        match step.checked_sub(1) {
            Some(step) => canvas.text(x, floor + 5, INTERVALS[step], Style::MUTED.centred()),
            None => canvas.text(x, floor + 5, "New", Style::MUTED.centred()),
        };
    }
}

impl<V: View<Rules: Coached>> Screen for Overview<V> {
    fn name(&self) -> &'static str {
        "mistakes"
    }

    fn enter(&mut self, cx: &mut Context) {
        cx.scan_library();
        let (archive, people) = (cx.archive.clone(), People::of(&cx.settings));
        let scan = |reporter| scan::scan::<V::Rules>(archive, people, reporter);
        (self.scan, self.today) = (Job::with_progress(cx.jobs, scan), cx.home.today());
        // What was shown before a session is out of date.
        self.scanned = None;
        self.menu.set_items(Vec::new());
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        match cx.menu(&mut self.menu, event) {
            Some(MenuEvent::Chosen(())) => {
                self.scan.cancel();
                Flow::push(PracticeSession::<V>::new(
                    schedule::next_session(self.exercises(), self.today),
                    cx,
                ))
            }
            Some(MenuEvent::Back) => Flow::Pop,
            _ => Flow::Stay,
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        self.scan.progress().into_iter().for_each(|scanned| self.show(scanned));
        match self.scan.poll() {
            Some(Ok(scanned)) => {
                self.scan.cancel();
                self.show(scanned);
            }
            Some(Err(cause)) => {
                cx.warn(ui::capitalised(cause));
                return Flow::Pop;
            }
            None => {}
        }
        Flow::Stay
    }

    fn is_still(&self, _cx: &Context) -> bool {
        !self.scan.is_running()
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        TouchLayout::page().row(PANEL)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        ui::page(canvas, TITLE, V::HUE);
        let mut hints = cx.hints();
        match &self.scanned {
            Some(scanned) if scanned.left > 0 || !scanned.exercises.is_empty() => {
                self.draw_schedule(canvas, scanned);
            }
            Some(_) => {
                let content =
                    ui::titled_panel(canvas, SCREEN.centred(280, 88), "No mistakes yet", V::HUE);
                let advice = "Play a game to its end. The coach then picks out your worst mistakes for you to try again.";
                canvas.paragraph(content.inset(10), advice, Style::TEXT.centred());
            }
            None if !cx.archive.is_complete() => super::working::draw_reading(canvas, V::HUE, cx),
            None => {}
        }
        if self.menu.selected().is_some() {
            hints.menu(&self.menu).add(Nav::Accept, "Start");
        }
        hints.add(Nav::Back, "Back").draw(canvas);
    }
}
