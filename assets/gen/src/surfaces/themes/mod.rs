//! The walls, floors and ceilings that give each part of the station a look of its own.
//!
//! A wall's picture repeats in each storey, so most have no skirting and meet themselves on all
//! four sides. `assets/kit/scenery.cub` names them.

mod arenas;
mod array;
mod docks;
mod forge;
mod gardens;
mod hive;
mod labs;
mod reactor;
mod transit;

use crate::catalogue::Catalogue;
use crate::studio::noise::{blobs, clouds, random};
use crate::studio::paint::*;
use crate::studio::{Camera, Model, Picture, Vec3, sin, v};

pub fn list(catalogue: &mut Catalogue) {
    arenas::list(catalogue);
    array::list(catalogue);
    docks::list(catalogue);
    forge::list(catalogue);
    gardens::list(catalogue);
    hive::list(catalogue);
    labs::list(catalogue);
    reactor::list(catalogue);
    transit::list(catalogue);
}

type Draw = fn() -> Picture;

fn pictures(catalogue: &mut Catalogue, pictures: &[(&str, Draw)]) {
    pictures.iter().for_each(|&(name, draw)| catalogue.picture(name, draw));
}

fn built(build: impl FnOnce(&mut Model)) -> Picture {
    Camera::surface(&Model::new(build))
}

/// A wall, and a twin that gives a secret away by a crack and a small green lamp.
fn wall_and_secret(catalogue: &mut Catalogue, name: &str, draw: Draw) {
    catalogue.picture(&format!("walls/{name}"), draw);
    catalogue.picture(&format!("walls/{name}-secret"), move || {
        draw().with(|m| {
            let bend = |n: i32| v(f64::from(n * 3 - 24) + random(5, n) * 11.0, 8 - n * 8, 0);
            (0..7).for_each(|n| m.limb(bend(n), bend(n + 1), (0.7, 0.7), SHADOW));
            m.limb(bend(3), bend(3) + (13, -4, 0), (0.7, 0.4), SHADOW);
            m.block((-22, 13, 1), (10, 10, 3), 1.4, IRON);
            m.block((-22, 13, 2), (5, 5, 3), 1, GREEN);
        })
    });
}

/// A floor whose lines run north and south, and the same turned east and west.
fn both_ways(catalogue: &mut Catalogue, name: &str, draw: Draw) {
    catalogue.picture(&format!("floors/{name}-ns"), draw);
    catalogue.picture(&format!("floors/{name}-ew"), move || draw().transposed());
}

/// Builds the lowest third of a picture three times. A wall a third high then shows one of them
/// on its sides, and all three on top.
fn thirds(m: &mut Model, build: impl Fn(&mut Model)) {
    m.row(3, (0, 128.0 / 3.0, 0), build);
}

/// A sine that goes round `count` times in a picture, and is `phase` degrees ahead.
fn wave(along: f64, count: i32, phase: f64) -> f64 {
    sin(along * f64::from(count) * 360.0 / 128.0 + phase)
}

/// A brightness round 1 that differs from pixel to pixel, by up to half of `depth`.
fn grain(p: Vec3, depth: f64) -> f64 {
    1.0 + depth * (blobs(p + (0.5, 0.5, 0), Vec3::all(128.0)) - 0.5)
}

/// A point moved by up to half of `reach`, so that straight lines wander.
fn warped(p: Vec3, cells: f64, reach: f64) -> Vec3 {
    p + v(clouds(p, cells, 2) - 0.5, clouds(p + (40, 70, 30), cells, 2) - 0.5, 0) * reach
}

/// The colour that `share`, from 0 to 1, picks from an even run of them.
fn gradient(stops: &[u32], share: f64) -> Vec3 {
    let place = share.clamp(0.0, 0.9999) * (stops.len() - 1) as f64;
    colour(stops[place as usize]).mix(colour(stops[place as usize + 1]), place.fract())
}
