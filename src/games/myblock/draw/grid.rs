//! Where a block's cells are on the screen.

use crate::gfx::{Canvas, Ink, Rect};
use crate::rules::myblock::{Cell, Cells, Footprint, Size};

/// Houses are drawn for cells of up to this many pixels.
const LARGEST_CELL: i32 = 44;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub(crate) size: Size,
    /// The whole block.
    pub(crate) area: Rect,
    /// The side of one cell.
    pub(crate) cell: i32,
}

impl Grid {
    /// As large as fits, in the middle of `space`.
    pub(crate) fn within(space: Rect, size: Size) -> Self {
        let cell = (space.w / size.cols()).min(space.h / size.rows()).clamp(1, LARGEST_CELL);
        Self { size, area: space.centred(cell * size.cols(), cell * size.rows()), cell }
    }

    /// The block with its fence.
    pub(crate) fn fenced(self) -> Rect {
        self.area.inset(-8)
    }

    pub(crate) fn rect(self, Footprint { row, col, rows, cols }: Footprint) -> Rect {
        let cell = self.cell;
        Rect::new(self.area.x + col * cell, self.area.y + row * cell, cols * cell, rows * cell)
    }

    pub(crate) fn square(self, cell: Cell) -> Rect {
        self.rect(Footprint::between(cell, cell))
    }

    /// The cell under a pixel, which may lie beyond the block.
    pub(crate) fn cell_at(self, x: i32, y: i32) -> Cell {
        let along = |pixels: i32| pixels.div_euclid(self.cell);
        Cell::new(along(y.saturating_sub(self.area.y)), along(x.saturating_sub(self.area.x)))
    }

    /// Outlines a set of cells as one shape, just inside its edge.
    pub(crate) fn outline_cells(self, canvas: &mut Canvas, cells: Cells, ink: Ink) {
        for cell in cells.iter() {
            let square = self.square(cell);
            let (across, down) = (Rect { h: 2, ..square }, Rect { w: 2, ..square });
            let sides = [
                (-1, 0, across),
                (1, 0, across.moved(0, square.h - 2)),
                (0, -1, down),
                (0, 1, down.moved(square.w - 2, 0)),
            ];
            for (rows, cols, side) in sides {
                if !cells.contains(Cell::new(cell.row + rows, cell.col + cols)) {
                    canvas.fill(side, ink);
                }
            }
        }
    }

    pub(crate) fn tint(self, canvas: &mut Canvas, cells: Cells, ink: Ink, sixteenths: i32) {
        cells.iter().for_each(|cell| canvas.dither(self.square(cell), ink, sixteenths));
    }
}

/// The nearest cell of a footprint.
pub(crate) fn clamped(cell: Cell, within: Footprint) -> Cell {
    Cell::new(
        cell.row.clamp(within.row, within.bottom() - 1),
        cell.col.clamp(within.col, within.right() - 1),
    )
}

/// Four corner brackets with a dark rim, which show on any background.
pub(crate) fn brackets(canvas: &mut Canvas, area: Rect, ink: Ink) {
    const ARM: i32 = 7;
    for (grow, ink) in [(1, Ink::VOID), (0, ink)] {
        for (right, low) in [(false, false), (true, false), (false, true), (true, true)] {
            for (w, h) in [(ARM, 2), (2, ARM)] {
                let x = if right { area.right() - w } else { area.x };
                let y = if low { area.bottom() - h } else { area.y };
                canvas.fill(Rect::new(x, y, w, h).inset(-grow), ink);
            }
        }
    }
}

/// A dashed outline that moves with the clock.
pub(crate) fn dashes(canvas: &mut Canvas, area: Rect, ink: Ink, clock: u32) {
    let offset = (clock / 6 % 8) as i32;
    canvas.clipped(area, |canvas| {
        for along in (offset - 8..area.w).step_by(8) {
            canvas.hline(area.x + along, area.y, 4, ink);
            canvas.hline(area.right() - along - 4, area.bottom() - 1, 4, ink);
        }
        for along in (offset - 8..area.h).step_by(8) {
            canvas.vline(area.right() - 1, area.y + along, 4, ink);
            canvas.vline(area.x, area.bottom() - along - 4, 4, ink);
        }
    });
}
