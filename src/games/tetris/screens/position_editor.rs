//! Editing a position by keyboard, pad or mouse: in Practice, and before a game.

use std::error::Error;

use crate::audio::Cue;
use crate::games::tetris::HUE;
use crate::games::tetris::draw::well::Well;
use crate::gfx::{Canvas, Ink, Rect};
use crate::input::{Event, Mouse, MouseButton, MouseChange, Nav, Phase, Press};
use crate::rules::tetris::{Board, Config, Fumen, PieceId, PieceSet, VISIBLE_HEIGHT, WIDTH};
use crate::ui::{
    self, Anchor, Context, Item, MenuEvent, MenuPanel, TextEntry, TextEvent, TouchLayout,
};

const BOUNDS: Rect = Rect::new(48, 44, 188, 280);
const MAX_TEXT: usize = 2000;

/// A change that the player asks for.
pub(crate) enum Edit {
    Paint {
        x: i8,
        y: i8,
        filled: bool,
    },
    Wipe,
    /// What was typed or pasted.
    Load(Fumen),
    /// Names that the set knows.
    Queue(String),
    Hold(Option<PieceId>),
    /// To the page before or after.
    StepPage(i32),
    Close,
}

#[derive(Clone, Copy, PartialEq)]
enum PositionRow {
    Paint,
    Board,
    Wipe,
    Queue,
    Hold,
    Page,
    Gravity,
    Done,
}

/// The step that a direction makes on a grid whose `y` runs up.
pub(crate) fn direction(nav: Nav) -> Option<(i8, i8)> {
    match nav {
        Nav::Left => Some((-1, 0)),
        Nav::Right => Some((1, 0)),
        Nav::Up => Some((0, 1)),
        Nav::Down => Some((0, -1)),
        _ => None,
    }
}

/// Whether the button that paints has been let go.
pub(crate) fn is_accept_released(event: &Event, cx: &Context) -> bool {
    let Event::Press(press @ Press { phase: Phase::Up, .. }) = *event else { return false };
    cx.nav(&Event::Press(Press { phase: Phase::Down, ..press })) == Some(Nav::Accept)
}

/// Pasted text as a fumen or rows of cells. Anything else gets a warning.
pub(crate) fn read_pasted(text: &str, cx: &mut Context) -> Option<Fumen> {
    let warn = |cause| cx.warn(format_args!("The clipboard holds no board or fumen: {cause}."));
    Fumen::read_board(text).map_err(warn).ok()
}

/// Paints for as long as a button is down, so that a line of cells is one stroke.
#[derive(Default)]
pub(crate) struct Brush {
    filled: Option<bool>,
}

impl Brush {
    /// The left button paints and the right erases. A finger changes the cell that it lands on.
    pub(crate) fn mouse(&mut self, mouse: Mouse, well: Well, board: &Board) -> Option<Edit> {
        match mouse.change {
            MouseChange::Down(_) if mouse.by_touch => {
                self.filled = well.cell_at(mouse.x, mouse.y).map(|(x, y)| !board.is_blocked(x, y));
            }
            MouseChange::Down(button) => self.filled = Some(button == MouseButton::Left),
            MouseChange::Up(_) => self.lift(),
            _ => {}
        }
        self.touch(well.cell_at(mouse.x, mouse.y)?, board)
    }

    pub(crate) fn lift(&mut self) {
        self.filled = None;
    }

    fn touch(&self, (x, y): (i8, i8), board: &Board) -> Option<Edit> {
        let filled = self.filled.filter(|&filled| filled != board.is_blocked(x, y))?;
        Some(Edit::Paint { x, y, filled })
    }
}

pub(crate) struct PositionEditor {
    well: Well,
    pieces: PieceSet,
    panel: MenuPanel<PositionRow>,
    /// The cell being pointed at, while painting.
    cursor: Option<(i8, i8)>,
    brush: Brush,
    prompt: Option<(PositionRow, TextEntry)>,
    queue: String,
    hold: Option<PieceId>,
    /// Which page of a fumen is loaded, if it has several.
    page: Option<String>,
    /// Only Practice has one to set.
    pub(crate) gravity: Option<u8>,
}

impl PositionEditor {
    pub(crate) fn new(well: Well, pieces: PieceSet, queue: String, gravity: Option<u8>) -> Self {
        let mut panel = MenuPanel::new(BOUNDS, Anchor::Bottom);
        panel.title = "Position".to_owned();
        let mut editor = Self {
            well,
            pieces,
            panel,
            cursor: None,
            brush: Brush::default(),
            prompt: None,
            queue,
            hold: None,
            page: None,
            gravity,
        };
        editor.refresh();
        editor
    }

    /// Brings the rows into line with the position.
    pub(crate) fn show(&mut self, hold: Option<PieceId>, page: Option<String>) {
        (self.hold, self.page) = (hold, page);
        self.refresh();
    }

    pub(crate) fn show_queue(&mut self, names: &str) {
        names.clone_into(&mut self.queue);
        self.refresh();
    }

    fn refresh(&mut self) {
        let page = self.page.as_ref().map(|page| {
            Item::choice(PositionRow::Page, "Page", page).help("Sets up another page of the fumen.")
        });
        let gravity = self.gravity.map(|level| {
            let value = if level == 0 { "Off".to_owned() } else { level.to_string() };
            Item::choice(PositionRow::Gravity, "Gravity", value).help(
                "The fall speed of this level. With Off, a piece stays up until it is dropped.",
            )
        });
        let queue = if self.queue.is_empty() { "Random" } else { &self.queue };
        let items = [
            Item::button(PositionRow::Paint, "Paint cells")
                .help("The mouse paints too, and its right button erases."),
            Item::button(PositionRow::Board, "Type a board")
                .help("Rows such as ###....###, or a fumen. Ctrl+V pastes either."),
            Item::button(PositionRow::Wipe, "Empty the well").help("Removes every block."),
            Item::button(PositionRow::Queue, "Queue")
                .value(queue)
                .help("The pieces that come first. Random ones follow."),
            Item::choice(
                PositionRow::Hold,
                "Hold",
                self.hold.map_or("None", |id| self.pieces[id].name()),
            )
            .help("The piece that waits in the hold."),
        ];
        let done = Item::button(PositionRow::Done, "Done");
        self.panel.set_items(items.into_iter().chain(page).chain(gravity).chain([done]).collect());
    }

    pub(crate) fn input(&mut self, event: &Event, board: &Board, cx: &mut Context) -> Option<Edit> {
        if let Some((choice, entry)) = &mut self.prompt {
            let (choice, answer) = (*choice, cx.text_entry(entry, event)?);
            return self.answer(choice, answer, cx);
        }
        match (event, self.cursor) {
            (Event::Mouse(mouse), _)
                if !self.panel.area().contains(mouse.x, mouse.y) || self.brush.filled.is_some() =>
            {
                self.brush.mouse(*mouse, self.well, board)
            }
            (Event::Press(_), Some(cursor)) if !cx.uses_touch() => {
                self.paint(event, cursor, board, cx)
            }
            _ => self.choose(event, cx),
        }
    }

    fn paint(
        &mut self,
        event: &Event,
        (x, y): (i8, i8),
        board: &Board,
        cx: &mut Context,
    ) -> Option<Edit> {
        if is_accept_released(event, cx) {
            self.brush.lift();
        }
        let (dx, dy) = match cx.nav(event)? {
            Nav::Accept => {
                self.brush.filled = Some(!board.is_blocked(x, y));
                return self.brush.touch((x, y), board);
            }
            Nav::Back => {
                (self.cursor, self.brush.filled) = (None, None);
                cx.cue(Cue::MenuBack);
                return None;
            }
            nav => direction(nav)?,
        };
        let cursor = ((x + dx).rem_euclid(WIDTH), (y + dy).clamp(0, VISIBLE_HEIGHT - 1));
        self.cursor = Some(cursor);
        cx.cue(Cue::Cursor);
        self.brush.touch(cursor, board)
    }

    fn choose(&mut self, event: &Event, cx: &mut Context) -> Option<Edit> {
        let outcome = cx.menu(&mut self.panel.menu, event)?;
        self.cursor = None;
        match outcome {
            MenuEvent::Back | MenuEvent::Chosen(PositionRow::Done) => return Some(Edit::Close),
            MenuEvent::Chosen(PositionRow::Wipe) => return Some(Edit::Wipe),
            MenuEvent::Chosen(PositionRow::Paint) if cx.uses_touch() => {
                cx.inform("Drag in the well to paint. Start on a block to erase.");
            }
            MenuEvent::Chosen(PositionRow::Paint) => self.cursor = Some((0, 0)),
            MenuEvent::Chosen(PositionRow::Board) => {
                let entry =
                    TextEntry::new("Board", "Rows with / between them, or a fumen", "", MAX_TEXT);
                self.prompt = Some((PositionRow::Board, entry));
            }
            MenuEvent::Chosen(_) => {
                let question = format!("Any of {}", self.pieces.write_queue(self.pieces.ids()));
                self.prompt = Some((
                    PositionRow::Queue,
                    TextEntry::new("Queue", &question, &self.queue, MAX_TEXT),
                ));
            }
            MenuEvent::Stepped(PositionRow::Page, step) => return Some(Edit::StepPage(step)),
            MenuEvent::Stepped(PositionRow::Hold, step) => {
                let place = self.hold.map_or(0, |id| usize::from(id.0) + 1);
                let place = ui::cycled(place, step, self.pieces.pieces().len() + 1);
                self.hold = place.checked_sub(1).map(|index| PieceId(index as u8));
                self.refresh();
                return Some(Edit::Hold(self.hold));
            }
            MenuEvent::Stepped(_, step) => {
                let stepped =
                    |level: u8| level.saturating_add_signed(step as i8).min(Config::MAX_GRAVITY);
                self.gravity = self.gravity.map(stepped);
                self.refresh();
            }
            MenuEvent::Moved => {}
        }
        None
    }

    fn answer(&mut self, choice: PositionRow, answer: TextEvent, cx: &mut Context) -> Option<Edit> {
        let (_, entry) = self.prompt.as_mut()?;
        let mut refuse = |cause: &dyn Error| cx.refuse_entry(entry, ui::capitalised(cause));
        let edit = match answer {
            TextEvent::Moved | TextEvent::Typed => return None,
            TextEvent::Cancelled => None,
            TextEvent::Done(text) if choice == PositionRow::Board => {
                Some(Edit::Load(Fumen::read_board(&text).map_err(|cause| refuse(&cause)).ok()?))
            }
            TextEvent::Done(text) => {
                let queue = self.pieces.read_queue(&text);
                let queue = queue.map_err(|cause| refuse(&cause)).ok()?;
                self.queue = self.pieces.write_queue(queue);
                self.refresh();
                Some(Edit::Queue(self.queue.clone()))
            }
        };
        self.prompt = None;
        edit
    }

    pub(crate) fn touch_layout(&self) -> TouchLayout {
        let well = self.well.with_sky().inset(-8);
        TouchLayout::of(self.panel.area()).beside(well).scaled(120).dragged_in(self.well.area())
    }

    /// Draws over the well, with the bar of hints.
    pub(crate) fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let help = if self.cursor.is_some() {
            "Keep the button down while you move, to paint a line."
        } else {
            self.panel.menu.help()
        };
        self.panel.draw_with_help(canvas, HUE, help);
        if let Some((_, entry)) = &self.prompt {
            entry.draw(canvas, HUE, cx.hints());
        } else if let Some((x, y)) = self.cursor.filter(|_| !cx.uses_touch()) {
            canvas.outline(self.well.cell(x, y).inset(-1), Ink::WHITE);
            canvas.outline(self.well.cell(x, y).inset(-2), Ink::ACCENT);
            let mut hints = cx.hints();
            hints.group(&[Nav::Left, Nav::Right, Nav::Up, Nav::Down], "Move");
            hints.add(Nav::Accept, "Paint or erase").add(Nav::Back, "Menu").draw(canvas);
        } else {
            cx.menu_hints(&self.panel.menu).add(Nav::Back, "Done").draw(canvas);
        }
    }
}
