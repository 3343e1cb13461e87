//! The designer in the window.

mod dialogs;
mod editor;
mod fitting;
mod hand;
mod ledger;
mod lessons;
mod overlay;
mod toolbox;

use self::dialogs::{Dialog, Question};
use self::editor::Editor;
use self::toolbox::{Choices, Page};
use super::plans::PlansScreen;
use super::sidebar::Button;
use super::town::{Change, Town};
use super::{Sides, chosen_size, land, miniature};
use crate::audio::{Cue, Tune};
use crate::gfx::{Canvas, Hue};
use crate::input::{self, Input, Mouse, MouseButton, MouseChange, Nav, Phase, controls, fixed_nav};
use crate::rules::myblock::survey::Survey;
use crate::rules::myblock::{Command, Designer, Event, MyBlock, Plan};
use crate::sim::{Rules, Seat, Timeline};
use crate::store::{Kind, Measure, Score, Setting};
use crate::ui::{Counted, Hints};
use crate::views::{
    Attract, Context, Flow, Launch, Lesson, Outcome, Play, Role, Row, Summary, Verdict, View,
};

controls! {
    pub(crate) enum Edit("myblock", "MyBlock") {
        Left("left", "Left") keys[Left, A] pad[Left];
        Right("right", "Right") keys[Right, D] pad[Right];
        Up("up", "Up") keys[Up, W] pad[Up];
        Down("down", "Down") keys[Down, S] pad[Down];
        Act("act", "Mark a corner, or move a house") keys[Enter, Space] pad[South];
        Cancel("cancel", "Let go") keys[C] pad[East];
        Turn("turn", "Turn") keys[T] pad[RightBumper];
        Resize("resize", "Resize") keys[E] pad[LeftBumper];
        Remove("remove", "Remove") keys[X, Delete] pad[West];
        Name("name", "Name") keys[N] pad[];
        Fit("fit", "Fit these for me") keys[F] pad[Select];
        Tools("tools", "Tools") keys[Tab] pad[North];
    }
}

const ROWS: Setting = Setting {
    path: "myblock.rows",
    label: "Rows",
    help: "The depth of a new block.",
    kind: Kind::range(8, 3, 10),
};
const COLUMNS: Setting = Setting {
    path: "myblock.columns",
    label: "Columns",
    help: "The width of a new block.",
    kind: Kind::range(10, 3, 10),
};
const SCALE: Setting = Setting {
    path: "myblock.scale",
    label: "Metres a cell",
    help: "The side of one cell in a new plan, from 0.1 to 100.",
    kind: Kind::Text { default: "5" },
};
/// The usual scales, which the menus step through.
const SCALES: [&str; 14] =
    ["0.5", "1", "1.5", "2", "2.5", "3", "4", "5", "6", "8", "10", "15", "20", "50"];

pub(crate) struct DesignerView {
    town: Town,
    editor: Editor,
    dialog: Option<Dialog>,
    choices: Choices,
    is_live: bool,
    pointer: (i32, i32),
}

impl DesignerView {
    /// A new plan as the set-up screen has it.
    pub(crate) fn vacant_plan(cx: &mut Context) -> Plan {
        let mut plan = Plan::from(MyBlock::from(chosen_size(&ROWS, &COLUMNS, cx)));
        match cx.settings.text(&SCALE).parse() {
            Ok(scale) => plan.scale = scale,
            Err(cause) => cx.warn(format_args!("The setting {}: {cause}", SCALE.path)),
        }
        plan
    }

    fn edit(&mut self, edit: Edit, play: &mut Play<'_, Designer>) {
        let selected = self.selected(play.state().block());
        match (edit, selected) {
            (Edit::Left, _) => self.editor.step(0, -1, play),
            (Edit::Right, _) => self.editor.step(0, 1, play),
            (Edit::Up, _) => self.editor.step(-1, 0, play),
            (Edit::Down, _) => self.editor.step(1, 0, play),
            (Edit::Act, _) => self.editor.act(play),
            (Edit::Cancel, _) => self.editor.cancel(play.state().block()),
            (Edit::Turn, _) => self.editor.turn(play),
            (Edit::Resize, _) => {
                self.editor.take(play, |hand, house| hand.take_corner(house, (true, true)));
            }
            (Edit::Remove, Some(number)) => {
                self.editor.cancel(play.state().block());
                play.apply(Seat(0), Command::Remove(number)).ok();
            }
            (Edit::Name, Some(number)) => {
                self.editor.cancel(play.state().block());
                self.ask(Question::HouseName(number), play.state().plan());
            }
            (Edit::Remove | Edit::Name, None) => play.cx.cue(Cue::Refuse),
            (Edit::Fit, _) => self.open(Page::Fit, play),
            (Edit::Tools, _) => self.open(Page::Tools, play),
        }
    }

    fn selected(&self, block: &MyBlock) -> Option<u32> {
        self.editor.selected(block).filter(|_| self.is_live).map(|house| house.number)
    }

    /// Returns whether the event was used up.
    fn mouse(&mut self, mouse: Mouse, play: &mut Play<'_, Designer>) -> bool {
        self.pointer = (mouse.x, mouse.y);
        self.editor.mouse(mouse, self.town.ground, play);
        let block = play.state().block();
        let listed = ledger::house_at(block, self.selected(block), mouse.x, mouse.y);
        if let Some(house) = listed.filter(|_| mouse.is_click()) {
            self.editor.cancel(block);
            self.editor.select(house);
        } else if let Some(edit) = Button::clicked(&ledger::BUTTONS, mouse) {
            self.edit(edit, play);
        } else if mouse.change == MouseChange::Down(MouseButton::Right) {
            self.edit(
                if self.editor.hand.held.is_some() { Edit::Cancel } else { Edit::Tools },
                play,
            );
        } else {
            return !self.editor.is_away;
        }
        true
    }
}

impl View for DesignerView {
    type Rules = Designer;
    type Action = Edit;
    type Extras = ();

    const TITLE: &'static str = "MyBlock";
    const TAGLINE: &'static str = "Lay out houses on a block of land";
    const IS_SEEDED: bool = false;
    const HUE: Hue = Hue::Green;
    const TUNE: Tune = Tune::MyBlock;
    const LESSONS: &'static [Lesson] = lessons::LESSONS;
    const SETTINGS: &'static [&'static Setting] = &[&ROWS, &COLUMNS, &SCALE];

    fn setup(_cx: &Context) -> Vec<Row> {
        vec![
            Row::Setting(&ROWS),
            Row::Setting(&COLUMNS),
            Row::Pick(&SCALE, SCALES.map(str::to_owned).into()),
            Row::Heading(""),
            Row::button("Plans", "Open a plan that you kept, or a grid from a file.", |cx| {
                Flow::push(PlansScreen::new(cx))
            }),
            Row::button("Survey puzzles", "Rebuild a hidden layout from its totals.", |_| {
                Flow::Lobby(Survey::NAME)
            }),
        ]
    }

    fn launch(cx: &mut Context) -> Result<Launch<Self>, String> {
        Ok(Launch::new(Self::vacant_plan(cx), 0))
    }

    fn attract() -> Box<dyn Attract> {
        Box::new(miniature::Builder::new(1))
    }

    fn summary(timeline: &Timeline<Designer>) -> Summary {
        let Plan { block, title, .. } = timeline.state().plan();
        let title = format!("{} {}", title.as_str(), Sides::from(block.size()));
        let detail = match block.houses().len() {
            0 => "vacant".to_owned(),
            count => Counted(count as u64, "house").to_string(),
        };
        Summary { title: title.trim().to_owned(), detail }
    }

    fn rematch(plan: &Plan) -> Plan {
        let mut vacant = Plan::from(MyBlock::from(plan.block.size()));
        vacant.scale = plan.scale;
        vacant
    }

    fn new(timeline: &Timeline<Designer>, role: Role<'_, Self>, _cx: &mut Context) -> Self {
        Self {
            town: Town::new(land::ground(timeline.state().block().size())),
            editor: Editor::new(),
            dialog: None,
            choices: Choices::default(),
            is_live: matches!(role, Role::Live(())),
            pointer: (0, 0),
        }
    }

    fn intercept(&mut self, event: &input::Event, play: &mut Play<'_, Designer>) -> Option<Flow> {
        match event {
            _ if self.dialog.is_some() => Some(self.dialog_input(event, play)),
            input::Event::Mouse(mouse) => self.mouse(*mouse, play).then_some(Flow::Stay),
            input::Event::Press(press)
                if press.phase == Phase::Down
                    && self.editor.hand.held.is_some()
                    && fixed_nav(press.source) == Some(Nav::Back) =>
            {
                self.edit(Edit::Cancel, play);
                Some(Flow::Stay)
            }
            _ => None,
        }
    }

    fn captures_keys(&self) -> bool {
        self.dialog.is_some()
    }

    fn input(&mut self, input: Input<Edit>, play: &mut Play<'_, Designer>) -> Flow {
        let repeats = matches!(input.action, Edit::Left | Edit::Right | Edit::Up | Edit::Down);
        if input.phase == Phase::Down || (input.phase == Phase::Repeat && repeats) {
            self.edit(input.action, play);
        }
        Flow::Stay
    }

    fn resume(&mut self, play: &mut Play<'_, Designer>) {
        if self.editor.is_dragging() {
            self.editor.cancel(play.state().block());
        }
    }

    fn update(&mut self, play: &mut Play<'_, Designer>) -> Flow {
        if self.choices.fitting.poll(play.cx) {
            if self.choices.fitting.layout().is_some() {
                play.mark_assisted();
            }
            self.refresh(play.state().plan());
        }
        Flow::Stay
    }

    fn react(&mut self, event: &Event, state: &Designer, cx: &mut Context) {
        let place = |number: u32| state.block().house(number).map(|house| house.footprint);
        match *event {
            Event::Built(number) => {
                let Some(place) = place(number) else { return };
                self.town.start(number, place, Change::Rise, cx);
                cx.cue(Cue::Build(place.cells().len() as u8));
                cx.rumble(Seat(0), 30, 5);
            }
            Event::Placed(number, from) => {
                let Some(place) = place(number) else { return };
                // A house that was carried here has been seen to travel already.
                let was_carried = self.is_live && from.shape() == place.shape();
                let from = if was_carried { place } else { from };
                self.town.start(number, place, Change::SlideFrom(from), cx);
                cx.cue(Cue::PutDown);
            }
            Event::Removed(number, from) => {
                self.town.start(number, from, Change::Fall, cx);
                cx.cue(Cue::Demolish);
            }
            Event::Cleared => cx.cue(Cue::Sweep),
            Event::Labelled => {}
            Event::Finished => self.town.celebrate(cx),
        }
    }

    fn animate(&mut self, _state: &Designer, cx: &mut Context) {
        self.town.tick(cx);
        self.editor.tick();
    }

    fn resync(&mut self, timeline: &Timeline<Designer>) {
        self.town.settle();
        self.editor.cancel(timeline.state().block());
        self.dialog = None;
    }

    fn draw(&self, canvas: &mut Canvas, timeline: &Timeline<Designer>, cx: &Context) {
        let (plan, ground) = (timeline.state().plan(), self.town.ground);
        let is_editing = self.is_live && !timeline.state().is_over() && self.dialog.is_none();
        land::draw(canvas, ground);
        land::traffic(canvas, cx.scenery_clock());
        land::number_lines(canvas, ground, 0, 0);
        if is_editing {
            overlay::below(canvas, ground, &plan.block, &self.editor);
        }
        self.town.draw(canvas, &plan.block, self.editor.hand.lifted(), cx.scenery_clock());
        let selected = self.selected(&plan.block);
        if !matches!(self.dialog, Some(Dialog::Menu { .. })) {
            ledger::draw(canvas, plan, selected);
            for button in &ledger::BUTTONS {
                let has_object =
                    selected.is_some() || matches!(button.action, Edit::Fit | Edit::Tools);
                button.draw(canvas, (is_editing && has_object).then_some(Self::HUE), self.pointer);
            }
        }
        match &self.dialog {
            Some(dialog) => self.draw_dialog(canvas, dialog, plan, cx),
            None if is_editing => overlay::above(canvas, ground, plan, &self.editor, cx),
            None => {}
        }
    }

    fn hints(&self, state: &Designer, hints: &mut Hints<'_>) {
        let (block, hand) = (state.block(), &self.editor.hand);
        hints.group(&[Edit::Left, Edit::Right, Edit::Up, Edit::Down], "Move");
        if let Some(held) = hand.held {
            hints.add(Edit::Act, if held.number.is_some() { "Put down" } else { "Build" });
            hints.add(Edit::Turn, "Turn").add(Edit::Cancel, "Let go");
        } else if block.house_at(hand.cursor).is_some() {
            hints.add(Edit::Act, "Lift").add(Edit::Resize, "Resize").add(Edit::Turn, "Turn");
            hints.add(Edit::Name, "Name").add(Edit::Remove, "Remove").add(Edit::Tools, "Tools");
        } else {
            hints
                .add(Edit::Act, "Add a house")
                .add(Edit::Fit, "Fit for me")
                .add(Edit::Tools, "Tools");
        }
    }

    fn pause_items(&self, _state: &Designer) -> Vec<(Edit, &'static str)> {
        vec![(Edit::Tools, "Tools")]
    }

    fn outcome(&self, timeline: &Timeline<Designer>) -> Outcome {
        let plan = timeline.state().plan();
        let (block, sides) = (&plan.block, Sides::from(plan.block.size()));
        let points = block.houses().len() as u64 * u64::from(block.built().len());
        let facts = [
            ("Block", format!("{sides}, {}", plan.dimensions(block.size().land()))),
            ("Houses", block.houses().len().to_string()),
            ("Built", plan.area(block.built()).to_string()),
            ("Open land", plan.area(block.open()).to_string()),
            ("Site coverage", format!("{}%", block.coverage())),
            ("Houses × built cells", points.to_string()),
        ];
        let is_own_work = timeline.config().block.is_vacant() && points > 0;
        let score = Score::new(format!("Design {sides}"), Measure::Points, points, Seat(0));
        Outcome {
            verdict: Verdict::Won,
            headline: "Plan finished".to_owned(),
            facts: facts.map(|(label, value)| (label.to_owned(), value)).into(),
            chart: None,
            scores: is_own_work.then_some(score).into_iter().collect(),
        }
    }
}
