//! The pieces that a hit knocks off a body. They fly in arcs, lie for a while, and shrink away.

use super::beams::noise;
use super::{Effect, WorldView};
use cub3d_protocol::level::{FileId, KindId};
use cub3d_sim::{Angle, Body, Fixed, Point};

const PIECES_OF_A_HIT: f64 = 2.0;
const PIECES_OF_A_DEATH: f64 = 7.0;
/// A large body has this many times as many for each cell of its bulk, and throws them further.
const PIECES_BY_BULK: f64 = 4.0;
/// In walls a second, squared.
const GRAVITY: f64 = 5.0;
const FLOOR_LIFT: f64 = -0.47;
const LIFE_SECONDS: f64 = 3.5;

pub struct Piece {
    picture: FileId,
    /// It keeps its yaw.
    start: Body,
    distance: f64,
    /// Its speed upward at the start, in walls a second.
    rise: f64,
    born: f64,
}

impl Piece {
    pub fn burst(
        kind: KindId,
        is_death: bool,
        position: Point,
        view: &WorldView,
    ) -> impl Iterator<Item = Piece> {
        let pictures = view.level.kind(kind).character().map_or(&[][..], |it| &it.debris.frames);
        let size = 1.0 + PIECES_BY_BULK * view.level.bulk(kind).cells();
        let count = if is_death { PIECES_OF_A_DEATH * size } else { PIECES_OF_A_HIT };
        let force = if is_death { size.sqrt() } else { 0.6 };
        (0..count as u8).filter_map(move |number| {
            let seed = 13.0 * view.seconds + position.x.cells() + f64::from(number);
            let [which, way, far, high] = [0.1, 0.3, 0.5, 0.7].map(|it| noise(seed + it).abs());
            let start = Body { position, yaw: Angle::from_degrees(360.0 * way) };
            let (end, _) = view.terrain.cast(start, Fixed::from_cells(force * (0.3 + far)));
            Some(Piece {
                picture: *pictures.get((which * pictures.len() as f64) as usize)?,
                start,
                distance: position.distance(end).cells(),
                rise: force * (0.4 + 1.4 * high),
                born: view.seconds,
            })
        })
    }

    /// None once it is gone.
    pub fn effect(&self, now: f64) -> Option<Effect> {
        let age = Some((now - self.born).max(0.0)).filter(|age| *age < LIFE_SECONDS)?;
        let flight =
            (self.rise + (self.rise.powi(2) - 2.0 * GRAVITY * FLOOR_LIFT).sqrt()) / GRAVITY;
        let time = age.min(flight);
        let flown = Fixed::from_cells(self.distance * time / flight);
        Some(Effect {
            picture: self.picture,
            position: self.start.position.toward(self.start.yaw, flown),
            lift: time * (self.rise - GRAVITY * time / 2.0),
            scale: 0.75 * (LIFE_SECONDS - age).min(1.0),
            glows: false,
            light: None,
        })
    }
}
