//! Effects that are only light or smoke, painted pixel by pixel with no model.

use super::heavy_guns::{ARC_VIOLET, RAIL_BLUE};
use crate::catalogue::Catalogue;
use crate::studio::noise::{blobs, clouds, random};
use crate::studio::paint::*;
use crate::studio::{Picture, Pixel, Vec3, cos, ramp, sin, v};

pub fn list(catalogue: &mut Catalogue) {
    catalogue.frames("effects/smoke", 3, smoke);
    catalogue.frames("effects/rail-burst", 3, rail_burst);
    catalogue.frames("effects/arc-burst", 3, arc_burst);
    catalogue.frames("effects/mend", 3, mend);
}

/// `pixel` is given the way from the picture's centre, with y up.
fn centred(width: usize, height: usize, pixel: impl Fn(Vec3) -> Pixel) -> Picture {
    let from_middle = |at: usize, size: usize| at as f64 + 0.5 - size as f64 / 2.0;
    Picture::new(width, height, |x, y| pixel(v(from_middle(x, width), -from_middle(y, height), 0)))
}

/// Clear at a heat of 0, the lamp's colour at a half, and white at 1.
fn glow(lamp: Paint, heat: f64) -> Pixel {
    let colour = (lamp.colour * lamp.colour).mix(lamp.colour, ramp(0.1, 0.5, heat));
    Pixel { colour: colour.mix(Vec3::all(1.0), ramp(0.5, 1.0, heat)), alpha: ramp(0.03, 0.5, heat) }
}

/// The heat of a line of light at `p`, which is a half at `width` from it.
fn streak(p: Vec3, from: Vec3, to: Vec3, width: f64) -> f64 {
    let along = ((p - from).dot(to - from) / (to - from).dot(to - from).max(1e-9)).clamp(0.0, 1.0);
    let away = (p - from.mix(to, along)).length() / width;
    1.0 / (1.0 + away * away)
}

fn toward(degrees: f64) -> Vec3 {
    v(cos(degrees), sin(degrees), 0)
}

fn smoke(frame: i32) -> Picture {
    let (age, size) = (f64::from(frame), 24 + 6 * frame as usize);
    centred(size, size, |p| {
        let p = p * (2.0 / size as f64);
        let billow = |p: Vec3| clouds(p * 14.0 + (0, 0, age * 2.0), 16.0, 3);
        let density = 1.0 - p.length() + (billow(p) - 0.55) * (1.0 + 0.3 * age);
        let lit = 0.5 + (p.y - p.x) * 0.25 + (billow(p) - billow(p + (-0.15, 0.2, 0))) * 2.0;
        Pixel {
            colour: colour(0x605C58).mix(colour(0xD0CCC4), lit.clamp(0.0, 1.0)),
            alpha: ramp(0.0, 0.5, density) * ramp(1.0, 0.8, p.length()) * (0.85 - 0.25 * age),
        }
    })
}

/// A star, and a ring that leaves it.
fn rail_burst(frame: i32) -> Picture {
    let (age, size) = (f64::from(frame), 44 + 4 * frame as usize);
    centred(size, size, |p| {
        let ray = |index: i32| {
            let way = toward(f64::from(index * 33) + 24.0 * random(3, index));
            let reach = 9.0 + 12.0 * random(4, index) + 4.0 * age;
            let width = (2.4 - 0.5 * age) * ramp(reach + 6.0, 0.0, p.length()) + 0.2;
            streak(p, way * (reach * 0.38 * age), way * reach, width)
        };
        let ring = ramp(3.4, 0.0, (p.length() - 9.0 - 6.5 * age).abs())
            * (0.2 + 0.9 * blobs(p, Vec3::all(32.0)) - 0.17 * age);
        let core = ramp(13.0 - 2.0 * age, 0.0, p.length()) * (1.4 - 0.58 * age);
        let heat = (0..11).map(ray).fold(ring, f64::max) + core;
        glow(RAIL_BLUE, heat * ramp(0.5, 0.44, p.length() / size as f64))
    })
}

/// Forks of lightning, which break off from the middle.
fn arc_burst(frame: i32) -> Picture {
    let age = f64::from(frame);
    let joint = |fork: i32, index: i32| {
        let swerve = (random(fork + 7 * frame, index) - 0.5) * 130.0 / f64::from(index + 1);
        toward(f64::from(fork * 51 + frame * 20) + swerve)
            * (f64::from(index) * (3.4 + 0.3 * age + random(5, fork)))
    };
    let pieces: Vec<_> = (0..7)
        .flat_map(|fork| (frame * 3 / 2..4 + frame.min(1)).map(move |index| (fork, index)))
        .map(|(fork, index)| (joint(fork, index), joint(fork, index + 1)))
        .collect();
    centred(52, 52, |p| {
        let heats = pieces.iter().map(|&(from, to)| streak(p, from, to, 1.25 - 0.2 * age));
        let core = ramp(14.0, 0.0, p.length()) * (1.1 - 0.5 * age);
        glow(ARC_VIOLET, heats.fold(0.0, f64::max) * (1.0 - 0.1 * age) + core)
    })
}

/// Crosses, each with a mote below it, that rise and shrink.
fn mend(frame: i32) -> Picture {
    const CROSSES: [(i32, i32, f64); 5] =
        [(-14, -10, 4.6), (2, -22, 3.6), (14, -5, 5.0), (-3, 6, 4.0), (-17, -25, 2.4)];
    let age = f64::from(frame);
    centred(48, 68, |p| {
        let cross = |(x, y, arm): (i32, i32, f64)| {
            let centre = v(f64::from(x) + 0.5, f64::from(y + frame * 10) + 0.5, 0);
            let bar = |way: Vec3| {
                let half = way * (arm * (1.0 - 0.2 * age));
                streak(p, centre - half, centre + half, 1.6 - 0.3 * age)
            };
            let mote = centre - (-3, 6.0 + 3.0 * age, 0);
            bar(v(1, 0, 0)).max(bar(v(0, 1, 0))).max(streak(p, mote, mote, 1.1) * 0.8)
        };
        glow(CYAN, CROSSES.map(cross).into_iter().fold(0.0, f64::max) * (1.05 - 0.12 * age))
    })
}
