//! A map with every key resolved. Only the server reads `.cub`; this is what clients get.
//!
//! It leaves out where characters and drops start, since a client is told only of those that it
//! could see.

mod atmosphere;
mod check;
mod item;
mod kind;
mod mechanism;
mod media;
mod temper;
mod wiring;

pub use atmosphere::{Area, Atmosphere, Fog, Lamp, Waver};
pub use item::{Blast, Shot, Tracer, TracerStyle};
pub use item::{Item, ItemEffect, Power, Stock};
pub use kind::{
    CharacterKind, Controller, DoorKind, DropKind, Face, Form, Kind, KindId, Look, Movement,
    Transparency, Wall,
};
pub use mechanism::{Mechanism, Teleport, Workings};
pub use media::{
    FileId, FileRef, FileTally, Font, Medium, Pose, Rgb, Sound, Sprite, Surface, TooMuch,
};
pub use temper::{Stance, Tactic, Temper};
pub use wiring::{Hearing, Job, Part, Spawner, Trigger, Wiring};

use cub3d_sim::{
    Angle, Body, Cell, Fixed, Grid, Handling, ItemId, KeyRing, LevelLookup, Terrain, Tile,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    /// The map's file name, without its folder.
    pub name: String,
    pub title: Option<String>,
    /// A line for a player who enters.
    pub message: Option<String>,
    /// The line, in its place, for one who has nobody to play with.
    pub lone_message: Option<String>,
    pub width: u16,
    pub height: u16,
    /// The grid, in reading order. Where a spawn, a character or a drop starts, it holds floor.
    pub cells: Vec<KindId>,
    /// Starts with `KindId::VOID` and `KindId::FLOOR`.
    pub kinds: Vec<Kind>,
    pub items: Vec<Item>,
    pub files: Vec<FileRef>,
    pub atmosphere: Atmosphere,
    pub sky: Option<Sprite>,
    pub music: Sound,
    /// Takes the place of `music` in a fight. It loops, whatever it says.
    #[serde(default)]
    pub fight_music: Sound,
    /// Plays once for a player who enters.
    pub entry_sound: Sound,
    pub friendly_fire: bool,
    /// Otherwise they pass through each other.
    #[serde(default)]
    pub has_solid_team_mates: bool,
    /// What a player takes here stays here.
    #[serde(default)]
    pub is_arena: bool,
    /// Only a level that was loaded for waves has them.
    pub waves: Option<WaveKit>,
    pub hud: HudOptions,
    /// In reading order.
    #[serde(default)]
    pub teleports: Vec<Teleport>,
    /// The kinds of ammunition, from the usual one.
    #[serde(default)]
    pub stocks: Vec<Stock>,
    /// A good time for it in a campaign.
    #[serde(default)]
    pub par_seconds: Option<u32>,
}

/// What waves are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WaveKit {
    /// The weakest first, and the boss last.
    pub monsters: [KindId; 4],
    /// Each wave from the second brings one more of these.
    #[serde(default)]
    pub specialists: Option<[KindId; 5]>,
    /// Drops of ammunition, health, armour, a gun and a better gun.
    pub supplies: [KindId; 5],
}

/// What a map asks of the screen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HudOptions {
    pub shown: bool,
    pub status_bar: bool,
    pub prompt: bool,
    pub minimap: bool,
    pub debug: bool,
    /// Set only where the map says so. The player's own setting wins over both.
    pub fullscreen: Option<bool>,
    pub capture_mouse: Option<bool>,
    /// Healthiest first. With none, the game draws its own bar.
    pub status_pictures: Vec<Sprite>,
    pub dead_picture: Option<Sprite>,
    pub cheat_picture: Option<Sprite>,
    /// A font that the map leaves out is the built-in one.
    pub status_font: Option<Font>,
    pub prompt_font: Option<Font>,
    pub debug_font: Option<Font>,
}

/// Where a spawn, a character or a drop starts. It stays on the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub kind: KindId,
    pub cell: Cell,
    pub yaw: Angle,
}

impl Level {
    pub fn kind(&self, id: KindId) -> &Kind {
        &self.kinds[usize::from(id.0)]
    }

    pub fn item(&self, id: ItemId) -> &Item {
        &self.items[usize::from(id.0)]
    }

    /// How much larger than a player it is, to a shot and to whoever walks into it.
    pub fn bulk(&self, id: KindId) -> Fixed {
        self.kind(id).character().map_or(Fixed::ZERO, |it| it.bulk)
    }

    /// The kind of drop that is the team's flag.
    pub fn flag(&self, team: u8) -> Option<KindId> {
        let place = self.kinds.iter().position(|kind| kind.flag_of() == Some(team))?;
        Some(KindId(place as u8))
    }

    /// All that lies outside the grid is void.
    #[inline]
    pub fn kind_id_at(&self, cell: Cell) -> KindId {
        self.index(cell).map_or(KindId::VOID, |index| self.cells[index])
    }

    /// The cell's place in `cells`.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let (width, height) = (i32::from(self.width), i32::from(self.height));
        let inside = (0..width).contains(&cell.x) && (0..height).contains(&cell.y);
        inside.then(|| (cell.y * width + cell.x) as usize)
    }

    #[inline]
    pub fn kind_at(&self, cell: Cell) -> &Kind {
        self.kind(self.kind_id_at(cell))
    }

    /// The key that the door in this cell needs, unless it is among `keys`.
    pub fn missing_key(&self, cell: Cell, keys: KeyRing) -> Option<ItemId> {
        self.lock(cell).filter(|key| !keys.has(*key))
    }

    /// The level as movement and sight meet it.
    pub fn grid(&self) -> Grid {
        let tiles: Vec<Tile> = self.kinds.iter().map(Kind::tile).collect();
        let cells = self.cells.iter().map(|id| tiles[usize::from(id.0)]).collect();
        let grid = Grid::new(self.width, cells, |cell| match &self.kind_at(cell).form {
            Form::Door(door) => door.timing,
            _ => unreachable!("only a door has a door's tile"),
        });
        let others = self.mechanisms().filter(|(cell, _)| grid.tile(*cell) != Tile::Door);
        let others: Vec<_> =
            others.map(|(cell, it)| (cell, it.timing, self.shift(cell, it))).collect();
        grid.with_mechanisms(&others)
    }
}

impl LevelLookup for Level {
    fn handling(&self, item: ItemId) -> Handling {
        self.item(item).handling
    }

    fn is_targetable(&self, cell: Cell) -> bool {
        self.kind_at(cell).targetable
    }

    fn lock(&self, cell: Cell) -> Option<ItemId> {
        self.kind_at(cell).door()?.key
    }

    fn is_elevator(&self, cell: Cell) -> bool {
        matches!(self.kind_at(cell).form, Form::Elevator(_))
    }

    /// Cells of one kind that touch are one teleporter, so an arrival can walk off it any way.
    fn teleport(&self, from: Cell, body: Body, terrain: Terrain) -> Option<Body> {
        let Teleport { from: here, to, yaw } = self.teleport_at(body.position.cell(), terrain)?;
        (self.kind_id_at(from) != self.kind_id_at(here))
            .then(|| Body { position: to.centre(), yaw: yaw.unwrap_or(body.yaw) })
    }
}
