//! The screen that sets the board and the queue with which games start.

use super::position_editor::{Edit, PositionEditor, read_pasted};
use crate::audio::Cue;
use crate::games::tetris::HUE;
use crate::games::tetris::draw::well::{Well, draw_preview, hue};
use crate::games::tetris::play::pages::Pages;
use crate::games::tetris::settings::{BOARD, HOLD, QUEUE, chosen_set};
use crate::gfx::{Canvas, Font, Hue, Rect, Style};
use crate::input::Event;
use crate::rules::tetris::{Fumen, PieceId, PieceSet, Stack, Tetromino, Tint};
use crate::store::Value;
use crate::ui::{self, Context, Flow, Screen, TouchLayout};

const WELL: Well = Well { left: 260, floor: 328, cell: 13 };
const TRAY: Rect = Rect::new(412, 148, 180, 176);
const SLOT: (i32, i32) = (56, 36);

pub(crate) struct PositionScreen {
    editor: PositionEditor,
    stack: Stack,
    pieces: PieceSet,
    queue: Vec<PieceId>,
    /// The fumen that was last pasted.
    pages: Option<Pages>,
}

impl PositionScreen {
    pub(crate) fn new(cx: &Context) -> Self {
        let (pieces, queue) =
            (chosen_set(&cx.settings, &cx.home).unwrap_or_default(), cx.settings.text(&QUEUE));
        let mut editor = PositionEditor::new(WELL, pieces.clone(), queue.to_owned(), None);
        editor.show(pieces.read_hold(cx.settings.text(&HOLD)).unwrap_or_default(), None);
        let page =
            Fumen::read_board(cx.settings.text(&BOARD)).ok().and_then(|it| it.position(None).ok());
        let queue = pieces.read_queue(queue).unwrap_or_default();
        Self { editor, stack: page.unwrap_or_default().stack, queue, pieces, pages: None }
    }

    fn apply(&mut self, edit: Edit, cx: &mut Context) -> Flow {
        match edit {
            Edit::Close => return Flow::Pop,
            Edit::Paint { x, y, filled } => {
                self.stack.set(x, y, filled.then_some(Tint::Grey));
                cx.cue(if filled { Cue::MarkBuilt } else { Cue::Erase });
            }
            Edit::Wipe => self.stack = Stack::default(),
            Edit::Load(fumen) => {
                self.pages = Some(Pages::at_start_position(fumen));
                self.load_page(cx);
            }
            Edit::Queue(names) => self.set_queue(names, cx),
            Edit::Hold(hold) => self.set_hold(hold, cx),
            Edit::StepPage(step) => {
                if self.pages.as_mut().is_some_and(|pages| pages.turn(step)) {
                    self.load_page(cx);
                }
            }
        }
        cx.settings.set(&BOARD, Value::Text(self.stack.to_string()));
        Flow::Stay
    }

    fn load_page(&mut self, cx: &mut Context) {
        let Some(page) = self.pages.as_ref().map(|pages| pages.page().clone()) else { return };
        self.stack = page.stack;
        let mut hold = self.pieces.read_hold(cx.settings.text(&HOLD)).unwrap_or_default();
        if let Some(quiz) = page.quiz.filter(|_| self.pieces.is_standard()) {
            self.set_queue(quiz.queue.iter().map(|kind| kind.name()).collect(), cx);
            hold = quiz.hold.map(Tetromino::id);
        }
        self.set_hold(hold, cx);
    }

    fn set_queue(&mut self, names: String, cx: &mut Context) {
        self.queue = self.pieces.read_queue(&names).unwrap_or_default();
        self.editor.show_queue(&names);
        cx.settings.set(&QUEUE, Value::Text(names));
    }

    fn set_hold(&mut self, hold: Option<PieceId>, cx: &mut Context) {
        self.editor.show(hold, self.pages.as_ref().and_then(Pages::label));
        cx.settings.set(&HOLD, Value::Text(self.pieces.write_queue(hold)));
    }
}

impl Screen for PositionScreen {
    fn name(&self) -> &'static str {
        "tetris-position"
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        let edit = self.editor.input(event, self.stack.board(), cx);
        edit.map_or(Flow::Stay, |edit| self.apply(edit, cx))
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> Flow {
        read_pasted(text, cx).map_or(Flow::Stay, |fumen| self.apply(Edit::Load(fumen), cx))
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        TouchLayout::page().row(TRAY).scaled(65).then(self.editor.touch_layout())
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        ui::page(canvas, "Start position", HUE);
        WELL.draw_frame(canvas, Hue::Orange);
        WELL.draw_stack(canvas, &self.stack);
        let room = ui::titled_panel(canvas, TRAY, "First pieces", HUE);
        let (columns, rows) = (3, 4);
        for (&id, place) in self.queue.iter().zip(0..columns * rows) {
            let (x, y) = (room.x + place % columns * SLOT.0, room.y + place / columns * SLOT.1);
            let piece = &self.pieces[id];
            draw_preview(
                canvas,
                Rect::new(x, y, SLOT.0, SLOT.1).inset(5),
                piece,
                10,
                hue(piece.tint()),
            );
            canvas.text(x, y + 2, place + 1, Font::Small.ink(HUE.light()));
        }
        if self.queue.is_empty() {
            canvas.label(room, "All at random", Style::MUTED);
        }
        self.editor.draw(canvas, cx);
    }

    fn is_still(&self, _cx: &Context) -> bool {
        true
    }

    fn captures_keys(&self) -> bool {
        true
    }
}
