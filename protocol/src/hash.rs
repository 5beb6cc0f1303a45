//! SHA-256, which names files by their content and peers by their keys.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Hash([u8; 32]);

impl Hash {
    pub fn of(bytes: &[u8]) -> Hash {
        Hash(Sha256::digest(bytes).into())
    }

    /// The hash of a value's encoding, which is the same on every platform.
    pub fn of_value(value: &impl Serialize) -> Hash {
        Hash::of(&crate::wire::encode(value))
    }
}

impl From<[u8; 32]> for Hash {
    fn from(digest: [u8; 32]) -> Hash {
        Hash(digest)
    }
}

impl From<Hash> for [u8; 32] {
    fn from(hash: Hash) -> [u8; 32] {
        hash.0
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl fmt::Debug for Hash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Hash {
    type Err = hex::FromHexError;
    fn from_str(text: &str) -> Result<Hash, Self::Err> {
        hex::FromHex::from_hex(text).map(Hash)
    }
}

/// Where a client keeps downloaded files, by their hashes.
pub trait Cache: Send + Sync {
    fn find(&self, hash: Hash) -> Option<Arc<[u8]>>;
    /// A cache that cannot answer at once starts to look, and is asked again until this is false.
    fn is_seeking(&self, _hash: Hash) -> bool {
        false
    }
    fn keep(&self, hash: Hash, bytes: &[u8]);
    /// Called before each download.
    fn make_room(&self);
}
