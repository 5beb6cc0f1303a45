//! The inventory and the trigger. A client runs this too, so its own shot shows at once.

use crate::{Input, Ticks};
use serde::{Deserialize, Serialize};

pub const SLOTS: usize = 9;

/// An item's place in its level's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ItemId(pub u8);

/// How an item answers the trigger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handling {
    /// Between uses.
    pub delay: Ticks,
    /// Acts once for each press, instead of repeating while the trigger is held.
    pub single_use: bool,
    pub ammo_usage: u32,
    /// Leaves its slot when used, as a collectible does.
    pub consumed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Use {
    Used(ItemId),
    /// There is not enough ammunition.
    Refused(ItemId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hands {
    pub slots: [Option<ItemId>; SLOTS],
    /// Always less than `SLOTS`.
    pub selected: u8,
    pub ammo: u32,
    /// Until the next use. It outlasts a change of item, so switching is no way to fire faster.
    pub cooldown: Ticks,
    /// The trigger has not been released since the last use.
    pub trigger_spent: bool,
    /// The trigger does nothing until it is released, as after the press that respawned.
    pub trigger_locked: bool,
}

impl Hands {
    pub fn held(&self) -> Option<ItemId> {
        self.slots[usize::from(self.selected)]
    }

    /// The next filled slot in either direction, wrapping round.
    pub fn next_filled(&self, forward: bool) -> Option<u8> {
        let stride = if forward { 1 } else { SLOTS - 1 };
        (1..SLOTS)
            .map(|steps| (usize::from(self.selected) + steps * stride) % SLOTS)
            .find(|slot| self.slots[*slot].is_some())
            .map(|slot| slot as u8)
    }

    /// Empties the selected slot.
    pub fn take_held(&mut self) -> Option<ItemId> {
        self.slots[usize::from(self.selected)].take()
    }

    /// Puts the item in its own slot, or else in the first free one, and gives that slot. Whatever
    /// is there with no claim to it makes way. Gives none if the hands are full.
    pub fn store(&mut self, item: ItemId, own_slot: impl Fn(ItemId) -> Option<u8>) -> Option<u8> {
        let free = self.slots.iter().position(Option::is_none)? as u8;
        let can_take =
            |slot: &u8| self.slots[usize::from(*slot)].is_none_or(|it| own_slot(it) != Some(*slot));
        let slot = own_slot(item).filter(can_take).unwrap_or(free);
        if let Some(ousted) = self.slots[usize::from(slot)].replace(item) {
            let is_free = |slot: &u8| self.slots[usize::from(*slot)].is_none();
            let refuge = own_slot(ousted).filter(is_free).unwrap_or(free);
            self.slots[usize::from(refuge)] = Some(ousted);
            if self.selected == slot {
                self.selected = refuge;
            }
        }
        Some(slot)
    }

    /// One tick: selects a slot, then works the trigger.
    pub fn work(&mut self, input: Input, handling: impl Fn(ItemId) -> Handling) -> Option<Use> {
        self.cooldown.0 = self.cooldown.0.saturating_sub(1);
        self.trigger_spent &= input.trigger;
        self.trigger_locked &= input.trigger;
        if let Some(slot) = input.select.filter(|slot| usize::from(*slot) < SLOTS) {
            self.selected = slot;
        }
        let item = self
            .held()
            .filter(|_| input.trigger && !self.trigger_locked && self.cooldown == Ticks(0))?;
        let handling = handling(item);
        if handling.single_use && self.trigger_spent {
            return None;
        }
        self.trigger_spent = true;
        self.cooldown = handling.delay;
        let Some(ammo) = self.ammo.checked_sub(handling.ammo_usage) else {
            return Some(Use::Refused(item));
        };
        self.ammo = ammo;
        if handling.consumed {
            self.take_held();
        }
        Some(Use::Used(item))
    }
}

/// The keys that players hold, which take no slot and cannot be dropped. It has a bit for each item: a
/// map has too few symbols to name more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
