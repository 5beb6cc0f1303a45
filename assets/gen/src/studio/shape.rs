//! The solids that models are made of, each as the distance from a point to its surface.

use super::{Vec3, v};

/// Each is centred on its origin.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// `foot` is its width at the bottom, as a share of that at the top.
    Block {
        half: Vec3,
        round: f64,
        foot: f64,
    },
    /// A block with a hole from front to back.
    Frame {
        half: Vec3,
        round: f64,
        border: f64,
    },
    Ball {
        radii: Vec3,
    },
    /// A cone along y with flat ends.
    Rod {
        half_length: f64,
        radii: [f64; 2],
    },
    /// A cone along y with round ends.
    Limb {
        half_length: f64,
        radii: [f64; 2],
    },
    /// Lies round the z axis.
    Ring {
        radius: f64,
        thickness: f64,
    },
}

impl Shape {
    /// Half the size of a box that holds it.
    pub fn bounds(&self) -> Vec3 {
        match *self {
            Shape::Block { half, foot, .. } => half * v(foot.max(1.0), 1, 1),
            Shape::Frame { half, .. } | Shape::Ball { radii: half } => half,
            Shape::Rod { half_length, radii: [a, b] } => v(a.max(b), half_length, a.max(b)),
            Shape::Limb { half_length, radii: [a, b] } => Vec3::all(a.max(b)) + (0, half_length, 0),
            Shape::Ring { radius, thickness } => Vec3::all(thickness) + (radius, radius, 0),
        }
    }

    #[inline(always)]
    pub fn distance(&self, p: Vec3) -> f64 {
        let off_axis = || v(p.x, 0, p.z).length();
        let taper = |half_length: f64, [low, high]: [f64; 2]| {
            low + (high - low) * (0.5 + 0.5 * p.y / half_length).clamp(0.0, 1.0)
        };
        match *self {
            Shape::Block { half, round, foot } => {
                let width = taper(half.y, [foot, 1.0]);
                rounded(p.map(f64::abs) - half * v(width, 1, 1), round)
            }
            Shape::Frame { half, round, border } => {
                let outside = p.map(f64::abs) - half;
                let outline = rounded(v(outside.x, outside.y, -1e3), round);
                let across = (outline + border / 2.0).abs() - border / 2.0;
                rounded(v(across, outside.z, -1e3), (border / 2.5).min(1.5))
            }
            Shape::Ball { radii } => {
                let scaled = p.zip(radii, |part, radius| part / radius);
                let (reach, slope) = (scaled.length(), scaled.zip(radii, |s, r| s / r).length());
                reach * (reach - 1.0) / slope.max(1e-9)
            }
            Shape::Rod { half_length, radii } => {
                let bevel = (radii[0].min(radii[1]).min(half_length) * 0.35).min(1.2);
                let side = off_axis() - taper(half_length, radii);
                rounded(v(side, p.y.abs() - half_length, -1e3), bevel)
            }
            Shape::Limb { half_length, radii } => {
                let past_end = (p.y.abs() - half_length).max(0.0);
                v(p.x, past_end, p.z).length() - taper(half_length, radii)
            }
            Shape::Ring { radius, thickness } => {
                v(v(p.x, p.y, 0).length() - radius, p.z, 0).length() - thickness
            }
        }
    }

    pub fn normal(&self, p: Vec3) -> Vec3 {
        let here = self.distance(p);
        let slope = |step: Vec3| self.distance(p + step * 0.01) - here;
        v(slope(v(1, 0, 0)), slope(v(0, 1, 0)), slope(v(0, 0, 1))).unit()
    }

    /// From 0 on a face to 1 on the crest of an edge, where paint wears off first.
    pub fn edge(&self, normal: Vec3) -> f64 {
        let n = normal.map(f64::abs);
        let flatness = match self {
            Shape::Block { .. } | Shape::Frame { .. } => n.largest(),
            Shape::Rod { .. } => n.y.max(v(n.x, 0, n.z).length()),
            _ => 1.0,
        };
        ((1.0 - flatness) * 4.0).min(1.0)
    }
}

/// The distance to a corner with a radius, from the distances past each of its three faces.
fn rounded(past: Vec3, radius: f64) -> f64 {
    let past = past + Vec3::all(radius);
    past.map(|part| part.max(0.0)).length() + past.largest().min(0.0) - radius
}
