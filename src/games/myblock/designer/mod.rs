//! The designer in the window.

mod controls;
mod draw;
pub(crate) mod game;
mod lessons;
pub(crate) mod plans;
mod play;
mod screens;
pub(super) mod setup;

use self::controls::Edit;
use self::draw::{overlay, panel};
use self::play::dialogs::{DesignerDialog, Question};
use self::play::editor::Editor;
use self::play::keeping::Origin;
use self::play::menus::{Exit, Page, ToolOptions};
use super::draw::backdrop;
use super::draw::house_animator::{Change, HouseAnimator};
use super::draw::sidebar;
use super::draw::sidebar::Button;
use crate::app::{Play, Role, View};
use crate::audio::{Cue, Tune};
use crate::gfx::Rect;
use crate::gfx::{Canvas, Hue};
use crate::input::{self, Input, Mouse, MouseButton, MouseChange, Nav, Phase, fixed_nav};
use crate::rules::myblock::{Command, Designer, Event, MyBlock};
use crate::sim::{Rules, Seat, Timeline};
use crate::ui::{Clipping, Context, Flow, Hints, TouchLayout};

pub(crate) struct DesignerView {
    houses: HouseAnimator,
    editor: Editor,
    dialog: Option<DesignerDialog>,
    choices: ToolOptions,
    origin: Origin,
    is_live: bool,
    pointer: (i32, i32),
}

impl DesignerView {
    fn edit(&mut self, edit: Edit, play: &mut Play<'_, Designer>) {
        let selected = self.selected(play.state().block());
        match (edit, selected) {
            (Edit::Left, _) => self.editor.step(0, -1, play),
            (Edit::Right, _) => self.editor.step(0, 1, play),
            (Edit::Up, _) => self.editor.step(-1, 0, play),
            (Edit::Down, _) => self.editor.step(1, 0, play),
            (Edit::Act, _) => self.editor.act(play),
            (Edit::Cancel, _) => self.editor.cancel(play.state().block()),
            (Edit::Rotate, _) => self.editor.rotate(play),
            (Edit::Resize, _) => {
                self.editor.take(play, |cursor, house| cursor.take_corner(house, (true, true)));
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

    /// Lays out the screen for the block's size, and drops any animation or held house.
    fn fit_to(&mut self, block: &MyBlock) {
        self.houses.stop();
        self.houses.grid = backdrop::grid(block.size());
        self.editor.cancel(block);
    }

    fn selected(&self, block: &MyBlock) -> Option<u32> {
        self.editor.selected(block).filter(|_| self.is_live).map(|house| house.number)
    }

    /// Returns whether the event was consumed.
    fn mouse(&mut self, mouse: Mouse, play: &mut Play<'_, Designer>) -> bool {
        self.pointer = (mouse.x, mouse.y);
        self.editor.mouse(mouse, self.houses.grid, play);
        let block = play.state().block();
        let listed = panel::house_at(block, self.selected(block), mouse.x, mouse.y);
        if let Some(house) = listed.filter(|_| mouse.is_click()) {
            self.editor.cancel(block);
            self.editor.select(house);
        } else if let Some(edit) = Button::clicked(&panel::BUTTONS, mouse) {
            self.edit(edit, play);
        } else if mouse.change == MouseChange::Down(MouseButton::Right) {
            self.edit(
                if self.editor.cursor.held.is_some() { Edit::Cancel } else { Edit::Tools },
                play,
            );
        } else {
            return !self.editor.is_off_block;
        }
        true
    }
}

fn copied_grid(block: &MyBlock) -> Clipping {
    Clipping::new(block, "the plan's grid")
}

impl View for DesignerView {
    type Rules = Designer;
    type Action = Edit;

    const HUE: Hue = Hue::Green;
    const TUNE: Tune = Tune::MyBlock;
    const TOUCH_WORDING: &'static [(&'static str, &'static str)] = lessons::TOUCH_WORDING;
    const TOUCH_HELP: &'static [(&'static str, &'static str)] = &[
        ("Drag on land", "Builds a house from corner to corner. A tap builds one cell."),
        ("Drag a house", "Moves it. By a corner, resizes it."),
        ("Tap a house", "Selects it, for Rotate, Resize, Name and Remove."),
        ("Fit for me", "Finds a layout for a list of houses."),
        ("Tools", "Finds room, saves, exports and makes a puzzle."),
    ];
    const RESULT_AREA: Option<Rect> = Some(sidebar::PANEL);

    fn new(timeline: &Timeline<Designer>, role: Role<'_, Designer>, _cx: &mut Context) -> Self {
        Self {
            houses: HouseAnimator::new(backdrop::grid(timeline.state().block().size())),
            editor: Editor::default(),
            dialog: None,
            choices: ToolOptions::default(),
            origin: Origin::of(timeline),
            is_live: matches!(role, Role::Live(..)),
            pointer: (0, 0),
        }
    }

    fn intercept(&mut self, event: &input::Event, play: &mut Play<'_, Designer>) -> Option<Flow> {
        match event {
            _ if self.dialog.is_some() => Some(self.dialog_input(event, play)),
            input::Event::Mouse(mouse) => self.mouse(*mouse, play).then_some(Flow::Stay),
            input::Event::Press(press)
                if press.phase == Phase::Down
                    && self.editor.cursor.held.is_some()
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
        if self.choices.fit.poll(play.cx) {
            if self.choices.fit.layout().is_some() {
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
                self.houses.start(number, place, Change::Build, cx);
                cx.cue(Cue::Build(place.cells().len() as u8));
                cx.rumble(Seat(0), 30, 5);
            }
            Event::Placed(number, from) => {
                let Some(place) = place(number) else { return };
                // A house that the player dragged here needs no slide.
                let was_dragged = self.is_live && from.shape() == place.shape();
                let from = if was_dragged { place } else { from };
                self.houses.start(number, place, Change::SlideFrom(from), cx);
                cx.cue(Cue::PutDown);
            }
            Event::Removed(number, from) => {
                self.houses.start(number, from, Change::Remove, cx);
                cx.cue(Cue::Demolish);
            }
            Event::Cleared => cx.cue(Cue::Sweep),
            Event::Resized => {
                self.fit_to(state.block());
                cx.cue(Cue::PutDown);
            }
            Event::Finished => self.houses.celebrate(cx),
        }
    }

    fn animate(&mut self, _state: &Designer, cx: &mut Context) {
        self.houses.tick(cx);
        self.editor.tick();
    }

    fn resync(&mut self, timeline: &Timeline<Designer>) {
        self.fit_to(timeline.state().block());
        self.dialog = None;
    }

    fn draw(&self, canvas: &mut Canvas, timeline: &Timeline<Designer>, cx: &Context) {
        let (plan, grid) = (timeline.state().plan(), self.houses.grid);
        let is_editing = self.is_live && !timeline.state().is_over() && self.dialog.is_none();
        backdrop::draw(canvas, grid);
        backdrop::traffic(canvas, cx.scenery_clock());
        backdrop::number_lines(canvas, grid, 0, 0);
        if is_editing {
            overlay::below(canvas, grid, &plan.block, &self.editor);
        }
        self.houses.draw(canvas, &plan.block, self.editor.cursor.lifted(), cx.scenery_clock());
        let selected = self.selected(&plan.block);
        if !matches!(self.dialog, Some(DesignerDialog::Menu { .. })) {
            panel::draw(canvas, plan, selected);
            for button in &panel::BUTTONS {
                let has_object =
                    selected.is_some() || matches!(button.action, Edit::Fit | Edit::Tools);
                button.draw(canvas, (is_editing && has_object).then_some(Self::HUE), self.pointer);
            }
        }
        match &self.dialog {
            Some(dialog) => self.draw_dialog(canvas, dialog, plan, cx),
            None if is_editing => overlay::above(canvas, grid, plan, &self.editor, cx),
            None => {}
        }
    }

    fn hints(&self, state: &Designer, hints: &mut Hints<'_>) {
        let (block, cursor) = (state.block(), &self.editor.cursor);
        hints.group(&[Edit::Left, Edit::Right, Edit::Up, Edit::Down], "Move");
        if hints.is_touch() && (cursor.held.is_none() || self.editor.is_dragging()) {
            hints.add(Edit::Rotate, "Rotate").add(Edit::Resize, "Resize").add(Edit::Name, "Name");
            hints
                .add(Edit::Remove, "Remove")
                .add(Edit::Fit, "Fit for me")
                .add(Edit::Tools, "Tools");
        } else if let Some(held) = cursor.held {
            hints.add(Edit::Act, if held.number.is_some() { "Put down" } else { "Build" });
            hints.add(Edit::Rotate, "Rotate").add(Edit::Cancel, "Cancel");
        } else if block.house_at(cursor.cell).is_some() {
            hints.add(Edit::Act, "Pick up").add(Edit::Resize, "Resize").add(Edit::Rotate, "Rotate");
            hints.add(Edit::Name, "Name").add(Edit::Remove, "Remove").add(Edit::Tools, "Tools");
        } else {
            hints
                .add(Edit::Act, "Add a house")
                .add(Edit::Fit, "Fit for me")
                .add(Edit::Tools, "Tools");
        }
    }

    fn touch_layout(&self, _state: &Designer) -> TouchLayout {
        let block = self.houses.grid.fenced();
        match &self.dialog {
            Some(DesignerDialog::Menu { menu, .. }) => {
                TouchLayout::of(block).scaled(45).beside(play::dialogs::panel_of(menu)).framed()
            }
            _ => panel::touch_layout().row(block).dragged_in(block),
        }
    }

    fn pause_items(&self, _state: &Designer) -> Vec<(Edit, &'static str)> {
        vec![(Edit::Tools, "Tools")]
    }

    fn asks_before_leaving(&mut self, play: &mut Play<'_, Designer>) -> bool {
        self.asks_before(Exit::Leave, play)
    }

    fn copy(timeline: &Timeline<Designer>) -> Option<Clipping> {
        Some(copied_grid(timeline.state().block()))
    }
}
