//! Turns keys, buttons and the mouse into the designer's commands.

use super::cursor::{Cursor, Drag, HeldHouse};
use crate::app::Play;
use crate::audio::Cue;
use crate::games::myblock::draw::grid::Grid;
use crate::input::{Mouse, MouseButton, MouseChange};
use crate::rules::myblock::{
    Cell, Command, Designer, EditError, Footprint, House, MyBlock, Violation,
};
use crate::sim::{Rejected, Seat};

/// A click within this many pixels of a house's corner takes that corner.
pub(crate) const HANDLE: i32 = 7;
/// How long a refused house is still shown after the mouse button is released.
const REFUSAL_TICKS: u32 = 150;

/// A house that could not be put down.
#[derive(Clone, Copy)]
pub(crate) struct Refusal {
    pub(crate) footprint: Footprint,
    pub(crate) violation: Violation,
    pub(crate) age: u32,
}

#[derive(Default)]
pub(crate) struct Editor {
    pub(crate) cursor: Cursor,
    pub(crate) refusal: Option<Refusal>,
    /// The mouse was used last, and is not over the block.
    pub(crate) is_off_block: bool,
    /// The house that was clicked last. It stays selected while the mouse goes to the panel.
    clicked: Option<u32>,
    is_dragging: bool,
}

impl Editor {
    /// The house that Rotate, Name and Remove act on.
    pub(crate) fn selected<'a>(&self, block: &'a MyBlock) -> Option<&'a House> {
        match self.cursor.held {
            Some(held) => block.house(held.number?),
            None if self.is_off_block => block.house(self.clicked?),
            None => block.house_at(self.cursor.cell).or_else(|| block.house(self.clicked?)),
        }
    }

    pub(crate) fn select(&mut self, house: &House) {
        self.clicked = Some(house.number);
        self.cursor.cell = house.footprint.corner();
    }

    pub(crate) fn is_dragging(&self) -> bool {
        self.is_dragging
    }

    pub(crate) fn tick(&mut self) {
        self.refusal.iter_mut().for_each(|refusal| refusal.age += 1);
        self.refusal.take_if(|refusal| refusal.age > REFUSAL_TICKS);
    }

    pub(crate) fn cancel(&mut self, block: &MyBlock) {
        self.cursor.release(block.size());
        (self.is_dragging, self.refusal) = (false, None);
    }

    pub(crate) fn step(&mut self, rows: i32, cols: i32, play: &mut Play<'_, Designer>) {
        let Cell { row, col } = self.cursor.cell;
        (self.is_off_block, self.clicked, self.refusal) = (false, None, None);
        self.cursor.move_to(Cell::new(row + rows, col + cols), play.state().block().size().land());
        if self.cursor.cell != Cell::new(row, col) {
            play.cx.cue(self.movement_cue());
        }
    }

    fn movement_cue(&self) -> Cue {
        match (self.cursor.held, self.cursor.footprint()) {
            (Some(HeldHouse { drag: Drag::Sizing(_), .. }), Some(place)) => {
                Cue::Resize(place.cells().len() as u8)
            }
            _ => Cue::Cursor,
        }
    }

    /// Starts a house, picks one up, or puts down the one that is held.
    pub(crate) fn act(&mut self, play: &mut Play<'_, Designer>) {
        if self.cursor.held.is_some() {
            return self.put_down(play);
        }
        (self.is_off_block, self.refusal) = (false, None);
        match play.state().block().house_at(self.cursor.cell) {
            Some(house) => self.cursor.pick_up(house),
            None => self.cursor.start_house(),
        }
        play.cx.cue(Cue::PickUp);
    }

    /// Picks up the selected house with `how`. Returns whether there was one.
    pub(crate) fn take(
        &mut self,
        play: &mut Play<'_, Designer>,
        how: fn(&mut Cursor, &House),
    ) -> bool {
        let house = self.selected(play.state().block()).filter(|_| self.cursor.held.is_none());
        let taken = house.map(|house| how(&mut self.cursor, house)).is_some();
        play.cx.cue(if taken { Cue::PickUp } else { Cue::Refuse });
        taken
    }

    /// Rotates the held house, or else the selected one. If that has no room, it stays held.
    pub(crate) fn rotate(&mut self, play: &mut Play<'_, Designer>) {
        let was_standing = self.cursor.held.is_none();
        if was_standing && !self.take(play, Cursor::pick_up) {
            return;
        }
        self.cursor.rotate(play.state().block());
        if was_standing { self.put_down(play) } else { play.cx.cue(Cue::Rotate) }
    }

    fn put_down(&mut self, play: &mut Play<'_, Designer>) {
        let command = self.cursor.command(play.state().block());
        let outcome = command.map_or(Ok(()), |command: Command| play.apply(Seat(0), command));
        let block = play.state().block();
        match (outcome, self.cursor.footprint()) {
            (Err(Rejected::Refused(EditError::Rule(violation))), Some(footprint)) => {
                if self.is_dragging {
                    self.cancel(block);
                }
                self.refusal = Some(Refusal { footprint, violation, age: 0 });
                play.cx.cue(Cue::Refuse);
                play.cx.rumble(Seat(0), 40, 6);
            }
            _ => {
                self.cancel(block);
                self.clicked = block.house_at(self.cursor.cell).map(|house| house.number);
            }
        }
    }

    pub(crate) fn mouse(&mut self, mouse: Mouse, grid: Grid, play: &mut Play<'_, Designer>) {
        let (land, before) = (grid.size.land(), self.cursor.cell);
        let cell = grid.cell_at(mouse.x, mouse.y);
        self.is_off_block = !grid.area.contains(mouse.x, mouse.y);
        if self.is_dragging {
            // A drag may stray one cell outside, to show rule 3.
            self.cursor.move_to(cell, Footprint::new(-1, -1, land.rows + 2, land.cols + 2));
        } else if !self.is_off_block {
            self.cursor.move_to(cell, land);
        }
        let is_holding = self.cursor.held.is_some();
        if is_holding && before != self.cursor.cell {
            play.cx.cue(self.movement_cue());
        }
        match mouse.change {
            MouseChange::Up(MouseButton::Left) if self.is_dragging => self.put_down(play),
            MouseChange::Wheel(_) if is_holding && !mouse.by_touch => self.rotate(play),
            // A finger cannot hover, so it drags the held house and puts it down as it lifts.
            MouseChange::Down(_) if mouse.by_touch && is_holding => self.is_dragging = true,
            MouseChange::Down(MouseButton::Left) if !self.is_off_block => {
                self.act(play);
                if !is_holding {
                    self.start_drag(mouse, grid, play.state().block());
                }
            }
            _ => {}
        }
    }

    fn start_drag(&mut self, mouse: Mouse, grid: Grid, block: &MyBlock) {
        self.is_dragging = true;
        let Some(house) = self.selected(block) else { return };
        self.clicked = Some(house.number);
        let area = grid.rect(house.footprint);
        let handle = if mouse.by_touch { (grid.cell / 3).max(HANDLE) } else { HANDLE };
        let end = |at: i32, from: i32, to: i32| {
            (at < from + handle || at >= to - handle).then_some(at >= to - handle)
        };
        let corner = end(mouse.y, area.y, area.bottom()).zip(end(mouse.x, area.x, area.right()));
        if let Some(corner) = corner {
            self.cursor.take_corner(house, corner);
        }
    }
}
