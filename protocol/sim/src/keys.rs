//! The keys that players hold. They take no slot and cannot be dropped.

use crate::ItemId;

/// A bit for each item. A map has too few symbols to name more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeyRing(pub u128);

impl KeyRing {
    pub fn has(self, key: ItemId) -> bool {
        self.0 & bit(key) != 0
    }

    pub fn with(self, key: ItemId) -> KeyRing {
        KeyRing(self.0 | bit(key))
    }

    pub fn iter(self) -> impl Iterator<Item = ItemId> {
        (0..u128::BITS as u8).map(ItemId).filter(move |key| self.has(*key))
    }
}

fn bit(key: ItemId) -> u128 {
    1_u128.checked_shl(key.0.into()).unwrap_or(0)
}
