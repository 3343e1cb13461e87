//! A digest of a game's whole state, by which two machines can tell that they have drifted apart.

use std::hash::{Hash, Hasher};

use super::Tetris;

#[doc(hidden)]
impl Tetris {
    /// A digest of all that play changes, what is hidden included: the randomisers, held keys,
    /// timers and the holes of waiting garbage.
    ///
    /// It is the same on every system, but may change between releases. Do not store it.
    pub fn state_digest(&self) -> u64 {
        let mut hasher = WordHasher(0);
        self.hash(&mut hasher);
        hasher.finish()
    }
}

/// Takes each number as one 64-bit word, so the width of `usize` does not show. foldhash, which
/// serves everywhere else, gives other values on other processors.
struct WordHasher(u64);

impl Hasher for WordHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    fn write_u64(&mut self, word: u64) {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        self.0 = (self.0 ^ word).wrapping_add(1).wrapping_mul(ODD).rotate_left(29);
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }
}
