//! What a frame is drawn from: the scene, the camera, and how the world falls on its pixels.

use crate::lanes::Instructions;
use crate::layout::Layout;
use crate::light::Lighting;
use crate::{Art, Rgba};
use cub3d_protocol::level::{FileId, KindId, Level, Movement, Placement, Rgb};
use cub3d_sim::{Cell, ItemId};
use std::sync::Arc;

pub const TEAM_COLOURS: [Rgb; 2] = [Rgb(60, 140, 255), Rgb(240, 70, 60)];

/// All that changes in a level, at the moment being drawn. Walls and props are in the level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// The clock that walls, props, drops and the sky are animated by.
    pub seconds: f64,
    /// The doors that are not shut, in any order, with their openness from 0 to 1.
    pub doors: Vec<(Cell, f64)>,
    /// The cells that are not as the level has them, in any order.
    pub changes: Vec<(Cell, Change)>,
    pub figures: Vec<SceneFigure>,
    pub flashes: Vec<Flash>,
    pub beams: Vec<Beam>,
    /// What the minimap shows in place of the level's cells. Void cells hide what is in them.
    pub chart: Option<Arc<[KindId]>>,
}

impl Scene {
    /// A level as it starts, with no figures.
    pub fn at_the_start(level: &Level) -> Scene {
        let mut scene = Scene::default();
        for (cell, _) in level.mechanisms().filter(|(_, mechanism)| mechanism.starts_on) {
            scene.open(level, cell, 1.0, (0.0, 0.0));
        }
        scene
    }

    /// Shows a door or a mechanism as open or on, and a push wall as far as it has slid.
    pub fn open(&mut self, level: &Level, cell: Cell, openness: f64, (east, south): (f64, f64)) {
        let kind = level.kind_at(cell);
        self.doors.extend(kind.door().map(|_| (cell, openness)));
        let change = match kind.movement() {
            Some(Movement::Sinks) => Some(Change::Sunk(openness)),
            Some(Movement::Slides) => Some(Change::Slid { east, south }),
            None => kind.switched.map(|_| Change::Switched),
        };
        self.changes.extend(change.map(|change| (cell, change)));
    }
}

/// What has become of a wall, a prop or a lamp.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// It looks and shines as its kind's `switched` does.
    Switched,
    /// The wall has gone into the floor by this share of its height, from 0 to 1.
    Sunk(f64),
    /// The wall stands this far from its cell, along one axis, and has left floor behind.
    Slid { east: f64, south: f64 },
}

/// The light of a shot, a projectile or a blast. Like a lamp, it shows only in a level with darkness.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flash {
    /// The position, in cells.
    pub x: f64,
    pub y: f64,
    pub colour: Rgb,
    /// The light's reach, in cells.
    pub radius: f32,
}

/// A straight line of light, which neither darkness nor fog dims.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beam {
    /// Each is a position in cells, and a height above eye level in walls.
    pub ends: [[f64; 3]; 2],
    /// In walls.
    pub width: f64,
    pub colour: Rgba,
}

/// A character, a drop or an effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SceneFigure {
    /// The position, in cells.
    pub x: f64,
    pub y: f64,
    pub subject: Subject,
}

impl SceneFigure {
    /// A spawn, a character or a drop, as it stands when its level starts.
    pub fn placed(level: &Level, at: &Placement, colour: Option<Rgb>) -> SceneFigure {
        let Placement { kind, cell, yaw } = *at;
        let subject = if level.kind(kind).character().is_some() {
            let (yaw_degrees, posture) = (yaw.degrees(), Posture::Still);
            Subject::Character { kind, yaw_degrees, posture, seconds: 0.0, colour }
        } else {
            let colour = level.kind(kind).team.map(|team| TEAM_COLOURS[usize::from(team == 1)]);
            Subject::Drop { kind: Some(kind), item: None, colour }
        };
        SceneFigure { x: cell.centre().x.cells(), y: cell.centre().y.cells(), subject }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Character {
        kind: KindId,
        yaw_degrees: f64,
        posture: Posture,
        /// The time since the character took that posture.
        seconds: f64,
        /// A player's colour, which replaces pure magenta in its pictures.
        colour: Option<Rgb>,
    },
    /// A drop looks like its item, or with none like its kind. What a player drops has no kind.
    Drop {
        kind: Option<KindId>,
        item: Option<ItemId>,
        /// A flag has its team's colour, as a player has.
        colour: Option<Rgb>,
    },
    /// A flag on a character's back.
    Carried {
        kind: KindId,
        colour: Rgb,
        /// The character's place among the figures. It does not see what it carries.
        carrier: usize,
    },
    /// A spark, a mark, an explosion or a projectile.
    Effect {
        picture: FileId,
        /// The height of its centre above eye level, in walls.
        lift: f64,
        scale: f64,
        /// Darkness does not dim the effect.
        glows: bool,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Posture {
    #[default]
    Still,
    Walking,
    Using(ItemId),
    WindingUp(ItemId),
    Hit,
    Dead,
}

/// A view wider than this sees more to the sides, instead of less above and below.
const WIDEST_FIXED_ASPECT: f64 = 4.0 / 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The position, in cells.
    pub x: f64,
    pub y: f64,
    /// Clockwise on the map from east.
    pub yaw_degrees: f64,
    /// Upward, as far as `MAX_PITCH_DEGREES` either way. It shifts the picture, so that what is
    /// upright stays so, and everything keeps its column.
    pub pitch_degrees: f64,
    /// The horizontal field of view at 4:3 or narrower.
    pub fov_degrees: f64,
    /// The viewer's place among the scene's figures. Nobody sees their own.
    pub own_figure: Option<usize>,
}

impl Camera {
    /// Any further, and a shifted picture looks stretched.
    pub const MAX_PITCH_DEGREES: f64 = 30.0;

    /// A level camera with the usual 66° view, and no figure of its own.
    pub fn new(x: f64, y: f64, yaw_degrees: f64) -> Camera {
        Camera { x, y, yaw_degrees, pitch_degrees: 0.0, fov_degrees: 66.0, own_figure: None }
    }
}

/// A camera fitted to a view. *Depth* is distance along the line of sight, not from the eye,
/// which keeps straight walls straight.
#[derive(Clone, Copy)]
pub struct Projection {
    pub(crate) eye: [f64; 2],
    pub(crate) eye_cell: [i32; 2],
    pub(crate) forward: [f64; 2],
    pub(crate) right: [f64; 2],
    /// The pixels that one cell spans at a depth of 1, across and up alike.
    pub focal: f64,
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// How many rows the horizon is below the middle of the view.
    pub shear: i32,
}

impl Projection {
    pub fn new(camera: &Camera, width: usize, height: usize) -> Projection {
        let (sin, cos) = camera.yaw_degrees.to_radians().sin_cos();
        let across = (width as f64).min(height as f64 * WIDEST_FIXED_ASPECT);
        let focal = across / 2.0 / (camera.fov_degrees / 2.0).to_radians().tan();
        let eye = [camera.x, camera.y];
        let most = Camera::MAX_PITCH_DEGREES;
        let shear = camera.pitch_degrees.clamp(-most, most).to_radians().tan() * focal;
        let shear = shear.round().clamp(-(height as f64), height as f64) as i32;
        // An eye beyond 16 bits is in the void either way, and its rays then cannot overflow.
        let eye_cell = eye.map(|place| i32::from(place.floor() as i16));
        let (forward, right) = ([cos, sin], [-sin, cos]);
        Projection { eye, eye_cell, forward, right, focal, width, height, shear }
    }

    /// How far the horizon is from the top of the view, in pixels.
    #[inline(always)]
    pub(crate) fn horizon(&self) -> f64 {
        self.height as f64 / 2.0 + f64::from(self.shear)
    }

    /// How far right of the line of sight a column's ray is, at a depth of 1.
    pub(crate) fn slope(&self, column: usize) -> f64 {
        (column as f64 + 0.5 - self.width as f64 / 2.0) / self.focal
    }

    /// The way that a column's ray goes for each unit of depth.
    pub(crate) fn ray(&self, column: usize) -> [f64; 2] {
        let slope = self.slope(column);
        [self.forward[0] + self.right[0] * slope, self.forward[1] + self.right[1] * slope]
    }

    /// A point's depth, and how far right of the line of sight it is.
    pub fn locate(&self, x: f64, y: f64) -> (f64, f64) {
        let along = |axis: [f64; 2]| (x - self.eye[0]) * axis[0] + (y - self.eye[1]) * axis[1];
        (along(self.forward), along(self.right))
    }

    /// How far a row's middle is below the horizon, in half pixels. The row crosses every wall
    /// that is more pixels tall than this.
    pub(crate) fn below_horizon(&self, row: usize) -> i32 {
        2 * (row as i32 - self.shear) + 1 - self.height as i32
    }
}

/// What every step of drawing one view reads.
pub struct ViewContext<'a> {
    pub level: &'a Level,
    pub layout: Layout<'a>,
    pub art: &'a Art,
    pub lighting: Option<&'a Lighting>,
    pub instructions: Instructions,
    pub seconds: f64,
    /// The open doors, sorted by cell.
    pub doors: &'a [(Cell, f64)],
    pub projection: Projection,
    /// The distance from one row of the frame to the next.
    pub stride: usize,
}
