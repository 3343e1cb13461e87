//! Reading the resting places, and their spins, out of a finished fill.

use super::lanes::{Kernel, LANES, Lanes, Row, ones};
use super::mobility::Mobility;
use super::planes::{LEVELS, Level, LevelSet, MARGIN, Planes, ROWS, near};
use crate::rules::tetris::pieces::movement::DEEP_KICK;
use crate::rules::tetris::well::rows::FULL_ROW;
use crate::rules::tetris::{Board, Pose, Rotation, Spin};

/// Lanes to a 64-bit word.
const WORD: usize = 4;

/// The placements of up to 32 boards.
#[derive(Clone, Debug)]
pub(super) struct Landings {
    /// By row and rotation, with bit `x` for the pose at column `x`.
    poses: [Level; ROWS],
    /// For the same, a bit for each board that has any.
    boards: [[u32; 4]; ROWS],
    /// The levels on which a T can rest with three corners filled. Only these are valid below.
    cornered: LevelSet,
    /// Where it can rotate into such a place, and where it can with a fifth kick.
    spun: [Level; LEVELS],
    deep: [Level; LEVELS],
}

impl Default for Landings {
    fn default() -> Self {
        Self {
            poses: [Level::default(); _],
            boards: [[0; 4]; _],
            cornered: 0,
            spun: [Level::default(); _],
            deep: [Level::default(); _],
        }
    }
}

impl Landings {
    /// Calls `visit` with the lane and the column of each placement, by lane and then by column.
    #[inline(always)]
    pub(super) fn for_each_in_row(
        &self,
        rotation: Rotation,
        y: usize,
        mut visit: impl FnMut(usize, i8),
    ) {
        let boards = self.boards[y][rotation as usize];
        let words = self.poses[y][rotation as usize].0.as_chunks::<WORD>().0;
        // Four lanes at a time, since the end of each loop is a branch that cannot be foreseen.
        let pairs = boards | boards >> 1;
        for first in ones(((pairs | pairs >> 2) & 0x1111_1111).into()) {
            let lanes = words[first / WORD].iter().rev();
            for bit in ones(lanes.fold(0, |word, &lane| word << u16::BITS | u64::from(lane))) {
                visit(first + bit / 16, (bit % 16) as i8);
            }
        }
    }

    /// The best spin with which a piece can arrive at one of the placements.
    #[inline]
    pub(super) fn spin(&self, mobility: &Mobility, board: &Board, lane: usize, pose: Pose) -> Spin {
        let facing = &mobility.facings[pose.rotation as usize];
        let level = facing.first_level + pose.y as usize;
        if self.cornered >> level & 1 == 0 {
            return Spin::None;
        }
        let bit = facing.first_bit + pose.x as u32;
        let is_marked = |marks: &Level| marks[pose.rotation as usize].0[lane] >> bit & 1 == 1;
        let (is_spun, is_deep) = (is_marked(&self.spun[level]), is_marked(&self.deep[level]));
        if is_spun || is_deep { mobility.piece.spin(board, pose, is_deep) } else { Spin::None }
    }
}

/// Counts the placements of the first `boards` lanes.
pub(super) struct Count<'a> {
    pub(super) boards: usize,
    pub(super) mobility: &'a Mobility,
    pub(super) planes: &'a Planes,
}

impl Kernel for Count<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Lanes>(self) -> u64 {
        let Self { boards, mobility, planes } = self;
        let mut counts = V::splat(0);
        // A piece cannot rest at two poses one above the other, so two rows count as one.
        for y in planes.landing_rows.clone().step_by(2) {
            for shape in 0..mobility.shapes {
                let lower = placements::<V>(planes, mobility, shape, y);
                counts = counts + (lower | placements(planes, mobility, shape, y + 1)).count_ones();
            }
        }
        let counts = (counts & first_lanes(boards)).row().0;
        counts.into_iter().map(u32::from).sum::<u32>().into()
    }
}

/// Lists the placements of the first `boards` lanes.
pub(super) struct List<'a> {
    pub(super) boards: usize,
    pub(super) mobility: &'a Mobility,
    pub(super) planes: &'a Planes,
    pub(super) into: &'a mut Landings,
}

impl Kernel for List<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(mut self) {
        let in_use = first_lanes::<V>(self.boards);
        for y in self.planes.landing_rows.clone() {
            for shape in 0..self.mobility.shapes {
                let poses = placements::<V>(self.planes, self.mobility, shape, y) & in_use;
                self.into.poses[y][shape] = poses.row();
                self.into.boards[y][shape] = poses.nonzero();
            }
        }
        self.into.cornered = 0;
        if self.mobility.finds_spins {
            self.find_spins::<V>();
        }
    }
}

impl List<'_> {
    #[inline(always)]
    fn find_spins<V: Lanes>(&mut self) {
        let (planes, Landings { cornered, spun, deep, .. }) = (self.planes, &mut *self.into);
        for level in ones(planes.visited) {
            let mut any = V::splat(0);
            for rotation in 0..4 {
                any = any | resting(planes, level, rotation);
            }
            *cornered |= LevelSet::from((any & three_corners(planes, level)).any()) << level;
        }
        for level in ones(*cornered) {
            (spun[level], deep[level]) = Default::default();
        }
        for level in ones(planes.visited & near(*cornered, self.mobility.reach)) {
            for (from, facing) in self.mobility.facings.iter().enumerate() {
                for turning in &facing.turns {
                    let (mut trying, to) = (V::load(&planes.reached[level][from]), turning.to % 4);
                    for (index, kick) in turning.kicks.iter().enumerate() {
                        let level = level.wrapping_add_signed(kick.dy);
                        let marks =
                            if index == usize::from(DEEP_KICK) { &mut *deep } else { &mut *spun };
                        let free = V::load(&planes.fits[level][to]);
                        trying = trying.roll(kick.roll);
                        marks[level][to] = (V::load(&marks[level][to]) | trying & free).row();
                        trying = trying.without(free);
                    }
                }
            }
        }
        for level in ones(*cornered) {
            let corners = three_corners::<V>(planes, level);
            for marks in &mut spun[level] {
                *marks = (V::load(marks) & corners).row();
            }
        }
    }
}

/// The placements of one set of cells on row `y`, with bit `x` for column `x`.
#[inline(always)]
fn placements<V: Lanes>(planes: &Planes, mobility: &Mobility, shape: usize, y: usize) -> V {
    let facing = &mobility.facings[shape];
    let poses = resting::<V>(planes, facing.first_level + y, shape).shr(facing.first_bit);
    if mobility.shapes != 2 {
        return poses;
    }
    let twin = &mobility.facings[shape + 2];
    poses | resting::<V>(planes, twin.first_level + y, shape + 2).shr(twin.first_bit)
}

/// The poses in reach that cannot fall.
#[inline(always)]
fn resting<V: Lanes>(planes: &Planes, level: usize, rotation: usize) -> V {
    V::load(&planes.reached[level][rotation]).without(V::load(&planes.fits[level - 1][rotation]))
}

/// The squares of three by three that have at least three corners blocked.
#[inline(always)]
fn three_corners<V: Lanes>(planes: &Planes, level: usize) -> V {
    let walls = V::splat(!(FULL_ROW << MARGIN));
    let low = V::load(&planes.blocks[level]).shl(MARGIN) | walls;
    let high = V::load(&planes.blocks[level + 2]).shl(MARGIN) | walls;
    let (both, either) = (low & high, low | high);
    both & either.shr(2) | either & both.shr(2)
}

/// All ones in the first `count` lanes.
#[inline(always)]
fn first_lanes<V: Lanes>(count: usize) -> V {
    const NUMBERS: Row = {
        let (mut numbers, mut lane) = ([0; LANES], 0);
        while lane < LANES {
            numbers[lane] = lane as u16 + 1;
            lane += 1;
        }
        Row(numbers)
    };
    V::load(&NUMBERS).min(V::splat(count as u16)).equals(V::load(&NUMBERS))
}
