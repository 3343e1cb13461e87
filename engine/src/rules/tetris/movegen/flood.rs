//! The flood fill, on 32 boards at once.
//!
//! It works down from the top of the stack, and looks at a level only once the piece is near it.
//! So the rows under a sealed surface cost almost nothing.

use super::lanes::{BLOCK, Kernel, Lanes, Row, ones};
use super::mobility::{Kicks, Mobility};
use super::planes::{FLOOR, Level, LevelSet, Planes, ROWS, near};
use super::{transpose, turns};
use crate::rules::tetris::{Board, Shape};

pub(super) struct Flood<'a> {
    pub(super) boards: &'a [Board],
    pub(super) mobility: &'a Mobility,
    pub(super) planes: &'a mut Planes,
}

impl Kernel for Flood<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { boards, mobility, planes } = self;
        let mut spare = None;
        let boards = transpose::fill_lanes(boards, &mut spare);
        let stack = transpose::height::<V>(boards);
        let from_sky = mobility.clearance.is_some_and(|clearance| stack <= clearance);
        let needed = if from_sky { ROWS.min(stack + Shape::MAX_SIZE) } else { ROWS };
        let blocks = planes.blocks[FLOOR..].as_chunks_mut::<BLOCK>().0;
        for (block, blocks) in blocks[..stack.div_ceil(BLOCK)].iter_mut().enumerate() {
            for (into, row) in blocks.iter_mut().zip(transpose::transpose_block::<V>(boards, block))
            {
                *into = row.row();
            }
        }
        for y in stack.next_multiple_of(BLOCK)..needed {
            planes.blocks[FLOOR + y] = Row::default();
        }

        planes.visited = 0;
        let mut fill = Fill { mobility, planes, ready: 0, open: 0, missed: 0, grown: 0, fresh: 0 };
        if from_sky {
            fill.start_in_sky::<V>(FLOOR + stack);
        } else {
            fill.start_at_pose::<V>();
        }
        while fill.grown != 0 {
            fill.shift_and_drop::<V>();
            // A rotation into a pose that was reached already may still be a spin.
            if fill.missed != 0 || mobility.finds_spins {
                fill.turn::<V>();
            }
        }
        let deepest = (fill.planes.visited.trailing_zeros() as usize).saturating_sub(FLOOR);
        let bottom = deepest.min(stack);
        fill.prepare::<V>(mobility.lowest + bottom - 1);
        planes.landing_rows = bottom..ROWS.min(stack + 1);
    }
}

/// A fill under way.
struct Fill<'a> {
    mobility: &'a Mobility,
    planes: &'a mut Planes,
    /// The lowest level of the planes that has been prepared.
    ready: usize,
    /// The levels that may have a pose out of reach, and those where that may be a resting place.
    open: LevelSet,
    missed: LevelSet,
    /// The levels with new poses that have not been shifted, and that have not been rotated.
    grown: LevelSet,
    fresh: LevelSet,
}

impl Fill<'_> {
    #[inline(always)]
    fn start_in_sky<V: Lanes>(&mut self, sky: usize) {
        let Mobility { sink, reach, .. } = *self.mobility;
        for (rotation, facing) in self.mobility.turning_facings().iter().enumerate() {
            for level in sky..sky + sink + reach {
                let free = V::splat(if level < facing.ceiling { facing.columns } else { 0 });
                self.planes.fits[level][rotation] = free.row();
                self.planes.reached[level][rotation] = free.row();
            }
        }
        self.planes.visited = ((1 << sink) - 1) << sky;
        (self.ready, self.grown, self.fresh) = (sky, 1 << (sky - 1), self.planes.visited);
    }

    #[inline(always)]
    fn start_at_pose<V: Lanes>(&mut self) {
        self.ready = FLOOR + ROWS + self.mobility.reach;
        if !self.mobility.starts_inside() {
            return;
        }
        let (start, facings) = (self.mobility.start, self.mobility.turning_facings());
        let rotation = start.rotation as usize % facings.len();
        let level = facings[rotation].first_level + start.y as usize;
        self.prepare::<V>(level);
        let Planes { fits, reached, .. } = self.planes;
        let column = V::splat(1 << (facings[rotation].first_bit + start.x as u32));
        let (free, above) = (V::load(&fits[level][rotation]), V::load(&fits[level + 1][rotation]));
        reached[level][rotation] = (column & free).row();
        self.grown = 1 << level;
        if self.mobility.may_rise {
            reached[level + 1][rotation] = (column.without(free) & above).row();
            self.grown |= 2 << level;
        }
    }

    /// Finds where the piece fits, down to level `lowest`.
    #[inline(always)]
    fn prepare<V: Lanes>(&mut self, lowest: usize) {
        let Planes { blocks, fits, reached, sums, .. } = self.planes;
        while self.ready > lowest {
            self.ready -= 1;
            let level = self.ready;
            (reached[level], sums[level]) = Default::default();
            if level < self.mobility.lowest {
                fits[level] = Level::default();
                continue;
            }
            let (square, mut any) = (&blocks[level..], V::splat(0));
            for (fits, facing) in fits[level].iter_mut().zip(self.mobility.turning_facings()) {
                let mut free = V::splat(facing.columns);
                for four in &facing.cells {
                    for cell in four {
                        free = free.without(V::load(&square[usize::from(cell.dy)]).shl(cell.shift));
                    }
                }
                *fits = free.row();
                any = any | free;
            }
            let open = LevelSet::from(any.any()) << level;
            (self.open, self.missed) = (self.open | open, self.missed | open);
        }
    }

    /// Makes every move but rotations.
    #[inline(always)]
    fn shift_and_drop<V: Lanes>(&mut self) {
        while let Some(top) = self.grown.checked_ilog2() {
            let mut level = top as usize;
            // A branch, unlike a bit in `grown`, lets the next level start before this one ends.
            while self.settle::<V>(level) {
                level -= 1;
            }
            let settled = (2 << top) - (1 << level);
            self.grown &= !settled;
            self.fresh |= settled;
            self.planes.visited |= settled;
        }
    }

    /// Drops into a level and shifts along it. Tells whether that leads to new poses below.
    #[inline(always)]
    fn settle<V: Lanes>(&mut self, level: usize) -> bool {
        self.prepare::<V>(level - self.mobility.reach);
        let Planes { fits, reached, sums, .. } = self.planes;
        let [mut sum, mut open, mut missed, mut falling] = [V::splat(0); 4];
        let (fits, reached) = (&fits[level - 1..][..2], &mut reached[level - 1..][..3]);
        for rotation in 0..self.mobility.turning_facings().len() {
            let (free, below) = (V::load(&fits[1][rotation]), V::load(&fits[0][rotation]));
            let above = V::load(&reached[2][rotation]);
            let row = spread(V::load(&reached[1][rotation]) | above & free, free);
            reached[1][rotation] = row.row();
            sum = sum + row;
            open = open | free.without(row);
            missed = missed | free.without(row | below);
            falling = falling | (row & below).without(V::load(&reached[0][rotation]));
        }
        sums[level] = sum.row();
        self.open &= !(LevelSet::from(!open.any()) << level);
        self.missed &= !(LevelSet::from(!missed.any()) << level);
        falling.any()
    }

    /// Makes every rotation out of the fresh levels that could end in an open one.
    #[inline(always)]
    fn turn<V: Lanes>(&mut self) {
        let Mobility { reach, kicks, .. } = *self.mobility;
        let Planes { fits, reached, sums, .. } = self.planes;
        let sources = std::mem::take(&mut self.fresh) & near(self.open, reach);
        match kicks {
            Kicks::None => return,
            Kicks::Small => turns::small::<V>(fits, reached, sources),
            Kicks::Long => turns::long::<V>(fits, reached, sources),
            Kicks::Listed => turns::listed::<V>(fits, reached, sources, self.mobility),
        }
        for level in ones(near(sources, reach) & self.open) {
            let [a, b, c, d] = &reached[level];
            // The top two bits of a lane are never set, so this cannot wrap.
            let sum = V::load(a) + V::load(b) + V::load(c) + V::load(d);
            self.grown |= LevelSet::from((sum ^ V::load(&sums[level])).any()) << level;
        }
    }
}

/// Extends each bit of `row` to the whole run of `free` bits that it lies in.
#[inline(always)]
fn spread<V: Lanes>(row: V, free: V) -> V {
    // A carry runs up to the end of a run. Downwards, four strides add up to the longest: nine.
    let twos = free & free.shr(1);
    let fours = twos & twos.shr(2);
    let row = row | free.without(row + free);
    let row = row | free & row.shr(1);
    let row = row | twos & row.shr(2);
    let row = row | fours & row.shr(4);
    row | twos & row.shr(2)
}
