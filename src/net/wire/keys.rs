//! The X25519 keys by which a room and its guests know each other.

use std::fmt;

use serde::{Deserialize, Serialize};
use snow::params::{DHChoice, HashChoice};
use snow::resolvers::{CryptoResolver, DefaultResolver};

use crate::net::Code;

/// The private key of one guest or one room. The handshake proves it, and never sends it.
#[derive(Clone)]
pub(crate) struct SecretKey(pub(crate) [u8; 32]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PublicKey(pub(crate) [u8; 32]);

impl SecretKey {
    pub(crate) fn public(&self) -> PublicKey {
        let mut dh = DefaultResolver.resolve_dh(&DHChoice::Curve25519).expect("snow has X25519");
        dh.set(&self.0);
        PublicKey(dh.pubkey().try_into().expect("an X25519 key has 32 bytes"))
    }

    /// The secret of this room's link. It changes with the code, and neither reveals the other.
    pub(crate) fn link_secret(&self, code: &Code) -> Code {
        Code::Link(self.derive(format!("the link of {}", code.secret()).as_bytes()))
    }

    /// A number for each `input`, which nobody can predict without the key.
    pub(in crate::net) fn derive(&self, input: &[u8]) -> u64 {
        let mut hash =
            DefaultResolver.resolve_hash(&HashChoice::Blake2s).expect("snow has BLAKE2s");
        let mut output = [0; 64];
        hash.hmac(&self.0, input, &mut output);
        u64::from_le_bytes(*output.first_chunk().expect("the output is longer"))
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SecretKey")
    }
}
