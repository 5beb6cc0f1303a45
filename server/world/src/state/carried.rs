//! What a player takes from one map to the next.

use super::{Character, MAX_ARMOR};
use cub3d_protocol::level::{Item, ItemEffect, Level};
use cub3d_sim::ItemId;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Each level numbers its own items, so they go by symbol, and by type: one map's weapon must not
/// become another's key.
type ItemIdentity = (String, ItemClass);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum ItemClass {
    Item,
    Key,
    Collectible,
    Weapon,
}

fn name(item: &Item) -> ItemIdentity {
    let class = match item.effect {
        ItemEffect::None => ItemClass::Item,
        ItemEffect::Key => ItemClass::Key,
        ItemEffect::Collectible { .. } => ItemClass::Collectible,
        ItemEffect::Weapon { .. } => ItemClass::Weapon,
    };
    (item.symbol.clone(), class)
}

/// Saved games hold this as it is, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Carried {
    health: u32,
    armor: u32,
    ammo: u32,
    /// The other stocks, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    other_ammo: BTreeMap<String, u32>,
    score: u32,
    items: Vec<ItemIdentity>,
    held: Option<ItemIdentity>,
    visit: Option<Box<Visit>>,
}

/// What was packed in an arena is good only there, as for one who watches and then plays on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Visit {
    arena: String,
    brought: Option<Carried>,
}

impl Carried {
    pub(crate) fn pack(level: &Level, character: &Character) -> Carried {
        let name = |item| name(level.item(item));
        Carried {
            health: character.health,
            armor: character.armor,
            ammo: character.hands.ammo,
            other_ammo: (level.stocks.iter().skip(1).map(|stock| stock.name.clone()))
                .zip(character.hands.other_ammo)
                .filter(|(_, amount)| *amount > 0)
                .collect(),
            score: character.player().map_or(0, |player| player.score),
            items: character.hands.slots.into_iter().flatten().map(name).collect(),
            held: character.hands.held().map(name),
            visit: character.player().filter(|_| level.is_arena).map(|player| {
                Box::new(Visit { arena: level.name.clone(), brought: player.brought.clone() })
            }),
        }
    }

    /// The same, less all that came of a visit to an arena. None is a spawn's own kit.
    pub(crate) fn outside_arenas(&self) -> Option<&Carried> {
        self.visit.as_ref().map_or(Some(self), |visit| visit.brought.as_ref())
    }

    /// What the player has on entering this level.
    pub(crate) fn good_in(&self, level: &Level) -> Option<&Carried> {
        let is_back =
            level.is_arena && self.visit.as_ref().is_some_and(|it| it.arena == level.name);
        if is_back { Some(self) } else { self.outside_arenas() }
    }

    /// Adds to a character that has the level's starting kit.
    pub(crate) fn unpack(&self, level: &Level, character: &mut Character) {
        // A player who left dead arrives in full health.
        if self.health > 0 {
            character.health = character.health.min(self.health);
        }
        character.armor = self.armor.min(MAX_ARMOR);
        character.player_mut().into_iter().for_each(|player| player.score = self.score);

        let item = |brought: &ItemIdentity| {
            level.items.iter().position(|item| name(item) == *brought).map(|id| ItemId(id as u8))
        };
        let hands = &mut character.hands;
        let mut gained: Vec<ItemId> = hands.slots.into_iter().flatten().collect();
        for brought in self.items.iter().filter_map(item) {
            if let Some(same) = gained.iter().position(|it| *it == brought) {
                gained.remove(same);
            } else {
                hands.store(brought, |item| level.item(item).slot);
            }
        }
        let others = level.stocks.iter().skip(1).map(|stock| self.other_ammo.get(&stock.name));
        for (stock, brought) in (0..).zip([Some(&self.ammo)].into_iter().chain(others)) {
            let brought = brought.map_or(0, |it| level.stock_limit(stock).min(*it));
            // A gun that is new to the rider comes loaded.
            let mut guns = gained.iter().map(|item| level.item(*item).handling);
            let is_armed = guns.any(|it| it.ammo_usage > 0 && it.stock == stock);
            let held = hands.stock_mut(stock);
            *held = if is_armed { brought.max(*held) } else { brought };
        }
        let held = self.held.as_ref().and_then(item);
        let slot = hands.slots.iter().position(|slot| slot.is_some() && *slot == held);
        hands.selected = slot.unwrap_or(0) as u8;
    }
}
