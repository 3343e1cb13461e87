//! What the designer's menus and prompts do.

use super::cursor::Cursor;
use super::menus::{Exit, LIST, Page, Tool};
use crate::app::{ExportName, Exporting, Play, View};
use crate::audio::Cue;
use crate::games::myblock::designer::draw::overlay;
use crate::games::myblock::designer::game::scale_choices;
use crate::games::myblock::designer::screens::plans::PlansScreen;
use crate::games::myblock::designer::{DesignerView, copied_grid};
use crate::games::myblock::draw::sidebar::{self, PANEL};
use crate::games::myblock::{Format, Sides, copied_id};
use crate::gfx::{Canvas, Hue, Ink, Rect};
use crate::input::{Event, Nav};
use crate::rules::myblock::survey::{Grade, Puzzle, Survey};
use crate::rules::myblock::{
    Command, Designer, EditError, Footprint, Label, Plan, Scale, Shape, Size, Units,
};
use crate::session::Launch;
use crate::sim::{BadValue, Rejected, Seat};
use crate::ui::{self, Context, Flow, Menu, MenuEvent, TextEntry, TextEvent};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Question {
    HouseName(u32),
    PlanName,
    Scale,
}

pub(crate) enum DesignerDialog {
    Menu { page: Page, menu: Menu<Tool> },
    Prompt(Question, TextEntry),
}

/// The panel ends with its menu's last row.
pub(crate) fn panel_of(menu: &Menu<Tool>) -> Rect {
    Rect { h: menu.spare_area().y - PANEL.y + 4, ..PANEL }
}

impl DesignerView {
    pub(crate) fn open(&mut self, page: Page, play: &mut Play<'_, Designer>) {
        let block = play.state().block();
        self.editor.cancel(block);
        if page == Page::Fit {
            self.choices.fit.solve(block);
        } else if page == Page::Puzzle {
            match Puzzle::from_design(block, self.choices.grade) {
                Ok(puzzle) => self.choices.puzzle = Some((puzzle, puzzle.to_string())),
                Err(cause) => return play.cx.inform(ui::capitalised(cause)),
            }
        }
        self.dialog = Some(DesignerDialog::Menu { page, menu: Menu::new(LIST, Vec::new()) });
        self.refresh(play.state().plan());
    }

    pub(crate) fn refresh(&mut self, plan: &Plan) {
        if let Some(DesignerDialog::Menu { page, menu }) = &mut self.dialog {
            let items = page.items(plan, self.editor.selected(&plan.block), &self.choices);

            menu.set_items(items);
        }
    }

    pub(crate) fn ask(&mut self, question: Question, plan: &Plan) {
        let limit = Label::MAX_CHARS;
        let entry = match question {
            Question::HouseName(number) => {
                let name = plan.block.house(number).map_or("", |house| house.name.as_str());
                TextEntry::new(&format!("House {number}"), "Its name", name, limit).for_name()
            }
            Question::PlanName => {
                TextEntry::new("Save this plan", "Its name", plan.title.as_str(), limit).for_name()
            }
            Question::Scale => {
                let prompt = format!("The side of a cell, {}", plan.scale.units().limits());
                TextEntry::new("Scale", &prompt, &plan.scale.length(1).to_string(), 12)
            }
        };
        self.dialog = Some(DesignerDialog::Prompt(question, entry));
    }

    pub(crate) fn dialog_input(&mut self, event: &Event, play: &mut Play<'_, Designer>) -> Flow {
        match &mut self.dialog {
            Some(DesignerDialog::Prompt(question, entry)) => {
                match (*question, play.cx.text_entry(entry, event)) {
                    (question, Some(TextEvent::Done(text))) => {
                        if let Err(cause) = self.answer(question, &text, play)
                            && let Some(DesignerDialog::Prompt(_, entry)) = &mut self.dialog
                        {
                            play.cx.refuse_entry(entry, ui::capitalised(cause));
                        }
                    }
                    (_, Some(TextEvent::Cancelled)) => self.dialog = None,
                    _ => {}
                }
            }
            Some(DesignerDialog::Menu { menu, page }) => {
                let panel = panel_of(menu);
                let clicks_away = matches!(event, Event::Mouse(it) if it.is_click() && !panel.contains(it.x, it.y));
                let toggles = *page == Page::Tools && play.cx.nav(event) == Some(Nav::Extra);
                let outcome = play.cx.menu(menu, event);
                self.choices.in_the_way.take_if(|_| outcome.is_some() || clicks_away);
                match outcome {
                    Some(MenuEvent::Chosen(
                        tool @ (Tool::Replace | Tool::KeepBoth | Tool::KeepOld),
                    )) => {
                        let page = *page;
                        self.dialog = None;
                        return self.answer_save(page, tool, play);
                    }
                    Some(MenuEvent::Chosen(tool)) => return self.choose(tool, play),
                    Some(MenuEvent::Stepped(tool, direction)) => self.step(tool, direction, play),
                    Some(MenuEvent::Back) => self.dialog = None,
                    _ if clicks_away || toggles => self.dialog = None,
                    _ => {}
                }
            }
            None => {}
        }
        Flow::Stay
    }

    fn answer(
        &mut self,
        question: Question,
        text: &str,
        play: &mut Play<'_, Designer>,
    ) -> Result<(), BadValue> {
        let command = match question {
            Question::HouseName(number) => Command::Name(number, Label::new(text)?),
            Question::PlanName => Command::Title(Label::new(text)?),
            Question::Scale => {
                Command::Scale(Scale::read(text, play.state().plan().scale.units())?)
            }
        };
        self.dialog = None;
        if command != Command::Title(play.state().plan().title.clone()) {
            play.apply(Seat(0), command).ok();
        }
        if let Question::PlanName = question {
            self.save_as_named(play);
        }
        Ok(())
    }

    fn step(&mut self, tool: Tool, direction: i32, play: &mut Play<'_, Designer>) {
        let (choices, block) = (&mut self.choices, play.state().block());
        let (Shape { rows, cols }, room) = (&mut choices.shape, block.size().interior());
        let longest = room.rows.max(room.cols);
        match tool {
            Tool::Rows => *rows = (*rows + direction).clamp(1, longest),
            Tool::Columns => *cols = (*cols + direction).clamp(1, longest),
            Tool::Layout => choices.fit.step(direction),
            Tool::Count(shape) => {
                choices.fit.add(shape, direction);
                choices.fit.solve(block);
            }
            Tool::MayRotate => {
                choices.fit.may_rotate ^= true;
                choices.fit.solve(block);
            }
            Tool::Grade => {
                choices.grade =
                    Grade::ALL[ui::cycled(choices.grade as usize, direction, Grade::ALL.len())];
                self.open(Page::Puzzle, play);
            }
            Tool::BlockRows => self.resize(direction, 0, play),
            Tool::BlockColumns => self.resize(0, direction, play),
            Tool::Units => {
                let now = play.state().plan().scale;
                let units =
                    Units::ALL[ui::cycled(now.units() as usize, direction, Units::ALL.len())];
                play.apply(Seat(0), Command::Scale(now.converted(units))).ok();
            }
            Tool::Scale => {
                let now = play.state().plan().scale;
                let (_, sides) = scale_choices(now.units());
                let mut scales =
                    sides.iter().filter_map(|side| Scale::read(side, now.units()).ok());
                let next = if direction > 0 {
                    scales.find(|&it| it > now)
                } else {
                    scales.rfind(|&it| it < now)
                };
                next.map(|scale| play.apply(Seat(0), Command::Scale(scale)));
            }
            _ => {}
        }
        self.refresh(play.state().plan());
    }

    fn resize(&mut self, more_rows: i32, more_cols: i32, play: &mut Play<'_, Designer>) {
        let now = play.state().block().size();
        let Ok(size) = Size::new(now.rows() + more_rows, now.cols() + more_cols) else { return };
        if let Err(Rejected::Refused(refusal @ EditError::InTheWay(number, _))) =
            play.apply(Seat(0), Command::Resize(size))
        {
            let words = ui::capitalised(play.state().plan().explain(refusal));
            self.choices.in_the_way = Some((number, words));
            play.cx.cue(Cue::Refuse);
        }
    }

    fn choose(&mut self, tool: Tool, play: &mut Play<'_, Designer>) -> Flow {
        let menu = self.dialog.take();
        let (plan, shape) = (play.state().plan(), self.choices.shape);
        match tool {
            Tool::Open(page) => self.open(page, play),
            Tool::Edit(edit) => self.edit(edit, play),
            Tool::Move => drop(self.editor.take(play, Cursor::pick_up)),
            Tool::Largest => self.hold_new_house(plan.block.largest_fit(), play),
            Tool::PlaceOne => self.hold_new_house(plan.block.places_for(shape, None).next(), play),
            Tool::TypeScale => self.ask(Question::Scale, plan),
            Tool::Keep => self.ask(Question::PlanName, plan),
            Tool::Exit(exit) => {
                return if self.asks_before(exit, play) {
                    Flow::Stay
                } else {
                    self.exit(exit, play)
                };
            }
            Tool::Clear => drop(play.apply(Seat(0), Command::Clear)),
            Tool::Export(format) => {
                let (title, plan) = (plan.title.as_str().to_owned(), plan.clone());
                let encode = move || format.encode(&plan).map_err(|cause| cause.to_string());
                return export(title, format, encode, play.cx);
            }
            Tool::CopyGrid => play.cx.copy(copied_grid(&play.state().plan().block)),
            Tool::AddToList => {
                self.dialog = menu;
                self.step(Tool::Count(shape), 1, play);
            }
            Tool::BuildLayout => match self.choices.fit.layout().cloned() {
                Some(layout) => {
                    play.apply(Seat(0), Command::Fit(layout)).ok();
                    self.choices.fit.wanted.clear();
                }
                None => self.dialog = menu,
            },
            Tool::CopyPuzzle if let Some((puzzle, _)) = &self.choices.puzzle => {
                play.cx.copy(copied_id(puzzle));
                self.dialog = menu;
            }
            Tool::SavePuzzle if let Some((puzzle, id)) = &self.choices.puzzle => {
                let sheet = puzzle.sheet().into_bytes();
                return export(format!("survey {id}"), Format::Text, || Ok(sheet), play.cx);
            }
            _ => {}
        }
        Flow::Stay
    }

    pub(crate) fn exit(&self, exit: Exit, play: &mut Play<'_, Designer>) -> Flow {
        match exit {
            Exit::Leave => Flow::Pop,
            Exit::Finish => {
                play.apply(Seat(0), Command::Finish).ok();
                Flow::Stay
            }
            Exit::OpenPlans => Flow::push(PlansScreen::new(play.cx)),
            Exit::PlayPuzzle => self.choices.puzzle.as_ref().map_or(Flow::Stay, |&(puzzle, _)| {
                Flow::play(Launch::<Survey>::new(puzzle.into(), 0))
            }),
        }
    }

    fn hold_new_house(&mut self, place: Option<Footprint>, play: &mut Play<'_, Designer>) {
        match place {
            Some(place) => self.editor.cursor.hold(None, place),
            None => {
                play.cx.cue(Cue::Refuse);
                play.cx.inform("There is no room for that house.");
            }
        }
    }

    pub(crate) fn draw_dialog(
        &self,
        canvas: &mut Canvas,
        dialog: &DesignerDialog,
        plan: &Plan,
        cx: &Context,
    ) {
        let (page, menu, panel) = match dialog {
            DesignerDialog::Prompt(_, entry) => return entry.draw(canvas, Self::HUE, cx.hints()),
            DesignerDialog::Menu { page, menu } => (*page, menu, panel_of(menu)),
        };
        let (grid, shape) = (self.houses.grid, self.choices.shape);
        match (page, &self.choices.puzzle) {
            (Page::Room, _) => {
                overlay::legal_places(canvas, grid, &plan.block, shape, None);
                let places = plan.block.places_for(shape, None).count();
                let text = format_args!("Places for a {} house: {places}", Sides::from(shape));
                sidebar::caption(canvas, text, if places > 0 { Ink::TEXT } else { Ink::BAD }, cx);
            }
            (Page::Fit, _) => {
                self.choices.fit.draw(canvas, grid);
                let (status, ink) = self.choices.fit.status();
                sidebar::caption(canvas, status, ink, cx);
            }
            (Page::Puzzle, Some((_, id))) => {
                sidebar::caption(
                    canvas,
                    format_args!("Give a friend this ID:  {id}"),
                    Ink::ACCENT,
                    cx,
                );
            }
            (Page::Block, _) if let Some((number, words)) = &self.choices.in_the_way => {
                let cells = plan.block.house(*number).map(|house| house.footprint.surroundings());
                grid.outline_cells(canvas, cells.unwrap_or_default(), Hue::Red.light());
                sidebar::caption(canvas, words, Ink::BAD, cx);
            }
            _ if cx.uses_touch() && !menu.help().is_empty() => {
                sidebar::caption(canvas, ui::without_keys(menu.help()), Ink::TEXT, cx);
            }
            _ if !menu.help().is_empty() => sidebar::caption(canvas, menu.help(), Ink::TEXT, cx),
            _ => {}
        }
        ui::titled_panel(canvas, panel, page.title(), Self::HUE);
        menu.draw(canvas, Self::HUE);
        cx.menu_hints(menu).add(Nav::Back, "Close").draw(canvas);
    }
}

/// Encodes and writes the file in a background job.
fn export(
    title: String,
    format: Format,
    encode: impl FnOnce() -> Result<Vec<u8>, String> + Send + 'static,
    cx: &Context,
) -> Flow {
    let name = ExportName { kind: "plan", title, extension: format.name() };
    Flow::push(Exporting::start(name, DesignerView::HUE, cx, encode))
}
