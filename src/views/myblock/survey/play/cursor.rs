//! The cursor, and the rectangle that it is dragging.

use crate::rules::myblock::survey::{Command, Mark, Survey};
use crate::rules::myblock::{Cell, Cells, Footprint};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor {
    pub(crate) cell: Cell,
    /// Where the drag began, and with which mark.
    drag: Option<(Cell, Mark)>,
}

impl Cursor {
    pub(crate) fn new() -> Self {
        Self { cell: Cell::new(1, 1), drag: None }
    }

    pub(crate) fn press(&mut self, mark: Mark) {
        self.drag = Some((self.cell, mark));
    }

    pub(crate) fn cancel(&mut self) {
        self.drag = None;
    }

    /// The rectangle that is being dragged.
    pub(crate) fn dragged_area(&self) -> Option<Footprint> {
        Some(Footprint::between(self.drag?.0, self.cell))
    }

    /// What releasing the button would do.
    ///
    /// A drag that begins on its own mark rubs that mark out. Dragging the open mark spares
    /// built cells, so that the rest of a line is one drag.
    pub(crate) fn pending(&self, game: &Survey) -> Option<(Mark, Cells)> {
        let ((start, mark), marks) = (self.drag?, game.marks());
        let (dragged, hidden) = (self.dragged_area()?.cells(), game.puzzle().hidden());
        let rubs_out = game.mark(start) == mark && hidden.contains(start);
        let (mark, cells) = match mark {
            Mark::Built if rubs_out => (Mark::Unknown, dragged & marks.built),
            Mark::Open if rubs_out => (Mark::Unknown, dragged & marks.open),
            Mark::Open if dragged.len() > 1 => (mark, dragged - marks.built),
            _ => (mark, dragged),
        };
        Some((mark, cells & hidden))
    }

    /// Ends the drag, if it was made with this mark.
    pub(crate) fn release(&mut self, mark: Mark, game: &Survey) -> Option<Command> {
        let pending = self.pending(game);
        self.drag.take_if(|drag| drag.1 == mark)?;
        pending.map(|(mark, cells)| Command::new(mark, cells))
    }
}
