//! The Survey puzzle in the window.

mod board;
mod notebook;
mod pencil;
mod setup;
mod tutorial;

use self::board::Tally;
use self::pencil::Pencil;
use super::ground::{self, clamped};
use super::sidebar::{self, Button};
use super::town::{Change, Town};
use super::{land, miniature};
use crate::audio::{Cue, Tune};
use crate::bots::myblock::Hint;
use crate::gfx::{Canvas, Hue, Ink, lerp};
use crate::input::{self, Input, Mouse, MouseButton, MouseChange, Nav, Phase, controls, fixed_nav};
use crate::rules::myblock::survey::{Command, Event, Mark, Notes, Options, Survey};
use crate::rules::myblock::{Cell, Cells, MyBlock};
use crate::sim::{Rules, Seat, Timeline};
use crate::store::{Measure, Score, Setting};
use crate::ui::{Clock, Hints, capitalised};
use crate::views::{
    Attract, Context, Flow, Launch, Lesson, Manner, Outcome, Play, Role, Row, Summary, Verdict,
    View,
};

controls! {
    pub(crate) enum Solve("survey", "Survey") {
        Left("left", "Left") keys[Left, A] pad[Left];
        Right("right", "Right") keys[Right, D] pad[Right];
        Up("up", "Up") keys[Up, W] pad[Up];
        Down("down", "Down") keys[Down, S] pad[Down];
        Built("built", "Mark built (hold to drag)") keys[Enter, Z] pad[South];
        Open("open", "Mark open (hold to drag)") keys[Space, X] pad[West];
        Erase("erase", "Rub out (hold to drag)") keys[C, Delete] pad[East];
        Hint("hint", "Hint") keys[H, Tab] pad[North];
    }
}

/// How long newly marked cells glint.
const GLINT_TICKS: u32 = 10;

/// How long each of a hint's sketches is shown.
const SKETCH_TICKS: u32 = 70;

/// A hint that is on show.
struct Advice {
    hint: Hint,
    words: String,
    sketches: Vec<Notes>,
    age: u32,
}

pub(crate) struct SurveyView {
    town: Town,
    /// What goes up when the puzzle is solved.
    solution: MyBlock,
    id: String,
    title: String,
    pencil: Pencil,
    hint: Option<Advice>,
    /// The cells that were marked last, and for how many more ticks they glint.
    glint: (Cells, u32),
    is_live: bool,
    is_tutorial: bool,
    /// Where the mouse is, if it was used last.
    pointer: Option<(i32, i32)>,
}

fn is_tutorial(options: &Options) -> bool {
    options.is_fixed() && options.puzzle(0) == *tutorial::PUZZLE
}

impl SurveyView {
    fn show_hint(&mut self, game: &Survey) {
        self.hint = Hint::for_game(game).filter(|_| !game.is_over()).map(|hint| Advice {
            hint,
            words: if self.is_tutorial {
                tutorial::coaching(&hint, game)
            } else {
                hint.to_string()
            },
            sketches: hint.sketches(game),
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
            Some(advice) => apply(advice.hint.command(), play),
            None => {
                self.show_hint(play.state());
                play.cx.cue(Cue::Hint);
            }
        }
    }

    fn move_to(&mut self, cell: Cell, cx: &mut Context) {
        let cell = clamped(cell, self.town.ground.size.interior());
        if std::mem::replace(&mut self.pencil.cursor, cell) != cell && self.pointer.is_none() {
            cx.cue(Cue::Cursor);
        }
    }

    fn stroke(&mut self, mark: Mark, is_down: bool, play: &mut Play<'_, Survey>) {
        if is_down {
            self.pencil.press(mark);
        } else if let Some(command) = self.pencil.release(mark, play.state()) {
            apply(command, play);
        }
    }

    fn is_pointing_away(&self) -> bool {
        let interior = self.town.ground.rect(self.town.ground.size.interior());
        self.pointer.is_some_and(|(x, y)| !interior.contains(x, y))
    }

    /// Returns whether the event was used up.
    fn mouse(&mut self, mouse: Mouse, play: &mut Play<'_, Survey>) -> bool {
        let cell = self.town.ground.cell_at(mouse.x, mouse.y);
        self.pointer = Some((mouse.x, mouse.y));
        self.move_to(cell, play.cx);
        let mark = |button: MouseButton| {
            if button == MouseButton::Left { Mark::Built } else { Mark::Open }
        };
        let game = play.state();
        let sign = board::inner_lines(game.puzzle()).find(|line| line.cell(0) == cell);
        let met = sign.filter(|&line| Tally::of(game.puzzle(), game.notes(), line) == Tally::Met);
        match (mouse.change, met) {
            (MouseChange::Up(button), _) => self.stroke(mark(button), false, play),
            (MouseChange::Down(button), _) if !self.is_pointing_away() => {
                self.stroke(mark(button), true, play)
            }
            (MouseChange::Down(_), Some(line)) => {
                apply(Command::new(Mark::Open, line.cells() - game.notes().built), play);
            }
            _ if Button::clicked(&[notebook::HINT_BUTTON], mouse).is_some() => self.hint(play),
            _ => return false,
        }
        true
    }

    fn marked(&mut self, mark: Mark, cells: Cells, game: &Survey, cx: &mut Context) {
        self.glint = (cells, if cx.is_calm() { 0 } else { cx.duration(GLINT_TICKS) });
        cx.cue([Cue::MarkBuilt, Cue::MarkOpen, Cue::Erase][mark as usize]);
        let mut lines = board::inner_lines(game.puzzle()).filter(|line| line.cells().meets(cells));
        if mark == Mark::Built && lines.any(|line| game.built_in(line) > game.puzzle().total(line))
        {
            cx.cue(Cue::TotalExceeded);
        }
        let is_half_followed = self.hint.as_ref().is_some_and(|Advice { hint, .. }| {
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
        let (ground, pencil) = (self.town.ground, &self.pencil);
        let pending = pencil.pending(game);
        let notes = pending.map_or(game.notes(), |(mark, cells)| game.notes().with(mark, cells));
        let shows_cursor = self.is_live && (pending.is_some() || !self.is_pointing_away());
        let lit = if shows_cursor { pencil.cursor.into() } else { Cells::NONE };
        board::marks(canvas, ground, game.puzzle(), notes);
        board::signs(canvas, ground, game.puzzle(), notes, lit);
        if let (cells, left @ 1..) = self.glint {
            ground.tint(canvas, cells, Ink::WHITE, lerp(0, 8, left, GLINT_TICKS));
        }
        if let Some(Advice { hint, sketches, age, .. }) = &self.hint {
            let sketch = sketches.iter().cycle().nth((age / SKETCH_TICKS) as usize);
            land::number_lines(canvas, ground, ground.size.rows() - 1, ground.size.cols() - 1);
            board::hint(canvas, ground, hint, sketch.copied().unwrap_or_default());
        }
        if let Some(sweep) = pencil.sweep() {
            ground::dashes(canvas, ground.rect(sweep), Ink::WHITE, cx.scenery_clock());
        }
        if shows_cursor {
            ground::brackets(canvas, ground.square(pencil.cursor), Ink::WHITE);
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
        land::draw(canvas, self.town.ground);
        land::traffic(canvas, cx.scenery_clock());
        if game.is_over() {
            board::signs(canvas, self.town.ground, game.puzzle(), game.notes(), Cells::NONE);
            self.town.draw(canvas, &self.solution, None, cx.scenery_clock());
        } else if !is_covered {
            self.draw_puzzle(canvas, game, cx);
        }
        let advice = self.hint.as_ref().filter(|_| !is_covered).map(|advice| advice.words.as_str());
        notebook::draw(canvas, timeline, &self.title, advice, cx);
        let button = if advice.is_some() { notebook::FOLLOW_BUTTON } else { notebook::HINT_BUTTON };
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
    const LESSONS: &'static [Lesson] = tutorial::LESSONS;
    const SETTINGS: &'static [&'static Setting] = &[&setup::ROWS, &setup::COLUMNS, &setup::GRADE];

    fn setup(_cx: &Context) -> Vec<Row> {
        setup::rows()
    }

    fn launch(cx: &mut Context) -> Result<Launch<Self>, String> {
        let options = setup::chosen(cx).map_err(capitalised)?;
        Ok(Launch::new(options, cx.fresh_seed()))
    }

    fn attract() -> Box<dyn Attract> {
        Box::new(miniature::Builder::new(100))
    }

    fn summary(timeline: &Timeline<Survey>) -> Summary {
        let (options, game) = (timeline.config(), timeline.state());
        let title = match options.date() {
            Some(date) => format!("Daily {date}"),
            None if is_tutorial(options) => "Tutorial".to_owned(),
            None => setup::class_of(options),
        };
        let detail = match (game.notes().built.len(), game.puzzle().solution().len()) {
            _ if game.is_over() => "solved".to_owned(),
            (built, all) => format!("{built} of {all} cells"),
        };
        Summary { title, detail }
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
            town: Town::new(land::ground(puzzle.size())),
            solution: puzzle.block(),
            id: puzzle.to_string(),
            title: Self::summary(timeline).title,
            pencil: Pencil::new(),
            hint: None,
            glint: (Cells::NONE, 0),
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
                if self.pencil.sweep().is_some()
                    && press.phase == Phase::Down
                    && fixed_nav(press.source) == Some(Nav::Back) =>
            {
                self.pencil.cancel();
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
        let Cell { row, col } = self.pencil.cursor;
        self.pointer = None;
        match (action, phase) {
            (Solve::Built, Phase::Down | Phase::Up) => {
                self.stroke(Mark::Built, phase == Phase::Down, play)
            }
            (Solve::Open, Phase::Down | Phase::Up) => {
                self.stroke(Mark::Open, phase == Phase::Down, play)
            }
            (Solve::Erase, Phase::Down | Phase::Up) => {
                self.stroke(Mark::Unknown, phase == Phase::Down, play)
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
        self.pencil.cancel();
    }

    fn react(&mut self, event: &Event, game: &Survey, cx: &mut Context) {
        match *event {
            Event::Marked(mark, cells) => self.marked(mark, cells, game, cx),
            Event::TotalMet(_) => cx.cue(Cue::TotalMet),
            Event::Solved => {
                self.hint = None;
                self.town.celebrate(cx);
                for house in self.solution.houses() {
                    self.town.start(house.number, house.footprint, Change::Rise, cx);
                }
                cx.rumble(Seat(0), 60, 20);
            }
        }
    }

    fn animate(&mut self, _game: &Survey, cx: &mut Context) {
        self.town.tick(cx);
        self.hint.iter_mut().for_each(|advice| advice.age += 1);
        self.glint.1 = self.glint.1.saturating_sub(1);
    }

    fn resync(&mut self, timeline: &Timeline<Survey>) {
        self.town.settle();
        self.pencil.cancel();
        self.glint.1 = 0;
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
        let (options, class) = (timeline.config(), setup::class_of(timeline.config()));
        let facts = [
            ("Time", Clock(timeline.now()).to_string()),
            ("Puzzle", class.clone()),
            ("Houses", self.solution.houses().len().to_string()),
            ("Moves", timeline.entries().len().to_string()),
            ("ID", self.id.clone()),
        ];
        // A fixed puzzle can be learnt by heart, so it does not compete with fresh ones.
        let table = match options.date() {
            Some(_) => format!("{class} daily"),
            None if options.is_fixed() => format!("{class} by ID"),
            None => class,
        };
        let score = Score::new(table, Measure::Time, timeline.now().into(), Seat(0));
        Outcome {
            verdict: Verdict::Won,
            headline: "Survey complete".to_owned(),
            facts: facts.map(|(label, value)| (label.to_owned(), value)).into(),
            chart: None,
            scores: (!self.is_tutorial).then_some(score).into_iter().collect(),
        }
    }
}
