//! Surfaces that are a formula rather than solids: stone, ice, liquids. Points are as in
//! `Camera::surface`, and the light is the same, so that solids can be mounted on them.

use super::light::KEY;
use super::{Camera, Model, Picture, Pixel, Vec3, ramp, v};

const SIDE: usize = 128;

fn point(x: usize, y: usize) -> Vec3 {
    v(x as f64 - 63.5, 63.5 - y as f64, 0)
}

impl Picture {
    /// Unlit, for what shines or lets light through.
    pub fn painted(pixel: impl Fn(Vec3) -> Pixel) -> Picture {
        Picture::new(SIDE, SIDE, |x, y| pixel(point(x, y)))
    }

    /// `ground` gives a point's colour and height. Where it is level, it shows just that colour.
    pub fn embossed(gloss: f64, ground: impl Fn(Vec3) -> (Vec3, f64)) -> Picture {
        let spots: Vec<_> = (0..SIDE * SIDE).map(|n| ground(point(n % SIDE, n / SIDE))).collect();
        let height = |x: usize, y: usize| spots[y % SIDE * SIDE + x % SIDE].1;
        Picture::new(SIDE, SIDE, |x, y| {
            let (left, above) = (height(x + SIDE - 1, y), height(x, y + SIDE - 1));
            let normal = v(left - height(x + 1, y), height(x, y + 1) - above, 2).unit();
            let room = v(0.22, 0.26, 0.33);
            let light = room.mix(Vec3::all(1.0), normal.dot(KEY).max(0.0) / KEY.z);
            let sheen = ramp(0.92, 1.02, normal.dot((KEY + (0, 0, 1)).unit()));
            Pixel::opaque(spots[y * SIDE + x].0 * light + Vec3::all(sheen * sheen * gloss))
        })
    }

    /// With solids in front, which drop a shadow on it.
    pub fn with(&self, build: impl FnOnce(&mut Model)) -> Picture {
        let front = Camera::surface(&Model::new(build));
        Picture::new(SIDE, SIDE, |x, y| {
            let cover = |by: usize| front.get((x + SIDE - by) % SIDE, (y + SIDE - by) % SIDE).alpha;
            let behind = self.get(x, y);
            let colour = behind.colour * (1.0 - 0.35 * cover(1) - 0.3 * cover(3));
            front.get(x, y).over(Pixel { colour, ..behind })
        })
    }

    /// With rows for columns, which turns a floor's lines and keeps its light in the top left.
    pub fn transposed(&self) -> Picture {
        Picture::new(self.height, self.width, |x, y| self.get(y, x))
    }
}
