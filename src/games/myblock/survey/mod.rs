//! The Survey puzzle in the window.

mod calendar;
mod controls;
mod cpu;
pub(crate) mod daily;
mod draw;
pub(crate) mod game;
mod lessons;
mod pictures;
mod play;
mod race;
pub(super) mod setup;

use self::controls::Solve;
use self::game::is_tutorial;
use self::play::cursor::Cursor;
use self::play::hint::ShownHint;
use super::copied_id;
use super::draw::backdrop;
use super::draw::house_animator::{Change, HouseAnimator};
use super::draw::sidebar;
use crate::app::{Play, Role, View};
use crate::audio::{Cue, Tune};
use crate::gfx::Rect;
use crate::gfx::{Canvas, Hue};
use crate::input::{self, Input, Nav, Phase, fixed_nav};
use crate::rules::myblock::survey::{Event, Line, Mark, ShapeErrors, Survey};
use crate::rules::myblock::{Cells, MyBlock};
use crate::session::Game;
use crate::sim::{Rules, Seat, Timeline};
use crate::ui::{Clipping, Context, Flow, Hints, TouchLayout};

/// How long newly marked cells flash.
const FLASH_TICKS: u32 = 10;

pub(crate) struct SurveyView {
    houses: HouseAnimator,
    /// The houses that are shown when the puzzle is solved.
    solution: MyBlock,
    id: String,
    title: String,
    cursor: Cursor,
    hint: Option<ShownHint>,
    /// The cells that were marked last, and for how many more ticks they flash.
    flash: (Cells, u32),
    is_live: bool,
    is_tutorial: bool,
    is_race: bool,
    /// It is a daily puzzle that was solved before, so its time does not count.
    is_repeat: bool,
    /// Where the mouse is, if it was used last.
    pointer: Option<(i32, i32)>,
    /// The mark that a finger makes.
    touch_mark: Mark,
}

impl SurveyView {
    /// Drops a hint that no longer holds. The tutorial always shows the next, and gives a finger
    /// the mark that it asks for.
    fn next_hint(&mut self, game: &Survey) {
        self.hint = self.is_tutorial.then(|| ShownHint::next(game, true)).flatten();
        self.touch_mark = self.hint.as_ref().map_or(self.touch_mark, |it| it.hint.mark());
    }

    /// Flashes cells that took a mark, real or in pencil, and sounds any error that they made.
    fn show_marked(&mut self, mark: Mark, cells: Cells, game: &Survey, cx: &mut Context) {
        self.flash = (cells, if cx.reduces_motion() { 0 } else { cx.duration(FLASH_TICKS) });
        cx.cue([Cue::MarkBuilt, Cue::MarkOpen, Cue::Erase][mark as usize]);
        let (puzzle, marks) = (game.puzzle(), game.marks().and(game.pencil()));
        let is_exceeded = |line: Line| {
            line.cells().meets(cells) && (line.cells() & marks.built).len() > puzzle.total(line)
        };
        let breaks_a_shape = ShapeErrors::of(puzzle, marks).broken.meets(cells);
        if breaks_a_shape || (mark == Mark::Built && puzzle.lines().any(is_exceeded)) {
            cx.cue(Cue::TotalExceeded);
        }
    }
}

impl View for SurveyView {
    type Rules = Survey;
    type Action = Solve;

    const HUE: Hue = Hue::Blue;
    const TUNE: Tune = Tune::Survey;
    const TOUCH_HELP: &'static [(&'static str, &'static str)] = &[
        ("Built, Open", "Choose the mark that your finger makes. Erase takes marks away."),
        ("Tap or drag", "Marks a cell or a rectangle. Mark again to erase."),
        ("Tap a sign", "Marks the rest of its line open, once its total is met."),
        ("What if", "Marks in pencil, until you keep the marks or wipe them."),
        ("Hint", "Explains the next step."),
    ];
    const RESULT_AREA: Option<Rect> = Some(sidebar::PANEL);

    fn new(timeline: &Timeline<Survey>, role: Role<'_, Survey>, cx: &mut Context) -> Self {
        let is_live = matches!(role, Role::Live(..));
        let day = timeline.config().date().filter(|_| is_live && !timeline.state().is_over());
        let puzzle = timeline.state().puzzle();
        let mut view = Self {
            houses: HouseAnimator::new(backdrop::grid(puzzle.size())),
            solution: puzzle.block(),
            id: puzzle.to_string(),
            title: Survey::summary(timeline).title,
            cursor: Cursor::new(),
            hint: None,
            flash: (Cells::NONE, 0),
            is_live,
            is_repeat: day.is_some_and(|day| daily::solved_days(&cx.archive).contains(day)),
            is_tutorial: is_tutorial(timeline.config()),
            is_race: false,
            pointer: None,
            touch_mark: Mark::Built,
        };
        view.resync(timeline);
        view
    }

    fn intercept(&mut self, event: &input::Event, play: &mut Play<'_, Survey>) -> Option<Flow> {
        match event {
            input::Event::Mouse(mouse) => self.mouse(*mouse, play).then_some(Flow::Stay),
            input::Event::Press(press)
                if self.cursor.dragged_area().is_some()
                    && press.phase == Phase::Down
                    && fixed_nav(press.source) == Some(Nav::Back) =>
            {
                self.cursor.cancel();
                Some(Flow::Stay)
            }
            _ => None,
        }
    }

    fn input(
        &mut self,
        Input { action, phase, .. }: Input<Solve>,
        play: &mut Play<'_, Survey>,
    ) -> Flow {
        match action {
            Solve::Built if play.cx.uses_touch() => self.touch_mark = Mark::Built,
            Solve::Open if play.cx.uses_touch() => self.touch_mark = Mark::Open,
            Solve::Erase if play.cx.uses_touch() => self.touch_mark = Mark::Unknown,
            _ => {
                self.pointer = None;
                self.act(action, phase, play);
            }
        }
        Flow::Stay
    }

    fn resume(&mut self, _play: &mut Play<'_, Survey>) {
        self.cursor.cancel();
    }

    fn react(&mut self, event: &Event, game: &Survey, cx: &mut Context) {
        match *event {
            Event::Marked(mark, cells) => {
                self.show_marked(mark, cells, game, cx);
                if !self.hint.as_ref().is_some_and(|it| it.is_half_followed(mark, cells, game)) {
                    self.next_hint(game);
                }
            }
            Event::Pencilled(mark, cells) => {
                self.cursor.is_pencil = true;
                self.show_marked(mark, cells, game, cx);
            }
            Event::WhatIfEnded => {
                self.cursor.is_pencil = false;
                cx.cue(Cue::Sweep);
            }
            Event::TotalMet(_) => cx.cue(Cue::TotalMet),
            Event::Solved => {
                self.hint = None;
                self.houses.celebrate(cx);
                for house in self.solution.houses() {
                    self.houses.start(house.number, house.footprint, Change::Build, cx);
                }
                cx.rumble(Seat(0), 60, 20);
            }
        }
    }

    fn animate(&mut self, _game: &Survey, cx: &mut Context) {
        self.houses.tick(cx);
        self.hint.iter_mut().for_each(ShownHint::tick);
        self.flash.1 = self.flash.1.saturating_sub(1);
    }

    fn resync(&mut self, timeline: &Timeline<Survey>) {
        self.houses.stop();
        self.cursor.cancel();
        // Undoing the first pencil mark leaves the what-if going, so the next mark is no surprise.
        self.cursor.is_pencil |= !timeline.state().pencil().known().is_empty();
        self.flash.1 = 0;
        self.next_hint(timeline.state());
    }

    fn draw(&self, canvas: &mut Canvas, timeline: &Timeline<Survey>, cx: &Context) {
        self.draw_scene(canvas, timeline, cx, false);
    }

    fn draw_hidden(&self, canvas: &mut Canvas, timeline: &Timeline<Survey>, cx: &Context) {
        self.draw_scene(canvas, timeline, cx, true);
    }

    fn hints(&self, _game: &Survey, hints: &mut Hints<'_>) {
        hints.group(&[Solve::Left, Solve::Right, Solve::Up, Solve::Down], "Move");
        hints.add(Solve::Built, "Built").lit(self.touch_mark == Mark::Built);
        hints.add(Solve::Open, "Open").lit(self.touch_mark == Mark::Open);
        hints.add(Solve::Erase, "Erase").lit(self.touch_mark == Mark::Unknown);
        if self.cursor.is_pencil {
            hints.add(Solve::WhatIf, "Wipe").add(Solve::Keep, "Keep");
            return;
        } else if !self.is_tutorial {
            hints.add(Solve::WhatIf, "What if");
        }
        hints.add(Solve::Hint, if self.hint.is_some() { "Mark it" } else { "Hint" });
    }

    fn touch_layout(&self, _game: &Survey) -> TouchLayout {
        let block = self.houses.grid.fenced();
        draw::panel::touch_layout(self.is_race).row(block).dragged_in(block)
    }

    fn pause_items(&self, _game: &Survey) -> Vec<(Solve, &'static str)> {
        let what_if: &[(Solve, &str)] = match (self.cursor.is_pencil, self.is_tutorial) {
            (true, _) => &[(Solve::Keep, "Keep the what-if"), (Solve::WhatIf, "Wipe the what-if")],
            (_, true) => &[],
            _ => &[(Solve::WhatIf, "What if")],
        };
        [&[(Solve::Hint, "Hint")], what_if, &[(Solve::CopyId, "Copy its ID")]].concat()
    }

    fn copy(timeline: &Timeline<Survey>) -> Option<Clipping> {
        Some(copied_id(timeline.state().puzzle()))
    }
}
