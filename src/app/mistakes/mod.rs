//! "Your mistakes": the costly positions of the player's own games, as a drill.

mod attempt;
mod gather;
mod schedule;
mod sitting;

use std::marker::PhantomData;

use jiff::civil::Date;

use self::gather::Gathered;
use self::schedule::{INTERVALS, SITTING};
use self::sitting::Sitting;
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
const ROOM: Rect = Rect::new(PANEL.x + 16, PANEL.y + 32, PANEL.w - 32, PANEL.h - 44);
const BOXES: Rect = Rect::new(ROOM.x + 168, ROOM.y, ROOM.w - 168, 120);
const MENU: Rect = Rect::new(ROOM.x, ROOM.bottom() - ROW, ROOM.w, ROW);

/// Makes a tile open the drill.
pub(crate) fn opened_by<V: View<Rules: Coached>>(tile: Tile) -> Tile {
    let help = "The costly positions from your own games come back, until you get them right.";
    tile.help(help).opens("Open", |cx| {
        Flow::push(Overview::<V> {
            gathering: Job::default(),
            gathered: None,
            today: cx.home.today(),
            menu: Menu::new(MENU, Vec::new()),
            view: PhantomData,
        })
    })
}

struct Overview<V> {
    gathering: Job<Gathered, Gathered>,
    gathered: Option<Gathered>,
    today: Date,
    menu: Menu<()>,
    view: PhantomData<V>,
}

impl<V: View<Rules: Coached>> Overview<V> {
    fn exercises(&self) -> &[Exercise] {
        self.gathered.as_ref().map_or(&[], |gathered| &gathered.exercises)
    }

    fn due(&self) -> usize {
        self.exercises().iter().filter(|it| it.due <= self.today).count()
    }

    fn show(&mut self, gathered: Gathered) {
        self.gathered = Some(gathered);
        let (label, count) = match self.due() {
            0 => ("Practise ahead", self.exercises().len()),
            due => ("Start", due),
        };
        let item = Item::button((), label)
            .value(Counted(count.min(SITTING) as u64, "position").to_string());
        self.menu.set_items(Vec::from_iter((count > 0).then_some(item)));
    }

    fn draw_schedule(&self, canvas: &mut Canvas, gathered: &Gathered) {
        ui::titled_panel(canvas, PANEL, "The schedule", V::HUE);
        let exercises = self.exercises();
        let plate = Rect::new(ROOM.x, ROOM.y, 148, 52);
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
            ("Next due", next.map_or("none yet".to_owned(), |day| when(day, self.today))),
        ];
        for ((label, value), row) in facts.into_iter().zip(0..) {
            let y = plate.bottom() + 14 + 20 * row;
            canvas.text(plate.x, y, label, Style::MUTED);
            canvas.text(plate.right(), y, value, Style::TEXT.right());
            canvas.dither(Rect { y: y + 12, h: 1, ..plate }, Ink::HAZE, 8);
        }
        draw_boxes(canvas, exercises, V::HUE);

        let y = BOXES.bottom() + 16;
        if gathered.left > 0 {
            let (done, all) = (gathered.done, gathered.done + gathered.left);
            canvas.text(
                ROOM.x,
                y,
                format_args!("The coach is looking at game {} of {all}", done + 1),
                Style::MUTED,
            );
            ui::meter(canvas, Rect { y: y + 12, h: 8, ..ROOM }, done as u64, all as u64, V::HUE);
        } else {
            let rule = "Find a move that is no mistake. Each time that you do, the position \
                stays away for longer. Miss it, and it starts again.";
            canvas.paragraph(Rect { y, h: 24, ..ROOM }, rule, Style::MUTED);
        }
        self.menu.draw(canvas, V::HUE);
    }
}

/// `today`, `tomorrow` or `in 3 days`.
fn when(day: Date, today: Date) -> String {
    match day.since(today).map_or(0, |span| span.get_days()) {
        ..=0 => "today".to_owned(),
        1 => "tomorrow".to_owned(),
        days => format!("in {days} days"),
    }
}

/// A stack of bricks for each step of the schedule, as high as its share of the positions.
fn draw_boxes(canvas: &mut Canvas, exercises: &[Exercise], hue: Hue) {
    const BRICK: i32 = 8;
    let mut counts = [0_usize; INTERVALS.len() + 1];
    exercises.iter().for_each(|it| counts[usize::from(it.streak).min(INTERVALS.len())] += 1);
    let (floor, width) = (BOXES.bottom() - 14, BOXES.w / counts.len() as i32);
    let room = ((floor - BOXES.y - 26) / BRICK) as usize;
    let per_brick = counts.iter().max().map_or(1, |most| most.div_ceil(room).max(1));
    canvas.text(BOXES.x, BOXES.y, "Positions, by days between tries", Style::MUTED);
    canvas.fill(Rect::new(BOXES.x, BOXES.y + 12, BOXES.w, floor - BOXES.y - 12), Ink::VOID);
    canvas.hline(BOXES.x, floor, BOXES.w, Ink::MUTED);
    for (step, &count) in counts.iter().enumerate() {
        let (x, bricks) =
            (BOXES.x + step as i32 * width + width / 2, count.div_ceil(per_brick) as i32);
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
        let (archive, people) = (cx.archive.clone(), People::of(&cx.settings));
        let gather = |reporter| gather::gather::<V::Rules>(archive, people, reporter);
        (self.gathering, self.today) = (Job::with_progress(cx.jobs, gather), cx.home.today());
        // What was shown before a sitting is out of date.
        self.gathered = None;
        self.menu.set_items(Vec::new());
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        match cx.menu(&mut self.menu, event) {
            Some(MenuEvent::Chosen(())) => {
                self.gathering.cancel();
                Flow::push(Sitting::<V>::new(schedule::sitting(self.exercises(), self.today), cx))
            }
            Some(MenuEvent::Back) => Flow::Pop,
            _ => Flow::Stay,
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        self.gathering.progress().into_iter().for_each(|gathered| self.show(gathered));
        match self.gathering.poll() {
            Some(Ok(gathered)) => {
                self.gathering.cancel();
                self.show(gathered);
            }
            Some(Err(fault)) => {
                cx.warn(ui::capitalised(fault));
                return Flow::Pop;
            }
            None => {}
        }
        Flow::Stay
    }

    fn is_still(&self, _cx: &Context) -> bool {
        !self.gathering.is_running()
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        TouchLayout::page().row(PANEL)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        ui::page(canvas, TITLE, V::HUE);
        let mut hints = cx.hints();
        match &self.gathered {
            Some(gathered) if gathered.left > 0 || !gathered.exercises.is_empty() => {
                self.draw_schedule(canvas, gathered);
            }
            Some(_) => {
                let room =
                    ui::titled_panel(canvas, SCREEN.centred(280, 88), "No mistakes yet", V::HUE);
                let advice = "Play a game to its end. The coach then picks out its costliest positions for you to try again.";
                canvas.paragraph(room.inset(10), advice, Style::TEXT.centred());
            }
            None => {}
        }
        if self.menu.selected().is_some() {
            hints.menu(&self.menu).add(Nav::Accept, "Start");
        }
        hints.add(Nav::Back, "Back").draw(canvas);
    }
}
