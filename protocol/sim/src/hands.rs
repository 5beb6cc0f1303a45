//! The inventory and the trigger. A client runs this too, so its own shot shows at once.

use crate::{Fixed, Input, Ticks, is_default};
use serde::{Deserialize, Serialize};

pub const SLOTS: usize = 9;
/// The kinds of ammunition in one level, with the usual one.
pub const STOCKS: usize = 8;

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
    /// Which ammunition it takes or gives: less than `STOCKS`.
    #[serde(default)]
    pub stock: u8,
    /// The uses from one reload to the next. With 0, it needs none.
    #[serde(default)]
    pub magazine: u8,
    #[serde(default)]
    pub reload: Ticks,
    /// How far a use pushes its user back.
    #[serde(default)]
    pub recoil: Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Use {
    Used(ItemId),
    /// There is not enough ammunition.
    Refused(ItemId),
    /// A reload has begun.
    Reloading(ItemId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hands {
    pub slots: [Option<ItemId>; SLOTS],
    /// Always less than `SLOTS`.
    pub selected: u8,
    /// The usual stock. Each stock includes what is in its weapons' magazines.
    pub ammo: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub other_ammo: [u32; STOCKS - 1],
    /// For each slot, the uses since its last reload.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: [u8; SLOTS],
    /// Until the held item has been reloaded.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reloading: Ticks,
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

    pub fn stock(mut self, stock: u8) -> u32 {
        *self.stock_mut(stock)
    }

    pub fn stock_mut(&mut self, stock: u8) -> &mut u32 {
        match stock.checked_sub(1) {
            Some(other) => &mut self.other_ammo[usize::from(other)],
            None => &mut self.ammo,
        }
    }

    /// How many uses of an item its stock is good for.
    pub fn uses_left(&self, handling: Handling) -> u32 {
        self.stock(handling.stock).checked_div(handling.ammo_usage).unwrap_or(u32::MAX)
    }

    /// The uses of the held item before it needs a reload, if it ever does.
    pub fn loaded(&self, handling: Handling) -> Option<u32> {
        let room = handling.magazine.saturating_sub(self.spent[usize::from(self.selected)]);
        (handling.magazine > 0).then(|| self.uses_left(handling).min(room.into()))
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
        (self.spent[usize::from(self.selected)], self.reloading) = Default::default();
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
            self.spent.swap(slot.into(), refuge.into());
            if self.selected == slot {
                self.selected = refuge;
            }
        }
        Some(slot)
    }

    /// One tick: selects a slot, reloads, then works the trigger. `input.action` asks for a reload.
    pub fn work(&mut self, input: Input, handling: impl Fn(ItemId) -> Handling) -> Option<Use> {
        self.cooldown.0 = self.cooldown.0.saturating_sub(1);
        self.trigger_spent &= input.trigger;
        self.trigger_locked &= input.trigger;
        let is_another = |slot: &u8| usize::from(*slot) < SLOTS && *slot != self.selected;
        if let Some(slot) = input.select.filter(is_another) {
            (self.selected, self.reloading) = (slot, Ticks(0));
        }
        let item = self.held()?;
        let handling = handling(item);
        if self.reload(handling, input.action) {
            return Some(Use::Reloading(item));
        }
        let is_pulled = input.trigger && !self.trigger_locked && self.cooldown == Ticks(0);
        let awaits_reload = self.loaded(handling) == Some(0) && self.uses_left(handling) > 0;
        if !is_pulled || awaits_reload || (handling.single_use && self.trigger_spent) {
            return None;
        }
        (self.trigger_spent, self.cooldown, self.reloading) = (true, handling.delay, Ticks(0));
        if self.uses_left(handling) == 0 {
            return Some(Use::Refused(item));
        }
        *self.stock_mut(handling.stock) -= handling.ammo_usage;
        self.spent[usize::from(self.selected)] += u8::from(handling.magazine > 0);
        if handling.consumed {
            self.take_held();
        }
        Some(Use::Used(item))
    }

    /// Goes on with a reload, or begins one if the magazine is empty or that is asked for. True if
    /// it has just begun.
    fn reload(&mut self, handling: Handling, is_asked: bool) -> bool {
        if let Some(left) = self.reloading.0.checked_sub(1) {
            self.reloading = Ticks(left);
            if left == 0 {
                self.spent[usize::from(self.selected)] = 0;
            }
            return false;
        }
        let Some(loaded) = self.loaded(handling) else { return false };
        let would_gain = loaded < self.uses_left(handling).min(handling.magazine.into());
        let begins = would_gain && (is_asked || (loaded == 0 && self.cooldown == Ticks(0)));
        if begins {
            self.reloading = handling.reload.max(Ticks(1));
        }
        begins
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
