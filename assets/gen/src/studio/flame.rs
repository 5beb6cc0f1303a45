//! Fire has no surface to trace, so it is painted over the lit picture.

use super::noise::{blobs, clouds};
use super::paint::colour;
use super::{Pixel, Vec3, ramp, v};

pub struct Flame {
    /// In pixels from the picture's top left, and its z.
    pub centre: Vec3,
    pub radius: f64,
    pub tint: Vec3,
    /// 0 is a muzzle's flash. Toward 1 it billows, cools and thins.
    pub age: f64,
}

impl Flame {
    pub fn pixel(&self, x: usize, y: usize) -> Pixel {
        let Flame { centre, radius, tint, age } = *self;
        let p = (v(x as f64 + 0.5, y as f64 + 0.5, centre.z) - centre) * (1.0 / radius);
        if p.length() >= 1.0 {
            return Pixel::CLEAR;
        }
        let billow = clouds(p * 40.0 + (0, age * 14.0, age * 20.0), 8.0, 4);
        let tongue = blobs(p.unit() * 11.0 + centre, Vec3::all(64.0));
        let edge = (billow * 0.5 + tongue * 0.5).max(0.3) * ramp(0.15, 0.0, age)
            + billow * ramp(0.0, 0.15, age);
        let density = (1.0 - p.length()) * 1.2 + (edge - 0.64) * 1.4;
        let heat = density * (1.5 - age) + (billow - 0.5) * age * 2.0 - age * 0.35;
        let smoke = colour(0x38322E) * (0.3 + billow * 1.6);
        let colour = (tint * tint * 0.7)
            .mix(smoke, ramp(0.2, -0.05, heat) * ramp(0.0, 0.3, age))
            .mix(tint, ramp(0.1, 0.5, heat))
            .mix(colour(0xFFFCE0), ramp(0.45, 1.0, heat));
        let alpha = ramp(0.0, 0.25, density) * ramp(1.25, 0.6, age) * ramp(1.0, 0.85, p.length());
        Pixel { colour, alpha }
    }
}
