//! How a level looks beyond its walls and sprites. The rules of play take no notice of it.

use super::{Level, Rgb, Surface};
use cub3d_sim::Cell;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Atmosphere {
    /// Never empty: the first is for all that no marker claims.
    pub areas: Vec<Area>,
    /// Each cell's place in `areas`, in reading order. Empty if there is only one area.
    pub cell_areas: Vec<u8>,
    pub fog: Option<Fog>,
}

/// What some rooms share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub floor: Surface,
    pub ceiling: Surface,
    /// The level's sky, if it has one, covers the ceiling.
    pub open: bool,
    /// The light where no lamp reaches. White leaves pictures as they are.
    pub ambient: Rgb,
    /// In walls.
    #[serde(default = "one_storey")]
    pub ceiling_height: f32,
}

fn one_storey() -> f32 {
    1.0
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fog {
    pub colour: Rgb,
    /// The depth at which it hides everything, in cells.
    pub distance: f32,
}

/// A light in the middle of a cell, or on each face of a wall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lamp {
    pub colour: Rgb,
    /// The light's reach, in cells.
    pub radius: f32,
    #[serde(default)]
    pub waver: Option<Waver>,
}

/// How a lamp's brightness changes, over and over, in a period of this many seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Waver {
    /// It drops out and comes back at uneven times.
    Flicker(f32),
    /// It swells and fades evenly.
    Pulse(f32),
}

impl Atmosphere {
    /// Lamps show only where this holds, so a map that asks for no darkness is drawn as it is.
    pub fn is_lit(&self) -> bool {
        self.areas.iter().any(|area| area.ambient != Rgb::WHITE)
    }
}

impl Level {
    /// The cell's place in `atmosphere.areas`.
    #[inline]
    pub fn area_id_at(&self, cell: Cell) -> u8 {
        self.index(cell).and_then(|index| self.atmosphere.cell_areas.get(index)).map_or(0, |id| *id)
    }

    pub fn area_at(&self, cell: Cell) -> &Area {
        &self.atmosphere.areas[usize::from(self.area_id_at(cell))]
    }

    /// The cells that give light.
    pub fn lamp_count(&self) -> usize {
        if !self.atmosphere.is_lit() {
            return 0;
        }
        let shines = |id| self.kind(id).lamp.is_some();
        let ever_shines = |id| shines(id) || self.kind(id).switched.is_some_and(shines);
        self.cells.iter().filter(|id| ever_shines(**id)).count()
    }
}
