//! Shuffled bags of the seven pieces.

use crate::rules::tetris::Tetromino;
use crate::sim::Rng;

/// Whole bags, with at least this many pieces.
pub(super) fn bags(pieces: usize, rng: &mut Rng) -> Vec<Tetromino> {
    (0..pieces.div_ceil(Tetromino::ALL.len())).flat_map(|_| bag(rng)).collect()
}

pub(super) fn bag(rng: &mut Rng) -> [Tetromino; 7] {
    let mut bag = std::array::from_fn(|index| Tetromino::ALL[index]);
    shuffle(&mut bag, rng);
    bag
}

pub(super) fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    for last in (1..items.len()).rev() {
        items.swap(last, rng.below(last + 1));
    }
}
