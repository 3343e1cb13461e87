//! The kick tables, with x right and y up. The plain rotation, `(0, 0)`, is tried before them.

use crate::rules::tetris::{Rotate, Rotation};

pub(crate) type Offset = (i8, i8);

/// By the rotation left behind: clockwise, then counter-clockwise.
pub(crate) type KickTable = [[[Offset; 4]; 2]; 4];

#[rustfmt::skip]
pub(crate) const SMALL: KickTable = [
    [[(-1, 0), (-1, 1), (0, -2), (-1, -2)], [(1, 0), (1, 1), (0, -2), (1, -2)]],
    [[(1, 0), (1, -1), (0, 2), (1, 2)],     [(1, 0), (1, -1), (0, 2), (1, 2)]],
    [[(1, 0), (1, 1), (0, -2), (1, -2)],    [(-1, 0), (-1, 1), (0, -2), (-1, -2)]],
    [[(-1, 0), (-1, -1), (0, 2), (-1, 2)],  [(-1, 0), (-1, -1), (0, 2), (-1, 2)]],
];

#[rustfmt::skip]
pub const LONG: KickTable = [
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

/// The kicks of a piece that rotates in a box `size` cells wide.
pub fn table(size: i8, from: Rotation, turn: Rotate) -> &'static [Offset] {
    let quarters = if size >= 4 { &LONG } else { &SMALL };
    match turn {
        Rotate::Clockwise => &quarters[from as usize][0],
        Rotate::CounterClockwise => &quarters[from as usize][1],
        Rotate::By180 => &HALF_TURNS[from as usize],
    }
}
