//! Fits a list of houses onto a block, or proves that they do not fit.
//!
//! Give each house the strip of land below it and to its right. Houses then obey the rules
//! exactly when these *lots* do not overlap, so the task is to pack rectangles into at most 9x9
//! cells. The search takes the first free cell, and either starts a lot there or gives it up.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::rules::myblock::{Cell, Cells, Footprint, MAX_HOUSES, MyBlock, Shape, Size};

/// A lot of n cells a side covers at least n / k of every k-th line. These are the values of k.
const SPACINGS: [i32; 5] = [1, 2, 3, 4, 5];
const GAUGES: usize = SPACINGS.len() * SPACINGS.len();

/// Whether a house may be given a quarter turn to make it fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turning {
    /// Each house stands as listed.
    Never,
    /// A 2x3 house may also stand as 3x2.
    Allowed,
}

/// Houses of one size, which can swap places without making a new layout.
#[derive(Debug)]
struct Kind {
    /// Their places in the caller's list.
    wanted: Vec<usize>,
    /// For each way round: the house, its lot at the top left, and where the lot's corner may go.
    poses: Vec<(Shape, Cells, Cells)>,
    /// The fewest cells of each gauge that the lot can cover.
    demand: [u8; GAUGES],
    /// One such house in [`State::waiting`].
    unit: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct State {
    free: Cells,
    /// How many houses of each kind are still to place, in fields of [`Kind::unit`].
    waiting: u64,
}

impl Kind {
    /// All of these houses, as a field of [`State::waiting`].
    fn all(&self) -> u64 {
        self.unit * self.wanted.len() as u64
    }

    fn waiting(&self, state: State) -> u64 {
        let width = self.wanted.len().ilog2() + 1;
        (state.waiting >> self.unit.trailing_zeros()) & ((1 << width) - 1)
    }
}

/// A house that has been placed: its kind and its footprint.
type Placed = (usize, Footprint);

/// Every way to add some houses to a block, each exactly once.
///
/// A layout gives the footprints in the order of the list. The houses that stand on the block
/// stay where they are. If there is no first layout, none exists.
#[derive(Debug)]
pub struct Fitter {
    kinds: Vec<Kind>,
    /// Sparse grids of cells. Each must have as many free cells as the waiting lots demand.
    gauges: [Cells; GAUGES],
    can_finish: FxHashMap<State, bool>,
    /// Choices not yet followed. The oldest differs most from the layouts already given.
    branches: VecDeque<(State, Vec<Placed>)>,
}

impl Fitter {
    /// Prepares the search. The work is done as layouts are asked for.
    pub fn new(block: &MyBlock, houses: &[Shape], turning: Turning) -> Self {
        let size = block.size();
        let taken = block.houses().iter().map(|house| lot_of(house.footprint));
        let free = lot_of(size.interior()) - taken.collect();
        let mut fitter = Self {
            kinds: Vec::new(),
            gauges: std::array::from_fn(gauge),
            can_finish: FxHashMap::default(),
            branches: VecDeque::new(),
        };
        let is_sane = |house: &Shape| [house.rows, house.cols].iter().all(|n| (1..=8).contains(n));
        if houses.len() <= MAX_HOUSES && houses.iter().all(is_sane) {
            fitter.kinds = kinds_of(houses, turning, block);
            let waiting = fitter.kinds.iter().map(Kind::all).sum();
            fitter.branches.push_back((State { free, waiting }, Vec::new()));
        }
        fitter
    }

    /// Gives up the cells that no waiting lot can cover. `None` if the rest is too little.
    fn tightened(&self, state: State) -> Option<State> {
        let (mut usable, mut demand) = (Cells::NONE, [0_u16; GAUGES]);
        for kind in &self.kinds {
            let count = kind.waiting(state) as u16;
            if count == 0 {
                continue;
            }
            let mut reach = Cells::NONE;
            for &(house, _, corners) in &kind.poses {
                reach |= coverable(state.free, house, corners);
            }
            if reach.len() < u32::from(count) * u32::from(kind.demand[0]) {
                return None;
            }
            usable |= reach;
            for (sum, one) in demand.iter_mut().zip(kind.demand) {
                *sum += count * u16::from(one);
            }
        }
        let has_room = |(gauge, demand): (&Cells, u16)| (usable & *gauge).len() >= demand.into();
        self.gauges.iter().zip(demand).all(has_room).then_some(State { free: usable, ..state })
    }

    /// The `index`-th way to use the first free cell: `None` if there are no more, and
    /// `Some(None)` if that one is not open. The last way is to give the cell up.
    fn choice(&self, state: State, index: usize) -> Option<Option<(State, Option<Placed>)>> {
        let corner = state.free.first()?;
        let Some(kind) = self.kinds.get(index / 2) else {
            let given_up = State { free: state.free - corner.into(), ..state };
            return (index == self.kinds.len() * 2).then_some(Some((given_up, None)));
        };
        Some(kind.poses.get(index % 2).and_then(|&(house, lot, corners)| {
            let lot = lot.moved(corner.row, corner.col);
            let fits = corners.contains(corner) && (lot - state.free).is_empty();
            (fits && kind.waiting(state) > 0).then(|| {
                let next = State { free: state.free - lot, waiting: state.waiting - kind.unit };
                (next, Some((index / 2, house.at(corner))))
            })
        }))
    }

    fn can_finish(&mut self, state: State) -> bool {
        if state.waiting == 0 {
            return true;
        }
        let Some(state) = self.tightened(state) else {
            return false;
        };
        if let Some(&known) = self.can_finish.get(&state) {
            return known;
        }
        let (mut index, mut possible) = (0, false);
        while !possible && let Some(choice) = self.choice(state, index) {
            possible = choice.is_some_and(|(next, _)| self.can_finish(next));
            index += 1;
        }
        self.can_finish.insert(state, possible);
        possible
    }

    /// When the large houses alone do not fit, that is far quicker to prove without the small
    /// ones, so the kinds join in one at a time.
    fn can_finish_by_kinds(&mut self, state: State) -> bool {
        (1..=self.kinds.len()).all(|count| {
            let left_out = self.kinds.get(count).map_or(0, |kind| !(kind.unit - 1));
            self.can_finish(State { waiting: state.waiting & !left_out, ..state })
        })
    }

    fn in_listed_order(&self, placed: &[Placed]) -> Vec<Footprint> {
        let mut listed: Vec<(usize, Footprint)> = Vec::new();
        for (index, kind) in self.kinds.iter().enumerate() {
            let places = placed.iter().filter(|house| house.0 == index).map(|house| house.1);
            listed.extend(kind.wanted.iter().copied().zip(places));
        }
        listed.sort_unstable();
        listed.into_iter().map(|(_, footprint)| footprint).collect()
    }
}

impl Iterator for Fitter {
    type Item = Vec<Footprint>;

    fn next(&mut self) -> Option<Vec<Footprint>> {
        let (mut state, mut placed) = loop {
            let branch = self.branches.pop_front()?;
            if self.can_finish_by_kinds(branch.0) {
                break branch;
            }
        };
        while state.waiting != 0 {
            let tight = self.tightened(state)?;
            let choices: Vec<_> = (0..).map_while(|n| self.choice(tight, n)).flatten().collect();
            let mut choices = choices.into_iter();
            let (next, house) = choices.find(|&(next, _)| self.can_finish(next))?;
            let branch = |(state, house): (State, Option<Placed>)| {
                (state, placed.iter().copied().chain(house).collect())
            };
            self.branches.extend(choices.map(branch));
            placed.extend(house);
            state = next;
        }
        Some(self.in_listed_order(&placed))
    }
}

fn lot_of(house: Footprint) -> Cells {
    Footprint { rows: house.rows + 1, cols: house.cols + 1, ..house }.cells()
}

fn spacings(gauge: usize) -> (i32, i32) {
    (SPACINGS[gauge / SPACINGS.len()], SPACINGS[gauge % SPACINGS.len()])
}

fn gauge(index: usize) -> Cells {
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
fn kinds_of(houses: &[Shape], turning: Turning, block: &MyBlock) -> Vec<Kind> {
    let ways_round = |house: Shape| {
        let turns = turning == Turning::Allowed && house.rows != house.cols;
        [house].into_iter().chain(turns.then(|| house.turned()))
    };
    let key = |&index: &usize| {
        let Shape { rows, cols } = houses[index];
        (Reverse((rows + 1) * (cols + 1)), ways_round(houses[index]).min())
    };
    let mut order: Vec<usize> = (0..houses.len()).collect();
    order.sort_by_key(key);
    let mut unit = 1;
    let kind = |wanted: &[usize]| {
        let house = houses[wanted[0]];
        let pose = |house: Shape| {
            let corners = block.places_for(house, None).map(Footprint::corner).collect();
            (house, lot_of(house.at(Cell::default())), corners)
        };
        let demand = std::array::from_fn(|gauge| {
            let (down, across) = spacings(gauge);
            let covered = |house: Shape| (house.rows + 1) / down * ((house.cols + 1) / across);
            ways_round(house).map(covered).min().unwrap_or(0) as u8
        });
        let poses = ways_round(house).map(pose).collect();
        let kind = Kind { wanted: wanted.to_vec(), poses, demand, unit };
        unit <<= wanted.len().ilog2() + 1;
        kind
    };
    order.chunk_by(|one, other| key(one) == key(other)).map(kind).collect()
}
