//! What a character can hold, what leaves a weapon, and what explodes.

use super::{Lamp, Level, Rgb, Sound, Sprite};
use cub3d_sim::{Fixed, Handling, Hands, Pattern, Ticks};
use serde::{Deserialize, Serialize};

/// Unless it says otherwise, a weapon that is found comes with ammunition for this many uses.
const USES_IN_A_WEAPON: u32 = 10;
const KICK_SECONDS: f64 = 0.3;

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
    /// The ammunition that a weapon comes with.
    #[serde(default)]
    pub pickup_ammo: Option<u32>,
    #[serde(default)]
    pub reload_sound: Sound,
    /// How long a monster warns of each use.
    #[serde(default)]
    pub wind_up: Ticks,
    #[serde(default)]
    pub wind_up_sound: Sound,
    /// What a collectible lends, and for how long.
    #[serde(default)]
    pub power: Option<(Power, Ticks)>,
}

/// A player has one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Power {
    /// More damage.
    Overdrive,
    /// Less harm.
    Shield,
    /// Damage that is dealt heals.
    Leech,
}

impl Power {
    pub const ALL: [Power; 3] = [Power::Overdrive, Power::Shield, Power::Leech];

    /// What its holder shines with.
    pub fn colour(self) -> Rgb {
        [Rgb(255, 70, 40), Rgb(255, 200, 60), Rgb(70, 240, 90)][self as usize]
    }
}

/// A kind of ammunition.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stock {
    /// Empty for the usual one.
    pub name: String,
    /// The most that one character holds.
    pub limit: Option<u32>,
}

impl Level {
    pub fn stock_limit(&self, stock: u8) -> u32 {
        self.stocks.get(usize::from(stock)).and_then(|it| it.limit).unwrap_or(u32::MAX)
    }

    /// Gives as much as there is room for. A negative amount takes away.
    pub fn add_ammo(&self, hands: &mut Hands, stock: u8, amount: i64) {
        let held = hands.stock_mut(stock);
        let most = self.stock_limit(stock).max(*held);
        *held = i64::from(*held).saturating_add(amount).clamp(0, most.into()) as u32;
    }

    pub fn has_room_for_ammo(&self, hands: &Hands, stock: u8) -> bool {
        hands.stock(stock) < self.stock_limit(stock)
    }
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

    pub fn rounds_when_found(&self) -> u32 {
        self.pickup_ammo.unwrap_or(self.handling.ammo_usage.saturating_mul(USES_IN_A_WEAPON))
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
    /// Goes off where it ends.
    #[serde(default)]
    pub blast: Option<Blast>,
    /// How many bodies it passes through.
    #[serde(default)]
    pub pierce: u8,
    /// How far it pushes whom it hits.
    #[serde(default)]
    pub knockback: Fixed,
    /// How far the shooter's view jumps up. The aim stays.
    #[serde(default)]
    pub kick_degrees: f32,
    /// How many further bodies it leaps to.
    #[serde(default)]
    pub chain: u8,
    #[serde(default)]
    pub tracer: Option<Tracer>,
    /// Plays again and again behind a projectile.
    #[serde(default)]
    pub trail: Sprite,
}

/// The line of light that shows where a shot went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tracer {
    pub colour: Rgb,
    pub style: TracerStyle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TracerStyle {
    /// A short dash that flies along it.
    Streak,
    /// All of it, which lingers.
    Beam,
    /// Lightning.
    Arc,
}

impl Shot {
    /// What is left of its kick, in degrees, so long after it was fired.
    pub fn kick_after(&self, seconds: Option<f64>) -> f64 {
        let left = seconds.map_or(0.0, |seconds| (1.0 - seconds / KICK_SECONDS).max(0.0));
        f64::from(self.kick_degrees) * left * left
    }
}

/// An explosion, of a character that dies or of a shot that ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blast {
    /// The damage at the centre. It falls evenly to nothing at `radius`.
    pub damage: u32,
    pub radius: Fixed,
    pub sprite: Sprite,
    /// Lights its surroundings for a moment.
    #[serde(default)]
    pub light: Option<Rgb>,
    /// How far it pushes a body at the centre. This falls as the damage does.
    #[serde(default)]
    pub push: Fixed,
}
