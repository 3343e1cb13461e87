//! The cursor, and the stroke that it is dragging.

use crate::rules::myblock::survey::{Command, Mark, Survey};
use crate::rules::myblock::{Cell, Cells, Footprint};

#[derive(Clone, Copy, Debug)]
pub(super) struct Pencil {
    pub(super) cursor: Cell,
    /// Where the stroke began, and with which mark.
    stroke: Option<(Cell, Mark)>,
}

impl Pencil {
    pub(super) fn new() -> Self {
        Self { cursor: Cell::new(1, 1), stroke: None }
    }

    pub(super) fn press(&mut self, mark: Mark) {
        self.stroke = Some((self.cursor, mark));
    }

    pub(super) fn cancel(&mut self) {
        self.stroke = None;
    }

    /// The rectangle that is being dragged.
    pub(super) fn sweep(&self) -> Option<Footprint> {
        Some(Footprint::between(self.stroke?.0, self.cursor))
    }

    /// What letting go would do.
    ///
    /// A stroke that begins on its own mark rubs that mark out. Dragging the open mark spares
    /// built cells, so that the rest of a line is one stroke.
    pub(super) fn pending(&self, game: &Survey) -> Option<(Mark, Cells)> {
        let ((start, mark), notes) = (self.stroke?, game.notes());
        let (swept, hidden) = (self.sweep()?.cells(), game.puzzle().hidden());
        let rubs_out = game.mark(start) == mark && hidden.contains(start);
        let (mark, cells) = match mark {
            Mark::Built if rubs_out => (Mark::Unknown, swept & notes.built),
            Mark::Open if rubs_out => (Mark::Unknown, swept & notes.open),
            Mark::Open if swept.len() > 1 => (mark, swept - notes.built),
            _ => (mark, swept),
        };
        Some((mark, cells & hidden))
    }

    /// Ends the stroke, if it was made with this mark.
    pub(super) fn release(&mut self, mark: Mark, game: &Survey) -> Option<Command> {
        let pending = self.pending(game);
        self.stroke.take_if(|stroke| stroke.1 == mark)?;
        pending.map(|(mark, cells)| Command::new(mark, cells))
    }
}
