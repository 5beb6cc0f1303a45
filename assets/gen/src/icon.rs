//! The program's icon, a block of wall with a lit doorway, in the file that each desktop wants.

use crate::catalogue::Catalogue;
use crate::studio::paint::colour;
use crate::studio::{Picture, Pixel, Vec3, cos};
use image::codecs::png::CompressionType;

/// Along each side of a pixel.
const SAMPLES: usize = 4;
/// The cube's edge, as a share of the icon's side.
const EDGE: f64 = 0.48;
const COURSES: f64 = 4.0;

pub fn list(catalogue: &mut Catalogue) {
    for side in [64, 256] {
        catalogue.file(format!("icon/{side}.png"), move || png(side));
    }
    catalogue.file("icon/cub3d.ico".into(), || ico(&[16, 24, 32, 48, 256]));
    catalogue.file("icon/cub3d.icns".into(), || icns(&[(b"ic07", 128), (b"ic09", 512)]));
}

fn png(side: usize) -> Vec<u8> {
    let pixel = |x, y| {
        let place = |pixel, sample| {
            ((pixel * SAMPLES + sample) as f64 + 0.5) / (side * SAMPLES) as f64 - 0.5
        };
        let samples = (0..SAMPLES * SAMPLES).map(|it| (it % SAMPLES, it / SAMPLES));
        let hits: Vec<_> = samples.filter_map(|(i, j)| cube(place(x, i), place(y, j))).collect();
        let sum = hits.iter().fold(Vec3::ZERO, |sum, hit| sum + *hit);
        let alpha = hits.len() as f64 / (SAMPLES * SAMPLES) as f64;
        Pixel { colour: sum * (1.0 / hits.len().max(1) as f64), alpha }
    };
    Picture::new(side, side, pixel).png_with(CompressionType::Best)
}

/// The colour at a place right of the icon's middle and below it, where the nearest corner is.
fn cube(x: f64, y: f64) -> Option<Vec3> {
    // On a side, from 0 to 1: away from the nearest edge, and down from the top.
    let along = x.abs() / (EDGE * cos(30));
    let down = y / EDGE + along / 2.0;
    let (brick, shadow) = (colour(0xF08A30), colour(0x1C1410));
    Some(match () {
        _ if along > 1.0 || !(along - 1.0..1.0).contains(&down) => return None,
        _ if along > 0.96 || !(along - 0.955..0.955).contains(&down) => shadow,
        _ if down < 0.0 => colour(0xFFC878),
        _ if x < 0.0 => brick * masonry(along, down),
        _ if (along - 0.5).abs() < 0.21 && down > 0.3 => {
            colour(0x30C0F0).mix(colour(0xE0FCFF), down * down)
        }
        _ if (along - 0.5).abs() < 0.27 && down > 0.24 => shadow,
        _ => brick * (0.4 * masonry(along, down)),
    })
}

/// The brightness of a wall, which is dark in its joints.
fn masonry(along: f64, down: f64) -> f64 {
    let (course, across) = ((down * COURSES).floor(), (down * COURSES).fract());
    let is_joint = across > 0.88 || (along * 2.0 + course / 2.0).fract() > 0.93;
    if is_joint { 0.4 } else { 1.0 }
}

/// For Windows: a directory, and then a PNG file for each side.
fn ico(sides: &[usize]) -> Vec<u8> {
    let mut file: Vec<u8> = [0, 1, sides.len() as u16].map(u16::to_le_bytes).concat();
    let (first, mut pictures) = (file.len() + 16 * sides.len(), Vec::new());
    for &side in sides {
        let picture = png(side);
        // A side of 256 is written as 0. Then come no palette, one plane and 32 bits a pixel.
        file.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        file.extend(
            [picture.len(), first + pictures.len()].map(|it| (it as u32).to_le_bytes()).concat(),
        );
        pictures.extend(picture);
    }
    [file, pictures].concat()
}

/// For macOS: a chunk that holds a chunk for each side.
fn icns(sides: &[(&[u8; 4], usize)]) -> Vec<u8> {
    let chunk = |name: &[u8; 4], body: Vec<u8>| {
        [name, &(body.len() as u32 + 8).to_be_bytes(), &body[..]].concat()
    };
    chunk(b"icns", sides.iter().flat_map(|(name, side)| chunk(name, png(*side))).collect())
}
