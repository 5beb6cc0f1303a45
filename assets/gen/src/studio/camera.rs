//! The three ways to look at a model: as a wall, as a sprite, and in the player's own hands.

use super::light::light;
use super::model::Part;
use super::trace::{SAMPLES, trace};
use super::{Model, Picture, Pixel, Vec3, v};

/// Looks from `eye` through a window in the plane z = 0, with one pixel for each unit.
pub struct Camera {
    pub(super) eye: Vec3,
    left: f64,
    top: f64,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Camera {
    /// A wall, floor or ceiling seen square on, with the origin at its centre.
    pub fn surface(model: &Model) -> Picture {
        Camera { eye: v(0, 0, 1e5), left: -64.0, top: 64.0, width: 128, height: 128 }.shoot(model)
    }

    /// Something that stands on y = 0, as a player sees it from `distance` units away.
    pub fn sprite(model: &Model, distance: f64) -> Picture {
        let mut camera =
            Camera { eye: v(0, 64, distance), left: 0.0, top: 0.0, width: 0, height: 0 };
        let boxes = model.parts.iter().map(|part| camera.outline(part));
        let (low, high) = boxes.fold((Vec3::all(1e9), Vec3::all(-1e9)), |(low, high), (a, b)| {
            (low.zip(a, f64::min), high.zip(b, f64::max))
        });
        let half_width = high.x.max(-low.x).ceil();
        (camera.left, camera.top) = (-half_width, -low.y.floor());
        (camera.width, camera.height) = (half_width as usize * 2, (high.y - low.y) as usize + 2);
        camera.shoot(model).narrowed().lowered()
    }

    /// A `sprite` without what has sunk into the floor, as parts of a corpse do.
    pub fn grounded(model: &Model) -> Picture {
        Camera::over_floor(model, 480.0, 144).lowered()
    }

    /// Something taller than a wall. The game gives all of its pictures one height, so each is
    /// `height` pixels high.
    pub fn giant(model: &Model, height: usize) -> Picture {
        Camera::over_floor(model, 1400.0, height)
    }

    /// A prop that reaches `top`, above a wall's height. The game centres such a picture on the
    /// eye, so it goes as far below that as above.
    pub fn tall_sprite(model: &Model, top: usize) -> Picture {
        let seen = Camera::giant(model, top + 7);
        Picture::new(seen.width, 2 * (top - 64), |x, y| {
            if y < seen.height { seen.get(x, y) } else { Pixel::CLEAR }
        })
    }

    /// The bottom row is the near edge of the floor that the model stands on.
    fn over_floor(model: &Model, distance: f64, height: usize) -> Picture {
        let mut camera = Camera {
            eye: v(0, 64, distance),
            left: 0.0,
            top: height as f64 - 7.0,
            width: 0,
            height,
        };
        let boxes = model.parts.iter().map(|part| camera.outline(part));
        let half_width = boxes.fold(0.0, |half, (low, high)| high.x.max(-low.x).max(half)).ceil();
        (camera.left, camera.width) = (-half_width, half_width as usize * 2);
        camera.shoot(model).narrowed()
    }

    /// The whole height of a view. The eye is on the z axis, which is the line of fire.
    pub fn first_person(model: &Model) -> Picture {
        let camera =
            Camera { eye: v(0, 0, 240), left: -128.0, top: 120.0, width: 256, height: 240 };
        camera.shoot(model).narrowed()
    }

    fn shoot(&self, model: &Model) -> Picture {
        light(&trace(self, model))
    }

    /// The direction from the eye through one sample.
    pub(super) fn ray(&self, column: usize, row: usize) -> Vec3 {
        let pixels = |samples: usize| (samples as f64 + 0.5) / SAMPLES as f64;
        v(self.left + pixels(column), self.top - pixels(row), 0) - self.eye
    }

    /// In pixels from the picture's top left. It keeps its z.
    pub(super) fn project(&self, point: Vec3) -> Vec3 {
        let seen = self.eye.mix(point, self.eye.z / (self.eye.z - point.z).max(1.0));
        v(seen.x - self.left, self.top - seen.y, point.z)
    }

    /// Opposite corners of a box round a part, in pixels.
    pub(super) fn outline(&self, part: &Part) -> (Vec3, Vec3) {
        let (mut low, mut high) = (Vec3::all(1e9), Vec3::all(-1e9));
        for corner in 0..8 {
            let sign = |bit: i32| if corner & bit == 0 { -1 } else { 1 };
            let pixel =
                self.project(part.place.point(part.shape.bounds() * v(sign(1), sign(2), sign(4))));
            (low, high) = (low.zip(pixel, f64::min), high.zip(pixel, f64::max));
        }
        (low, high)
    }
}
