//! What a character can hold, what leaves a weapon, and what explodes.

use super::{Lamp, Rgb, Sound, Sprite};
use cub3d_sim::{Fixed, Handling, Pattern};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    /// As the map writes it: a symbol, or a name.
    pub symbol: String,
    pub name: Option<String>,
    pub description: Option<String>,
    pub icon: Sprite,
    pub icon_in_use: Option<Sprite>,
    /// The first-person picture. With none, the icon.
    pub screen: Option<Sprite>,
    pub screen_in_use: Option<Sprite>,
    /// The icon's height on the floor, in walls. With none, 128 pixels are one wall.
    pub height: Option<f32>,
    pub handling: Handling,
    /// Where it goes when it is picked up, from 0. With none, to the first free slot.
    pub slot: Option<u8>,
    pub use_sound: Sound,
    pub refused_sound: Sound,
    pub get_sound: Sound,
    pub effect: ItemEffect,
    /// Means something only for a weapon.
    pub shot: Shot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ItemEffect {
    /// A plain item only makes its sound and pose.
    None,
    /// A key goes on the key ring, and never into a slot.
    Key,
    /// A negative amount takes away.
    Collectible { health: i64, ammo: i64, armor: i64, score: i64 },
    /// Negative damage heals.
    Weapon { damage: i32, range: Option<Fixed> },
}

impl Item {
    pub fn is_key(&self) -> bool {
        self.effect == ItemEffect::Key
    }

    /// Whether it is a key or treasure, which people want to find for themselves.
    pub fn is_prize(&self) -> bool {
        matches!(self.effect, ItemEffect::Key | ItemEffect::Collectible { score: 1.., .. })
    }

    pub fn is_weapon(&self) -> bool {
        matches!(self.effect, ItemEffect::Weapon { .. })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub pattern: Pattern,
    /// How far a projectile flies in a tick. With none, the shot lands at once.
    pub speed: Option<Fixed>,
    pub projectile: Sprite,
    /// Plays once where it lands.
    pub impact: Sprite,
    pub impact_sound: Sound,
    /// Stays on a wall for a while.
    pub mark: Sprite,
    /// Lights the shooter's surroundings for a moment, and a projectile's as it flies.
    #[serde(default)]
    pub light: Option<Lamp>,
}

/// A character with one of these explodes when it dies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blast {
    /// The damage at the centre. It falls evenly to nothing at `radius`.
    pub damage: u32,
    pub radius: Fixed,
    pub sprite: Sprite,
    /// Lights its surroundings for a moment.
    #[serde(default)]
    pub light: Option<Rgb>,
}
