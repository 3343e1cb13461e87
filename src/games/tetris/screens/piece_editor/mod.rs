//! The piece editor: a menu, a grid to draw on, and a well to test in.

mod draw;
mod grid;
mod set_library;

use self::grid::{Drawing, SIZE};
use self::set_library::{Refused, SetLibrary};
use super::position_editor::is_accept_released;
use super::test_well::TestWell;
use crate::audio::Cue;
use crate::games::tetris::settings::{self, PIECES};
use crate::gfx::Canvas;
use crate::input::{Event, Mouse, MouseButton, MouseChange, Nav};
use crate::rules::tetris::{Piece, PieceId, PieceSet, Rotation, Tint};
use crate::sim::Seat;
use crate::store::Value;
use crate::ui::{
    Context, Flow, Item, Menu, MenuEvent, Screen, TextEntry, TextEvent, TouchLayout, capitalised,
    cycled,
};

#[derive(Clone, Copy, PartialEq)]
enum PieceEditorRow {
    Set,
    NewSet,
    CopySet,
    RenameSet,
    DeleteSet,
    Piece,
    Draw,
    Colour,
    Frequency,
    RenamePiece,
    AddPiece,
    RemovePiece,
    Test,
}

pub(crate) struct PieceEditor {
    library: SetLibrary,
    menu: Menu<PieceEditorRow>,
    drawing: Drawing,
    /// The cell being pointed at, while the keys draw.
    cursor: Option<(i8, i8)>,
    /// Whether the button that is down fills cells or empties them.
    stroke: Option<bool>,
    prompt: Option<(PieceEditorRow, TextEntry)>,
    /// A removal that has been asked for once, and waits to be asked for again.
    pending_removal: Option<PieceEditorRow>,
    test_well: TestWell,
}

impl PieceEditor {
    pub(crate) fn new(cx: &Context) -> Self {
        let mut editor = Self {
            library: SetLibrary::open(cx),
            menu: Menu::new(draw::LIST, Vec::new()),
            drawing: Drawing::default(),
            cursor: None,
            stroke: None,
            prompt: None,
            pending_removal: None,
            test_well: TestWell::new(draw::WELL),
        };
        editor.reload(cx);
        editor.menu.select(PieceEditorRow::Draw);
        editor
    }

    fn items(&self) -> Vec<Item<PieceEditorRow>> {
        let (set, piece) = (self.library.set(), self.library.piece());
        let removal = |choice: PieceEditorRow, label: &str| {
            Item::button(choice, label).value(if self.pending_removal == Some(choice) {
                "Sure?"
            } else {
                ""
            })
        };
        let place =
            format!("{} · {}/{}", piece.name(), self.library.piece_index() + 1, set.pieces().len());
        let saved = if self.library.is_shipped() {
            "A change makes a copy of it."
        } else {
            "Each change is saved."
        };
        vec![
            Item::choice(PieceEditorRow::Set, "Set", set.name())
                .help(format!("Games will use this set. {saved}")),
            Item::button(PieceEditorRow::NewSet, "New set").help("Starts from one cell."),
            Item::button(PieceEditorRow::CopySet, "Copy set").help("Starts from this set."),
            Item::button(PieceEditorRow::RenameSet, "Rename set")
                .help("The name in menus and in score tables."),
            removal(PieceEditorRow::DeleteSet, "Delete set")
                .help("Deletes its file. Replays keep their pieces."),
            Item::heading(""),
            Item::choice(PieceEditorRow::Piece, "Piece", place).help("The piece to work on."),
            Item::button(PieceEditorRow::Draw, "Draw")
                .help("Draw it as it should spawn, with the keys or the mouse."),
            Item::choice(PieceEditorRow::Colour, "Colour", capitalised(piece.tint().name()))
                .help("Some themes add a pattern to each colour."),
            Item::choice(PieceEditorRow::Frequency, "Frequency", format!("{}×", piece.frequency()))
                .help("How often it comes in each bag."),
            Item::button(PieceEditorRow::RenamePiece, "Name")
                .value(piece.name())
                .help("What a queue calls it."),
            Item::button(PieceEditorRow::AddPiece, "Add a piece")
                .help(format!("A set holds up to {}.", PieceSet::MAX_PIECES)),
            removal(PieceEditorRow::RemovePiece, "Remove piece").help("Takes it out of the set."),
            Item::button(PieceEditorRow::Test, "Test in the well")
                .help("This piece comes first, and then the whole set."),
        ]
    }

    /// Shows the library's piece in the menu and the well.
    fn refresh(&mut self, cx: &Context) {
        self.menu.set_items(self.items());
        self.test_well.restart(|config| {
            config.pieces = self.library.set().clone();
            config.queue = vec![PieceId(self.library.piece_index() as u8); 2];
            config.set_handling(
                Seat(0),
                settings::handling(&cx.settings, settings::Profile::Person(0)),
            );
        });
    }

    /// Shows it on the grid too.
    fn reload(&mut self, cx: &Context) {
        self.drawing = Drawing::of(*self.library.piece().shape(Rotation::North));
        self.refresh(cx);
    }

    /// Follows up a change, or says why there was none.
    fn settle(&mut self, outcome: Result<(), Refused>, cx: &mut Context) {
        if let Err(cause) = outcome {
            cx.cue(Cue::Refuse);
            cx.inform(capitalised(cause));
        }
        cx.settings.set(&PIECES, Value::Text(self.library.set().name().to_owned()));
        self.refresh(cx);
    }

    fn touch(&mut self, place: (i8, i8), cx: &mut Context) {
        let Some(filled) = self.stroke.filter(|&filled| filled != self.drawing.has(place)) else {
            return;
        };
        self.drawing.set(place, filled);
        cx.cue(if filled { Cue::MarkBuilt } else { Cue::Erase });
        // An empty grid is a step on the way to another drawing. The picture says that it is no piece.
        if let Ok(shape) = self.drawing.shape() {
            let outcome = self.library.change_piece(cx, |piece| piece.shape = shape);
            self.settle(outcome, cx);
        }
    }

    /// An empty grid is refused when the player turns to something else.
    fn leave_grid(&mut self, cx: &mut Context) {
        (self.cursor, self.stroke) = (None, None);
        if let Err(cause) = self.drawing.shape() {
            self.settle(Err(cause.into()), cx);
            self.reload(cx);
        }
    }

    fn draw_with_keys(&mut self, event: &Event, (x, y): (i8, i8), cx: &mut Context) {
        if is_accept_released(event, cx) {
            self.stroke = None;
        }
        match cx.nav(event) {
            Some(Nav::Accept) => self.stroke = Some(!self.drawing.has((x, y))),
            Some(Nav::Remove) => {
                self.drawing = Drawing::default();
                cx.cue(Cue::Sweep);
            }
            Some(Nav::Back) => {
                cx.cue(Cue::MenuBack);
                self.leave_grid(cx);
            }
            nav => {
                let Some((dx, dy)) = nav.and_then(super::position_editor::direction) else {
                    return;
                };
                self.cursor = Some(((x + dx).rem_euclid(SIZE), (y + dy).rem_euclid(SIZE)));
                cx.cue(Cue::Cursor);
            }
        }
        self.cursor.into_iter().for_each(|place| self.touch(place, cx));
    }

    /// Tells whether the grid or the tray took the event.
    fn point(&mut self, mouse: Mouse, cx: &mut Context) -> bool {
        let place =
            Drawing::places().find(|&(x, y)| draw::GRID.cell(x, y).contains(mouse.x, mouse.y));
        match (mouse.change, place) {
            (MouseChange::Up(_), _) => self.stroke = None,
            (MouseChange::Down(button), Some(place)) => {
                self.stroke = Some(button == MouseButton::Left && !self.drawing.has(place));
            }
            _ => {}
        }
        place.into_iter().for_each(|place| self.touch(place, cx));
        let count = self.library.set().pieces().len();
        let picked = (0..count)
            .find(|&index| mouse.is_click() && draw::slot(index, count).contains(mouse.x, mouse.y));
        if let Some(index) = picked {
            self.library.step_piece(index as i32 - self.library.piece_index() as i32);
            self.pending_removal = None;
            self.reload(cx);
            cx.cue(Cue::MenuChange);
        }
        place.is_some() || picked.is_some() || self.stroke.is_some()
    }

    fn step(&mut self, choice: PieceEditorRow, step: i32, cx: &mut Context) -> Result<(), Refused> {
        match choice {
            PieceEditorRow::Set => self.library.step_set(step),
            PieceEditorRow::Piece => self.library.step_piece(step),
            _ => self.library.change_piece(cx, |piece| match choice {
                PieceEditorRow::Colour => {
                    piece.tint = Tint::ALL[cycled(piece.tint as usize, step, Tint::ALL.len())]
                }
                _ => {
                    piece.frequency = (i32::from(piece.frequency) + step)
                        .clamp(1, Piece::MAX_FREQUENCY.into())
                        as u8
                }
            })?,
        }
        Ok(())
    }

    fn choose(
        &mut self,
        choice: PieceEditorRow,
        is_sure: bool,
        cx: &mut Context,
    ) -> Result<(), Refused> {
        match choice {
            PieceEditorRow::DeleteSet if self.library.is_shipped() => {
                return Err("this set comes with the game".into());
            }
            PieceEditorRow::DeleteSet | PieceEditorRow::RemovePiece if !is_sure => {
                self.pending_removal = Some(choice)
            }
            PieceEditorRow::DeleteSet => self.library.delete_set(cx),
            PieceEditorRow::RemovePiece => self.library.remove_piece(cx)?,
            PieceEditorRow::CopySet => self.library.copy_set(cx)?,
            PieceEditorRow::NewSet => self.library.new_set(cx)?,
            PieceEditorRow::AddPiece => self.library.add_piece(cx)?,
            PieceEditorRow::RenameSet => {
                let entry = TextEntry::new(
                    "Set",
                    "What is the set called?",
                    self.library.set().name(),
                    PieceSet::MAX_NAME,
                )
                .for_name();
                self.prompt = Some((choice, entry));
            }
            PieceEditorRow::RenamePiece => {
                let entry = TextEntry::new(
                    "Piece",
                    "What is the piece called?",
                    self.library.piece().name(),
                    Piece::MAX_NAME,
                )
                .for_name();
                self.prompt = Some((choice, entry));
            }
            PieceEditorRow::Test => self.test_well.take(),
            _ => {}
        }
        if matches!(
            choice,
            PieceEditorRow::Draw | PieceEditorRow::NewSet | PieceEditorRow::AddPiece
        ) {
            self.cursor = Some((SIZE / 2, SIZE / 2));
            self.menu.select(PieceEditorRow::Draw);
        }
        Ok(())
    }

    fn use_menu(&mut self, event: &Event, cx: &mut Context) -> Flow {
        let request = match cx.nav(event) {
            Some(Nav::Previous) => Some(MenuEvent::Stepped(PieceEditorRow::Piece, -1)),
            Some(Nav::Next) => Some(MenuEvent::Stepped(PieceEditorRow::Piece, 1)),
            _ => cx.menu(&mut self.menu, event),
        };
        let Some(request) = request else { return Flow::Stay };
        let pending_removal = self.pending_removal.take();
        if request == MenuEvent::Moved {
            self.menu.set_items(self.items());
            return Flow::Stay;
        }
        self.leave_grid(cx);
        let outcome = match request {
            MenuEvent::Stepped(choice, step) => self.step(choice, step, cx),
            MenuEvent::Chosen(choice) => self.choose(choice, pending_removal == Some(choice), cx),
            _ => return Flow::Pop,
        };
        self.settle(outcome, cx);
        self.reload(cx);
        Flow::Stay
    }

    /// A name that is refused leaves the dialog open.
    fn answer(&mut self, choice: PieceEditorRow, name: String, cx: &mut Context) {
        let outcome = match choice {
            PieceEditorRow::RenameSet => self.library.rename_set(&name, cx),
            _ => self.library.change_piece(cx, |piece| piece.name = name),
        };
        if let (Err(cause), Some((_, entry))) = (&outcome, &mut self.prompt) {
            return cx.refuse_entry(entry, capitalised(cause));
        }
        self.prompt = None;
        self.settle(outcome, cx);
    }
}

impl Screen for PieceEditor {
    fn name(&self) -> &'static str {
        if self.test_well.is_played() { "tetris-test" } else { "tetris-editor" }
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        if let Some((choice, entry)) = &mut self.prompt {
            match (*choice, cx.text_entry(entry, event)) {
                (choice, Some(TextEvent::Done(name))) => self.answer(choice, name, cx),
                (_, Some(TextEvent::Cancelled)) => self.prompt = None,
                _ => {}
            }
        } else if self.test_well.is_played() {
            self.test_well.input(event, cx);
        } else if cx.nav(event) == Some(Nav::Extra) || self.test_well.is_clicked(event) {
            let cursor = self.cursor;
            self.leave_grid(cx);
            self.cursor = cursor;
            self.test_well.take();
        } else {
            match (event, self.cursor) {
                (Event::Mouse(mouse), _) if self.point(*mouse, cx) => {}
                (Event::Press(_), Some(cursor)) if !cx.uses_touch() => {
                    self.draw_with_keys(event, cursor, cx)
                }
                _ => return self.use_menu(event, cx),
            }
        }
        Flow::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        self.test_well.tick(cx);
        Flow::Stay
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        self.test_well.touch_layout(draw::touch_layout())
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        draw::draw(self, canvas, cx);
    }

    fn captures_keys(&self) -> bool {
        self.prompt.is_some()
    }

    fn interrupt(&mut self, _cx: &mut Context) {
        self.stroke = None;
        self.test_well.give_back();
    }
}
