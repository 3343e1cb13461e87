//! Survey's drawing.

pub(super) mod board;
pub(super) mod panel;

use super::{FLASH_TICKS, SurveyView};
use crate::games::myblock::draw::{backdrop, grid, sidebar};
use crate::gfx::{Canvas, Hue, Ink, lerp};
use crate::rules::myblock::Cells;
use crate::rules::myblock::survey::{ShapeErrors, Survey};
use crate::sim::{Rules, Timeline};
use crate::ui::Context;

impl SurveyView {
    /// `is_covered` leaves out the puzzle, so that a pause gives no time to think.
    pub(super) fn draw_scene(
        &self,
        canvas: &mut Canvas,
        timeline: &Timeline<Survey>,
        cx: &Context,
        is_covered: bool,
    ) {
        let game = timeline.state();
        backdrop::draw(canvas, self.houses.grid);
        backdrop::traffic(canvas, cx.scenery_clock());
        let mut status = None;
        if game.is_over() {
            board::signs(canvas, self.houses.grid, game.puzzle(), game.marks(), Cells::NONE);
            self.houses.draw(canvas, &self.solution, None, cx.scenery_clock());
        } else if !is_covered {
            status = self.draw_puzzle(canvas, game, cx);
        }
        self.draw_panel(canvas, timeline, self.hint.as_ref().filter(|_| !is_covered), cx);
        match status {
            Some((text, ink)) => sidebar::caption(canvas, text, ink, cx),
            None if self.is_tutorial => cx.caption("Choose a mark below, then tap or drag."),
            None => sidebar::caption(canvas, format_args!("ID  {}", self.id), Ink::MUTED, cx),
        }
    }

    /// Returns what the caption should say about the marks, if anything.
    fn draw_puzzle(
        &self,
        canvas: &mut Canvas,
        game: &Survey,
        cx: &Context,
    ) -> Option<(&'static str, Ink)> {
        let (grid, cursor, puzzle) = (self.houses.grid, &self.cursor, game.puzzle());
        let ((marks, pencil), dragged) = (cursor.preview(game), cursor.dragged_area());
        let all = marks.and(pencil);
        let errors = ShapeErrors::of(puzzle, all);
        let shows_cursor =
            self.is_live && (dragged.is_some() || !self.is_pointing_away() && !cx.uses_touch());
        let lit = if shows_cursor { cursor.cell.into() } else { Cells::NONE };
        board::cells(canvas, grid, puzzle, marks);
        board::pencil(canvas, grid, pencil, game.assumed());
        board::errors(canvas, grid, errors, all.built);
        board::signs(canvas, grid, puzzle, all, lit);
        if let (cells, left @ 1..) = self.flash {
            grid.tint(canvas, cells, Ink::WHITE, lerp(0, 8, left, FLASH_TICKS));
        }
        if let Some(shown) = &self.hint {
            backdrop::number_lines(canvas, grid, grid.size.rows() - 1, grid.size.cols() - 1);
            board::hint(canvas, grid, &shown.hint, shown.example());
        }
        if let Some(dragged) = dragged {
            grid::dashes(canvas, grid.rect(dragged), Ink::WHITE, cx.scenery_clock());
        }
        if shows_cursor {
            let ink = if cursor.is_pencil { Hue::Blue.light() } else { Ink::WHITE };
            grid::brackets(canvas, grid.square(cursor.cell), ink);
        }
        if !errors.broken.is_empty() {
            Some(("These cells cannot be one rectangle, and two houses may not touch.", Ink::BAD))
        } else if !errors.unfinished.is_empty() {
            Some(("These cells are not a rectangle yet. Fill the gap, or erase one.", Ink::BAD))
        } else if !cursor.is_pencil || !self.is_live {
            None
        } else if all.built == puzzle.solution() {
            Some(("The pencil marks solve it. Keep them.", Ink::GOOD))
        } else {
            Some((
                "What if? Marks are in pencil until you keep them or wipe them.",
                Hue::Blue.light(),
            ))
        }
    }
}
