//! Seeded randomness that stored games can rely on.

use std::hash::{Hash, Hasher};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};

/// rand's ranges and shuffles have changed between versions, so only its raw stream is used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, from exactly one draw. The bias is at most `bound / 2^64`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }
}

/// rand hides the state, so the next number is hashed instead.
impl Hash for Rng {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.clone().next_u64());
    }
}

#[cfg(test)]
mod tests {
    use super::Rng;

    #[test]
    fn the_stream_is_pinned() {
        assert_eq!(Rng::new(42).next_u64(), 15_021_278_609_987_233_951);
        assert_eq!(Rng::new(42).below(1000), 814);
    }

    #[test]
    fn every_number_is_about_equally_likely() {
        let (mut rng, mut counts) = (Rng::new(1), [0; 6]);
        (0..6000).for_each(|_| counts[rng.below(6)] += 1);
        assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    }
}
