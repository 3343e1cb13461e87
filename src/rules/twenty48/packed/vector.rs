//! Taking a board apart into lines and back, on processors that can shuffle bytes.

use super::lines::{Made, Place, slide_places};
use super::{Direction, Packed};

/// A vector of sixteen bytes that can be put in any order.
pub(super) trait Bytes: Place {
    fn new(bytes: [u8; 16]) -> Self;
    fn bytes(self) -> [u8; 16];
    fn shuffle(self, sources: &[u8; 16]) -> Self;
    /// The bytes of both in turn: the first sixteen, then the rest.
    fn interleave(self, other: Self) -> [Self; 2];
}

/// For each direction, the cell at each place of each line. Each shuffle is its own inverse.
pub(super) const TURNS: [[u8; 16]; 4] = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
    [3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12],
    [0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15],
    [15, 11, 7, 3, 14, 10, 6, 2, 13, 9, 5, 1, 12, 8, 4, 0],
];

/// For each place, its cell in every line of these four moves.
const fn places(moves: [Direction; 4]) -> [[u8; 16]; 4] {
    let (mut places, mut index) = ([[0; 16]; 4], 0);
    while index < 64 {
        let (place, line) = (index / 16, index % 16);
        places[place][line] = TURNS[moves[line / 4] as usize][line % 4 * 4 + place];
        index += 1;
    }
    places
}

/// One move. Its lines are the first four.
#[inline(always)]
pub(super) fn slide<B: Bytes>(board: B, direction: Direction) -> (B, Made<B>) {
    use Direction::*;
    static PLACES: [[[u8; 16]; 4]; 4] =
        [places([Left; 4]), places([Right; 4]), places([Up; 4]), places([Down; 4])];
    let ([turned, ..], made) = slide_lines(board, &PLACES[direction as usize]);
    (turned.shuffle(&TURNS[direction as usize]), made)
}

/// All four moves. Opposite ones make the same tiles: those of the first four lines if they go
/// across, and else those of the next four.
#[inline(always)]
pub(super) fn slide_all<B: Bytes>(board: B) -> ([Packed; 4], Made<B>) {
    use Direction::*;
    let ([left, up, right, down], made) =
        slide_lines(board, &const { places([Left, Up, Right, Down]) });
    let after = [
        Packed(left.bytes()),
        Packed(right.shuffle(&TURNS[Right as usize]).bytes()),
        Packed(up.shuffle(&TURNS[Up as usize]).bytes()),
        Packed(down.shuffle(&TURNS[Down as usize]).bytes()),
    ];
    (after, made)
}

/// Gives the lines back one after another, four to a vector.
#[inline(always)]
fn slide_lines<B: Bytes>(board: B, [a, b, c, d]: &[[u8; 16]; 4]) -> ([B; 4], Made<B>) {
    let places = [board.shuffle(a), board.shuffle(b), board.shuffle(c), board.shuffle(d)];
    let ([a, b, c, d], made) = slide_places(places);
    let ([ac_low, ac_high], [bd_low, bd_high]) = (a.interleave(c), b.interleave(d));
    let ([first, second], [third, fourth]) =
        (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
    ([first, second, third, fourth], made)
}
