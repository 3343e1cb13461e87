//! The board on screen: where its cells lie, and its tiles as they slide and pop.

use super::tile;
use crate::gfx::{Canvas, Hue, Ink, Rect, ease_out, lerp};
use crate::rules::twenty48::{Board, Cell, Direction, Merge, Size};

/// Leaves the billboard's legs in view.
const ROOM: Rect = Rect::new(182, 22, 276, 276);
/// For grids whose tiles would be too small for four digits.
const LARGE_ROOM: Rect = Rect::new(169, 16, 302, 302);
pub(crate) const SLIDE_TICKS: u32 = 6;
pub(crate) const POP_TICKS: u32 = 12;
const LARGEST_PITCH: i32 = 96;

/// The cells of a grid, as large as they fit in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BoardLayout {
    size: Size,
    /// All cells, with a gap around them.
    pub(crate) area: Rect,
    pitch: i32,
    gap: i32,
}

impl BoardLayout {
    /// Where the board stands in a game.
    pub(crate) fn in_scene(size: Size) -> Self {
        Self::new(size, if size.rows().max(size.cols()) > 7 { LARGE_ROOM } else { ROOM })
    }

    /// The board in a game, with the lights round it.
    pub(crate) fn with_marquee(&self) -> Rect {
        self.area.inset(-11)
    }

    pub(crate) fn new(size: Size, room: Rect) -> Self {
        let (rows, cols) = (size.rows() as i32, size.cols() as i32);
        let fitted = |gap: i32| ((room.w - gap) / cols).min((room.h - gap) / rows);
        let gap = match fitted(2) {
            ..18 => 1,
            18..48 => 2,
            _ => 4,
        };
        let pitch = fitted(gap).min(LARGEST_PITCH);
        Self { size, area: room.centred(cols * pitch + gap, rows * pitch + gap), pitch, gap }
    }

    pub(crate) fn cell(&self, Cell { row, col }: Cell) -> Rect {
        let (x, y) = (self.gap + col as i32 * self.pitch, self.gap + row as i32 * self.pitch);
        Rect::new(self.area.x + x, self.area.y + y, self.pitch - self.gap, self.pitch - self.gap)
    }

    /// Draws the board with no tiles.
    pub(crate) fn draw_empty_cells(&self, canvas: &mut Canvas) {
        canvas.fill(self.area, Ink::NIGHT);
        for index in 0..self.size.area() {
            let slot = self.cell(self.size.cell(index));
            canvas.rounded(slot, Ink::HAZE);
            canvas.rounded(Rect { w: slot.w - 1, h: slot.h - 1, ..slot }, Ink::VOID);
            canvas.fill(Rect::new(slot.x + 2, slot.y + 2, slot.w - 3, slot.h - 3), Ink::PANEL);
            canvas.dither(Rect::new(slot.x + 2, slot.y + 2, slot.w - 3, slot.h / 12), Ink::VOID, 6);
            let (x, y) = (slot.mid_x(), slot.mid_y());
            canvas.bits(x - 2, y - 2, &[0b00100, 0b01010, 0b10001, 0b01010, 0b00100], 1, Ink::HAZE);
        }
    }

    /// Draws tiles at rest.
    pub(crate) fn draw_tiles(&self, canvas: &mut Canvas, board: &Board, newest: Option<Cell>) {
        for (cell, block) in board.blocks() {
            tile::draw(canvas, self.cell(cell), block, newest == Some(cell));
        }
    }

    /// Draws a move `age` ticks after it was made. `board` and `newest` are what it led to.
    pub(crate) fn draw_move(
        &self,
        canvas: &mut Canvas,
        slid: &Slid,
        age: u32,
        board: &Board,
        newest: Option<Cell>,
    ) {
        if age < SLIDE_TICKS {
            // The first frame already shows movement, so the key feels instant.
            let along = |from: i32, to: i32| ease_out(from, to, age + 1, SLIDE_TICKS);
            slid.before.trace(slid.direction, slid.merge, |block, from, to| {
                let (from, to) = (self.cell(from), self.cell(to));
                let area = Rect { x: along(from.x, to.x), y: along(from.y, to.y), ..from };
                tile::draw(canvas, area, block, false);
            });
            return;
        }
        let (age, side) = (age - SLIDE_TICKS, self.pitch - self.gap);
        let swell = self.gap + side / 32;
        let rise = POP_TICKS / 4;
        let popped = match age.checked_sub(rise) {
            None => lerp(0, swell, age + 1, rise),
            Some(falling) => ease_out(swell, 0, falling, POP_TICKS - rise),
        };
        // Swollen tiles overlap their neighbours, so they come last.
        for merged in [false, true] {
            for (cell, block) in board.blocks().filter(|&(cell, _)| slid.merged_at(cell) == merged)
            {
                let is_new = newest == Some(cell);
                let growth = match (is_new, merged) {
                    (true, _) => ease_out(-side / 3, 0, age, POP_TICKS / 2),
                    (_, true) => popped,
                    _ => 0,
                };
                tile::draw_resized(canvas, self.cell(cell), growth, block, is_new);
            }
        }
    }

    /// Draws a chevron `distance` pixels outside the edge that `direction` leads to.
    pub(crate) fn draw_arrow(
        &self,
        canvas: &mut Canvas,
        direction: Direction,
        distance: i32,
        hue: Hue,
    ) {
        const LENGTH: i32 = 12;
        let area = self.area.inset(-distance);
        // Each strip lies across the arrow, from its tip backwards.
        let strip = |back: i32, half: i32| match direction {
            Direction::Left => Rect::new(area.x + back, area.mid_y() - half, 1, 2 * half),
            Direction::Right => {
                Rect::new(area.right() - 1 - back, area.mid_y() - half, 1, 2 * half)
            }
            Direction::Up => Rect::new(area.mid_x() - half, area.y + back, 2 * half, 1),
            Direction::Down => {
                Rect::new(area.mid_x() - half, area.bottom() - 1 - back, 2 * half, 1)
            }
        };
        let shape =
            || (0..2 * LENGTH - 2).map(|back| (back, if back < LENGTH { back + 1 } else { 5 }));
        for (margin, ink) in [(2, Ink::VOID), (1, hue.light()), (0, hue.base())] {
            shape().for_each(|(back, half)| canvas.fill(strip(back, half).inset(-margin), ink));
        }
    }
}

/// A move, as much as its animation needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slid {
    before: Board,
    direction: Direction,
    merge: Merge,
    /// A bit for each cell in which tiles merged.
    merged: u128,
}

impl Slid {
    pub(crate) fn new(before: Board, direction: Direction, merge: Merge) -> Self {
        let (mut slid, mut reached) = (Self { before, direction, merge, merged: 0 }, 0);
        before.trace(direction, merge, |_, _, to| {
            slid.merged |= reached & slid.bit(to);
            reached |= slid.bit(to);
        });
        slid
    }

    fn bit(&self, cell: Cell) -> u128 {
        1 << (cell.row * self.before.size().cols() + cell.col)
    }

    pub(crate) fn merged_at(&self, cell: Cell) -> bool {
        self.merged & self.bit(cell) != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Rng;

    #[test]
    fn the_tiles_that_slide_to_a_cell_add_up_to_the_tile_there() {
        let mut rng = Rng::new(5);
        for round in 0..2000 {
            let mut before = Board::empty(Size::new(2 + rng.below(9), 2 + rng.below(9)).unwrap());
            before.ranks_mut().fill_with(|| rng.below(4) as u8);
            let (direction, merge) = (Direction::ALL[round % 4], Merge::ALL[round / 4 % 2]);
            let mut arrivals = vec![vec![Vec::new(); 10]; 10];
            before.trace(direction, merge, |block, _, to| {
                arrivals[to.row][to.col].push(block.value())
            });
            let slid = Slid::new(before, direction, merge);
            for (cell, block) in before.slide(direction, merge).after.blocks() {
                let arrived = &arrivals[cell.row][cell.col];
                assert_eq!(arrived.iter().sum::<u64>(), block.value(), "{before} {direction}");
                assert_eq!(slid.merged_at(cell), arrived.len() > 1);
            }
        }
    }
}
