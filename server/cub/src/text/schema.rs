//! The format's words: the types of identifier, every key, and the values that keys hold.

use super::id;
use crate::limits::MAX_NAME_BYTES;
use ValueType::*;
use cub3d_protocol::level::Rgb;
use cub3d_protocol::limits::*;
use cub3d_sim::SLOTS;
use std::ops::RangeInclusive;

/// What an identifier is declared to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Wall,
    Door,
    Elevator,
    Billboard,
    Drop,
    Character,
    Player,
    Air,
    Area,
    Item,
    Collectible,
    Weapon,
    Key,
    Flag,
    Switch,
    PushWall,
    Trigger,
    Teleporter,
    Spawner,
    Relay,
}

pub const TYPES: [(&str, Type); 20] = [
    ("WALL", Type::Wall),
    ("DOOR", Type::Door),
    ("ELEVATOR", Type::Elevator),
    ("BILLBOARD", Type::Billboard),
    ("DROP", Type::Drop),
    ("CHARACTER", Type::Character),
    ("PLAYER", Type::Player),
    ("AIR", Type::Air),
    ("AREA", Type::Area),
    ("ITEM", Type::Item),
    ("COLLECTIBLE", Type::Collectible),
    ("WEAPON", Type::Weapon),
    ("KEY", Type::Key),
    ("FLAG", Type::Flag),
    ("SWITCH", Type::Switch),
    ("PUSHWALL", Type::PushWall),
    ("TRIGGER", Type::Trigger),
    ("TELEPORTER", Type::Teleporter),
    ("SPAWNER", Type::Spawner),
    ("RELAY", Type::Relay),
];

impl Type {
    pub fn name(self) -> &'static str {
        TYPES[self as usize].0
    }

    pub fn is_item(self) -> bool {
        self.bit() & ITEMS != 0
    }

    pub fn fills_cell(self) -> bool {
        self.bit() & (WALLS | DOOR) != 0
    }

    /// Whether it has four faces.
    pub fn is_wall(self) -> bool {
        self.bit() & WALLS != 0
    }

    pub fn is_floor(self) -> bool {
        self.bit() & (FLOORS | AREA | RELAY) != 0
    }

    const fn bit(self) -> u32 {
        1 << self as u32
    }
}

const MAP: u32 = 1 << TYPES.len();
const ELEVATOR: u32 = Type::Elevator.bit();
const WALL: u32 = Type::Wall.bit();
const SWITCH: u32 = Type::Switch.bit();
const PUSHWALL: u32 = Type::PushWall.bit();
const WALLS: u32 = WALL | ELEVATOR | SWITCH | PUSHWALL;
const TRIGGER: u32 = Type::Trigger.bit();
const TELEPORTER: u32 = Type::Teleporter.bit();
const SPAWNER: u32 = Type::Spawner.bit();
const FLOORS: u32 = Type::Air.bit() | TRIGGER | TELEPORTER | SPAWNER;
const RELAY: u32 = Type::Relay.bit();
const BILLBOARD: u32 = Type::Billboard.bit();
const DOOR: u32 = Type::Door.bit();
const DROP: u32 = Type::Drop.bit();
const CHARACTERS: u32 = Type::Character.bit() | Type::Player.bit();
const MONSTER: u32 = Type::Character.bit();
const SPRITES: u32 = BILLBOARD | DROP | CHARACTERS;
const ENTITIES: u32 = WALLS | DOOR | SPRITES | FLOORS;
const FLAG: u32 = Type::Flag.bit();
const AREA: u32 = Type::Area.bit();
const FIXTURES: u32 = WALLS | DOOR | BILLBOARD | FLOORS | AREA;
const SENDERS: u32 = SWITCH | PUSHWALL | WALL | DOOR | TRIGGER | RELAY | BILLBOARD | DROP | MONSTER;
/// What a signal turns on and off.
const LISTENERS: u32 = WALL | DOOR | ELEVATOR | BILLBOARD | FLOORS;
const COLLECTIBLE: u32 = Type::Collectible.bit();
const WEAPON: u32 = Type::Weapon.bit();
const ITEMS: u32 = Type::Item.bit() | Type::Key.bit() | COLLECTIBLE | WEAPON;
const COMPASS: ValueType = Word(&["NORTH", "SOUTH", "EAST", "WEST", "AUTO"]);

pub const FACES: [&str; 4] = ["NO", "SO", "EA", "WE"];
/// In the order of their numbers.
pub const TEAMS: [&str; 2] = ["BLUE", "RED"];
/// The number keys, in the order of the slots that they select.
pub const SLOT_KEYS: [&str; SLOTS] = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];

/// Each of these is in the order of its enum.
pub const TACTICS: [&str; 7] = ["HUNT", "SKIRMISH", "FLANK", "CHARGE", "SNIPE", "MEND", "SWARM"];
pub const POWERS: [&str; 3] = ["OVERDRIVE", "SHIELD", "LEECH"];

/// In a name, `<n>` stands for a number and `<id>` for an item's identifier.
#[rustfmt::skip]
const KEYS: &[(u32, ValueType, &[&str])] = &[
    (MAP | WALLS, Sprite, &FACES),
    (MAP, Picture, &["DO", "S"]),
    (MAP, Text, &["TITLE", "LONE_MESSAGE"]),
    (MAP | SENDERS | LISTENERS, Text, &["MESSAGE"]),
    (MAP, Within(&PAR_SECONDS), &["PAR"]),
    (MAP, Path, &["INCLUDE"]),
    (MAP, Word(&["GUESSED", "BONUS"]), &["ALPHABET"]),
    (MAP, Path, &["DEFAULT_FONT", "STATS_HUD_FONT", "ACTION_HUD_FONT", "DEBUG_HUD_FONT"]),
    (MAP, Sprite, &["BACKGROUND_SPRITE"]),
    (MAP, Sprite, &["STATS_HUD_<n>_SPRITE", "STATS_HUD_DEAD_SPRITE", "STATS_HUD_CHEAT_SPRITE"]),
    (MAP, Sound, &["BACKGROUND_SOUND", "FIGHT_SOUND", "ENTRY_SOUND"]),
    (MAP, Flag, &["FRIENDLY_FIRE", "SOLID_TEAM_MATES", "ARENA", "FULLSCREEN", "MOUSE"]),
    (MAP, Flag, &["HUD", "STATS_HUD", "ACTION_HUD", "MINIMAP_HUD", "DEBUG_HUD"]),

    (MAP | AREA | FLOORS, Surface, &["F"]),
    (MAP | AREA, Surface, &["C"]),
    (MAP | AREA, Flag, &["SKY"]),
    (MAP | AREA, Colour, &["AMBIENT"]),
    (MAP, Colour, &["FOG"]),
    (MAP, Within(&FOG_CELLS), &["FOG_DISTANCE"]),
    (MAP | AREA, Within(&CEILING_HEIGHT), &["CEILING_HEIGHT"]),
    (WALL | SWITCH | PUSHWALL, Within(&WALL_HEIGHT), &["HEIGHT"]),
    (FIXTURES | WEAPON, Colour, &["LIGHT"]),
    (FIXTURES | WEAPON, Within(&LAMP_CELLS), &["LIGHT_RADIUS"]),
    (FIXTURES, Word(&["STEADY", "FLICKER", "PULSE"]), &["LIGHT_STYLE"]),
    (FIXTURES, Within(&WAVER_SECONDS), &["LIGHT_PERIOD"]),
    (WALLS | DOOR | SPRITES | FLAG, Flag, &["GLOW"]),

    (ENTITIES | AREA | ITEMS | FLAG | RELAY, TypeName, &["TYPE"]),
    (ENTITIES | AREA | ITEMS | FLAG | RELAY, Id, &["LIKE"]),
    (ENTITIES, Flag, &["HARD", "TARGETABLE"]),
    (ENTITIES, Flag, &["TRANSPARENT", "ULTRA_MEGA_TRANSPARENT", "NO_TRANSPARENCY_FOR_BILL"]),
    (ENTITIES, Int, &["MAX_HEALTH"]),
    (ENTITIES, Word(&["PLAYER", "ENEMY", "AI_DUMB"]), &["CONTROLLER"]),
    (ENTITIES, Sound, &["COLLISION_SOUND"]),
    (Type::Player.bit() | FLAG, Word(&TEAMS), &["TEAM"]),
    (Type::Air.bit() | AREA | DOOR, Flag, &["CHECKPOINT"]),

    (DOOR, COMPASS, &["DIRECTION"]),
    (DOOR, Sprite, &["DOOR_SPRITE", "SIDES_SPRITE"]),
    (DOOR | WALL | PUSHWALL, Number, &["ANIMATION_DELAY"]),
    (DOOR, Number, &["AUTO_CLOSE_DELAY"]),
    (DOOR, Flag, &["CLOSEABLE"]),
    (DOOR | PUSHWALL | TRIGGER, Flag, &["SECRET"]),
    (DOOR, Id, &["KEY"]),
    (DOOR, Sound, &["OPEN_SOUND", "CLOSE_SOUND"]),
    (ELEVATOR, Path, &["MAP_PATH"]),

    (SENDERS, Name, &["SIGNAL"]),
    (LISTENERS | RELAY, Signal, &["ON_SIGNAL"]),
    (LISTENERS, Signal, &["OFF_SIGNAL"]),
    (LISTENERS, Flag, &["STARTS_ON"]),
    (SWITCH | TRIGGER | BILLBOARD, Flag, &["ONCE"]),
    (SWITCH | WALL | ELEVATOR | BILLBOARD | Type::Air.bit() | TELEPORTER, Within(&DELAY_SECONDS), &["RESET_DELAY"]),
    (SWITCH | WALL | ELEVATOR | BILLBOARD, Sprite, &["ON_SPRITE"]),
    (SWITCH | LISTENERS, Colour, &["ON_LIGHT"]),
    (WALLS | BILLBOARD | FLOORS | RELAY, Sound, &["ON_SOUND"]),
    (WALLS | BILLBOARD | FLOORS, Sound, &["OFF_SOUND"]),
    (PUSHWALL, Within(&SLIDE_CELLS), &["SLIDE"]),
    (TELEPORTER, Id, &["TO"]),
    (TELEPORTER | SPAWNER, Sprite, &["FLASH_SPRITE"]),
    (SPAWNER, Id, &["SPAWNS"]),
    (SPAWNER, Int, &["SPAWN_COUNT"]),
    (SPAWNER, Within(&SPAWNS_PER_PLAYER), &["SPAWNS_PER_PLAYER"]),
    (SPAWNER, Within(&DELAY_SECONDS), &["SPAWN_DELAY"]),
    (SPAWNER, Within(&SPAWN_LIMIT), &["SPAWN_LIMIT"]),

    (SPRITES | FLAG, Sprite, &["STILL_SPRITE", "STILL_<n>_SPRITE"]),
    (SPRITES | FLAG, Flag, &["Y_CENTERED", "STANDS"]),
    (SPRITES | ITEMS | FLAG, Number, &["SPRITE_HEIGHT"]),
    (BILLBOARD | CHARACTERS | FLOORS, COMPASS, &["FACING"]),
    (DROP, Id, &["ITEM"]),
    (DROP, Flag, &["AUTO_PICKUP", "AUTO_USE", "AUTO_SELECT", "ONLY_WHEN_NEEDED"]),
    (DROP, Within(&DELAY_SECONDS), &["RESTOCK_DELAY"]),

    (CHARACTERS, Sprite, &["WALKING_SPRITE", "WALKING_<n>_SPRITE", "USING_<id>_<n>_SPRITE"]),
    (CHARACTERS, Sprite, &["HIT_SPRITE", "HIT_<n>_SPRITE", "DEATH_SPRITE", "DEATH_<n>_SPRITE"]),
    (CHARACTERS, Sound, &["HIT_SOUND", "DEATH_SOUND", "STEP_SOUND", "SPAWN_SOUND"]),
    (CHARACTERS, Sprite, &["WOUND_SPRITE", "DEBRIS_SPRITE"]),
    (CHARACTERS | WEAPON, Sprite, &["BLAST_SPRITE"]),
    (CHARACTERS | WEAPON, Int, &["BLAST_DAMAGE"]),
    (CHARACTERS | WEAPON, Colour, &["BLAST_LIGHT"]),
    (CHARACTERS | WEAPON, Within(&BLAST_CELLS), &["BLAST_RADIUS"]),
    (CHARACTERS | WEAPON, Within(&PUSH_CELLS), &["BLAST_PUSH"]),
    (MONSTER, Within(&MONSTER_CELLS_PER_SECOND), &["SPEED"]),
    (MONSTER, Within(&RADIUS_CELLS), &["RADIUS"]),
    (MONSTER, Sprite, &["WINDING_SPRITE", "WINDING_<n>_SPRITE"]),
    (MONSTER, Word(&TACTICS), &["TACTIC"]),
    (MONSTER, Word(&["GUARD", "PATROL", "AMBUSH"]), &["STANCE"]),
    (MONSTER, Within(&SENSE_CELLS), &["SIGHT", "CALL_RADIUS"]),
    (MONSTER, Name, &["SPECIES"]),
    (MONSTER, Int, &["FLINCH_DAMAGE"]),
    (MONSTER, Within(&PHASES), &["PHASES"]),
    (MONSTER, Within(&PERCENT_PER_PLAYER), &["HEALTH_PER_PLAYER"]),
    (CHARACTERS, Id, &["<n>_INVENTORY", "DROP"]),
    (CHARACTERS, Flag, &["DROP_ITEMS"]),
    (CHARACTERS, Number, &["FOV", "OPTIMAL_PROXIMITY"]),
    (CHARACTERS | COLLECTIBLE, Number, &["AMMO"]),

    (ITEMS | MONSTER, Text, &["NAME"]),
    (ITEMS, Text, &["DESCRIPTION"]),
    (ITEMS, Sprite, &["ICON_SPRITE", "ICON_USE_SPRITE", "SCREEN_SPRITE", "SCREEN_USE_SPRITE"]),
    (ITEMS, Number, &["USE_DELAY"]),
    (ITEMS, Flag, &["SINGLE_USE"]),
    (ITEMS, Sound, &["USE_SOUND", "CANT_USE_SOUND", "GET_SOUND"]),
    (COLLECTIBLE, Number, &["HEALTH", "ARMOR", "SCORE"]),
    (COLLECTIBLE, Word(&POWERS), &["POWER"]),
    (COLLECTIBLE, Within(&POWER_SECONDS), &["POWER_TIME"]),
    (WEAPON | Type::Air.bit(), Int, &["DAMAGE"]),
    (WEAPON, Int, &["AMMO_USAGE", "PICKUP_AMMO"]),
    (WEAPON | COLLECTIBLE, Name, &["AMMO_TYPE"]),
    (WEAPON | COLLECTIBLE, Int, &["MAX_AMMO"]),
    (WEAPON, Within(&COUNT), &["MAGAZINE"]),
    (WEAPON, Within(&DELAY_SECONDS), &["RELOAD"]),
    (WEAPON, Within(&PIERCED_BODIES), &["PIERCE", "CHAIN"]),
    (WEAPON, Within(&WIND_UP_SECONDS), &["WIND_UP"]),
    (WEAPON, Colour, &["TRACER"]),
    (WEAPON, Word(&["STREAK", "BEAM", "ARC"]), &["TRACER_STYLE"]),
    (WEAPON, Within(&PUSH_CELLS), &["KNOCKBACK", "RECOIL"]),
    (WEAPON, Within(&KICK_DEGREES), &["KICK"]),
    (WEAPON, Number, &["RANGE"]),
    (WEAPON, Word(&SLOT_KEYS), &["SLOT"]),
    (WEAPON, Within(&PELLETS), &["PELLETS"]),
    (WEAPON, Within(&SPREAD_DEGREES), &["SPREAD"]),
    (WEAPON, Within(&PROJECTILE_CELLS_PER_SECOND), &["PROJECTILE_SPEED"]),
    (WEAPON, Sprite, &["PROJECTILE_SPRITE", "IMPACT_SPRITE", "MARK_SPRITE", "TRAIL_SPRITE"]),
    (WEAPON, Sound, &["IMPACT_SOUND", "RELOAD_SOUND", "WIND_UP_SOUND"]),
];

#[derive(Clone, Copy)]
pub struct KeySpec {
    pub name: &'static str,
    pub value_type: ValueType,
    owners: u32,
}

impl KeySpec {
    pub fn all() -> impl Iterator<Item = KeySpec> {
        KEYS.iter().flat_map(|&(owners, value_type, names)| {
            names.iter().map(move |name| KeySpec { name, value_type, owners })
        })
    }

    pub fn named(name: &str) -> Option<KeySpec> {
        KeySpec::all().find(|spec| spec.name == name)
    }

    pub fn applies_to(self, owner: Type) -> bool {
        self.owners & owner.bit() != 0
    }

    /// A key with no prefix is for the whole map, or for all its players.
    pub fn applies_unprefixed(self) -> bool {
        let sets_apart = matches!(self.name, "TYPE" | "LIKE" | "TEAM");
        self.owners & MAP != 0 || (self.applies_to(Type::Player) && !sets_apart)
    }

    /// The suffixes that make further keys of this one.
    pub fn modifiers(self) -> &'static [(&'static str, ValueType)] {
        match self.value_type {
            Sprite => &[("_UPDATE_DELAY", Number), ("_LOOP", Flag), ("_REVERSED", Flag)],
            Sound => &[("_VOLUME", Number), ("_LOOP", Flag)],
            Signal => {
                &[("_DELAY", Within(&DELAY_SECONDS)), ("_COUNT", Within(&COUNT)), ("_ONCE", Flag)]
            }
            _ => &[],
        }
    }
}

/// The forms that a key's value can take.
#[derive(Clone, Copy, PartialEq)]
pub enum ValueType {
    Flag,
    Int,
    Number,
    /// A number in this range.
    Within(&'static RangeInclusive<f32>),
    Colour,
    /// A colour, or a picture's path.
    Surface,
    Picture,
    Id,
    /// A word that needs no declaring: a signal's, or a stock's.
    Name,
    /// The name of a signal that is heard.
    Signal,
    TypeName,
    Word(&'static [&'static str]),
    Sprite,
    Sound,
    Path,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Flag(bool),
    Number(f64),
    Colour(Rgb),
    Id(id::Id),
    Type(Type),
    Word(&'static str),
    /// Text, which is read from where it is written.
    Text,
    /// A value that has been reported, kept so that the key is not reported as missing too.
    Malformed,
}

impl ValueType {
    pub fn parse(self, text: &str) -> Option<Value> {
        let is = |word: &str| word.eq_ignore_ascii_case(text);
        match self {
            _ if text.is_empty() => None,
            ValueType::Flag => (is("TRUE") || is("FALSE")).then(|| Value::Flag(is("TRUE"))),
            ValueType::Int => text.parse::<i32>().ok().map(|int| Value::Number(int.into())),
            ValueType::Number => {
                let is_decimal = !text.contains(char::is_alphabetic);
                text.parse().ok().filter(|n: &f64| is_decimal && n.is_finite()).map(Value::Number)
            }
            ValueType::Within(range) => {
                let number = ValueType::Number.parse(text)?.number()?;
                // What is a hair outside passes as an f32, and must not stay outside.
                let inside = number.clamp((*range.start()).into(), (*range.end()).into());
                range.contains(&(number as f32)).then_some(Value::Number(inside))
            }
            ValueType::Colour => colour(text).map(Value::Colour),
            ValueType::Surface => ValueType::Colour.parse(text).or(ValueType::Picture.parse(text)),
            ValueType::Picture => {
                let is_path = text.contains(char::is_alphabetic) && text.contains(['.', '/', '\\']);
                (is_path && !text.contains(',')).then_some(Value::Text)
            }
            ValueType::Id => id::Id::parse(text).map(Value::Id),
            ValueType::Name | ValueType::Signal => {
                let is_word = text.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
                (is_word && text.len() <= MAX_NAME_BYTES).then_some(Value::Text)
            }
            ValueType::TypeName => {
                TYPES.iter().find(|(name, _)| is(name)).map(|it| Value::Type(it.1))
            }
            ValueType::Word(words) => words.iter().copied().find(|word| is(word)).map(Value::Word),
            ValueType::Sprite | ValueType::Sound | ValueType::Path | ValueType::Text => {
                Some(Value::Text)
            }
        }
    }

    pub fn is_picture(self) -> bool {
        matches!(self, ValueType::Surface | ValueType::Picture | ValueType::Sprite)
    }

    /// Finishes the sentence "write ...".
    pub fn expectation(self) -> String {
        match self {
            ValueType::Flag => "TRUE or FALSE".into(),
            ValueType::Int => "a whole number, no further than 2147483647 from 0".into(),
            ValueType::Number => "a number, such as 2 or 0.5".into(),
            ValueType::Within(range) => {
                format!("a number from {} to {}", range.start(), range.end())
            }
            ValueType::Colour => "three numbers from 0 to 255, such as 90,60,30".into(),
            ValueType::Surface => ValueType::Colour.expectation() + ", or a picture's path",
            ValueType::Id => "a symbol, or a name that is declared".into(),
            ValueType::Name | ValueType::Signal => {
                format!("one word of up to {MAX_NAME_BYTES} letters, digits, - and _")
            }
            ValueType::TypeName => format!("one of {}", TYPES.map(|(name, _)| name).join(", ")),
            ValueType::Word(words) => format!("one of {}", words.join(", ")),
            ValueType::Picture | ValueType::Sprite => "a picture's path".into(),
            ValueType::Sound => "a sound's path".into(),
            ValueType::Path => "a path".into(),
            ValueType::Text => "some text".into(),
        }
    }
}

fn colour(text: &str) -> Option<Rgb> {
    let mut parts = text.split(',').map(str::trim);
    let mut channel = || parts.next().filter(|part| !part.starts_with('+'))?.parse().ok();
    let colour = Rgb(channel()?, channel()?, channel()?);
    parts.next().is_none().then_some(colour)
}

impl Value {
    pub fn flag(self) -> Option<bool> {
        if let Value::Flag(flag) = self { Some(flag) } else { None }
    }

    pub fn number(self) -> Option<f64> {
        if let Value::Number(number) = self { Some(number) } else { None }
    }

    pub fn colour(self) -> Option<Rgb> {
        if let Value::Colour(colour) = self { Some(colour) } else { None }
    }

    pub fn id(self) -> Option<id::Id> {
        if let Value::Id(id) = self { Some(id) } else { None }
    }

    pub fn type_name(self) -> Option<Type> {
        if let Value::Type(it) = self { Some(it) } else { None }
    }

    pub fn word(self) -> Option<&'static str> {
        if let Value::Word(word) = self { Some(word) } else { None }
    }
}

#[test]
fn the_reference_has_every_key() {
    let reference = include_str!("../../../../docs/map-format.md");
    for spec in KeySpec::all() {
        let modifiers = spec.modifiers().iter().map(|(suffix, _)| *suffix);
        for name in modifiers.chain([spec.name]) {
            assert!(reference.contains(&format!("`{name}`")), "{name} is not documented");
        }
    }
}
