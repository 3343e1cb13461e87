//! The kernel for any processor: loops over sixteen bytes with no branch, which a compiler turns
//! into the vectors that it may count on.
//!
//! The steps are not inlined, because it gives up on the vectors when it sees them all at once.

use super::lines::{Made, Place, slide_places};
use super::{Direction, Packed, Slides};

/// What making a tile of each rank scores. Rank 0 is no tile.
static POINTS: [u32; 256] = {
    let (mut points, mut rank) = ([0; 256], 1);
    while rank < u32::BITS as usize {
        points[rank] = 1 << rank;
        rank += 1;
    }
    points
};

type Bytes = [u8; 16];

/// The first line of each move among the sixteen.
const LEFT: usize = 0;
const UP: usize = 4;
const RIGHT: usize = 8;
const DOWN: usize = 12;

impl Place for u8 {
    #[inline(always)]
    fn splat(rank: u8) -> Self {
        rank
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Ord::max(self, other)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        if self == other { Self::MAX } else { 0 }
    }

    #[inline(always)]
    fn choose(self, if_set: Self, if_clear: Self) -> Self {
        if_set & self | if_clear & !self
    }
}

#[inline(always)]
fn each(byte: impl Fn(usize) -> u8) -> Bytes {
    let mut bytes = [0; 16];
    for (index, slot) in bytes.iter_mut().enumerate() {
        *slot = byte(index);
    }
    bytes
}

#[inline(never)]
fn transpose(rows: &Bytes, columns: &mut Bytes) {
    *columns = each(|cell| rows[cell % 4 * 4 + cell / 4]);
}

#[inline(never)]
fn take_apart(rows: &Bytes, columns: &Bytes, places: &mut [Bytes; 4]) {
    for (place, lines) in places.iter_mut().enumerate() {
        *lines = each(|line| {
            let (near, far) = (place * 4 + line % 4, (3 - place) * 4 + line % 4);
            [columns[near], rows[near], columns[far], rows[far]][line / 4]
        });
    }
}

#[inline(never)]
fn slide_lines([a, b, c, d]: &mut [Bytes; 4], [front, back]: &mut Made<Bytes>) {
    for line in 0..16 {
        ([a[line], b[line], c[line], d[line]], [front[line], back[line]]) =
            slide_places([a[line], b[line], c[line], d[line]]);
    }
}

#[inline(never)]
fn put_together(places: &[Bytes; 4], [left, right, up, down]: &mut [Packed; 4]) {
    left.0 = each(|cell| places[cell % 4][LEFT + cell / 4]);
    right.0 = each(|cell| places[3 - cell % 4][RIGHT + cell / 4]);
    up.0 = each(|cell| places[cell / 4][UP + cell % 4]);
    down.0 = each(|cell| places[3 - cell / 4][DOWN + cell % 4]);
}

/// Slides the board every way.
#[inline(always)]
fn slide_into(board: &Packed, after: &mut [Packed; 4], made: &mut Made<Bytes>) {
    let (mut columns, mut places) = Default::default();
    transpose(&board.0, &mut columns);
    take_apart(&board.0, &columns, &mut places);
    slide_lines(&mut places, made);
    put_together(&places, after);
}

/// The points of the four lines from `first` on.
#[inline(always)]
fn points([front, back]: &Made<Bytes>, first: usize) -> u32 {
    let score = |ranks: &Bytes, line: usize| POINTS[usize::from(ranks[first + line])];
    (0..4).map(|line| score(front, line) + score(back, line)).sum()
}

pub(super) fn slide(board: &Packed, direction: Direction) -> (Packed, u32) {
    let (mut after, mut made) = Default::default();
    slide_into(board, &mut after, &mut made);
    (after[direction as usize], points(&made, [LEFT, LEFT, UP, UP][direction as usize]))
}

pub(super) fn slide_all(board: &Packed) -> Slides {
    let (mut after, mut made) = Default::default();
    slide_into(board, &mut after, &mut made);
    // Opposite moves make the same tiles.
    let (across, along) = (points(&made, LEFT), points(&made, UP));
    Slides { after, points: [across, across, along, along] }
}
