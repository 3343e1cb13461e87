//! Randomness for secrets and unique names. Games draw from their seeds, and never from this.

/// A source of numbers that nobody else can predict.
pub trait Random: Send + Sync {
    /// The next number.
    fn next_u64(&self) -> u64;

    /// Overwrites all the bytes.
    fn fill(&self, bytes: &mut [u8]) {
        for chunk in bytes.chunks_mut(8) {
            chunk.copy_from_slice(&self.next_u64().to_le_bytes()[..chunk.len()]);
        }
    }
}
