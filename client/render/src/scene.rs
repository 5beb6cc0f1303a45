//! All that changes in a level, at the moment being drawn. Walls and props are in the level.

use cub3d_protocol::level::{FileId, KindId, Rgb};
use cub3d_sim::{Cell, ItemId};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// The clock that walls, props, drops and the sky are animated by.
    pub seconds: f64,
    /// The doors that are not shut, in any order, with their openness from 0 to 1.
    pub doors: Vec<(Cell, f64)>,
    pub figures: Vec<SceneFigure>,
    /// What the minimap shows in place of the level's cells. It marks nothing where this is void.
    pub chart: Option<Arc<[KindId]>>,
}

/// A character, a drop or an effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SceneFigure {
    /// In cells.
    pub x: f64,
    pub y: f64,
    pub subject: Subject,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    CharacterKind {
        kind: KindId,
        yaw_degrees: f64,
        posture: Posture,
        /// Since it took that posture.
        seconds: f64,
        /// A player's colour, which replaces pure magenta in its pictures.
        colour: Option<Rgb>,
    },
    /// It looks like its item, or with none like its kind. What a player drops has no kind.
    Drop { kind: Option<KindId>, item: Option<ItemId> },
    /// A spark, a mark, an explosion or a projectile.
    Effect {
        picture: FileId,
        /// Of its centre above eye level, in walls.
        lift: f64,
        scale: f64,
        /// Darkness does not dim it.
        glows: bool,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Posture {
    #[default]
    Still,
    Walking,
    Using(ItemId),
    Hit,
    Dead,
}
