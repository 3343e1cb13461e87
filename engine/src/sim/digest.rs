//! A checksum that is the same on every machine and in every version.

/// A 64-bit FNV-1a hash of a game's state. `std`'s hashers may change between releases.
#[derive(Clone, Debug)]
pub struct Digest(u64);

impl Digest {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0000_0100_0000_01b3;

    pub fn of(feed: impl FnOnce(&mut Self)) -> u64 {
        let mut digest = Self(Self::OFFSET_BASIS);
        feed(&mut digest);
        digest.0
    }

    /// Adds bytes to the hash.
    pub fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(Self::PRIME);
        }
    }

    /// Adds a number to the hash, as eight little-endian bytes whatever its type.
    pub fn number(&mut self, number: impl Into<u64>) {
        self.bytes(&number.into().to_le_bytes());
    }
}
