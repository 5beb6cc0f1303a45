//! Ways to cut a wall's picture into pieces that meet at its edges.

use super::noise::random;
use super::{Vec3, v};

/// The piece that a point lies in.
#[derive(Clone, Copy)]
pub struct Piece {
    /// From the piece's centre to the point.
    pub offset: Vec3,
    /// How far the point is from the nearest joint.
    pub inset: f64,
    /// From 0 to 1, and the same all over the piece.
    pub luck: f64,
}

/// Oblongs in rows. Every other row is moved along by `stagger` times the length of one.
pub fn bricks(point: Vec3, (across, up): (i32, i32), stagger: f64) -> Piece {
    let size = v(128.0 / f64::from(across), 128.0 / f64::from(up), 0);
    let y = (point.y + 64.0) / size.y;
    let x = (point.x + 64.0) / size.x + y.floor().rem_euclid(2.0) * stagger;
    let offset = v(x - x.floor() - 0.5, y - y.floor() - 0.5, 0) * size;
    let inset = (size.x / 2.0 - offset.x.abs()).min(size.y / 2.0 - offset.y.abs());
    let luck = random((x.floor() as i32).rem_euclid(across), (y.floor() as i32).rem_euclid(up));
    Piece { offset, inset, luck }
}

/// Uneven pieces, as of cracked ice.
pub fn shards(point: Vec3, counts: (i32, i32)) -> Piece {
    voronoi(point, counts, |column, row| v(random(column + 31, row), random(column + 67, row), 0))
}

/// A honeycomb, with an even number of rows.
pub fn hexagons(point: Vec3, counts: (i32, i32)) -> Piece {
    voronoi(point, counts, |_, row| v(0.25 + 0.5 * f64::from(row % 2), 0.5, 0))
}

/// Each square of a grid has a `site` in it, and each point belongs to the nearest.
fn voronoi(point: Vec3, (across, up): (i32, i32), site: impl Fn(i32, i32) -> Vec3) -> Piece {
    let size = v(128.0 / f64::from(across), 128.0 / f64::from(up), 0);
    let here = v((point.x + 64.0) / size.x, (point.y + 64.0) / size.y, 0);
    let sites: [(Vec3, f64); 9] = std::array::from_fn(|n| {
        let (x, y) = (here.x.floor() + (n % 3) as f64 - 1.0, here.y.floor() + (n / 3) as f64 - 1.0);
        let (column, row) = ((x as i32).rem_euclid(across), (y as i32).rem_euclid(up));
        (here - (x, y, 0) - site(column, row), random(column, row))
    });
    let nearer = |a: (Vec3, f64), b: (Vec3, f64)| if a.0.dot(a.0) <= b.0.dot(b.0) { a } else { b };
    let (own, luck) = sites.into_iter().fold(sites[0], nearer);
    let joints = sites.iter().filter(|(other, _)| *other != own).map(|&(other, _)| {
        let normal = (other - own) * v(1.0 / size.x, 1.0 / size.y, 0);
        (other + own).dot(other - own) / (2.0 * normal.length())
    });
    Piece { offset: own * size, inset: joints.fold(f64::MAX, f64::min), luck }
}
