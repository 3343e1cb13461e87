//! The pages of a fumen that was loaded into Practice.

use crate::games::tetris::HUE;
use crate::games::tetris::draw::well::Well;
use crate::gfx::{Canvas, Font, Ink, LINE, Rect, Style, wrap};
use crate::input::{Action as _, Nav, Slot};
use crate::rules::tetris::{Command, Fumen, Page, Piece, PieceSet, Player, Tetromino};
use crate::ui::{self, Context, keycap};

const PANEL: Rect = Rect::new(8, 8, 148, 24);
const COMMENT_LINES: usize = 4;

pub(crate) struct Pages {
    /// Never empty. After the fumen's own comes what its last piece leaves.
    positions: Vec<Page>,
    count: usize,
    index: usize,
}

impl Pages {
    pub(crate) fn new(fumen: Fumen) -> Self {
        Self { count: fumen.pages().len(), positions: fumen.into_positions(), index: 0 }
    }

    /// Opens on the position that `--board` takes.
    pub(crate) fn at_start_position(fumen: Fumen) -> Self {
        let starts_empty = fumen.starts_empty();
        let pages = Self::new(fumen);
        Self { index: if starts_empty { pages.positions.len() - 1 } else { 0 }, ..pages }
    }

    pub(crate) fn page(&self) -> &Page {
        &self.positions[self.index]
    }

    /// As the position editor shows it, if there is another page to turn to.
    pub(crate) fn label(&self) -> Option<String> {
        let (page, count) = (self.index + 1, self.count);
        let label = if page > count { "End".to_owned() } else { format!("{page} of {count}") };
        (self.positions.len() > 1).then_some(label)
    }

    /// Tells whether there was a page to turn to.
    pub(crate) fn turn(&mut self, step: i32) -> bool {
        let index = self.index.checked_add_signed(step as isize);
        let index = index.filter(|&index| index < self.positions.len());
        index.map(|index| self.index = index).is_some()
    }

    /// The edits that set up the page. Without a quiz, the pieces to come are those of the pages.
    pub(crate) fn commands(&self, pieces: &PieceSet) -> Vec<Command> {
        let (page, later) = (&self.positions[self.index], &self.positions[self.index + 1..]);
        let (hold, queue): (Option<Tetromino>, Vec<Tetromino>) = match &page.quiz {
            Some(quiz) => (quiz.hold, quiz.queue.clone()),
            None => {
                let placed = [page].into_iter().chain(later).filter_map(Page::locked);
                let shown = page.piece.filter(|_| later.is_empty() && page.is_moving);
                (
                    None,
                    placed.chain(shown).map(|(kind, _)| kind).take(PieceSet::MAX_QUEUE).collect(),
                )
            }
        };
        let mut commands = vec![Command::Board(Box::new(page.stack))];
        let has_pieces = self.positions.iter().any(|it| it.piece.is_some() || it.quiz.is_some());
        if has_pieces && pieces.is_standard() {
            commands
                .push(Command::Queue(queue.iter().map(|it| it.name()).collect::<String>().into()));
            commands.extend(hold.map(|kind| Command::SetHold(kind.name().into())));
        }
        commands
    }

    /// The panel of the page's number and comment, unless there is nothing to say.
    pub(crate) fn area(&self) -> Option<Rect> {
        let lines = wrap(&self.page().comment, Font::Body, PANEL.inset(8).w).take(COMMENT_LINES);
        let height = lines.filter(|line| !line.is_empty()).count() as i32 * LINE;
        let area = Rect { h: PANEL.h + height + height.min(2), ..PANEL };
        (height > 0 || self.positions.len() > 1).then_some(area)
    }

    /// The page's number and comment, and its piece for as long as the well is as the page has it.
    pub(crate) fn draw(&self, canvas: &mut Canvas, well: Well, player: &Player, cx: &Context) {
        let page = &self.positions[self.index];
        if let Some((kind, pose)) = page.piece.filter(|_| *player.stack() == page.stack) {
            well.draw_outline(canvas, Piece::standard(kind), pose, Ink::WHITE, Ink::EDGE);
        }
        let room = PANEL.inset(8);
        let Some(area) = self.area() else { return };
        ui::panel(canvas, area);
        let style = Font::Body.ink(HUE.light());
        if self.index == self.count {
            canvas.text(room.x, room.y, "End", style);
        } else {
            canvas.text(
                room.x,
                room.y,
                format_args!("Page {}/{}", self.index + 1, self.count),
                style,
            );
        }
        canvas.paragraph(
            Rect { y: room.y + LINE + 2, h: area.h - PANEL.h - 2, ..room },
            &page.comment,
            Style::TEXT,
        );
        if self.positions.len() > 1 && !cx.uses_pad() && !cx.uses_touch() {
            let bound = |nav: Nav| {
                cx.settings.bindings().sources(Nav::SCHEME, Slot::Keyboard, nav.index()).first()
            };
            let keys = [Nav::Previous, Nav::Next].into_iter().filter_map(bound);
            keys.fold(room.right() - 60, |x, &key| keycap(canvas, x, room.y - 3, key) + 1);
        }
    }
}
