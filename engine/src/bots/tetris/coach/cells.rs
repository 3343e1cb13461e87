//! Sets of cells, which can be followed as rows clear and garbage rises.

use std::ops::{BitAnd, Sub};

use crate::rules::tetris::{Board, HEIGHT, RowSet, WIDTH};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cells([u16; HEIGHT as usize]);

impl Cells {
    /// The empty cells with a block anywhere above them.
    pub fn holes(board: &Board) -> Self {
        let (mut holes, mut above) = (Self::default(), 0);
        for (holes, &row) in holes.0.iter_mut().zip(board.rows()).rev() {
            *holes = above & !row;
            above |= row;
        }
        holes
    }

    pub(super) fn count(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    pub fn iter(self) -> impl Iterator<Item = (i8, i8)> + Clone {
        let cells = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
        cells.filter(move |&(x, y)| self.0[y as usize] >> x & 1 == 1)
    }

    /// Where they are once some rows have cleared, and then some rows of garbage have risen.
    pub(super) fn moved(self, cleared: RowSet, risen: usize) -> Self {
        let mut moved = Self::default();
        let kept = (0..HEIGHT).filter(|&y| !cleared.contains(y));
        moved.0.iter_mut().skip(risen).zip(kept).for_each(|(row, y)| *row = self.0[y as usize]);
        moved
    }
}

impl FromIterator<(i8, i8)> for Cells {
    fn from_iter<I: IntoIterator<Item = (i8, i8)>>(cells: I) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|(x, y)| set.0[y as usize] |= 1 << x);
        set
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] & other.0[y]))
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] & !other.0[y]))
    }
}
