//! What a grid symbol stands for.

use super::{Blast, Lamp, Pose, Sound, Sprite, Tactic, Temper, Workings};
use cub3d_sim::{DoorTiming, Fixed, ItemId, SLOTS, Ticks, Tile};
use serde::{Deserialize, Serialize};

/// A kind's place in its level's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct KindId(pub u8);

impl KindId {
    pub const VOID: KindId = KindId(0);
    pub const FLOOR: KindId = KindId(1);
}

/// What every entity has, and the form that it takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Kind {
    /// Two kinds may share one, as a door turned both ways does.
    pub symbol: char,
    pub hard: bool,
    pub targetable: bool,
    /// Full health: at least 1.
    pub max_health: u32,
    pub collision_sound: Sound,
    /// Only what stays in its cell gives light.
    pub lamp: Option<Lamp>,
    /// Darkness does not dim it.
    pub glows: bool,
    /// Whose spawn it is. A drop that has one is that team's flag.
    pub team: Option<u8>,
    /// The campaign is saved when a player first steps into its cell.
    #[serde(default)]
    pub is_checkpoint: bool,
    /// What its cell looks like while it is switched on: a switch that is thrown, or a lamp changed.
    #[serde(default)]
    pub switched: Option<KindId>,
    #[serde(default)]
    pub workings: Workings,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    Void,
    Floor,
    Wall(Wall),
    Door(DoorKind),
    /// An elevator with no destination is a `Wall`. Only the server knows where it leads.
    Elevator(Wall),
    Billboard(Look),
    Drop(DropKind),
    /// A player is a character that a person drives.
    Character(Box<CharacterKind>),
}

/// A cell's own side: `North` is what one sees when looking south.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Face {
    North,
    South,
    East,
    West,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transparency {
    /// `TRANSPARENT`: what is behind shows wherever the picture is clear.
    pub where_clear: bool,
    /// `ULTRA_MEGA_TRANSPARENT`: a ray always goes on.
    pub always: bool,
    /// `NO_TRANSPARENCY_FOR_BILL`: walls show through it, and sprites do not.
    pub hides_sprites: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wall {
    /// Indexed by `Face`.
    pub faces: [Sprite; 4],
    pub transparency: Transparency,
    /// In walls. With none, it reaches the ceiling.
    #[serde(default)]
    pub height: Option<f32>,
    #[serde(default)]
    pub movement: Option<Movement>,
}

/// How a wall gets out of the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Movement {
    Sinks,
    Slides,
}

impl Wall {
    /// The height of every eye, and so of every shot, in walls.
    pub const EYE_LEVEL: f32 = 0.5;

    /// A railing or a crate, which is seen and shot over.
    pub fn is_low(&self) -> bool {
        self.height.is_some_and(|height| height < Wall::EYE_LEVEL)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DoorKind {
    /// The leaf is on this face and on the opposite one.
    pub direction: Face,
    pub leaf: Sprite,
    /// The picture on the door's other two faces, and on the walls that flank it.
    pub sides: Option<Sprite>,
    pub transparency: Transparency,
    pub timing: DoorTiming,
    /// The door stays shut until the players have this key.
    pub key: Option<ItemId>,
    /// Opening it counts as finding a secret.
    pub secret: bool,
    pub open_sound: Sound,
    pub close_sound: Sound,
}

/// How a flat picture that faces the camera is drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    pub still: Pose,
    pub y_centered: bool,
    /// The height in walls. With none, 128 pixels are one wall.
    pub height: Option<f32>,
    /// It stands on the floor even if it is taller than a wall.
    #[serde(default)]
    pub stands: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DropKind {
    /// The `still` pose shows only where there is no item to lend its icon.
    pub look: Look,
    pub item: Option<ItemId>,
    pub auto_pickup: bool,
    pub auto_use: bool,
    /// A weapon that is new to the player goes into the hand.
    pub auto_select: bool,
    /// The item is not used by a player to whom it would give nothing.
    pub only_when_needed: bool,
    /// How long it takes to come back, where drops do, if not as long as the mode says.
    #[serde(default)]
    pub restock_delay: Option<Ticks>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Controller {
    None,
    Player,
    Enemy,
    Dumb,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CharacterKind {
    /// What the news of a death calls it.
    pub name: Option<String>,
    pub look: Look,
    /// A pose that is absent shows as `look.still`.
    pub walking: Option<Pose>,
    pub hit: Option<Pose>,
    pub death: Option<Pose>,
    pub using: Vec<(ItemId, Pose)>,
    pub hit_sound: Sound,
    pub death_sound: Sound,
    pub step_sound: Sound,
    pub spawn_sound: Sound,
    /// Plays once where it is hit.
    pub wound: Sprite,
    pub blast: Option<Blast>,
    /// How far it sprints in a tick, if it is no player and not at the usual pace.
    pub sprint: Option<Fixed>,
    pub controller: Controller,
    pub inventory: [Option<ItemId>; SLOTS],
    pub ammo: u32,
    /// Between 1 and 179.
    pub fov_degrees: f32,
    pub drop_items: bool,
    /// A `Form::Drop` to leave in place of the inventory.
    pub drop: Option<KindId>,
    pub optimal_proximity: Fixed,
    #[serde(default)]
    pub temper: Temper,
    /// What its radius has over a player's.
    #[serde(default)]
    pub bulk: Fixed,
    /// The warning of an attack.
    #[serde(default)]
    pub winding: Option<Pose>,
    /// Each frame is a piece that a hit may knock off.
    #[serde(default)]
    pub debris: Sprite,
}

impl CharacterKind {
    pub fn poses(&self) -> impl Iterator<Item = &Pose> {
        let optional = [&self.walking, &self.hit, &self.death, &self.winding].into_iter().flatten();
        optional.chain(self.using.iter().map(|(_, pose)| pose)).chain([&self.look.still])
    }

    /// An explosive prop, such as a barrel, is scenery, and destroying it is no kill.
    pub fn is_explosive_prop(&self) -> bool {
        self.controller == Controller::None && self.blast.is_some()
    }

    /// Whether this monster's shot meets the other, or passes through.
    pub fn shots_meet(&self, other: &CharacterKind, heals: bool) -> bool {
        if heals && self.temper.tactic == Tactic::Mend {
            return other.controller == Controller::Enemy;
        }
        other.controller == Controller::Player
            || other.is_explosive_prop()
            || self.temper.is_rival_of(&other.temper)
    }

    /// Whether a player's near miss is turned toward it.
    pub fn draws_aim(&self) -> bool {
        self.controller != Controller::Player && !self.is_explosive_prop()
    }
}

impl Kind {
    pub fn door(&self) -> Option<&DoorKind> {
        match &self.form {
            Form::Door(door) => Some(door),
            _ => None,
        }
    }

    pub fn wall(&self) -> Option<&Wall> {
        match &self.form {
            Form::Wall(wall) | Form::Elevator(wall) => Some(wall),
            _ => None,
        }
    }

    pub fn character(&self) -> Option<&CharacterKind> {
        match &self.form {
            Form::Character(character) => Some(character),
            _ => None,
        }
    }

    /// The team whose flag it is.
    pub fn flag_of(&self) -> Option<u8> {
        self.team.filter(|_| matches!(self.form, Form::Drop(_)))
    }

    pub(super) fn tile(&self) -> Tile {
        match self.form {
            Form::Void => Tile::Solid,
            Form::Wall(ref wall) if wall.is_low() && self.hard => Tile::Railing,
            Form::Wall(ref wall) if wall.is_low() => Tile::Floor,
            Form::Wall(_) | Form::Elevator(_) if self.hard => Tile::Solid,
            Form::Wall(_) | Form::Elevator(_) => Tile::Curtain,
            Form::Door(_) => Tile::Door,
            Form::Billboard(_) if self.hard => Tile::Prop,
            Form::Floor | Form::Billboard(_) | Form::Drop(_) | Form::Character(_) => Tile::Floor,
        }
    }
}
