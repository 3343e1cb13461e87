//! Fits a list of houses onto a block, or proves that they do not fit.
//!
//! Give each house the strip of land below it and to its right. Houses then obey the rules
//! exactly when these *lots* do not overlap, so the task is to pack rectangles into at most 9x9
//! cells. The search takes the first free cell, and either starts a lot there or leaves it empty.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};

use foldhash::fast::FixedState;

use crate::host::{Slicer, Work, finish};
use crate::rules::myblock::{Cell, Cells, Footprint, MAX_HOUSES, MyBlock, Shape, Size};
use crate::sim::Order;

/// A lot of n cells a side covers at least n / k of every k-th line. These are the values of k.
const SPACINGS: [i32; 5] = [1, 2, 3, 4, 5];
const SUBGRIDS: usize = SPACINGS.len() * SPACINGS.len();
/// The positions in a slice of work.
const SLICE: u64 = 200;

/// Whether a house may be rotated by 90° to make it fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turning {
    /// Each house stands as listed.
    Never,
    /// A 2x3 house may also stand as 3x2.
    Allowed,
}

/// Houses of one size, which can swap places without making a new layout.
#[derive(Debug)]
struct Group {
    /// Their places in the caller's list.
    wanted: Vec<usize>,
    /// For each orientation: the house, its lot at the top left, and where the lot's corner may go.
    orientations: Vec<(Shape, Cells, Cells)>,
    /// The fewest cells of each subgrid that the lot can cover.
    cells_needed: [u8; SUBGRIDS],
    /// One such house in [`State::waiting`].
    unit: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct State {
    free: Cells,
    /// How many houses of each group are still to place, in fields of [`Group::unit`].
    waiting: u64,
}

impl Group {
    /// All of these houses, as a field of [`State::waiting`].
    fn all(&self) -> u64 {
        self.unit * self.wanted.len() as u64
    }

    fn waiting(&self, state: State) -> u64 {
        let width = self.wanted.len().ilog2() + 1;
        (state.waiting >> self.unit.trailing_zeros()) & ((1 << width) - 1)
    }
}

/// A house that has been placed: its group and its footprint.
type Placed = (usize, Footprint);

/// Every way to add some houses to a block, each exactly once.
///
/// A layout gives the footprints in the order of the list. The houses that stand on the block
/// stay where they are. If there is no first layout, none exists.
#[derive(Debug)]
pub struct Fitter {
    groups: Vec<Group>,
    /// Every k-th row by every m-th column. Each needs enough free cells for the waiting lots.
    subgrids: [Cells; SUBGRIDS],
    can_finish: HashMap<State, bool, FixedState>,
    /// Choices not yet followed. The oldest differs most from the layouts already given.
    branches: VecDeque<(State, Vec<Placed>)>,
    slicer: Slicer<SLICE>,
}

impl Fitter {
    /// Prepares the search. The work is done as layouts are asked for.
    pub fn new(block: &MyBlock, houses: &[Shape], turning: Turning) -> Self {
        let size = block.size();
        let taken = block.houses().iter().map(|house| lot_of(house.footprint));
        let free = lot_of(size.interior()) - taken.collect();
        let mut fitter = Self {
            groups: Vec::new(),
            subgrids: std::array::from_fn(subgrid),
            can_finish: HashMap::default(),
            branches: VecDeque::new(),
            slicer: Slicer::default(),
        };
        let can_fit_a_block =
            |house: &Shape| [house.rows, house.cols].iter().all(|n| (1..=8).contains(n));
        if houses.len() <= MAX_HOUSES && houses.iter().all(can_fit_a_block) {
            fitter.groups = groups_of(houses, turning, block);
            let waiting = fitter.groups.iter().map(Group::all).sum();
            fitter.branches.push_back((State { free, waiting }, Vec::new()));
        }
        fitter
    }

    /// Drops the cells that no waiting lot can cover. `None` if the rest is too little.
    fn pruned(&self, state: State) -> Option<State> {
        let (mut usable, mut cells_needed) = (Cells::NONE, [0_u16; SUBGRIDS]);
        for group in &self.groups {
            let count = group.waiting(state) as u16;
            if count == 0 {
                continue;
            }
            let mut reach = Cells::NONE;
            for &(house, _, corners) in &group.orientations {
                reach |= coverable(state.free, house, corners);
            }
            if reach.len() < u32::from(count) * u32::from(group.cells_needed[0]) {
                return None;
            }
            usable |= reach;
            for (sum, one) in cells_needed.iter_mut().zip(group.cells_needed) {
                *sum += count * u16::from(one);
            }
        }
        let has_room = |(subgrid, cells_needed): (&Cells, u16)| {
            (usable & *subgrid).len() >= cells_needed.into()
        };
        self.subgrids
            .iter()
            .zip(cells_needed)
            .all(has_room)
            .then_some(State { free: usable, ..state })
    }

    /// The `index`-th way to use the first free cell: `None` if there are no more, and
    /// `Some(None)` if that one is not open. The last way leaves the cell empty.
    fn choice(&self, state: State, index: usize) -> Option<Option<(State, Option<Placed>)>> {
        let corner = state.free.first()?;
        let Some(group) = self.groups.get(index / 2) else {
            let skipped = State { free: state.free - corner.into(), ..state };
            return (index == self.groups.len() * 2).then_some(Some((skipped, None)));
        };
        Some(group.orientations.get(index % 2).and_then(|&(house, lot, corners)| {
            let lot = lot.moved(corner.row, corner.col);
            let fits = corners.contains(corner) && (lot - state.free).is_empty();
            (fits && group.waiting(state) > 0).then(|| {
                let next = State { free: state.free - lot, waiting: state.waiting - group.unit };
                (next, Some((index / 2, house.at(corner))))
            })
        }))
    }

    async fn can_finish(&mut self, state: State) -> bool {
        if state.waiting == 0 {
            return true;
        }
        self.slicer.count(1).await;
        let Some(state) = self.pruned(state) else {
            return false;
        };
        if let Some(&known) = self.can_finish.get(&state) {
            return known;
        }
        let (mut index, mut possible) = (0, false);
        while !possible && let Some(choice) = self.choice(state, index) {
            if let Some((next, _)) = choice {
                possible = Box::pin(self.can_finish(next)).await;
            }
            index += 1;
        }
        self.can_finish.insert(state, possible);
        possible
    }

    /// When the large houses alone do not fit, that is far quicker to prove without the small
    /// ones, so the groups are added one at a time.
    async fn can_finish_by_groups(&mut self, state: State) -> bool {
        for count in 1..=self.groups.len() {
            let left_out = self.groups.get(count).map_or(0, |group| !(group.unit - 1));
            if !self.can_finish(State { waiting: state.waiting & !left_out, ..state }).await {
                return false;
            }
        }
        true
    }

    /// The next layout, as a job.
    #[doc(hidden)]
    pub fn find_next(&mut self) -> Work<'_, Option<Vec<Footprint>>> {
        Box::pin(async move {
            let (mut state, mut placed) = loop {
                let branch = self.branches.pop_front()?;
                if self.can_finish_by_groups(branch.0).await {
                    break branch;
                }
            };
            while state.waiting != 0 {
                let pruned = self.pruned(state)?;
                let choices: Vec<_> =
                    (0..).map_while(|n| self.choice(pruned, n)).flatten().collect();
                let mut choices = choices.into_iter();
                let (next, house) = loop {
                    let choice = choices.next()?;
                    if self.can_finish(choice.0).await {
                        break choice;
                    }
                };
                let branch = |(state, house): (State, Option<Placed>)| {
                    (state, placed.iter().copied().chain(house).collect())
                };
                self.branches.extend(choices.map(branch));
                placed.extend(house);
                state = next;
            }
            Some(self.in_listed_order(&placed))
        })
    }

    fn in_listed_order(&self, placed: &[Placed]) -> Vec<Footprint> {
        let mut listed: Vec<(usize, Footprint)> = Vec::new();
        for (index, group) in self.groups.iter().enumerate() {
            let places = placed.iter().filter(|house| house.0 == index).map(|house| house.1);
            listed.extend(group.wanted.iter().copied().zip(places));
        }
        listed.order_by_key(|&(index, _)| index);
        listed.into_iter().map(|(_, footprint)| footprint).collect()
    }
}

impl Iterator for Fitter {
    type Item = Vec<Footprint>;

    fn next(&mut self) -> Option<Vec<Footprint>> {
        finish(self.find_next())
    }
}

fn lot_of(house: Footprint) -> Cells {
    Footprint { rows: house.rows + 1, cols: house.cols + 1, ..house }.cells()
}

fn spacings(subgrid: usize) -> (i32, i32) {
    (SPACINGS[subgrid / SPACINGS.len()], SPACINGS[subgrid % SPACINGS.len()])
}

fn subgrid(index: usize) -> Cells {
    let (down, across) = spacings(index);
    let on_grid = |cell: &Cell| cell.row % down == 0 && cell.col % across == 0;
    lot_of(Size::LARGEST.interior()).iter().filter(on_grid).collect()
}

/// The cells that the lot of a house covers in some position that is free.
#[inline]
fn coverable(free: Cells, house: Shape, corners: Cells) -> Cells {
    let wide = (0..house.cols).fold(free, |fits, _| fits & fits.moved(0, -1));
    let fits = (0..house.rows).fold(wide, |fits, _| fits & fits.moved(-1, 0)) & corners;
    let wide = (0..house.cols).fold(fits, |covered, _| covered | covered.moved(0, 1));
    (0..house.rows).fold(wide, |covered, _| covered | covered.moved(1, 0))
}

/// Groups equal houses, largest first.
fn groups_of(houses: &[Shape], turning: Turning, block: &MyBlock) -> Vec<Group> {
    let rotations = |house: Shape| {
        let turns = turning == Turning::Allowed && house.rows != house.cols;
        [house].into_iter().chain(turns.then(|| house.turned()))
    };
    let key = |&index: &usize| {
        let Shape { rows, cols } = houses[index];
        (Reverse((rows + 1) * (cols + 1)), rotations(houses[index]).min())
    };
    let mut order: Vec<usize> = (0..houses.len()).collect();
    order.order_by_key(key);
    let mut unit = 1;
    let group = |wanted: &[usize]| {
        let house = houses[wanted[0]];
        let orientation = |house: Shape| {
            let corners = block.places_for(house, None).map(Footprint::corner).collect();
            (house, lot_of(house.at(Cell::default())), corners)
        };
        let cells_needed = std::array::from_fn(|subgrid| {
            let (down, across) = spacings(subgrid);
            let covered = |house: Shape| (house.rows + 1) / down * ((house.cols + 1) / across);
            rotations(house).map(covered).min().unwrap_or(0) as u8
        });
        let orientations = rotations(house).map(orientation).collect();
        let group = Group { wanted: wanted.to_vec(), orientations, cells_needed, unit };
        unit <<= wanted.len().ilog2() + 1;
        group
    };
    order.chunk_by(|one, other| key(one) == key(other)).map(group).collect()
}
