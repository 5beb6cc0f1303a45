//! Panoramas that join at their ends, from the top of the view down to the horizon.

use crate::catalogue::Catalogue;
use crate::studio::noise::{blobs, clouds, random};
use crate::studio::paint::colour;
use crate::studio::{Picture, Pixel, Vec3, cos, ramp, sin, v};

// At these proportions a sky goes round once, and its planets stay round.
const WIDTH: usize = 2048;
const HEIGHT: usize = 160;

pub fn list(catalogue: &mut Catalogue) {
    catalogue.picture("skies/orbit", || panorama(orbit));
    catalogue.picture("skies/nebula", || panorama(nebula));
    catalogue.packed("skies/dome", || panorama(dome));
    catalogue.packed("skies/aurora", || panorama(aurora));
    catalogue.packed("skies/dusk", || panorama(dusk));
}

/// `sky` takes a pixel, and a point on a cylinder at which to look up noise without a seam.
fn panorama(sky: fn(Vec3, Vec3) -> Vec3) -> Picture {
    Picture::new(WIDTH, HEIGHT, |x, y| {
        let bearing = x as f64 * 360.0 / WIDTH as f64;
        let wrapped = v(cos(bearing) * 50.0, y as f64 * 0.16, sin(bearing) * 50.0);
        Pixel::opaque(sky(v(x as f64, y as f64, 0), wrapped))
    })
}

fn stars(pixel: Vec3) -> Vec3 {
    let chance = |salt: i32| random(pixel.y as i32 * 3 + salt, pixel.x as i32);
    let brightness = if chance(0) > 0.992 { chance(1) * chance(1) * chance(1) } else { 0.0 };
    colour(0xB8D0FF).mix(colour(0xFFE8C8), chance(2)) * brightness + colour(0x080A16)
}

fn gas(wrapped: Vec3, thin: u32, thick: u32) -> Vec3 {
    let density = clouds(wrapped + Vec3::all(clouds(wrapped, 8.0, 2) * 9.0), 8.0, 5);
    colour(thin) * ramp(0.35, 0.7, density) + colour(thick) * ramp(0.52, 0.8, density)
}

/// Lays a lit globe over `behind`. `ground` colours a point of the unit sphere.
fn planet(behind: Vec3, offset: Vec3, radius: f64, air: Vec3, ground: fn(Vec3) -> Vec3) -> Vec3 {
    let flat = offset * (1.0 / radius);
    let normal = flat + (0, 0, (1.0 - flat.dot(flat)).max(0.0).sqrt());
    let day = ramp(-0.15, 0.8, normal.unit().dot(v(-0.7, -0.5, 0.5)));
    let lit = (ground(normal) + air * ramp(0.6, 0.0, normal.z)) * (0.012 + day);
    let halo = air * (ramp(radius * 1.07, radius * 0.98, offset.length()) * day);
    (behind + halo).mix(lit, ramp(radius + 0.6, radius - 0.6, offset.length()))
}

fn orbit(pixel: Vec3, wrapped: Vec3) -> Vec3 {
    let space = stars(pixel) + gas(wrapped, 0x141C3C, 0x28486C);
    let world = planet(space, pixel - (1590, 128, 0), 112.0, colour(0x4C90F0), |p| {
        let land =
            colour(0x305C38).mix(colour(0xA89060), ramp(0.35, 0.7, clouds(p * 40.0, 16.0, 4)));
        let surface = colour(0x1C4C94).mix(land, ramp(0.52, 0.56, clouds(p * 40.0, 8.0, 5)));
        let swirl = Vec3::all(clouds(p * 40.0, 8.0, 2) * 22.0);
        surface.mix(colour(0xF0F4F8), ramp(0.46, 0.72, clouds(p * v(34, 64, 34) + swirl, 8.0, 5)))
    });
    planet(world, pixel - (1420, 40, 0), 13.0, Vec3::ZERO, |p| {
        colour(0xD8D0C4) * clouds(p * 30.0, 8.0, 4)
    })
}

fn nebula(pixel: Vec3, wrapped: Vec3) -> Vec3 {
    let space = stars(pixel)
        + gas(wrapped, 0x481C38, 0xB85830)
        + gas(wrapped + (30, 50, 0), 0x101428, 0x206068);
    planet(space, pixel - (1024, 76, 0), 58.0, colour(0xA05828), |p| {
        let bands = clouds(v(p.x * 5.0, (p.y + p.x * 0.3) * 60.0, p.z * 5.0), 8.0, 4);
        colour(0x884028).mix(colour(0xF0D0A0), ramp(0.3, 0.7, bands))
    })
}

/// Above a sky the game mirrors a tenth of its width and a third of its height. The lattice is
/// its own mirror image at those lines, and so goes on overhead.
fn dome(pixel: Vec3, wrapped: Vec3) -> Vec3 {
    let (bay, tier) = (WIDTH as f64 / 40.0, HEIGHT as f64 / 3.0);
    let air = colour(0x58A4EC).mix(colour(0xD4ECF8), ramp(40.0, 175.0, pixel.y));
    let puff = |drop: f64| clouds(wrapped * v(1, 2.6, 1) + (0, drop, 0), 16.0, 4);
    let cloud = colour(0xC4D4E8).mix(colour(0xFFFFFF), ramp(-0.05, 0.05, puff(1.5) - puff(0.0)));
    let day = air.mix(cloud, ramp(0.52, 0.62, puff(0.0)) * ramp(45.0, 85.0, pixel.y));
    let sun = (pixel - (1300, 82, 0)).length();
    let day = day.mix(colour(0xFFFCE8), ramp(60.0, 0.0, sun) * 0.5 + ramp(15.0, 9.0, sun) * 0.5);
    let (across, down) = ((pixel.x + 0.5) / bay, (pixel.y + 0.5) / tier);
    let off = |lines: f64| (lines - lines.round()).abs();
    let slant = off((across + down) / 2.0).min(off((across - down) / 2.0)) * bay * 1.44;
    let level = off(down) * tier;
    let strut = slant.min(level).min(slant.max(level) - 2.5);
    let steel = colour(0xFFFFFF).mix(colour(0x7C94AC), ramp(0.4, 1.8, strut));
    day.mix(steel, ramp(2.3, 1.3, strut))
}

/// Lays a range of peaks over `behind`. Slopes that face left are `lit`.
fn mountains(behind: Vec3, pixel: Vec3, wrapped: Vec3, high: f64, [shade, lit]: [u32; 2]) -> Vec3 {
    const PEAKS: i32 = 32;
    let (apart, up) = (WIDTH as f64 / f64::from(PEAKS), HEIGHT as f64 - pixel.y);
    if up > high + 8.0 {
        return behind;
    }
    let crags = clouds(wrapped, 64.0, 3) - 0.5;
    let nearest = (pixel.x / apart) as i32;
    (nearest - 2..=nearest + 2).fold(behind, |behind, peak| {
        let chance = |salt: i32| random(high as i32 + salt, peak.rem_euclid(PEAKS));
        let right = pixel.x - (f64::from(peak) + chance(0)) * apart;
        let below = high * (0.4 + 0.6 * chance(1)) - up;
        let depth = below - right.abs() * (0.55 + 0.3 * chance(2)) + crags * 9.0;
        let sunlit = ramp(1.0, -1.0, right - below * 0.25 + crags * below * 1.6);
        let rock = colour(shade).mix(colour(lit), sunlit * ramp(-0.3, 0.8, up / high));
        behind.mix(rock * (1.0 + crags), ramp(-0.7, 0.7, depth))
    })
}

fn aurora(pixel: Vec3, wrapped: Vec3) -> Vec3 {
    let mut night = stars(pixel) + colour(0x14304C) * ramp(30.0, 170.0, pixel.y);
    for (layer, low, high) in [(0, 0x38E898, 0x3848A8), (40, 0x209C98, 0x782C90)] {
        let along = v(wrapped.x, layer, wrapped.z);
        let above = 32.0 + 90.0 * clouds(along, 8.0, 2) - pixel.y;
        let rays = 0.3 + clouds(along + (wrapped.y * 0.2, 0, 0), 128.0, 2);
        let curtain = ramp(-5.0, 3.0, above) * ramp(62.0 * rays, -10.0, above);
        let strength = ramp(0.15, 0.7, blobs(along + (9, 20, 0), Vec3::all(4.0)));
        let tint = colour(low).mix(colour(high), ramp(2.0, 34.0, above));
        night += tint * (curtain * rays * strength * ramp(0.0, 45.0, pixel.y));
    }
    let night = ringed_planet(night, pixel - (1536, 58, 0));
    let far = mountains(night, pixel, wrapped, 66.0, [0x2C4870, 0x98B8DC]);
    mountains(far, pixel, wrapped, 30.0, [0x142440, 0x48648C])
}

/// The one on the station's emblem.
fn ringed_planet(behind: Vec3, offset: Vec3) -> Vec3 {
    let globe = planet(behind, offset, 38.0, colour(0x805030), |p| {
        let bands = clouds(v(p.x * 5.0, (p.y + p.x * 0.3) * 60.0, p.z * 5.0), 8.0, 3);
        colour(0xB86030).mix(colour(0xF8DCB0), ramp(0.3, 0.7, bands))
    });
    let (along, across) = (offset.dot(v(0.96, -0.28, 0)), offset.dot(v(0.28, 0.96, 0)));
    let out = v(along, across * 4.4, 0).length();
    let is_hidden = across < 0.0 && offset.length() < 38.0;
    let ring = ramp(50.0, 54.0, out) * ramp(90.0, 86.0, out) * ramp(0.5, 3.5, (out - 74.0).abs());
    let dust = colour(0xE8D4B0) * (0.75 + 0.15 * sin(out * 40.0));
    globe.mix(dust, if is_hidden { 0.0 } else { ring * 0.9 })
}

fn dusk(pixel: Vec3, wrapped: Vec3) -> Vec3 {
    let sun = (pixel - (1024, 112, 0)).length();
    let glow = ramp(620.0, 0.0, sun);
    let horizon = colour(0xE88868).mix(colour(0xFFC060), glow);
    let air = colour(0x443C7C)
        .mix(colour(0xA85884), ramp(20.0, 105.0, pixel.y))
        .mix(horizon, ramp(70.0, 150.0, pixel.y));
    let air = air.mix(colour(0xFFF4C8), ramp(70.0, 0.0, sun) * 0.35 + ramp(19.0, 17.0, sun) * 0.65);
    let streak = |drop: f64| clouds(wrapped * v(1, 7, 1) + (0, drop, 0), 8.0, 4);
    let cloud = colour(0x60406C).mix(horizon, ramp(-0.03, 0.08, streak(0.0) - streak(2.5)));
    let sky = air.mix(cloud, ramp(0.52, 0.64, streak(0.0)) * ramp(30.0, 65.0, pixel.y) * 0.85);
    let far = mountains(sky, pixel, wrapped, 40.0, [0x884C68, 0xB86868]);
    mountains(far, pixel, wrapped, 20.0, [0x4C2C48, 0x804450])
}
