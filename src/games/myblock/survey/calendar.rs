//! The calendar of daily puzzles. Each solved day gets a house.

use std::fmt::Display;

use jiff::Span;
use jiff::civil::Date;

use super::game::class_of;
use super::{SurveyView, daily};
use crate::app::View;
use crate::audio::Cue;
use crate::games::myblock::draw::grid;
use crate::games::myblock::draw::house::{FINISHED, HouseSprite};
use crate::games::myblock::page_nav;
use crate::gfx::{Canvas, Font, Hue, Ink, LINE, Rect, Style};
use crate::input::{Event, Mouse, Nav};
use crate::rules::myblock::survey::{Options, Survey};
use crate::session::Launch;
use crate::store::SolvedDays;
use crate::ui::{self, Clock, Context, Counted, Flow, Screen, TouchLayout};

const HUE: Hue = SurveyView::HUE;
const MONTH: Rect = Rect::new(24, 44, 408, 288);
const STREAK: Rect = Rect::new(440, MONTH.y, 176, 112);
const DAY: Rect = Rect::new(STREAK.x, STREAK.bottom() + 8, STREAK.w, MONTH.h - STREAK.h - 8);
const CELL: (i32, i32) = (56, 40);
/// Six weeks hold any month.
const CELLS: i32 = 42;
/// The buttons that turn the month, for the mouse.
const ARROWS: [(Nav, char, Rect); 2] = [
    (Nav::Previous, '◀', Rect::new(MONTH.x + 4, MONTH.y + 3, 24, 14)),
    (Nav::Next, '▶', Rect::new(MONTH.right() - 28, MONTH.y + 3, 24, 14)),
];

pub(super) struct Calendar {
    solved: SolvedDays,
    today: Date,
    /// Never after today. Its month is the one that shows.
    cursor: Date,
    /// The grade and size of the cursor's puzzle.
    class: String,
}

impl Calendar {
    pub(super) fn new(today: Date, cx: &Context) -> Self {
        Self { solved: daily::solved_days(&cx.archive), today, cursor: today, class: class(today) }
    }

    /// The days that show, from the Monday on or before the first of the month.
    fn days(&self) -> impl Iterator<Item = (Date, Rect)> + use<> {
        let first = self.cursor.first_of_month();
        let before = i32::from(first.weekday().to_monday_zero_offset());
        (0..CELLS).map(move |index| {
            let (x, y) = (MONTH.x + 8 + index % 7 * CELL.0, MONTH.y + 40 + index / 7 * CELL.1);
            let day = first.saturating_add(Span::new().days(index - before));
            (day, Rect::new(x, y, CELL.0, CELL.1).inset(1))
        })
    }

    fn go_to(&mut self, day: Date, cx: &mut Context) {
        let day = day.min(self.today);
        if std::mem::replace(&mut self.cursor, day) != day {
            self.class = class(day);
            cx.cue(Cue::MenuMove);
        }
    }

    fn mouse(&mut self, mouse: Mouse, cx: &mut Context) -> Option<Nav> {
        if let Some(&(nav, ..)) = ARROWS.iter().find(|it| it.2.contains(mouse.x, mouse.y)) {
            return mouse.is_click().then_some(nav);
        }
        let (day, _) = self.days().find(|(_, area)| area.contains(mouse.x, mouse.y))?;
        let is_in_month = day.month() == self.cursor.month();
        // Only a click turns to another month, or the days would move under the pointer.
        if day <= self.today && (is_in_month || mouse.is_click()) {
            self.go_to(day, cx);
        }
        (mouse.is_click() && is_in_month && day == self.cursor).then_some(Nav::Accept)
    }

    fn draw_day(&self, canvas: &mut Canvas, day: Date, area: Rect) {
        let is_in_month = day.month() == self.cursor.month();
        let is_lit = is_in_month && day <= self.today;
        canvas.fill(area, if is_lit { Hue::Green.deep() } else { Ink::NIGHT });
        if is_lit {
            canvas.outline(area, Hue::Green.dark());
        }
        let ink = if is_lit { Ink::WHITE } else { Ink::MUTED };
        let font = if is_in_month { Font::Heading } else { Font::Body };
        canvas.text(area.x + 4, area.y + 5, day.day(), font.ink(ink));
        let (foot, note) = (area.bottom() - 11, Font::Body.ink(ink));
        if self.solved.contains(day) && is_lit {
            let plot = Rect::new(area.right() - 28, area.y + 6, 24, 19);
            HouseSprite::new(plot, 15, day.day() as u32).draw(canvas, FINISHED);
        }
        if let Some(time) = self.solved.time(day).filter(|_| is_lit) {
            canvas.text(area.right() - 4, foot, Clock(time), note.right());
        } else if self.solved.contains(day) {
            canvas.text(area.right() - 4, foot, '✓', note.right());
        } else if day == self.today {
            canvas.text(area.x + 4, foot, "Today", note);
        }
        if day == self.cursor {
            grid::brackets(canvas, area, Ink::ACCENT);
        }
    }

    fn draw_month(&self, canvas: &mut Canvas) {
        ui::titled_panel(canvas, MONTH, self.cursor.strftime("%B %Y"), HUE);
        let has_next = self.cursor.last_of_month() < self.today;
        for (_, arrow, area) in ARROWS.into_iter().filter(|it| it.0 != Nav::Next || has_next) {
            canvas.rounded(area, Ink::VOID);
            canvas.label(area, arrow, Font::Body.ink(HUE.light()));
        }
        for (day, area) in self.days().take(7) {
            canvas.text(area.mid_x(), area.y - 13, day.strftime("%a"), Style::MUTED.centred());
        }
        self.days().for_each(|(day, area)| self.draw_day(canvas, day, area));
    }

    fn draw_streak(&self, canvas: &mut Canvas) {
        let room = ui::titled_panel(canvas, STREAK, "Streak", HUE);
        let days = |count: usize| Counted(count as u64, "day");
        let style = Font::Title.ink(Ink::WHITE).shadow(Ink::HAZE).centred();
        canvas.text(room.mid_x(), room.y + 12, days(self.solved.streak(self.today)), style);
        canvas.hline(room.x, room.y + 40, room.w, Ink::HAZE);
        figure(canvas, room.y + 50, "Longest", days(self.solved.longest_streak()));
        figure(canvas, room.y + 66, "Total solved", self.solved.count());
    }

    fn draw_choice(&self, canvas: &mut Canvas) {
        let room = ui::titled_panel(canvas, DAY, self.cursor.strftime("%a %-d %b"), HUE);
        figure(canvas, room.y + 6, "Puzzle", &self.class);
        let is_solved = self.solved.contains(self.cursor);
        match self.solved.time(self.cursor) {
            Some(time) => figure(canvas, room.y + 22, "Solved", Clock(time)),
            None if is_solved => figure(canvas, room.y + 22, "Solved", "with help"),
            None => figure(canvas, room.y + 22, "Solved", "not yet"),
        }
        canvas.hline(room.x, room.y + 40, room.w, Ink::HAZE);
        let note = if is_solved {
            "You can solve it again, but only the first solution is timed."
        } else {
            "Everyone gets the same puzzle. They grow harder from Monday to Sunday.\n\n\
            Only the first solution is timed. A missed day can be caught up."
        };
        canvas.paragraph(Rect { y: room.y + 50, h: 7 * LINE, ..room }, note, Style::TEXT);
    }
}

fn class(day: Date) -> String {
    class_of(&Options::like_daily(day))
}

fn figure(canvas: &mut Canvas, y: i32, label: &str, value: impl Display) {
    canvas.text(DAY.x + 8, y, label, Style::MUTED);
    canvas.text(DAY.right() - 8, y, value, Style::TEXT.right());
}

impl Screen for Calendar {
    fn name(&self) -> &'static str {
        "calendar"
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        let nav = match *event {
            Event::Mouse(mouse) => page_nav(mouse).or_else(|| self.mouse(mouse, cx)),
            _ => cx.nav(event),
        };
        let step = match nav {
            Some(Nav::Left) => Span::new().days(-1),
            Some(Nav::Right) => Span::new().days(1),
            Some(Nav::Up) => Span::new().days(-7),
            Some(Nav::Down) => Span::new().days(7),
            Some(Nav::Previous) => Span::new().months(-1),
            Some(Nav::Next) => Span::new().months(1),
            Some(Nav::Accept) => {
                cx.cue(Cue::MenuSelect);
                return match daily::save_of(self.cursor, &cx.archive) {
                    Some(save) => Flow::Continue(save),
                    None => Flow::play(Launch::<Survey>::new(Options::daily(self.cursor), 0)),
                };
            }
            Some(Nav::Back) => {
                cx.cue(Cue::MenuBack);
                return Flow::Pop;
            }
            _ => return Flow::Stay,
        };
        self.go_to(self.cursor.saturating_add(step), cx);
        Flow::Stay
    }

    fn library_changed(&mut self, cx: &mut Context) {
        self.solved = daily::solved_days(&cx.archive);
    }

    fn is_still(&self, _cx: &Context) -> bool {
        true
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        TouchLayout::page().row(MONTH).row(STREAK).beside(DAY)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        ui::page(canvas, "Daily puzzle", HUE);
        self.draw_month(canvas);
        self.draw_streak(canvas);
        self.draw_choice(canvas);
        let mut hints = cx.hints();
        hints.group(&[Nav::Left, Nav::Right, Nav::Up, Nav::Down], "Day");
        hints.group(&[Nav::Previous, Nav::Next], "Month");
        hints.add(Nav::Accept, "Play").add(Nav::Back, "Back").draw(canvas);
    }
}
