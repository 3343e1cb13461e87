//! Rows that rise from below: attacks in Versus, and the cheese of Dig.

use crate::rules::tetris::{RowSet, Stack, WIDTH};
use crate::sim::{Rng, Tick};

/// Attacks beyond this many waiting rows are dropped: the well could not hold them anyway.
const MAX_WAITING: usize = 40;
/// The most rows that rise after one piece.
pub(crate) const MAX_RISE: u8 = 8;
/// The rows of a Dig that are in the well at once.
const DIG_DEPTH: u16 = 10;
/// Parts the holes from the pieces, which are drawn from the same seed.
const STREAM: u64 = 0x6761_7262_6167_6521;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Garbage {
    rng: Rng,
    last_hole: i8,
    /// The hole of each waiting row, oldest first.
    holes: [i8; MAX_WAITING],
    /// The tick from which each may rise.
    due: [Tick; MAX_WAITING],
    waiting: u8,
    /// Rows of a Dig that are in the well. They are always the lowest.
    dig_shown: u16,
    /// Rows of a Dig that have yet to rise.
    dig_buried: u16,
}

impl Garbage {
    pub fn new(seed: u64, dig_rows: u16) -> Self {
        let mut rng = Rng::new(seed ^ STREAM);
        let last_hole = rng.below(WIDTH as usize) as i8;
        Self {
            rng,
            last_hole,
            holes: [0; MAX_WAITING],
            due: [0; MAX_WAITING],
            waiting: 0,
            dig_shown: 0,
            dig_buried: dig_rows,
        }
    }

    /// Any column but the last one, so that two attacks never make one deep well.
    fn next_hole(&mut self) -> i8 {
        self.last_hole = (self.last_hole + 1 + self.rng.below(WIDTH as usize - 1) as i8) % WIDTH;
        self.last_hole
    }

    pub fn waiting(&self) -> u8 {
        self.waiting
    }

    /// The waiting rows that may rise at tick `now`.
    pub fn due(&self, now: Tick) -> u8 {
        self.due[..usize::from(self.waiting)].partition_point(|&due| due <= now) as u8
    }

    /// Queues an attack that may rise from tick `due`. Its rows share one hole.
    ///
    /// Holes are drawn, and rows cancelled, oldest first. So an attack changes nothing about
    /// those before it, and news of it can come late.
    pub fn receive(&mut self, rows: u8, due: Tick) {
        let hole = self.next_hole();
        let end = (usize::from(self.waiting) + usize::from(rows)).min(MAX_WAITING);
        self.holes[usize::from(self.waiting)..end].fill(hole);
        self.due[usize::from(self.waiting)..end].fill(due);
        self.waiting = end as u8;
    }

    /// Takes up to `rows` rows out of the queue, and tells how many it took.
    pub fn cancel(&mut self, rows: u8) -> u8 {
        let rows = rows.min(self.waiting);
        self.holes.copy_within(usize::from(rows).., 0);
        self.due.copy_within(usize::from(rows).., 0);
        self.waiting -= rows;
        rows
    }

    /// Pushes the rows that are due into the well, and tells how many.
    pub fn rise(&mut self, stack: &mut Stack, now: Tick) -> u8 {
        let rows = self.due(now).min(MAX_RISE);
        self.holes[..usize::from(rows)].iter().for_each(|&hole| stack.raise(hole));
        self.cancel(rows)
    }

    pub(crate) fn left_to_dig(&self) -> u16 {
        self.dig_shown + self.dig_buried
    }

    /// Replaces the rows of a Dig that were just cleared, and tells how many rose.
    pub fn dig(&mut self, stack: &mut Stack, cleared: RowSet) -> u8 {
        self.dig_shown -= u16::from(RowSet(cleared.0 & ((1 << self.dig_shown) - 1)).count());
        let rows = (DIG_DEPTH - self.dig_shown).min(self.dig_buried);
        (0..rows).for_each(|_| stack.raise(self.next_hole()));
        self.dig_shown += rows;
        self.dig_buried -= rows;
        rows as u8
    }
}
