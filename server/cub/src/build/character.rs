//! Characters, and the players who fall back on the unprefixed keys and then on the kit.

use super::item::ItemName;
use super::shot::per_tick;
use super::{Builder, Keys, Variant};
use crate::Code;
use crate::kit::KIT;
use crate::text::{Key, Type};
use cub3d_protocol::level::{CharacterKind, Controller, KindId, Pose};
use cub3d_sim::{Fixed, ItemId};

const DEFAULT_FOV_DEGREES: f64 = 66.0;

impl<'a> Builder<'a> {
    pub(super) fn player_keys(&self, symbol: char) -> Keys<'a> {
        let map = self.legend.definitions;
        let mut keys = Keys::new([map.table(Some(symbol)), map.table(None), KIT.table(None)]);
        keys.own_look = keys.has_own_pose("");
        let is_player =
            |symbol| self.legend.meaning(symbol).is_some_and(|it| it.is == Type::Player);
        let mut players = map.0.iter().filter(|(owner, _)| owner.is_none_or(is_player));
        keys.own_arms = players.any(|(_, table)| table.keys().any(|it| it.name == "<n>_INVENTORY"));
        keys
    }

    pub(super) fn character(
        &mut self,
        keys: &Keys,
        symbol: char,
        controller: Controller,
    ) -> CharacterKind {
        let inventory = std::array::from_fn(|slot| {
            let key = Key { number: slot as u16, .."<n>_INVENTORY".into() };
            self.slot_named_by(keys.get(key)?)
        });
        // A figure whose pictures are lost borrows the kit's player, and so stays a figure.
        let kit_player = Keys::new([KIT.table(None)]);
        let (looks, still) = match self.still_pose(keys) {
            None if keys.has_own_pose("STILL_") => (&kit_player, self.still_pose(&kit_player)),
            still => (keys, still),
        };
        let fov_degrees = keys.positive("FOV").unwrap_or(DEFAULT_FOV_DEGREES).clamp(1.0, 179.0);
        CharacterKind {
            name: keys.text("NAME"),
            look: self.look(looks, symbol, still),
            walking: self.pose(looks, ["WALKING_<n>_SPRITE", "WALKING_SPRITE"]),
            hit: self.pose(looks, ["HIT_<n>_SPRITE", "HIT_SPRITE"]),
            death: self.pose(looks, ["DEATH_<n>_SPRITE", "DEATH_SPRITE"]),
            using: self.using_poses(looks),
            hit_sound: self.sound(keys, "HIT_SOUND"),
            death_sound: self.sound(keys, "DEATH_SOUND"),
            step_sound: self.sound(keys, "STEP_SOUND"),
            spawn_sound: self.sound(keys, "SPAWN_SOUND"),
            wound: self.sprite(keys, "WOUND_SPRITE").unwrap_or_default(),
            blast: self.blast(keys),
            sprint: keys.number("SPEED").map(per_tick),
            controller,
            inventory,
            ammo: keys.number("AMMO").unwrap_or(0.0) as u32,
            fov_degrees: fov_degrees as f32,
            drop_items: keys.is("DROP_ITEMS"),
            drop: self.drop_kind(keys),
            optimal_proximity: Fixed::from_cells(keys.positive("OPTIMAL_PROXIMITY").unwrap_or(0.0)),
        }
    }

    fn using_poses(&mut self, keys: &Keys) -> Vec<(ItemId, Pose)> {
        let items: Vec<(ItemName, ItemId)> = self.item_ids.clone().into_iter().collect();
        let pose = |(name, id): (ItemName, ItemId)| {
            let set = Key { item: Some(name.symbol), .."USING_<id>_<n>_SPRITE".into() };
            Some((id, self.numbered_pose(keys, set)?))
        };
        items.into_iter().filter_map(pose).collect()
    }

    fn drop_kind(&mut self, keys: &Keys) -> Option<KindId> {
        let entry = keys.get("DROP").filter(|entry| !entry.is_fallback())?;
        let symbol = entry.value.id()?;
        if self.legend.meaning(symbol).is_some_and(|meaning| meaning.is == Type::Drop) {
            return Some(self.kind(symbol, Variant::Plain));
        }
        let message = format!("`{symbol}` is not a drop, so this line is ignored");
        self.warn_once(entry, Code::BadReference, &message, &format!("add `{symbol}_TYPE DROP`"));
        None
    }
}

pub fn controller(keys: &Keys) -> Controller {
    match keys.word("CONTROLLER") {
        Some("PLAYER") => Controller::Player,
        Some("ENEMY") => Controller::Enemy,
        Some("AI_DUMB") => Controller::Dumb,
        _ => Controller::None,
    }
}
