//! What matters about the shape of a stack, measured on 32 boards at once.

use crate::rules::tetris::movegen::{Kernel, LANES, Lanes, transpose};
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
        let mut rows = [V::splat(0); LANES];
        let height = transpose(self.boards, &mut rows);
        let mut counts = Counts([V::splat(0); FEATURES]);
        if self.has_spins {
            counts.fill_slots(&mut rows, height);
        }
        counts.measure_shape(&rows[..height]);

        let mut values = [0; LANES];
        for (count, weight) in counts.0.iter().zip(self.weights) {
            for (value, count) in values.iter_mut().zip(count.row().0) {
                *value += i32::from(count) * weight;
            }
        }
        self.into.values = values;
        self.into.heights = counts.0[Feature::Height as usize].row().0;
        self.into.entrance_heights = counts.0[Feature::EntranceHeight as usize].row().0;
    }
}

struct Counts<V>([V; FEATURES]);

impl<V: Lanes> Counts<V> {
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
    fn fill_slots(&mut self, rows: &mut [V; LANES], height: usize) {
        let full = V::splat(FULL);
        // The columns with a block three rows or more above `y`.
        let mut far_above = V::splat(0);
        for y in (0..height.min(LANES - 4)).rev() {
            let [low, middle, high] = [rows[y], rows[y + 1], rows[y + 2]];
            let above = far_above | high;
            let notch = (low.shl(1) & low.shr(1)).without(low | widen(middle) | above);
            let roofs = high.shl(1).without(above.shr(1)) | high.shr(1).without(above.shl(1));
            let slot = lowest(notch & roofs);
            let (low, middle) = (low | slot, middle | widen(slot));
            let walls = middle.shl(2) | middle.shr(2);
            let bare = (notch & walls).without(widen(above));
            self.add_if_any(Feature::Notches, bare & (low | bare).equals(full));
            self.add_if_any(Feature::Slots, slot);
            self.add_if_any(Feature::HalfSlots, slot & low.equals(full));
            self.add_if_any(Feature::FullSlots, slot & (low & middle).equals(full));

            let shaft = rows[y + 4].without(low | middle | high | rows[y + 3]) & (low ^ full);
            let nook = (low & high).without(middle | far_above);
            let open = full.without(far_above);
            let (left, right) = (nook.shl(1) & open.shl(2), nook.shr(1) & open.shr(2));
            let stem = lowest(shaft & (left | right));
            let arms = stem | (stem & left).shr(1) | stem.without(left).shl(1);
            let clears = (low | stem).equals(full) & (middle | arms).equals(full);
            let (stem, arms) = (stem & clears, arms & clears);
            self.add_if_any(Feature::UprightSlots, stem);
            self.add_if_any(Feature::FullUprightSlots, stem & (high | stem).equals(full));

            (rows[y], rows[y + 1], rows[y + 2]) = (low | stem, middle | arms, high | stem);
            far_above = above;
        }
    }

    /// Counts the rest. A row that a T in a slot has filled is taken as gone.
    #[inline(always)]
    fn measure_shape(&mut self, rows: &[V]) {
        let (zero, full) = (V::splat(0), V::splat(FULL));
        let mut holes_by_row = [zero; LANES];
        let (mut skyline, mut above) = (zero, zero);
        let (mut shafts_above, mut steps_above) = ([zero; 2], [zero; 2]);
        let mut top_holes = zero;
        for (&row, holes) in rows.iter().zip(&mut holes_by_row).rev() {
            let gone = row.equals(full);
            let cells = full.without(gone);
            let row = row & cells;
            *holes = (skyline & cells).without(row);
            skyline = skyline | row;
            let sky = cells.without(skyline);
            self.add_cells(Feature::Holes, *holes);
            self.add_cells(Feature::Overhangs, *holes & widen(sky));
            self.add_if_any(Feature::RowsWithHoles, *holes);
            top_holes = top_holes | *holes & top_holes.equals(zero);

            let changes = (row ^ (row.shl(1) | V::splat(LEFT_EDGE))) ^ V::splat(RIGHT_EDGE << 1);
            self.add_cells(Feature::RowChanges, changes.without(gone | row.equals(zero)));
            self.add_cells(Feature::ColumnChanges, (above & cells).without(row));
            above = row | above & gone;

            let steps = (skyline ^ skyline.shr(1)) & cells.shr(1);
            self.add_cells(Feature::Bumps, steps);
            self.add_cells(Feature::Cliffs, steps & steps_above[1]);
            steps_above = [steps, steps & steps_above[0]];

            let walled = skyline.shl(1) | V::splat(LEFT_EDGE);
            let shafts = sky & walled & (skyline.shr(1) | V::splat(RIGHT_EDGE));
            let deep = shafts & shafts_above[0];
            self.add_cells(Feature::Shafts, deep);
            self.add_cells(Feature::DeepShafts, shafts & shafts_above[1]);
            self.add_cells(Feature::RivalShafts, deep ^ lowest(deep));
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
        for (&row, &holes) in rows.iter().zip(&holes_by_row) {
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
fn widen<V: Lanes>(cells: V) -> V {
    cells | cells.shl(1) | cells.shr(1)
}

/// The leftmost cell alone.
#[inline(always)]
fn lowest<V: Lanes>(cells: V) -> V {
    cells & (V::splat(0) - cells)
}
