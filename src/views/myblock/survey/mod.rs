//! The Survey puzzle in the window.

mod controls;
mod draw;
mod lessons;
mod play;
mod results;
mod setup;

use self::controls::Solve;
use self::draw::board::{self, LineStatus};
use self::draw::panel;
use self::play::cursor::Cursor;
use self::play::tutorial::{self, is_tutorial};
use super::attract::BuildingDemo;
use super::draw::backdrop;
use super::draw::grid::{self, clamped};
use super::draw::house_animator::{Change, HouseAnimator};
use super::draw::sidebar::{self, Button};
use crate::audio::{Cue, Tune};
use crate::bots::myblock::Hint;
use crate::gfx::{Canvas, Hue, Ink, lerp};
use crate::input::{self, Input, Mouse, MouseButton, MouseChange, Nav, Phase, fixed_nav};
use crate::rules::myblock::survey::{CellMarks, Command, Event, Mark, Options, Survey};
use crate::rules::myblock::{Cell, Cells, MyBlock};
use crate::sim::{Rules, Seat, Timeline};
use crate::store::Setting;
use crate::ui::{Hints, capitalised};
use crate::views::{
    Attract, Context, Flow, Launch, Lesson, Manner, Outcome, Play, Role, Row, Summary, View,
};

/// How long newly marked cells flash.
const FLASH_TICKS: u32 = 10;

/// How long each of a hint's examples is shown.
const EXAMPLE_TICKS: u32 = 70;

/// A hint that is being shown.
struct ShownHint {
    hint: Hint,
    words: String,
    examples: Vec<CellMarks>,
    age: u32,
}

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
    /// Where the mouse is, if it was used last.
    pointer: Option<(i32, i32)>,
}

impl SurveyView {
    fn show_hint(&mut self, game: &Survey) {
        self.hint = Hint::for_game(game).filter(|_| !game.is_over()).map(|hint| ShownHint {
            hint,
            words: if self.is_tutorial {
                tutorial::explanation(&hint, game)
            } else {
                hint.to_string()
            },
            examples: hint.examples(game),
            age: 0,
        });
    }

    /// Drops a hint that no longer holds. The tutorial always shows the next.
    fn next_hint(&mut self, game: &Survey) {
        self.hint = None;
        if self.is_tutorial {
            self.show_hint(game);
        }
    }

    /// Shows a hint, or follows the one that is shown.
    fn hint(&mut self, play: &mut Play<'_, Survey>) {
        play.mark_assisted();
        match &self.hint {
            Some(shown) => apply(shown.hint.command(), play),
            None => {
                self.show_hint(play.state());
                play.cx.cue(Cue::Hint);
            }
        }
    }

    fn move_to(&mut self, cell: Cell, cx: &mut Context) {
        let cell = clamped(cell, self.houses.grid.size.interior());
        if std::mem::replace(&mut self.cursor.cell, cell) != cell && self.pointer.is_none() {
            cx.cue(Cue::Cursor);
        }
    }

    fn drag(&mut self, mark: Mark, is_down: bool, play: &mut Play<'_, Survey>) {
        if is_down {
            self.cursor.press(mark);
        } else if let Some(command) = self.cursor.release(mark, play.state()) {
            apply(command, play);
        }
    }

    fn is_pointing_away(&self) -> bool {
        let interior = self.houses.grid.rect(self.houses.grid.size.interior());
        self.pointer.is_some_and(|(x, y)| !interior.contains(x, y))
    }

    /// Returns whether the event was used up.
    fn mouse(&mut self, mouse: Mouse, play: &mut Play<'_, Survey>) -> bool {
        let cell = self.houses.grid.cell_at(mouse.x, mouse.y);
        self.pointer = Some((mouse.x, mouse.y));
        self.move_to(cell, play.cx);
        let mark = |button: MouseButton| {
            if button == MouseButton::Left { Mark::Built } else { Mark::Open }
        };
        let game = play.state();
        let sign = board::inner_lines(game.puzzle()).find(|line| line.cell(0) == cell);
        let met = sign
            .filter(|&line| LineStatus::of(game.puzzle(), game.marks(), line) == LineStatus::Met);
        match (mouse.change, met) {
            (MouseChange::Up(button), _) => self.drag(mark(button), false, play),
            (MouseChange::Down(button), _) if !self.is_pointing_away() => {
                self.drag(mark(button), true, play)
            }
            (MouseChange::Down(_), Some(line)) => {
                apply(Command::new(Mark::Open, line.cells() - game.marks().built), play);
            }
            _ if Button::clicked(&[panel::HINT_BUTTON], mouse).is_some() => self.hint(play),
            _ => return false,
        }
        true
    }

    fn marked(&mut self, mark: Mark, cells: Cells, game: &Survey, cx: &mut Context) {
        self.flash = (cells, if cx.is_calm() { 0 } else { cx.duration(FLASH_TICKS) });
        cx.cue([Cue::MarkBuilt, Cue::MarkOpen, Cue::Erase][mark as usize]);
        let mut lines = board::inner_lines(game.puzzle()).filter(|line| line.cells().meets(cells));
        if mark == Mark::Built && lines.any(|line| game.built_in(line) > game.puzzle().total(line))
        {
            cx.cue(Cue::TotalExceeded);
        }
        let is_half_followed = self.hint.as_ref().is_some_and(|ShownHint { hint, .. }| {
            let is_to_do = |cell: Cell| game.mark(cell) != mark;
            hint.mark() == mark
                && (cells - hint.cells()).is_empty()
                && hint.cells().iter().any(is_to_do)
        });
        if !is_half_followed {
            self.next_hint(game);
        }
    }

    fn draw_puzzle(&self, canvas: &mut Canvas, game: &Survey, cx: &Context) {
        let (grid, cursor) = (self.houses.grid, &self.cursor);
        let pending = cursor.pending(game);
        let marks = pending.map_or(game.marks(), |(mark, cells)| game.marks().with(mark, cells));
        let shows_cursor = self.is_live && (pending.is_some() || !self.is_pointing_away());
        let lit = if shows_cursor { cursor.cell.into() } else { Cells::NONE };
        board::cells(canvas, grid, game.puzzle(), marks);
        board::signs(canvas, grid, game.puzzle(), marks, lit);
        if let (cells, left @ 1..) = self.flash {
            grid.tint(canvas, cells, Ink::WHITE, lerp(0, 8, left, FLASH_TICKS));
        }
        if let Some(ShownHint { hint, examples, age, .. }) = &self.hint {
            let example = examples.iter().cycle().nth((age / EXAMPLE_TICKS) as usize);
            backdrop::number_lines(canvas, grid, grid.size.rows() - 1, grid.size.cols() - 1);
            board::hint(canvas, grid, hint, example.copied().unwrap_or_default());
        }
        if let Some(dragged_area) = cursor.dragged_area() {
            grid::dashes(canvas, grid.rect(dragged_area), Ink::WHITE, cx.scenery_clock());
        }
        if shows_cursor {
            grid::brackets(canvas, grid.square(cursor.cell), Ink::WHITE);
        }
    }

    fn draw_with(
        &self,
        canvas: &mut Canvas,
        timeline: &Timeline<Survey>,
        cx: &Context,
        is_covered: bool,
    ) {
        let game = timeline.state();
        backdrop::draw(canvas, self.houses.grid);
        backdrop::traffic(canvas, cx.scenery_clock());
        if game.is_over() {
            board::signs(canvas, self.houses.grid, game.puzzle(), game.marks(), Cells::NONE);
            self.houses.draw(canvas, &self.solution, None, cx.scenery_clock());
        } else if !is_covered {
            self.draw_puzzle(canvas, game, cx);
        }
        let shown = self.hint.as_ref().filter(|_| !is_covered).map(|shown| shown.words.as_str());
        panel::draw(canvas, timeline, &self.title, shown, cx);
        let button = if shown.is_some() { panel::FOLLOW_BUTTON } else { panel::HINT_BUTTON };
        let hue = (self.is_live && !game.is_over()).then_some(Self::HUE);
        button.draw(canvas, hue, self.pointer.unwrap_or_default());
        sidebar::caption(canvas, format_args!("ID  {}", self.id), Ink::MUTED);
    }
}

fn apply(command: Command, play: &mut Play<'_, Survey>) {
    if play.apply(Seat(0), command).is_err() {
        play.cx.cue(Cue::Refuse);
    }
}

impl View for SurveyView {
    type Rules = Survey;
    type Action = Solve;
    type Extras = ();

    const TITLE: &'static str = "Survey";
    const TAGLINE: &'static str = "Rebuild a hidden layout from its totals";
    const HUE: Hue = Hue::Orange;
    const TUNE: Tune = Tune::Survey;
    const LESSONS: &'static [Lesson] = lessons::LESSONS;
    const SETTINGS: &'static [&'static Setting] = &[&setup::ROWS, &setup::COLUMNS, &setup::GRADE];

    fn setup(_cx: &Context) -> Vec<Row> {
        setup::rows()
    }

    fn launch(cx: &mut Context) -> Result<Launch<Self>, String> {
        let options = setup::chosen(cx).map_err(capitalised)?;
        Ok(Launch::new(options, cx.fresh_seed()))
    }

    fn attract() -> Box<dyn Attract> {
        Box::new(BuildingDemo::new(100))
    }

    fn summary(timeline: &Timeline<Survey>) -> Summary {
        results::summary(timeline)
    }

    fn manner(_options: &Options, _cx: &Context) -> Manner {
        Manner { hides_when_paused: true, ..Manner::default() }
    }

    fn rematch(options: &Options) -> Options {
        let similar = Options::new(options.size(), options.grade()).ok();
        similar.filter(|_| !is_tutorial(options)).unwrap_or_default()
    }

    fn new(timeline: &Timeline<Survey>, role: Role<'_, Self>, _cx: &mut Context) -> Self {
        let puzzle = timeline.state().puzzle();
        let mut view = Self {
            houses: HouseAnimator::new(backdrop::grid(puzzle.size())),
            solution: puzzle.block(),
            id: puzzle.to_string(),
            title: Self::summary(timeline).title,
            cursor: Cursor::new(),
            hint: None,
            flash: (Cells::NONE, 0),
            is_live: matches!(role, Role::Live(())),
            is_tutorial: is_tutorial(timeline.config()),
            pointer: None,
        };
        view.next_hint(timeline.state());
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
        let Cell { row, col } = self.cursor.cell;
        self.pointer = None;
        match (action, phase) {
            (Solve::Built, Phase::Down | Phase::Up) => {
                self.drag(Mark::Built, phase == Phase::Down, play)
            }
            (Solve::Open, Phase::Down | Phase::Up) => {
                self.drag(Mark::Open, phase == Phase::Down, play)
            }
            (Solve::Erase, Phase::Down | Phase::Up) => {
                self.drag(Mark::Unknown, phase == Phase::Down, play)
            }
            (Solve::Hint, Phase::Down) => self.hint(play),
            (_, Phase::Up) => {}
            (Solve::Left, _) => self.move_to(Cell::new(row, col - 1), play.cx),
            (Solve::Right, _) => self.move_to(Cell::new(row, col + 1), play.cx),
            (Solve::Up, _) => self.move_to(Cell::new(row - 1, col), play.cx),
            (Solve::Down, _) => self.move_to(Cell::new(row + 1, col), play.cx),
            _ => {}
        }
        Flow::Stay
    }

    fn resume(&mut self, _play: &mut Play<'_, Survey>) {
        self.cursor.cancel();
    }

    fn react(&mut self, event: &Event, game: &Survey, cx: &mut Context) {
        match *event {
            Event::Marked(mark, cells) => self.marked(mark, cells, game, cx),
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
        self.hint.iter_mut().for_each(|shown| shown.age += 1);
        self.flash.1 = self.flash.1.saturating_sub(1);
    }

    fn resync(&mut self, timeline: &Timeline<Survey>) {
        self.houses.stop();
        self.cursor.cancel();
        self.flash.1 = 0;
        self.next_hint(timeline.state());
    }

    fn draw(&self, canvas: &mut Canvas, timeline: &Timeline<Survey>, cx: &Context) {
        self.draw_with(canvas, timeline, cx, false);
    }

    fn draw_hidden(&self, canvas: &mut Canvas, timeline: &Timeline<Survey>, cx: &Context) {
        self.draw_with(canvas, timeline, cx, true);
    }

    fn hints(&self, _game: &Survey, hints: &mut Hints<'_>) {
        hints.group(&[Solve::Left, Solve::Right, Solve::Up, Solve::Down], "Move");
        hints.add(Solve::Built, "Built").add(Solve::Open, "Open").add(Solve::Erase, "Rub out");
        hints.add(Solve::Hint, if self.hint.is_some() { "Mark it" } else { "Hint" });
    }

    fn pause_items(&self, _game: &Survey) -> Vec<(Solve, &'static str)> {
        vec![(Solve::Hint, "Hint")]
    }

    fn outcome(&self, timeline: &Timeline<Survey>) -> Outcome {
        results::outcome(timeline)
    }
}
