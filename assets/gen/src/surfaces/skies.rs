//! Panoramas that join at their ends, from the top of the view down to the horizon.

use crate::catalogue::Catalogue;
use crate::studio::noise::{clouds, random};
use crate::studio::paint::colour;
use crate::studio::{Picture, Pixel, Vec3, cos, ramp, sin, v};

// At these proportions a sky goes round once, and its planets stay round.
const WIDTH: usize = 2048;
const HEIGHT: usize = 160;

pub fn list(catalogue: &mut Catalogue) {
    catalogue.picture("skies/orbit", || panorama(orbit));
    catalogue.picture("skies/nebula", || panorama(nebula));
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
