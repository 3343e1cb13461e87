//! What matters about the shape of a stack, measured on 32 boards at once.

use crate::rules::tetris::movegen::{Kernel, LANES, Lanes, Row, Vector, transpose};
use crate::rules::tetris::{Board, WIDTH};

const FULL: u16 = (1 << WIDTH) - 1;
const LEFT_EDGE: u16 = 1;
const RIGHT_EDGE: u16 = 1 << (WIDTH - 1);
/// The columns that pieces enter by.
const ENTRANCE: u16 = 0b00_0111_1000;

/// Something to count on a board. The skyline is the stack with its holes filled in.
#[derive(Clone, Copy, Debug)]
pub(super) enum Feature {
    /// Empty cells with a block somewhere above.
    Holes,
    /// Holes that are open to the sky from one side.
    Overhangs,
    RowsWithHoles,
    /// Blocks with a hole somewhere below.
    Burden,
    /// Such blocks over the highest hole, which is the next to be dug out.
    TopBurden,
    /// Changes between filled and empty along rows, and up columns.
    RowChanges,
    ColumnChanges,
    /// The steps of the skyline, in rows.
    Bumps,
    /// The part of each step beyond two rows.
    Cliffs,
    /// Cells in one-wide shafts, from the second down and from the third down.
    Shafts,
    DeepShafts,
    /// Cells at least two down a shaft, in rows that have two such cells or more.
    RivalShafts,
    /// Rows that one piece in a shaft would clear, up to four.
    ReadyRows,
    /// Ready rows whose gap is by a wall, and one column in from a wall.
    ReadyAtWall,
    ReadyNearWall,
    Blocks,
    /// Places that lack only a roof to be a slot.
    Notches,
    /// Places for a T-spin double; those that would clear their lower row; and both rows.
    Slots,
    HalfSlots,
    FullSlots,
    /// Places for an upright T under a roof that would clear two rows, and a third.
    UprightSlots,
    FullUprightSlots,
    /// Rows up to the highest block, and up to the highest in the entrance.
    Height,
    EntranceHeight,
}

pub(super) const FEATURES: usize = Feature::EntranceHeight as usize + 1;

/// The weighted sum of the features of each board, and its heights.
#[derive(Default)]
pub(super) struct Measures {
    pub(super) values: [i32; LANES],
    pub(super) heights: [u16; LANES],
    pub(super) entrance_heights: [u16; LANES],
    /// Working memory, which is kept because clearing it would take a good part of the time.
    rows: [Row; LANES],
    holes: [Row; LANES],
    counts: [Row; FEATURES],
}

pub(super) struct Measure<'a> {
    pub(super) boards: &'a [Board],
    pub(super) weights: &'a [i32; FEATURES],
    /// Whether there is a T to fill slots with.
    pub(super) has_spins: bool,
    pub(super) into: &'a mut Measures,
}

impl Kernel for Measure<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Measures { values, heights, entrance_heights, rows, holes, counts } = self.into;
        let height = transpose::<V>(self.boards, rows);
        // A slot is looked for up to four rows under its roof.
        for y in height..height + 4 {
            if let Some(row) = rows.get_mut(y) {
                *row = Row([0; LANES]);
            }
        }
        for part in 0..LANES / V::Part::WIDTH {
            let mut height = height;
            while height > 0 && !V::Part::read(&rows[height - 1], part).any() {
                height -= 1;
            }
            let mut part_counts = Counts([V::Part::splat(0); FEATURES]);
            if self.has_spins {
                part_counts.fill_slots(rows, height, part);
            }
            part_counts.measure_shape(&rows[..height], holes, part);
            for (count, row) in part_counts.0.iter().zip(&mut *counts) {
                count.write(row, part);
            }
        }

        let mut sums = [0; LANES];
        for (count, &weight) in counts.iter().zip(self.weights) {
            // Narrow vectors multiply 16 bits far faster than 32.
            let weight = weight.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            for (sum, count) in sums.iter_mut().zip(count.0) {
                *sum += i32::from(count.cast_signed()) * i32::from(weight);
            }
        }
        *values = sums;
        *heights = counts[Feature::Height as usize].0;
        *entrance_heights = counts[Feature::EntranceHeight as usize].0;
    }
}

/// The features of one part of the boards. Most rows have no hole, slot or second shaft in any of
/// those boards, and that is tested before they are counted.
struct Counts<V>([V; FEATURES]);

impl<V: Vector> Counts<V> {
    #[inline(always)]
    fn add_cells(&mut self, feature: Feature, cells: V) {
        self.0[feature as usize] = self.0[feature as usize] + cells.count_ones();
    }

    /// Adds 1 in the lanes where `cells` has any.
    #[inline(always)]
    fn add_if_any(&mut self, feature: Feature, cells: V) {
        self.0[feature as usize] = self.0[feature as usize] + cells.min(V::splat(1));
    }

    /// Counts the slots, and puts a T in each so that its roof does not count as a fault.
    #[inline(always)]
    fn fill_slots(&mut self, rows: &mut [Row; LANES], height: usize, part: usize) {
        let full = V::splat(FULL);
        // The columns with a block three rows or more above `y`.
        let mut far_above = V::splat(0);
        for y in (0..height.min(LANES - 4)).rev() {
            let (mut low, mut middle) = (V::read(&rows[y], part), V::read(&rows[y + 1], part));
            let high = V::read(&rows[y + 2], part);
            let above = far_above | high;
            let notch = (low.shl(1) & low.shr(1)).without(low | widen(middle) | above);
            if notch.any() {
                let roofs = high.shl(1).without(above.shr(1)) | high.shr(1).without(above.shl(1));
                let slot = lowest(notch & roofs);
                (low, middle) = (low | slot, middle | widen(slot));
                let walls = middle.shl(2) | middle.shr(2);
                let bare = (notch & walls).without(widen(above));
                self.add_if_any(Feature::Notches, bare & (low | bare).equals(full));
                self.add_if_any(Feature::Slots, slot);
                self.add_if_any(Feature::HalfSlots, slot & low.equals(full));
                self.add_if_any(Feature::FullSlots, slot & (low & middle).equals(full));
                low.write(&mut rows[y], part);
                middle.write(&mut rows[y + 1], part);
            }

            let filled = low | middle | high | V::read(&rows[y + 3], part);
            let shaft = V::read(&rows[y + 4], part).without(filled);
            if shaft.any() {
                let nook = (low & high).without(middle | far_above);
                let open = full.without(far_above);
                let (left, right) = (nook.shl(1) & open.shl(2), nook.shr(1) & open.shr(2));
                let stem = lowest(shaft & (left | right));
                let arms = stem | (stem & left).shr(1) | stem.without(left).shl(1);
                let clears = (low | stem).equals(full) & (middle | arms).equals(full);
                let (stem, arms) = (stem & clears, arms & clears);
                self.add_if_any(Feature::UprightSlots, stem);
                self.add_if_any(Feature::FullUprightSlots, stem & (high | stem).equals(full));
                (low | stem).write(&mut rows[y], part);
                (middle | arms).write(&mut rows[y + 1], part);
                (high | stem).write(&mut rows[y + 2], part);
            }
            far_above = above;
        }
    }

    /// Counts the rest. A row that a T in a slot has filled is taken as gone.
    #[inline(always)]
    fn measure_shape(&mut self, rows: &[Row], holes_by_row: &mut [Row; LANES], part: usize) {
        let (zero, full) = (V::splat(0), V::splat(FULL));
        let (mut skyline, mut above) = (zero, zero);
        let (mut shafts_above, mut steps_above) = ([zero; 2], [zero; 2]);
        let (mut top_holes, mut lowest_hole) = (zero, rows.len());
        for y in (0..rows.len()).rev() {
            let row = V::read(&rows[y], part);
            let gone = row.equals(full);
            let cells = full.without(gone);
            let row = row & cells;
            let holes = (skyline & cells).without(row);
            holes.write(&mut holes_by_row[y], part);
            skyline = skyline | row;
            let sky = cells.without(skyline);
            if holes.any() {
                self.add_cells(Feature::Holes, holes);
                self.add_cells(Feature::Overhangs, holes & widen(sky));
                self.add_if_any(Feature::RowsWithHoles, holes);
                top_holes = top_holes | holes & top_holes.equals(zero);
                self.add_cells(Feature::ColumnChanges, above & holes);
                lowest_hole = y;
            }
            above = row | above & gone;

            let changes = (row ^ (row.shl(1) | V::splat(LEFT_EDGE))) ^ V::splat(RIGHT_EDGE << 1);
            self.add_cells(Feature::RowChanges, changes.without(gone | row.equals(zero)));

            let steps = (skyline ^ skyline.shr(1)) & cells.shr(1);
            self.add_cells(Feature::Bumps, steps);
            self.add_cells(Feature::Cliffs, steps & steps_above[1]);
            steps_above = [steps, steps & steps_above[0]];

            let walled = skyline.shl(1) | V::splat(LEFT_EDGE);
            let shafts = sky & walled & (skyline.shr(1) | V::splat(RIGHT_EDGE));
            let deep = shafts & shafts_above[0];
            let (deeper, rivals) = (shafts & shafts_above[1], deep ^ lowest(deep));
            if rivals.any() {
                self.add_cells(Feature::Shafts, deep);
                self.add_cells(Feature::DeepShafts, deeper);
                self.add_cells(Feature::RivalShafts, rivals);
            } else {
                self.add_if_any(Feature::Shafts, deep);
                self.add_if_any(Feature::DeepShafts, deeper);
            }
            shafts_above = [shafts, deep];

            let ready = shafts & (row | lowest(shafts)).equals(full);
            self.add_if_any(Feature::ReadyRows, ready);
            self.add_if_any(Feature::ReadyAtWall, ready & V::splat(LEFT_EDGE | RIGHT_EDGE));
            let near_wall = V::splat(LEFT_EDGE << 1 | RIGHT_EDGE >> 1);
            self.add_if_any(Feature::ReadyNearWall, ready & near_wall);
            self.add_cells(Feature::Blocks, row);
            self.add_if_any(Feature::Height, skyline & cells);
            self.add_if_any(Feature::EntranceHeight, skyline & cells & V::splat(ENTRANCE));
        }
        for feature in [Feature::ReadyRows, Feature::ReadyAtWall, Feature::ReadyNearWall] {
            self.0[feature as usize] = self.0[feature as usize].min(V::splat(4));
        }

        let (mut holes_below, mut top_burden) = (zero, zero);
        for y in lowest_hole..rows.len() {
            let (row, holes) = (V::read(&rows[y], part), V::read(&holes_by_row[y], part));
            let row = row.without(row.equals(full));
            self.add_cells(Feature::Burden, row & holes_below);
            top_burden = (top_burden + (row & top_holes).count_ones()) & holes.equals(zero);
            holes_below = holes_below | holes;
        }
        self.0[Feature::TopBurden as usize] = top_burden;
    }
}

/// Each cell with its neighbours to the left and right.
#[inline(always)]
fn widen<V: Vector>(cells: V) -> V {
    cells | cells.shl(1) | cells.shr(1)
}

/// The leftmost cell alone.
#[inline(always)]
fn lowest<V: Vector>(cells: V) -> V {
    cells & (V::splat(0) - cells)
}
