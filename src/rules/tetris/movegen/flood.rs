//! The flood fill, on 32 boards at once.
//!
//! A plane holds one rotation's poses. Its row `y` has a lane for each board, in which bit `x`
//! stands for the pose at `(x, y)`. So a move up or down is only another index, and a move
//! sideways is a shift.

use std::ops::{Index, IndexMut, Range};

use super::lanes::{Kernel, LANES, Lanes, Row, transpose};
use super::mobility::{MAX_KICK, Mobility};
use super::ones;
use crate::rules::tetris::pieces::movement::DEEP_KICK;
use crate::rules::tetris::{Board, HEIGHT};

const ROWS: usize = HEIGHT as usize;

/// Some rows of each rotation: bit `y` stands for row `y`.
type RowSets = [u64; 4];

/// Rows whose index wraps round. Those from 32 up are beyond the ceiling or under the floor, so a
/// kick needs no test for either.
#[derive(Clone, Debug)]
pub(super) struct Plane([Row; 2 * ROWS + STAGGER]);

/// Unused rows, so that the same row of two planes does not compete for one cache set.
const STAGGER: usize = 13;

impl Default for Plane {
    fn default() -> Self {
        Self([Row::default(); _])
    }
}

impl Index<usize> for Plane {
    type Output = Row;

    #[inline(always)]
    fn index(&self, y: usize) -> &Row {
        &self.0[y % (2 * ROWS)]
    }
}

impl IndexMut<usize> for Plane {
    #[inline(always)]
    fn index_mut(&mut self, y: usize) -> &mut Row {
        &mut self.0[y % (2 * ROWS)]
    }
}

/// The working memory of a fill, and its result.
#[derive(Clone, Debug, Default)]
pub(super) struct Planes {
    /// Where the piece fits.
    fits: [Plane; 4],
    /// Where it can get to, and in the end only where it can rest.
    pub(super) reached: [Plane; 4],
    /// What `reached` held when turns were last tried.
    tried: [Plane; 4],
    /// Where a turn can take it, and where a fifth kick can.
    pub(super) spun: [Plane; 4],
    pub(super) deep: [Plane; 4],
    /// A bit for each board that has a placement in this rotation and row.
    pub(super) boards: [[u32; ROWS]; 4],
    /// No placement is on this row or above.
    pub(super) top: usize,
    pub(super) counts: Row,
}

pub(super) struct Flood<'a> {
    pub(super) boards: &'a [Board],
    pub(super) mobility: &'a Mobility,
    pub(super) planes: &'a mut Planes,
}

impl Kernel for Flood<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(mut self) {
        let mut rows = [V::splat(0); LANES];
        let stack = transpose(self.boards, &mut rows);
        let from_sky = self.mobility.clears(stack);
        let top = if from_sky { stack + self.mobility.sink } else { ROWS };
        self.find_fits(&rows, stack, top);
        self.planes.top = top.min(stack + 1);
        // The rows that may hold a pose out of reach, and those with poses not yet turned.
        let (mut open, mut fresh) = ([below(ROWS); 4], [0; 4]);
        if from_sky {
            self.start_in_sky(stack..top);
            (open, fresh) = ([below(stack); 4], [below(top) ^ below(stack); 4]);
        } else {
            self.start_at_pose::<V>();
        }
        if self.mobility.finds_spins {
            self.forget_spins();
        }
        loop {
            let has_missed_a_landing = self.shift_and_drop::<V>(&mut open, &mut fresh);
            if fresh == [0; 4] {
                break;
            } else if self.mobility.finds_spins {
                // A turn into a pose that was reached already may still be a spin.
                self.turn::<V, true>(&fresh, &open.map(|open| open | below(stack + 1)));
            } else if has_missed_a_landing {
                self.turn::<V, false>(&fresh, &open);
            } else {
                break;
            }
            fresh = [0; 4];
        }
        self.keep_landings::<V>();
    }
}

impl Flood<'_> {
    #[inline(always)]
    fn find_fits<V: Lanes>(&mut self, rows: &[V; ROWS], stack: usize, top: usize) {
        let end = ROWS.min(top + MAX_KICK);
        for (rotation, facing) in self.mobility.facings.iter().enumerate() {
            let (fits, columns) = (&mut self.planes.fits[rotation], V::splat(facing.columns));
            let ceiling = end.min(ROWS + 1 - facing.height);
            for y in 0..stack.min(ceiling) {
                let mut blocked = V::splat(0);
                for &(dx, dy) in &facing.cells {
                    blocked = blocked | rows[(y + dy) % ROWS].shr(dx);
                }
                fits[y] = columns.without(blocked).row();
            }
            for y in stack.min(ceiling)..end {
                fits[y] = if y < ceiling { columns.row() } else { Row::default() };
            }
            for y in 0..top {
                self.planes.reached[rotation][y] = Row::default();
                self.planes.tried[rotation][y] = Row::default();
            }
        }
    }

    #[inline(always)]
    fn start_in_sky(&mut self, sky: Range<usize>) {
        for (reached, fits) in self.planes.reached.iter_mut().zip(&self.planes.fits) {
            for y in sky.clone() {
                reached[y] = fits[y];
            }
        }
    }

    #[inline(always)]
    fn start_at_pose<V: Lanes>(&mut self) {
        if !self.mobility.starts_inside() {
            return;
        }
        let start = self.mobility.start;
        let (rotation, y) = (start.rotation as usize, start.y as usize);
        let (fits, reached) = (&self.planes.fits[rotation], &mut self.planes.reached[rotation]);
        let column = V::splat(1 << start.x);
        reached[y] = (column & V::load(&fits[y])).row();
        if self.mobility.may_rise {
            reached[y + 1] = (column.without(V::load(&fits[y])) & V::load(&fits[y + 1])).row();
        }
    }

    #[inline(always)]
    fn forget_spins(&mut self) {
        for plane in self.planes.spun.iter_mut().chain(&mut self.planes.deep) {
            plane.0[..self.planes.top].fill(Row::default());
        }
    }

    /// Makes every move but turns, and tells whether a resting place is still out of reach.
    #[inline(always)]
    fn shift_and_drop<V: Lanes>(&mut self, open: &mut RowSets, fresh: &mut RowSets) -> bool {
        let Planes { fits, reached, tried, .. } = self.planes;
        let mut missed = V::splat(0);
        // All four rotations go down together, since one alone would wait on its own results.
        let any_open = open[0] | open[1] | open[2] | open[3];
        *open = [0; 4];
        for y in ones(any_open.reverse_bits()).map(|bit| 63 - bit) {
            for rotation in 0..4 {
                let (fits, reached) = (&fits[rotation], &mut reached[rotation]);
                let free = V::load(&fits[y]);
                let row = spread(V::load(&reached[y]) | V::load(&reached[y + 1]) & free, free);
                let gained = row ^ V::load(&tried[rotation][y]);
                (reached[y], tried[rotation][y]) = (row.row(), row.row());
                missed = missed | (free ^ row).without(V::load(&fits[y.wrapping_sub(1)]));
                open[rotation] |= u64::from((free ^ row).nonzero() != 0) << y;
                fresh[rotation] |= u64::from(gained.nonzero() != 0) << y;
            }
        }
        missed.nonzero() != 0
    }

    /// Makes every turn out of the `sources` that could end in one of the `targets`.
    #[inline(always)]
    fn turn<V: Lanes, const SPINS: bool>(&mut self, sources: &RowSets, targets: &RowSets) {
        let Planes { fits, reached, spun, deep, .. } = self.planes;
        for (from, facing) in self.mobility.facings.iter().enumerate() {
            for turning in &facing.turns {
                let to = turning.to % 4;
                let mut useful = 0;
                for kick in turning.kicks.as_flattened() {
                    useful |= targets[to].rotate_right(kick.dy as u32);
                }
                for y in ones(sources[from] & useful) {
                    let mut trying = V::load(&reached[from][y]);
                    for (five, kicks) in turning.kicks.iter().enumerate() {
                        for (index, kick) in kicks.iter().enumerate() {
                            let y = y.wrapping_add_signed(kick.dy as isize);
                            let free = V::load(&fits[to][y]);
                            trying = trying.roll(kick.roll);
                            reached[to][y] = (V::load(&reached[to][y]) | trying & free).row();
                            if SPINS {
                                let is_deep = (five, index) == (0, usize::from(DEEP_KICK));
                                let marks = if is_deep { &mut deep[to] } else { &mut spun[to] };
                                marks[y] = (V::load(&marks[y]) | trying & free).row();
                            }
                            trying = trying.without(free);
                        }
                    }
                }
            }
        }
    }

    /// Keeps the poses that cannot fall, each set of cells once, and counts them.
    #[inline(always)]
    fn keep_landings<V: Lanes>(&mut self) {
        let Planes { fits, reached, boards, top, counts, .. } = self.planes;
        let in_use = (u64::from(u32::MAX) >> (LANES - self.boards.len())) as u32;
        let mut count = V::splat(0);
        for (rotation, facing) in self.mobility.facings.iter().enumerate().rev() {
            for y in 0..*top {
                let mut row = V::load(&reached[rotation][y]);
                if facing.twin != rotation {
                    reached[facing.twin][y] = (row | V::load(&reached[facing.twin][y])).row();
                    boards[rotation][y] = 0;
                    continue;
                }
                row = row.without(V::load(&fits[rotation][y.wrapping_sub(1)]));
                reached[rotation][y] = row.row();
                boards[rotation][y] = row.nonzero() & in_use;
                count = count + row.count_ones();
            }
        }
        *counts = count.row();
    }
}

/// The rows under row `y`.
#[inline(always)]
fn below(y: usize) -> u64 {
    (1 << y) - 1
}

/// Extends each bit of `row` to the whole run of `free` bits that it lies in.
#[inline(always)]
fn spread<V: Lanes>(row: V, free: V) -> V {
    // A carry runs up to the end of a run. Downwards, the stride doubles instead.
    let mut row = row | free.without(row + free);
    let mut free = free;
    for stride in [1, 2, 4, 8] {
        row = row | free & row.shr(stride);
        free = free & free.shr(stride);
    }
    row
}
