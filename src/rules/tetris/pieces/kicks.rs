//! The kick tables, with x right and y up. The plain turn, `(0, 0)`, is tried before them.

use crate::rules::tetris::{Rotation, Turn};

pub(crate) type Offset = (i8, i8);

/// By the rotation left behind: clockwise, then counter-clockwise.
pub(crate) type QuarterTurns = [[[Offset; 4]; 2]; 4];

#[rustfmt::skip]
pub(crate) const SMALL: QuarterTurns = [
    [[(-1, 0), (-1, 1), (0, -2), (-1, -2)], [(1, 0), (1, 1), (0, -2), (1, -2)]],
    [[(1, 0), (1, -1), (0, 2), (1, 2)],     [(1, 0), (1, -1), (0, 2), (1, 2)]],
    [[(1, 0), (1, 1), (0, -2), (1, -2)],    [(-1, 0), (-1, 1), (0, -2), (-1, -2)]],
    [[(-1, 0), (-1, -1), (0, 2), (-1, 2)],  [(-1, 0), (-1, -1), (0, 2), (-1, 2)]],
];

#[rustfmt::skip]
pub(crate) const LONG: QuarterTurns = [
    [[(-2, 0), (1, 0), (-2, -1), (1, 2)], [(-1, 0), (2, 0), (-1, 2), (2, -1)]],
    [[(-1, 0), (2, 0), (-1, 2), (2, -1)], [(2, 0), (-1, 0), (2, 1), (-1, -2)]],
    [[(2, 0), (-1, 0), (2, 1), (-1, -2)], [(1, 0), (-2, 0), (1, -2), (-2, 1)]],
    [[(1, 0), (-2, 0), (1, -2), (-2, 1)], [(-2, 0), (1, 0), (-2, -1), (1, 2)]],
];

const HALF_TURNS: [[Offset; 5]; 4] = [
    [(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    [(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    [(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    [(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];

/// The kicks of a piece that turns in a box `size` cells wide.
pub(crate) fn table(size: i8, from: Rotation, turn: Turn) -> &'static [Offset] {
    let quarters = if size >= 4 { &LONG } else { &SMALL };
    match turn {
        Turn::Clockwise => &quarters[from as usize][0],
        Turn::CounterClockwise => &quarters[from as usize][1],
        Turn::Half => &HALF_TURNS[from as usize],
    }
}
