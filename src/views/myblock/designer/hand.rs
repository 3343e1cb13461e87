//! The cursor, and the house that it is sizing or carrying.

use crate::rules::myblock::{Cell, Command, Footprint, House, MyBlock, Shape, Size};
use crate::views::myblock::ground::clamped;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Grasp {
    /// One corner stays here, and the cursor is the opposite one.
    Sizing(Cell),
    /// The cursor holds the house by this cell of it, counted from its top left.
    Carrying(Shape, Cell),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Held {
    /// `None` for a house that is not built yet.
    pub(super) number: Option<u32>,
    pub(super) grasp: Grasp,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Hand {
    pub(super) cursor: Cell,
    pub(super) held: Option<Held>,
}

impl Hand {
    pub(super) fn new() -> Self {
        Self { cursor: Cell::new(1, 1), held: None }
    }

    /// Where the held house would stand.
    pub(super) fn footprint(&self) -> Option<Footprint> {
        let Cell { row, col } = self.cursor;
        Some(match self.held?.grasp {
            Grasp::Sizing(anchor) => Footprint::between(anchor, self.cursor),
            Grasp::Carrying(shape, grip) => shape.at(Cell::new(row - grip.row, col - grip.col)),
        })
    }

    /// The number of the held house, if it stands on the block already.
    pub(super) fn lifted(&self) -> Option<u32> {
        self.held?.number
    }

    /// Moves the cursor as near to a cell as keeps it, and all that it carries, within `bounds`.
    pub(super) fn move_to(&mut self, cell: Cell, mut bounds: Footprint) {
        if let Some(Held { grasp: Grasp::Carrying(shape, grip), .. }) = self.held {
            let rows = (bounds.rows - shape.rows + 1).max(1);
            let cols = (bounds.cols - shape.cols + 1).max(1);
            bounds = Footprint::new(bounds.row + grip.row, bounds.col + grip.col, rows, cols);
        }
        self.cursor = clamped(cell, bounds);
    }

    pub(super) fn start_house(&mut self) {
        self.held = Some(Held { number: None, grasp: Grasp::Sizing(self.cursor) });
    }

    pub(super) fn pick_up(&mut self, house: &House) {
        self.hold(Some(house.number), house.footprint);
    }

    pub(super) fn hold(&mut self, number: Option<u32>, place: Footprint) {
        self.cursor = clamped(self.cursor, place);
        let grip = Cell::new(self.cursor.row - place.row, self.cursor.col - place.col);
        self.held = Some(Held { number, grasp: Grasp::Carrying(place.shape(), grip) });
    }

    /// Takes a house by one of its corners, leaving the opposite one where it is.
    pub(super) fn take_corner(&mut self, house: &House, (low, right): (bool, bool)) {
        let place = house.footprint;
        let corner = |low: bool, right: bool| {
            let row = if low { place.bottom() - 1 } else { place.row };
            Cell::new(row, if right { place.right() - 1 } else { place.col })
        };
        self.cursor = corner(low, right);
        self.held =
            Some(Held { number: Some(house.number), grasp: Grasp::Sizing(corner(!low, !right)) });
    }

    /// Turns the held house, onto the nearest legal place that overlaps its own if there is one.
    pub(super) fn turn(&mut self, block: &MyBlock) {
        let Some(old) = self.footprint() else { return };
        let (shape, number) = (old.shape().turned(), self.lifted());
        let places = block.places_for(shape, number).filter(|new| new.cells().meets(old.cells()));
        let distance = |new: &Footprint| (new.row - old.row).abs() + (new.col - old.col).abs();
        self.hold(number, places.min_by_key(distance).unwrap_or(shape.at(old.corner())));
        self.move_to(self.cursor, block.size().land());
    }

    pub(super) fn let_go(&mut self, size: Size) {
        self.held = None;
        self.move_to(self.cursor, size.land());
    }

    /// The command that puts the held house down, unless it is where it stood.
    pub(super) fn command(&self, block: &MyBlock) -> Option<Command> {
        let place = self.footprint()?;
        match self.lifted().and_then(|number| block.house(number)) {
            Some(house) => {
                (house.footprint != place).then_some(Command::Place(house.number, place))
            }
            None => Some(Command::Add(place)),
        }
    }
}
