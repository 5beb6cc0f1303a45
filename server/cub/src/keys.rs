//! The keys that describe one thing, looked up through their fallbacks in order.

use crate::printable;
use crate::text::{Definition, Id, Key, KeySpec, KeyTable, TACTICS, Type, Value};
use cub3d_protocol::level::{Controller, Lamp, Movement, Rgb, Stance, Tactic, Temper, Waver};
use cub3d_protocol::limits::MAX_LEVEL_TEXT_CHARS;
use cub3d_sim::{Fixed, TICKS_PER_SECOND, Ticks};

const DEFAULT_LAMP_CELLS: f64 = 4.0;
const DEFAULT_WAVER_SECONDS: f64 = 2.0;
const POSES: [&str; 6] = ["STILL_", "WALKING_", "HIT_", "DEATH_", "USING_", "WINDING_"];

#[derive(Clone)]
pub struct Keys<'a> {
    tables: Vec<&'a KeyTable>,
    /// The map has pictures of its own, which the kit's poses would not match.
    pub own_look: bool,
    /// The map arms its players itself.
    pub own_arms: bool,
}

impl<'a> Keys<'a> {
    pub fn new(tables: impl IntoIterator<Item = &'a KeyTable>) -> Keys<'a> {
        Keys { tables: tables.into_iter().collect(), own_look: false, own_arms: false }
    }

    /// Each table alone, first choice first.
    pub fn layers(&self) -> impl Iterator<Item = Keys<'a>> {
        self.tables.iter().map(|table| Keys { tables: vec![table], ..*self })
    }

    /// These keys, and then those of `tables`.
    pub fn or(mut self, tables: impl IntoIterator<Item = &'a KeyTable>) -> Keys<'a> {
        self.tables.extend(tables);
        self
    }

    /// The keys as far as the first table in which the map gives a still picture, and the rest if
    /// there are any. The poses of the rest would not match that picture.
    pub fn split_at_own_look(&self) -> (Keys<'a>, Option<Keys<'a>>) {
        let Some(last) = self.layers().position(|layer| layer.has_own_pose("STILL_")) else {
            return (self.clone(), None);
        };
        let (own, rest) = self.tables.split_at(last + 1);
        let own = Keys { tables: own.to_vec(), own_look: true, ..*self };
        (own, (!rest.is_empty()).then(|| Keys::new(rest.iter().copied())))
    }

    pub fn get(&self, key: impl Into<Key>) -> Option<&'a Definition> {
        let key = key.into();
        self.tables.iter().filter_map(|table| table.get(&key)).find(|it| self.admits(key, it))
    }

    /// The numbered keys that share `first`'s name and item, from the first table that has any.
    pub fn numbered(&self, first: Key) -> Vec<Key> {
        let set = |table: &&KeyTable| -> Vec<Key> {
            let range = table.range(first..Key { number: u16::MAX, ..first });
            let set = range.filter(|(key, it)| key.modifier.is_empty() && self.admits(**key, it));
            set.map(|(key, _)| *key).collect()
        };
        self.tables.iter().map(set).find(|set| !set.is_empty()).unwrap_or_default()
    }

    /// Whether the map itself gives a picture for a pose whose name starts so.
    pub fn has_own_pose(&self, prefix: &str) -> bool {
        self.tables.iter().copied().flatten().any(|(key, entry)| {
            let is_picture = is_pose(*key) && key.modifier.is_empty();
            is_picture && key.name.starts_with(prefix) && !entry.is_from_kit()
        })
    }

    /// Whether the map itself gives any picture.
    pub fn has_own_picture(&self) -> bool {
        self.tables.iter().copied().flatten().any(|(key, entry)| {
            let is_picture = KeySpec::named(key.name).is_some_and(|it| it.value_type.is_picture());
            is_picture && !entry.is_from_kit()
        })
    }

    /// The kit's timing and volume suit the kit's files, and do not pass to a map's own.
    pub fn modifier(&self, key: Key, modifier: &'static str) -> Option<Value> {
        let (base, entry) = (self.get(key)?, self.get(Key { modifier, ..key })?);
        (base.is_from_kit() || !entry.is_from_kit()).then_some(entry.value)
    }

    pub fn flag(&self, name: &'static str) -> Option<bool> {
        self.get(name)?.value.flag()
    }

    pub fn is(&self, name: &'static str) -> bool {
        self.flag(name) == Some(true)
    }

    pub fn number(&self, name: &'static str) -> Option<f64> {
        self.get(name)?.value.number()
    }

    /// For the keys where 0 asks for the default.
    pub fn positive(&self, name: &'static str) -> Option<f64> {
        self.number(name).filter(|number| *number > 0.0)
    }

    pub fn colour(&self, name: &'static str) -> Option<Rgb> {
        self.get(name)?.value.colour()
    }

    pub fn id(&self, name: &'static str) -> Option<Id> {
        self.get(name)?.value.id()
    }

    pub fn word(&self, name: &'static str) -> Option<&'static str> {
        self.get(name)?.value.word()
    }

    /// The place of the key's word among `words`.
    pub fn choice(&self, name: &'static str, words: &[&str]) -> Option<u8> {
        let word = self.word(name)?;
        words.iter().position(|it| *it == word).map(|place| place as u8)
    }

    /// A speed that is written in cells a second, in cells a tick.
    pub fn speed(&self, name: &'static str) -> Option<Fixed> {
        Some(Fixed(Fixed::from_cells(self.number(name)?).0 / TICKS_PER_SECOND as i32))
    }

    pub fn seconds(&self, name: &'static str) -> Option<Ticks> {
        self.number(name).map(Ticks::from_seconds)
    }

    pub fn cells(&self, name: &'static str) -> Option<Fixed> {
        self.number(name).map(Fixed::from_cells)
    }

    /// The name of a signal or a stock.
    pub fn name(&self, key: &'static str) -> Option<&'a str> {
        self.get(key).filter(|it| it.value == Value::Text).map(|it| it.span.text())
    }

    /// Whether a signal turns it on or off.
    pub fn hears(&self) -> bool {
        self.name("ON_SIGNAL").or(self.name("OFF_SIGNAL")).is_some()
    }

    /// How a thing of this type gets out of the way, if it is a wall that does. One that hears a
    /// signal sinks, unless it has another look to change to.
    pub fn movement(&self, is: Type) -> Option<Movement> {
        let changes = || self.get("ON_SPRITE").or(self.get("ON_LIGHT")).is_some();
        match is {
            Type::PushWall => Some(Movement::Slides),
            Type::Wall if self.hears() && !changes() => Some(Movement::Sinks),
            _ => None,
        }
    }

    pub fn lamp(&self) -> Option<Lamp> {
        self.lamp_of("LIGHT")
    }

    /// The lamp whose colour is under this key.
    pub fn lamp_of(&self, key: &'static str) -> Option<Lamp> {
        let radius = self.number("LIGHT_RADIUS").unwrap_or(DEFAULT_LAMP_CELLS) as f32;
        let period = self.number("LIGHT_PERIOD").unwrap_or(DEFAULT_WAVER_SECONDS) as f32;
        let waver = match self.word("LIGHT_STYLE") {
            Some("FLICKER") => Some(Waver::Flicker(period)),
            Some("PULSE") => Some(Waver::Pulse(period)),
            _ => None,
        };
        let colour = self.colour(key).filter(|it| *it != Rgb::BLACK)?;
        Some(Lamp { colour, radius, waver })
    }

    pub fn controller(&self) -> Controller {
        match self.word("CONTROLLER") {
            Some("PLAYER") => Controller::Player,
            Some("ENEMY") => Controller::Enemy,
            Some("AI_DUMB") => Controller::Dumb,
            _ => Controller::None,
        }
    }

    pub fn temper(&self) -> Temper {
        use Tactic::*;
        let tactics = [Hunt, Skirmish, Flank, Charge, Snipe, Mend, Swarm];
        Temper {
            tactic: tactics[usize::from(self.choice("TACTIC", &TACTICS).unwrap_or(0))],
            stance: match self.word("STANCE") {
                Some("PATROL") => Stance::Patrol,
                Some("AMBUSH") => Stance::Ambush,
                _ => Stance::Guard,
            },
            sight: self.cells("SIGHT").unwrap_or_default(),
            call_radius: self.cells("CALL_RADIUS").unwrap_or_default(),
            species: self.name("SPECIES").map(str::to_owned),
            flinch_damage: self.positive("FLINCH_DAMAGE").map(|it| it as u32),
            phases: self.number("PHASES").unwrap_or(0.0) as u8,
            health_per_player: self.number("HEALTH_PER_PLAYER").unwrap_or(0.0) as u32,
        }
    }

    pub fn text(&self, name: &'static str) -> Option<String> {
        let text = self.get(name)?.span.text();
        Some(printable(&text.chars().take(MAX_LEVEL_TEXT_CHARS).collect::<String>()))
    }

    fn admits(&self, key: Key, entry: &Definition) -> bool {
        let is_look =
            || is_pose(key) || matches!(key.name, "SPRITE_HEIGHT" | "Y_CENTERED" | "STANDS");
        let is_arms = || matches!(key.name, "<n>_INVENTORY" | "AMMO");
        let replaced = (self.own_look && entry.is_from_kit() && is_look())
            || (self.own_arms && entry.is_fallback() && is_arms());
        !replaced
    }
}

fn is_pose(key: Key) -> bool {
    key.name.ends_with("_SPRITE") && POSES.iter().any(|pose| key.name.starts_with(pose))
}
