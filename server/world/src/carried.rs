//! What a player takes from one map to the next.

use crate::character::Character;
use cub3d_protocol::level::{Effect, Item, Level};
use cub3d_sim::ItemId;
use std::mem::{Discriminant, discriminant};

/// Each level numbers its own items, so they go by symbol, and by type: one map's weapon must not
/// become another's key.
type ItemName = (char, Discriminant<Effect>);

fn name(item: &Item) -> ItemName {
    (item.symbol, discriminant(&item.effect))
}

#[derive(Clone, Debug)]
pub struct Carried {
    health: u32,
    armor: u32,
    ammo: u32,
    score: u32,
    items: Vec<ItemName>,
    held: Option<ItemName>,
}

impl Carried {
    pub(crate) fn pack(level: &Level, character: &Character) -> Carried {
        let name = |item| name(level.item(item));
        Carried {
            health: character.health,
            armor: character.armor,
            ammo: character.hands.ammo,
            score: character.player().map_or(0, |player| player.score),
            items: character.hands.slots.into_iter().flatten().map(name).collect(),
            held: character.hands.held().map(name),
        }
    }

    /// Adds to a character that has the level's starting kit.
    pub(crate) fn unpack(&self, level: &Level, character: &mut Character) {
        // One who left dead arrives in full health.
        if self.health > 0 {
            character.health = character.health.min(self.health);
        }
        character.armor = self.armor;
        character.player_mut().into_iter().for_each(|player| player.score = self.score);

        let item = |brought: ItemName| {
            level.items.iter().position(|item| name(item) == brought).map(|id| ItemId(id as u8))
        };
        let hands = &mut character.hands;
        let mut gained: Vec<ItemId> = hands.slots.into_iter().flatten().collect();
        for brought in self.items.iter().copied().filter_map(item) {
            if let Some(same) = gained.iter().position(|it| *it == brought) {
                gained.remove(same);
            } else {
                hands.store(brought);
            }
        }
        // A gun that is new to the rider comes loaded.
        let is_armed = gained.iter().any(|item| level.item(*item).handling.ammo_usage > 0);
        hands.ammo = if is_armed { self.ammo.max(hands.ammo) } else { self.ammo };
        let held = self.held.and_then(item);
        let slot = hands.slots.iter().position(|slot| slot.is_some() && *slot == held);
        hands.selected = slot.unwrap_or(0) as u8;
    }
}
