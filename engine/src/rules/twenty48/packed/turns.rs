//! Byte shuffles that turn a board, so that every move goes towards the first cell of each line.

/// A shuffle for each direction.
pub(super) type Turns = [[u8; 16]; 4];

/// The cell at each place of each line. Each shuffle is its own inverse.
pub(super) const TURNS: Turns = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
    [3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12],
    [0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15],
    [15, 11, 7, 3, 14, 10, 6, 2, 13, 9, 5, 1, 12, 8, 4, 0],
];

/// The shuffles that give these four places of each line.
#[cfg(target_arch = "x86_64")]
pub(super) const fn turns_to(places: [usize; 4]) -> Turns {
    let (mut turns, mut index) = (TURNS, 0);
    while index < 64 {
        let (direction, cell) = (index / 16, index % 16);
        turns[direction][cell] = TURNS[direction][cell / 4 * 4 + places[cell % 4]];
        index += 1;
    }
    turns
}
