//! Every key of the format: what it holds and what it applies to.

use super::Shape::{self, *};
use cub3d_protocol::limits::*;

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
}

pub const TYPES: [(&str, Type); 13] = [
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

    const fn bit(self) -> u16 {
        1 << self as u16
    }
}

const MAP: u16 = 1 << TYPES.len();
const ELEVATOR: u16 = Type::Elevator.bit();
const WALLS: u16 = Type::Wall.bit() | ELEVATOR;
const DOOR: u16 = Type::Door.bit();
const DROP: u16 = Type::Drop.bit();
const CHARACTERS: u16 = Type::Character.bit() | Type::Player.bit();
const SPRITES: u16 = Type::Billboard.bit() | DROP | CHARACTERS;
const ENTITIES: u16 = WALLS | DOOR | SPRITES | Type::Air.bit();
const AREA: u16 = Type::Area.bit();
const FIXTURES: u16 = WALLS | DOOR | Type::Billboard.bit() | Type::Air.bit() | AREA;
const COLLECTIBLE: u16 = Type::Collectible.bit();
const WEAPON: u16 = Type::Weapon.bit();
const ITEMS: u16 = Type::Item.bit() | Type::Key.bit() | COLLECTIBLE | WEAPON;
const COMPASS: Shape = Word(&["NORTH", "SOUTH", "EAST", "WEST", "AUTO"]);

pub const FACES: [&str; 4] = ["NO", "SO", "EA", "WE"];

/// In a name, `<n>` stands for a number and `<id>` for an item's identifier.
#[rustfmt::skip]
const KEYS: &[(u16, Shape, &[&str])] = &[
    (MAP | WALLS, Sprite, &FACES),
    (MAP, Picture, &["DO", "S"]),
    (MAP, Text, &["TITLE", "MESSAGE"]),
    (MAP, Path, &["INCLUDE"]),
    (MAP, Path, &["DEFAULT_FONT", "STATS_HUD_FONT", "ACTION_HUD_FONT", "DEBUG_HUD_FONT"]),
    (MAP, Sprite, &["BACKGROUND_SPRITE"]),
    (MAP, Sprite, &["STATS_HUD_<n>_SPRITE", "STATS_HUD_DEAD_SPRITE", "STATS_HUD_CHEAT_SPRITE"]),
    (MAP, Sound, &["BACKGROUND_SOUND", "ENTRY_SOUND"]),
    (MAP, Flag, &["FRIENDLY_FIRE", "FULLSCREEN", "MOUSE"]),
    (MAP, Flag, &["HUD", "STATS_HUD", "ACTION_HUD", "MINIMAP_HUD", "DEBUG_HUD"]),

    (MAP | AREA, Surface, &["F", "C"]),
    (MAP | AREA, Flag, &["SKY"]),
    (MAP | AREA, Colour, &["AMBIENT"]),
    (MAP, Colour, &["FOG"]),
    (MAP, Within(&FOG_CELLS), &["FOG_DISTANCE"]),
    (FIXTURES, Colour, &["LIGHT"]),
    (FIXTURES, Within(&LAMP_CELLS), &["LIGHT_RADIUS"]),
    (WALLS | DOOR | SPRITES, Flag, &["GLOW"]),

    (ENTITIES | AREA | ITEMS, TypeName, &["TYPE"]),
    (ENTITIES, Flag, &["HARD", "TARGETABLE"]),
    (ENTITIES, Flag, &["TRANSPARENT", "ULTRA_MEGA_TRANSPARENT", "NO_TRANSPARENCY_FOR_BILL"]),
    (ENTITIES, Int, &["MAX_HEALTH"]),
    (ENTITIES, Word(&["PLAYER", "ENEMY", "AI_DUMB"]), &["CONTROLLER"]),
    (ENTITIES, Sound, &["COLLISION_SOUND"]),

    (DOOR, COMPASS, &["DIRECTION"]),
    (DOOR, Sprite, &["DOOR_SPRITE", "SIDES_SPRITE"]),
    (DOOR, Number, &["ANIMATION_DELAY", "AUTO_CLOSE_DELAY"]),
    (DOOR, Flag, &["CLOSEABLE", "SECRET"]),
    (DOOR, Id, &["KEY"]),
    (DOOR, Sound, &["OPEN_SOUND", "CLOSE_SOUND"]),
    (ELEVATOR, Path, &["MAP_PATH"]),

    (SPRITES, Sprite, &["STILL_SPRITE", "STILL_<n>_SPRITE"]),
    (SPRITES, Flag, &["Y_CENTERED"]),
    (SPRITES | ITEMS, Number, &["SPRITE_HEIGHT"]),
    (Type::Billboard.bit() | CHARACTERS, COMPASS, &["FACING"]),
    (DROP, Id, &["ITEM"]),
    (DROP, Flag, &["AUTO_PICKUP", "AUTO_USE", "AUTO_SELECT", "ONLY_WHEN_NEEDED"]),

    (CHARACTERS, Sprite, &["WALKING_SPRITE", "WALKING_<n>_SPRITE", "USING_<id>_<n>_SPRITE"]),
    (CHARACTERS, Sprite, &["HIT_SPRITE", "HIT_<n>_SPRITE", "DEATH_SPRITE", "DEATH_<n>_SPRITE"]),
    (CHARACTERS, Sound, &["HIT_SOUND", "DEATH_SOUND", "STEP_SOUND", "SPAWN_SOUND"]),
    (CHARACTERS, Sprite, &["WOUND_SPRITE", "BLAST_SPRITE"]),
    (CHARACTERS, Int, &["BLAST_DAMAGE"]),
    (CHARACTERS, Within(&BLAST_CELLS), &["BLAST_RADIUS"]),
    (Type::Character.bit(), Within(&MONSTER_CELLS_PER_SECOND), &["SPEED"]),
    (CHARACTERS, Id, &["<n>_INVENTORY", "DROP"]),
    (CHARACTERS, Flag, &["DROP_ITEMS"]),
    (CHARACTERS, Number, &["FOV", "OPTIMAL_PROXIMITY"]),
    (CHARACTERS | COLLECTIBLE, Number, &["AMMO"]),

    (ITEMS | Type::Character.bit(), Text, &["NAME"]),
    (ITEMS, Text, &["DESCRIPTION"]),
    (ITEMS, Sprite, &["ICON_SPRITE", "ICON_USE_SPRITE", "SCREEN_SPRITE", "SCREEN_USE_SPRITE"]),
    (ITEMS, Number, &["USE_DELAY"]),
    (ITEMS, Flag, &["SINGLE_USE"]),
    (ITEMS, Sound, &["USE_SOUND", "CANT_USE_SOUND", "GET_SOUND"]),
    (COLLECTIBLE, Number, &["HEALTH", "ARMOR", "SCORE"]),
    (WEAPON, Int, &["DAMAGE", "AMMO_USAGE"]),
    (WEAPON, Number, &["RANGE"]),
    (WEAPON, Within(&PELLETS), &["PELLETS"]),
    (WEAPON, Within(&SPREAD_DEGREES), &["SPREAD"]),
    (WEAPON, Within(&PROJECTILE_CELLS_PER_SECOND), &["PROJECTILE_SPEED"]),
    (WEAPON, Sprite, &["PROJECTILE_SPRITE", "IMPACT_SPRITE", "MARK_SPRITE"]),
    (WEAPON, Sound, &["IMPACT_SOUND"]),
];

#[derive(Clone, Copy)]
pub struct Spec {
    pub name: &'static str,
    pub shape: Shape,
    owners: u16,
}

impl Spec {
    pub fn all() -> impl Iterator<Item = Spec> {
        KEYS.iter().flat_map(|&(owners, shape, names)| {
            names.iter().map(move |name| Spec { name, shape, owners })
        })
    }

    pub fn named(name: &str) -> Option<Spec> {
        Spec::all().find(|spec| spec.name == name)
    }

    pub fn applies_to(self, owner: Type) -> bool {
        self.owners & owner.bit() != 0
    }

    /// A key with no prefix is for the whole map, or for all its players.
    pub fn applies_unprefixed(self) -> bool {
        self.owners & MAP != 0 || (self.applies_to(Type::Player) && self.name != "TYPE")
    }

    /// The suffixes that make further keys of this one.
    pub fn modifiers(self) -> &'static [(&'static str, Shape)] {
        match self.shape {
            Sprite => &[("_UPDATE_DELAY", Number), ("_LOOP", Flag), ("_REVERSED", Flag)],
            Sound => &[("_VOLUME", Number), ("_LOOP", Flag)],
            _ => &[],
        }
    }
}

#[test]
fn the_reference_has_every_key() {
    let reference = include_str!("../../../../docs/map-format.md");
    for spec in Spec::all() {
        let modifiers = spec.modifiers().iter().map(|(suffix, _)| *suffix);
        for name in modifiers.chain([spec.name]) {
            assert!(reference.contains(&format!("`{name}`")), "{name} is not documented");
        }
    }
}
