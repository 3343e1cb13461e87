//! A block of land, its houses, and the four rules.

use std::fmt::{self, Display};

use super::measure::Decimal;
use super::{BadValue, Cell, Cells, Footprint, Label, Shape, Size};

/// The rule that a house would break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Violation {
    /// Rule 4: a house is at least 1x1.
    #[error("rule 4: the house is smaller than 1x1")]
    TooSmall,
    /// Rule 3: a house lies inside the block.
    #[error("rule 3: the house reaches outside the block")]
    Outside,
    /// Rule 1: a house does not touch an edge.
    #[error("rule 1: the house touches an edge of the block")]
    TouchesEdge,
    /// Rule 2: houses stand apart. It has the number of the house in the way.
    #[error("rule 2: the house overlaps house {0}")]
    Overlaps(u32),
    /// Rule 2, side by side or corner to corner, with the number of the other house.
    #[error("rule 2: the house touches house {0}")]
    Touches(u32),
}

/// Why a block was left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    /// A rule would be broken.
    #[error(transparent)]
    Rule(#[from] Violation),
    /// No house has this number.
    #[error("there is no house {0}")]
    NoSuchHouse(u32),
    /// The house with this number would touch the edge of a block of this size, or lie beyond it.
    #[error("house {0} is in the way of a {1} block")]
    InTheWay(u32, Size),
}

/// A house that stands on a block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct House {
    /// What its cells hold. It never changes.
    pub number: u32,
    /// Where it stands.
    pub footprint: Footprint,
    /// Empty until the house is named.
    pub name: Label,
}

/// A block of land on which houses stand apart from each other and from the edge.
///
/// `Display` writes what [`MyBlock::display_block`] gives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MyBlock {
    size: Size,
    /// In order of number.
    houses: Vec<House>,
    /// A removed house's number is not used again before the block is cleared.
    last_number: u32,
}

impl MyBlock {
    /// The highest house number that a file may hold.
    pub(crate) const MAX_NUMBER: u32 = 999_999_999;

    /// A vacant block. Fails unless there are 3 to 10 rows and 3 to 10 columns.
    pub fn new(rows: i32, cols: i32) -> Result<Self, BadValue> {
        Size::new(rows, cols).map(Self::from)
    }

    /// Builds a house from its top row, left column, rows and columns, and gives its number.
    pub fn add_house(
        &mut self,
        row: i32,
        col: i32,
        rows: i32,
        cols: i32,
    ) -> Result<u32, Violation> {
        self.build(Footprint::new(row, col, rows, cols))
    }

    /// The block as text: one line a row, with one space between numbers.
    pub fn display_block(&self) -> String {
        self.to_string()
    }

    /// Removes every house. Numbers start again from 1.
    pub fn clear_block(&mut self) {
        *self = self.size.into();
    }

    /// Whether no house stands on the block.
    pub fn is_vacant(&self) -> bool {
        self.houses.is_empty()
    }

    /// Its rows and columns.
    #[doc(hidden)]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The houses, in order of number.
    #[doc(hidden)]
    pub fn houses(&self) -> &[House] {
        &self.houses
    }

    /// The house with this number.
    #[doc(hidden)]
    pub fn house(&self, number: u32) -> Option<&House> {
        self.houses.iter().find(|house| house.number == number)
    }

    /// The house that covers a cell.
    #[doc(hidden)]
    pub fn house_at(&self, cell: Cell) -> Option<&House> {
        self.houses.iter().find(|house| house.footprint.cells().contains(cell))
    }

    /// The number in every cell, top row first. 0 is unused land.
    #[doc(hidden)]
    pub fn grid(&self) -> Vec<Vec<u32>> {
        let number = |cell: Cell| self.house_at(cell).map_or(0, |house| house.number);
        let line =
            |row: i32| (0..self.size.cols()).map(|col| number(Cell::new(row, col))).collect();
        (0..self.size.rows()).map(line).collect()
    }

    /// The cells that houses cover.
    #[doc(hidden)]
    pub fn built(&self) -> Cells {
        self.houses.iter().map(|house| house.footprint).collect()
    }

    /// Checks a footprint against the four rules, as if the house numbered `moving` were not there.
    #[doc(hidden)]
    pub fn check(&self, footprint: Footprint, moving: Option<u32>) -> Result<(), Violation> {
        if footprint.rows < 1 || footprint.cols < 1 {
            return Err(Violation::TooSmall);
        } else if !self.size.land().encloses(footprint) {
            return Err(Violation::Outside);
        } else if !self.size.interior().encloses(footprint) {
            return Err(Violation::TouchesEdge);
        }
        let house_in = |cells: Cells| {
            let in_the_way = self.others(moving).find(|house| cells.meets(house.footprint.cells()));
            in_the_way.map(|house| house.number)
        };
        let overlap = house_in(footprint.cells()).map(Violation::Overlaps);
        let touch = || house_in(footprint.surroundings()).map(Violation::Touches);
        overlap.or_else(touch).map_or(Ok(()), Err)
    }

    /// [`MyBlock::add_house`] for a footprint.
    #[doc(hidden)]
    pub fn build(&mut self, footprint: Footprint) -> Result<u32, Violation> {
        let number = self.next_number();
        self.restore(House { number, footprint, name: Label::default() })?;
        Ok(number)
    }

    /// Moves, resizes or rotates a house. It keeps its number and name.
    #[doc(hidden)]
    pub fn place_house(&mut self, number: u32, footprint: Footprint) -> Result<(), EditError> {
        let index = self.index_of(number)?;
        self.check(footprint, Some(number))?;
        self.houses[index].footprint = footprint;
        Ok(())
    }

    /// Names a house. An empty name takes the old one away.
    #[doc(hidden)]
    pub fn name_house(&mut self, number: u32, name: Label) -> Result<(), EditError> {
        let index = self.index_of(number)?;
        self.houses[index].name = name;
        Ok(())
    }

    /// Removes a house. The others keep their numbers.
    #[doc(hidden)]
    pub fn remove_house(&mut self, number: u32) -> Result<House, EditError> {
        Ok(self.houses.remove(self.index_of(number)?))
    }

    /// Moves the bottom and right edges. The houses stay where they are.
    #[doc(hidden)]
    pub fn resize(&mut self, size: Size) -> Result<(), EditError> {
        if let Some(house) = self.houses.iter().find(|it| !size.interior().encloses(it.footprint)) {
            return Err(EditError::InTheWay(house.number, size));
        }
        self.size = size;
        Ok(())
    }

    /// Every footprint that a house of this shape could take, apart from the house `moving`.
    #[doc(hidden)]
    pub fn places_for(
        &self,
        shape: Shape,
        moving: Option<u32>,
    ) -> impl Iterator<Item = Footprint> + use<> {
        let (free, interior) = (self.free(moving), self.size.interior());
        let fits = move |place: &Footprint| {
            let cells = place.cells();
            interior.encloses(*place) && !cells.is_empty() && (cells - free).is_empty()
        };
        free.iter().map(move |corner| shape.at(corner)).filter(fits)
    }

    /// The largest house that still fits; of equal areas, the squarest and then the first.
    #[doc(hidden)]
    pub fn largest_fit(&self) -> Option<Footprint> {
        let free = self.free(None);
        let candidates = free.iter().flat_map(|corner| {
            let mut cols = self.size.cols();
            (1..).map_while(move |rows| {
                let is_free = |col: &i32| free.contains(Cell::new(corner.row + rows - 1, *col));
                cols = (corner.col..corner.col + cols).take_while(is_free).count() as i32;
                (cols > 0).then(|| Shape::new(rows, cols).at(corner))
            })
        });
        candidates.min_by_key(|place| (-place.rows * place.cols, place.rows + place.cols))
    }

    /// The cells on which a new house may stand.
    #[doc(hidden)]
    pub fn free(&self, moving: Option<u32>) -> Cells {
        let taken = self.others(moving).map(|house| house.footprint.surroundings());
        self.size.interior().cells() - taken.collect()
    }

    /// The cells that no house covers, the edge included.
    #[doc(hidden)]
    pub fn open(&self) -> Cells {
        self.size.land().cells() - self.built()
    }

    /// The built share of the whole block, in percent.
    #[doc(hidden)]
    pub fn coverage(&self) -> Decimal {
        Decimal::percent(self.built().len(), self.size.land().cells().len())
    }

    pub(crate) fn next_number(&self) -> u32 {
        self.last_number.wrapping_add(1).max(1)
    }

    /// Puts back a house that has a number already, which no other may have.
    pub(super) fn restore(&mut self, house: House) -> Result<(), Violation> {
        self.check(house.footprint, None)?;
        self.last_number = self.last_number.max(house.number);
        let index = self.houses.partition_point(|other| other.number < house.number);
        self.houses.insert(index, house);
        Ok(())
    }

    /// Lets numbering go on after `number`, as if houses up to it had been removed.
    pub(super) fn skip_numbers_to(&mut self, number: u32) {
        self.last_number = self.last_number.max(number);
    }

    fn others(&self, moving: Option<u32>) -> impl Iterator<Item = &House> {
        self.houses.iter().filter(move |house| Some(house.number) != moving)
    }

    fn index_of(&self, number: u32) -> Result<usize, EditError> {
        let index = self.houses.iter().position(|house| house.number == number);
        index.ok_or(EditError::NoSuchHouse(number))
    }
}

impl From<Size> for MyBlock {
    /// A vacant block.
    fn from(size: Size) -> Self {
        Self { size, houses: Vec::new(), last_number: 0 }
    }
}

impl Display for MyBlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.grid().iter().try_for_each(|row| {
            writeln!(f, "{}", row.iter().map(u32::to_string).collect::<Vec<_>>().join(" "))
        })
    }
}

/// Reads a house's number.
pub(super) fn house_number(word: &str) -> Result<u32, BadValue> {
    let number = word.trim().parse().ok().filter(|n| (1..=MyBlock::MAX_NUMBER).contains(n));
    number.ok_or_else(|| BadValue::expected("a house's number", word))
}
