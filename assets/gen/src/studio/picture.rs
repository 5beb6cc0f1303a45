//! Pixels in linear light, and the few things done to a whole picture.

use super::Vec3;
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Pixel {
    pub colour: Vec3,
    pub alpha: f64,
}

impl Pixel {
    pub const CLEAR: Pixel = Pixel { colour: Vec3::ZERO, alpha: 0.0 };

    pub fn over(self, behind: Pixel) -> Pixel {
        let alpha = self.alpha + behind.alpha * (1.0 - self.alpha);
        Pixel { colour: behind.colour.mix(self.colour, self.alpha / alpha.max(1e-9)), alpha }
    }

    pub fn opaque(colour: Vec3) -> Pixel {
        Pixel { colour, alpha: 1.0 }
    }

    /// Red, green, blue and alpha, as a screen takes them.
    pub(super) fn bytes(self) -> [u8; 4] {
        let byte = |part: f64| (part * 255.0 + 0.5) as u8;
        let Vec3 { x, y, z } = self.colour.map(|light| light.max(0.0).sqrt());
        if byte(self.alpha) == 0 { [0; 4] } else { [x, y, z, self.alpha].map(byte) }
    }
}

pub struct Picture {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) pixels: Vec<Pixel>,
}

impl Picture {
    pub fn new(width: usize, height: usize, pixel: impl Fn(usize, usize) -> Pixel) -> Picture {
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Picture { width, height, pixels }
    }

    /// With 32 levels of each colour and 16 of alpha, which compresses to about half the size.
    pub fn posterised(&self) -> Picture {
        let snap = |part: f64, steps: f64| (part.clamp(0.0, 1.0) * steps).round() / steps;
        Picture::new(self.width, self.height, |x, y| {
            let Pixel { colour, alpha } = self.get(x, y);
            let shown = colour.map(|light| snap(light.max(0.0).sqrt(), 31.0));
            Pixel { colour: shown * shown, alpha: snap(alpha, 15.0) }
        })
    }

    /// With this colour where a player's would go.
    pub fn dyed(&self, dye: Vec3) -> Picture {
        Picture::new(self.width, self.height, |x, y| {
            let Pixel { colour, alpha } = self.get(x, y);
            let magenta = (colour.x.min(colour.z) - colour.y).max(0.0);
            Pixel { colour: colour + (dye - super::v(1, 0, 1)) * magenta, alpha }
        })
    }

    pub(super) fn get(&self, x: usize, y: usize) -> Pixel {
        self.pixels[y * self.width + x]
    }

    /// An opaque copy, with each colour spread over twice `radius`.
    pub(super) fn blurred(&self, radius: usize) -> Picture {
        // Each pass blurs the rows and lays them down as columns.
        let pass = |from: &Picture| {
            Picture::new(from.height, from.width, |y, x| {
                let near = x.saturating_sub(radius)..(x + radius + 1).min(from.width);
                let share = 1.0 / near.len() as f64;
                Pixel::opaque(near.fold(Vec3::ZERO, |sum, x| sum + from.get(x, y).colour) * share)
            })
        };
        pass(&pass(&pass(&pass(self))))
    }

    /// Without its clear columns. Both sides lose as many, since the game centres a sprite.
    pub(super) fn narrowed(&self) -> Picture {
        let clear = |x: usize| (0..self.height).all(|y| self.get(x, y).alpha == 0.0);
        let margin =
            (0..self.width / 2).take_while(|&x| clear(x) && clear(self.width - 1 - x)).count();
        self.cropped(margin..self.width - margin, 0..self.height)
    }

    /// Without its clear rows, so that it stands on the floor.
    pub(super) fn lowered(&self) -> Picture {
        let clear = |y: &usize| (0..self.width).all(|x| self.get(x, *y).alpha == 0.0);
        let above = (0..self.height).take_while(clear).count();
        let below = (0..self.height).rev().take_while(clear).count();
        self.cropped(0..self.width, above..self.height - below)
    }

    fn cropped(&self, columns: Range<usize>, rows: Range<usize>) -> Picture {
        Picture::new(columns.len(), rows.len(), |x, y| self.get(columns.start + x, rows.start + y))
    }
}
