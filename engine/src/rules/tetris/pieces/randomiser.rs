//! Which piece comes next.

use std::sync::Arc;

use crate::rules::tetris::{PieceId, PieceSet};
use crate::sim::Rng;

/// The most pieces that a player sees ahead.
pub(crate) const PREVIEWS: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Randomiser {
    /// Any piece, drawn once more if it repeats the last.
    Reroll,
    /// The copies of each piece that are left in the bag.
    Bag([u8; PieceSet::MAX_PIECES]),
}

/// A given queue, and then the randomiser's pieces.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PieceQueue {
    rng: Rng,
    randomiser: Randomiser,
    queue: Arc<[PieceId]>,
    dealt_from_queue: usize,
    last: Option<PieceId>,
    next: [PieceId; PREVIEWS],
}

impl PieceQueue {
    pub fn new(seed: u64, uses_bag: bool, pieces: &PieceSet, queue: &[PieceId]) -> Self {
        let mut dealt = Self {
            rng: Rng::new(seed),
            randomiser: if uses_bag {
                Randomiser::Bag(Default::default())
            } else {
                Randomiser::Reroll
            },
            queue: Arc::default(),
            dealt_from_queue: 0,
            last: None,
            next: Default::default(),
        };
        dealt.restart(pieces, queue);
        dealt
    }

    /// Replaces all that is to come with `queue`, and a fresh bag after it.
    pub fn restart(&mut self, pieces: &PieceSet, queue: &[PieceId]) {
        if let Randomiser::Bag(left) = &mut self.randomiser {
            left.fill(0);
        }
        (self.queue, self.dealt_from_queue) = (queue.into(), 0);
        self.next = std::array::from_fn(|_| self.draw(pieces));
    }

    pub fn next(&self) -> &[PieceId; PREVIEWS] {
        &self.next
    }

    /// The copies of each piece that the open bag still holds, if the next draw is from a bag.
    pub(crate) fn left_in_bag(&self) -> Option<&[u8]> {
        match &self.randomiser {
            Randomiser::Bag(left) if self.dealt_from_queue >= self.queue.len() => Some(left),
            _ => None,
        }
    }

    pub fn deal(&mut self, pieces: &PieceSet) -> PieceId {
        let id = self.next[0];
        self.next.rotate_left(1);
        self.next[PREVIEWS - 1] = self.draw(pieces);
        id
    }

    fn draw(&mut self, pieces: &PieceSet) -> PieceId {
        let id = match self.queue.get(self.dealt_from_queue) {
            Some(&id) => {
                self.dealt_from_queue += 1;
                id
            }
            None => self.draw_at_random(pieces),
        };
        *self.last.insert(id)
    }

    fn draw_at_random(&mut self, pieces: &PieceSet) -> PieceId {
        let full_bag =
            std::array::from_fn(|id| pieces.pieces().get(id).map_or(0, |piece| piece.frequency()));
        match &mut self.randomiser {
            Randomiser::Reroll => match pick(&mut self.rng, &full_bag) {
                id if Some(id) == self.last => pick(&mut self.rng, &full_bag),
                id => id,
            },
            Randomiser::Bag(left) => {
                if left.iter().all(|&copies| copies == 0) {
                    *left = full_bag;
                }
                let id = pick(&mut self.rng, left);
                left[usize::from(id.0)] -= 1;
                id
            }
        }
    }
}

/// One piece out of a bag that is not empty, with every copy equally likely.
fn pick(rng: &mut Rng, bag: &[u8; PieceSet::MAX_PIECES]) -> PieceId {
    let drawn = rng.below(bag.iter().map(|&copies| usize::from(copies)).sum());
    let mut total = 0;
    let passed = bag.iter().take_while(|&&copies| {
        total += usize::from(copies);
        total <= drawn
    });
    PieceId(passed.count() as u8)
}
