//! Turns keys, buttons and the mouse into the designer's commands.

use super::hand::{Grasp, Hand, Held};
use crate::audio::Cue;
use crate::input::{Mouse, MouseButton, MouseChange};
use crate::rules::myblock::{
    Cell, Command, Designer, EditError, Footprint, House, MyBlock, Violation,
};
use crate::sim::{Rejected, Seat};
use crate::views::Play;
use crate::views::myblock::ground::Ground;

/// A click within this many pixels of a house's corner takes that corner.
pub(super) const HANDLE: i32 = 7;
/// How long a refused house stays in sight after the mouse has let go of it.
const REFUSAL_TICKS: u32 = 150;

/// A house that could not be put down.
#[derive(Clone, Copy)]
pub(super) struct Refusal {
    pub(super) footprint: Footprint,
    pub(super) violation: Violation,
    pub(super) age: u32,
}

pub(super) struct Editor {
    pub(super) hand: Hand,
    pub(super) refusal: Option<Refusal>,
    /// The mouse was used last, and is not over the block.
    pub(super) is_away: bool,
    /// The house that was clicked last. It stays chosen while the mouse goes to the panel.
    clicked: Option<u32>,
    is_dragging: bool,
}

impl Editor {
    pub(super) fn new() -> Self {
        Self { hand: Hand::new(), refusal: None, is_away: false, clicked: None, is_dragging: false }
    }

    /// The house that Turn, Name and Remove act on.
    pub(super) fn selected<'a>(&self, block: &'a MyBlock) -> Option<&'a House> {
        match self.hand.held {
            Some(held) => block.house(held.number?),
            None if self.is_away => block.house(self.clicked?),
            None => block.house_at(self.hand.cursor).or_else(|| block.house(self.clicked?)),
        }
    }

    pub(super) fn select(&mut self, house: &House) {
        self.clicked = Some(house.number);
        self.hand.cursor = house.footprint.corner();
    }

    pub(super) fn is_dragging(&self) -> bool {
        self.is_dragging
    }

    pub(super) fn tick(&mut self) {
        self.refusal.iter_mut().for_each(|refusal| refusal.age += 1);
        self.refusal.take_if(|refusal| refusal.age > REFUSAL_TICKS);
    }

    pub(super) fn cancel(&mut self, block: &MyBlock) {
        self.hand.let_go(block.size());
        (self.is_dragging, self.refusal) = (false, None);
    }

    pub(super) fn step(&mut self, rows: i32, cols: i32, play: &mut Play<'_, Designer>) {
        let Cell { row, col } = self.hand.cursor;
        (self.is_away, self.clicked, self.refusal) = (false, None, None);
        self.hand.move_to(Cell::new(row + rows, col + cols), play.state().block().size().land());
        if self.hand.cursor != Cell::new(row, col) {
            play.cx.cue(self.movement_cue());
        }
    }

    fn movement_cue(&self) -> Cue {
        match (self.hand.held, self.hand.footprint()) {
            (Some(Held { grasp: Grasp::Sizing(_), .. }), Some(place)) => {
                Cue::Resize(place.cells().len() as u8)
            }
            _ => Cue::Cursor,
        }
    }

    /// Starts a house, picks one up, or puts down the one that is held.
    pub(super) fn act(&mut self, play: &mut Play<'_, Designer>) {
        if self.hand.held.is_some() {
            return self.put_down(play);
        }
        (self.is_away, self.refusal) = (false, None);
        match play.state().block().house_at(self.hand.cursor) {
            Some(house) => self.hand.pick_up(house),
            None => self.hand.start_house(),
        }
        play.cx.cue(Cue::PickUp);
    }

    /// Takes the selected house in hand in some way. Returns whether there was one.
    pub(super) fn take(
        &mut self,
        play: &mut Play<'_, Designer>,
        how: fn(&mut Hand, &House),
    ) -> bool {
        let house = self.selected(play.state().block()).filter(|_| self.hand.held.is_none());
        let taken = house.map(|house| how(&mut self.hand, house)).is_some();
        play.cx.cue(if taken { Cue::PickUp } else { Cue::Refuse });
        taken
    }

    /// Turns the held house, or else the selected one. If that has no room, it stays in hand.
    pub(super) fn turn(&mut self, play: &mut Play<'_, Designer>) {
        let was_standing = self.hand.held.is_none();
        if was_standing && !self.take(play, Hand::pick_up) {
            return;
        }
        self.hand.turn(play.state().block());
        if was_standing { self.put_down(play) } else { play.cx.cue(Cue::Rotate) }
    }

    fn put_down(&mut self, play: &mut Play<'_, Designer>) {
        let command = self.hand.command(play.state().block());
        let outcome = command.map_or(Ok(()), |command: Command| play.apply(Seat(0), command));
        let block = play.state().block();
        match (outcome, self.hand.footprint()) {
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
                self.clicked = block.house_at(self.hand.cursor).map(|house| house.number);
            }
        }
    }

    pub(super) fn mouse(&mut self, mouse: Mouse, ground: Ground, play: &mut Play<'_, Designer>) {
        let (land, before) = (ground.size.land(), self.hand.cursor);
        let cell = ground.cell_at(mouse.x, mouse.y);
        self.is_away = !ground.area.contains(mouse.x, mouse.y);
        if self.is_dragging {
            // A drag may stray one cell outside, to show rule 2.
            self.hand.move_to(cell, Footprint::new(-1, -1, land.rows + 2, land.cols + 2));
        } else if !self.is_away {
            self.hand.move_to(cell, land);
        }
        let is_holding = self.hand.held.is_some();
        if is_holding && before != self.hand.cursor {
            play.cx.cue(self.movement_cue());
        }
        match mouse.change {
            MouseChange::Up(MouseButton::Left) if self.is_dragging => self.put_down(play),
            MouseChange::Wheel(_) if is_holding => self.turn(play),
            MouseChange::Down(MouseButton::Left) if !self.is_away => {
                self.act(play);
                if !is_holding {
                    self.start_drag(mouse, ground, play.state().block());
                }
            }
            _ => {}
        }
    }

    fn start_drag(&mut self, mouse: Mouse, ground: Ground, block: &MyBlock) {
        self.is_dragging = true;
        let Some(house) = self.selected(block) else { return };
        self.clicked = Some(house.number);
        let area = ground.rect(house.footprint);
        let end = |at: i32, from: i32, to: i32| {
            (at < from + HANDLE || at >= to - HANDLE).then_some(at >= to - HANDLE)
        };
        let corner = end(mouse.y, area.y, area.bottom()).zip(end(mouse.x, area.x, area.right()));
        if let Some(corner) = corner {
            self.hand.take_corner(house, corner);
        }
    }
}
