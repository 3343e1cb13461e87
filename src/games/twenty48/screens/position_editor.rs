//! Laying out a position by hand, which `--board` does on the command line.

use crate::audio::Cue;
use crate::games::twenty48::draw::backdrop;
use crate::games::twenty48::draw::board::BoardLayout;
use crate::games::twenty48::settings::{self, Mode, POSITION};
use crate::gfx::{Canvas, Hue, Ink, Rect, Style};
use crate::input::{Event, Mouse, MouseButton, MouseChange, Nav};
use crate::rules::twenty48::{Block, Board, Cell, Game, Options, Start};
use crate::session::Launch;
use crate::store::Value;
use crate::ui::{self, Clipping, Context, Flow, Screen, TouchLayout};

const HELP: Rect = Rect::new(12, 12, 136, 164);

pub(crate) struct BoardEditor {
    mode: Mode,
    board: Board,
    cursor: Cell,
}

impl BoardEditor {
    /// Goes on with the last position, if it suits the chosen grid.
    pub(crate) fn new(mode: Mode, cx: &Context) -> Self {
        let size = settings::options(&cx.settings, mode).start.size();
        let kept = cx.settings.text(&POSITION).parse().ok().filter(|it: &Board| it.size() == size);
        Self { mode, board: kept.unwrap_or(Board::empty(size)), cursor: Cell { row: 0, col: 0 } }
    }

    /// Doubles or halves the tile under the cursor. Half of 2 is an empty cell.
    fn scale(&mut self, steps: i8, cx: &mut Context) {
        let rank = self.board.get(self.cursor.row, self.cursor.col).map_or(0, Block::rank);
        let Some(rank) = rank.checked_add_signed(steps).filter(|&it| it <= Board::MAX_GIVEN_RANK)
        else {
            return cx.cue(Cue::Refuse);
        };
        self.board.set(self.cursor, rank);
        cx.cue(if rank == 0 { Cue::Erase } else { Cue::Merge(rank) });
    }

    fn step(&mut self, down: isize, across: isize, cx: &mut Context) {
        let wrap =
            |at: usize, by: isize, length: usize| (at + length).wrapping_add_signed(by) % length;
        let (size, Cell { row, col }) = (self.board.size(), self.cursor);
        self.cursor =
            Cell { row: wrap(row, down, size.rows()), col: wrap(col, across, size.cols()) };
        cx.cue(Cue::Cursor);
    }

    fn point(&mut self, mouse: Mouse, cx: &mut Context) {
        let size = self.board.size();
        let is_under =
            |&cell: &Cell| BoardLayout::in_scene(size).cell(cell).contains(mouse.x, mouse.y);
        let Some(cell) = (0..size.area()).map(|index| size.cell(index)).find(is_under) else {
            return;
        };
        self.cursor = cell;
        match mouse.change {
            MouseChange::Down(MouseButton::Left) | MouseChange::Wheel(1..) => self.scale(1, cx),
            MouseChange::Down(MouseButton::Right) | MouseChange::Wheel(..=-1) => self.scale(-1, cx),
            _ => {}
        }
    }

    fn play(&self, cx: &mut Context) -> Flow {
        if self.board.largest().is_some() && !self.board.has_move() {
            cx.warn("This position has no move. Empty a cell, or make a pair.");
            return Flow::Stay;
        }
        let options = Options {
            start: Start::From(self.board),
            ..settings::options(&cx.settings, self.mode)
        };
        Flow::play(Launch::<Game>::new(options, cx.fresh_seed()))
    }
}

impl Screen for BoardEditor {
    fn name(&self) -> &'static str {
        "2048 position"
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        if let Event::Mouse(mouse) = *event {
            self.point(mouse, cx);
        }
        match cx.nav(event) {
            Some(Nav::Up) => self.step(-1, 0, cx),
            Some(Nav::Down) => self.step(1, 0, cx),
            Some(Nav::Left) => self.step(0, -1, cx),
            Some(Nav::Right) => self.step(0, 1, cx),
            Some(Nav::Accept | Nav::Next) => self.scale(1, cx),
            Some(Nav::Remove | Nav::Previous) => self.scale(-1, cx),
            Some(Nav::Extra) => return self.play(cx),
            Some(Nav::Back) => return Flow::Pop,
            Some(Nav::More) | None => {}
        }
        Flow::Stay
    }

    fn copy(&self, _: &Context) -> Option<Clipping> {
        Some(Clipping::new(self.board, "the position"))
    }

    /// The grid follows the pasted board.
    fn paste(&mut self, text: &str, cx: &mut Context) -> Flow {
        match text.parse::<Board>() {
            Ok(board) => {
                *self = Self { mode: self.mode, board, cursor: Cell { row: 0, col: 0 } };
                settings::set_size(&mut cx.settings, board.size());
                cx.inform("Pasted the position");
            }
            Err(cause) => cx.warn(format_args!("That is not a board: {cause}")),
        }
        Flow::Stay
    }

    fn is_still(&self, _: &Context) -> bool {
        true
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.settings.set(&POSITION, Value::Text(self.board.to_string()));
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        TouchLayout::of(HELP)
            .scaled(90)
            .row(BoardLayout::in_scene(self.board.size()).with_marquee())
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let layout = BoardLayout::in_scene(self.board.size());
        canvas.backdrop(("2048 position", layout, cx.uses_touch()), |canvas| {
            backdrop::paint(canvas, &layout);
            backdrop::draw_string_lights(canvas, layout.area, 0);
            backdrop::draw_marquee(canvas, layout.area, Hue::Yellow, 0);
            let room = ui::titled_panel(canvas, HELP, "POSITION", Hue::Orange);
            let help = "Double or halve the tile under the cursor. A click doubles, and a right \
                        click halves. Ctrl+V pastes a board.\n\nA game from here stays off the score tables.";
            let by_touch = "Tap a tile to double it. Halve acts on the last one tapped.\n\nA game from here stays off the score tables.";
canvas.paragraph(room.inset(1), cx.keys_or_touch(help, by_touch), Style::TEXT);
        });
        layout.draw_tiles(canvas, &self.board, None);
        for (margin, ink) in [(0, Ink::VOID), (1, Ink::WHITE), (2, Ink::ACCENT)] {
            canvas.outline(layout.cell(self.cursor).inset(-margin), ink);
        }
        let mut hints = cx.hints();
        hints.group(&[Nav::Left, Nav::Up, Nav::Down, Nav::Right], "Move");
        hints.add(Nav::Accept, "Double").add(Nav::Remove, "Halve").add(Nav::Extra, "Play");
        hints.add(Nav::Back, "Back").draw(canvas);
    }
}
