//! Finds the nearest surface behind each sample. Each part is traced alone, and only inside its
//! own outline, which is what keeps hundreds of frames down to seconds.

use super::flame::Flame;
use super::model::Part;
use super::noise::random;
use super::paint::{Finish, Paint};
use super::shape::Shape;
use super::{Camera, Model, Vec3, v};

/// Along each side of a pixel.
pub const SAMPLES: usize = 2;
/// The height of a sample that meets nothing.
const EMPTY: f64 = -1e4;

pub struct Spot {
    pub colour: Vec3,
    pub normal: Vec3,
    pub paint: Paint,
}

/// What the camera sees, unlit, in reading order.
pub struct Relief {
    pub columns: usize,
    pub rows: usize,
    /// The z of each sample.
    pub heights: Vec<f64>,
    pub spots: Vec<Option<Spot>>,
    pub flames: Vec<Flame>,
}

pub fn trace(camera: &Camera, model: &Model) -> Relief {
    let (columns, rows) = (camera.width * SAMPLES, camera.height * SAMPLES);
    let mut heights = vec![EMPTY; columns * rows];
    let mut nearest = vec![None; columns * rows];
    let mut flames = Vec::new();
    for (number, part) in model.parts.iter().enumerate() {
        if let Finish::Flame { age } = part.paint.finish {
            let rim = part.place.origin
                + (part.place.direction(v(part.shape.bounds().x, 0, 0)).length(), 0, 0);
            let centre = camera.project(part.place.origin);
            flames.push(Flame {
                centre,
                radius: camera.project(rim).x - centre.x,
                tint: part.paint.colour,
                age,
            });
            continue;
        }
        let (low, high) = camera.outline(part);
        let span = |low: f64, high: f64, limit: usize| {
            (low * SAMPLES as f64) as usize..((high * SAMPLES as f64) as usize + 1).min(limit)
        };
        let eye = part.place.inward(camera.eye - part.place.origin);
        for row in span(low.y, high.y, rows) {
            for column in span(low.x, high.x, columns) {
                let index = row * columns + column;
                // The part is hidden here. The margin leaves faces in one plane to `march`.
                if heights[index] > high.z + 0.01 {
                    continue;
                }
                let ray = part.place.inward(camera.ray(column, row));
                let hidden_past = 1.0 - heights[index] / camera.eye.z;
                if let Some(reach) = march(&part.shape, eye, ray, hidden_past) {
                    heights[index] = camera.eye.z * (1.0 - reach);
                    nearest[index] = Some((number, eye + ray * reach));
                }
            }
        }
    }
    let spots = nearest.iter().map(|hit| hit.map(|(n, point)| spot(&model.parts[n], n, point)));
    Relief { columns, rows, heights, spots: spots.collect(), flames }
}

/// How many lengths of `ray` lie between `eye` and the shape, if fewer than `limit`.
fn march(shape: &Shape, eye: Vec3, ray: Vec3, limit: f64) -> Option<f64> {
    let per_unit = ray.map(|part| 1.0 / part);
    let (middle, spread) = (eye * per_unit * -1.0, shape.bounds() * per_unit.map(f64::abs));
    let (mut reach, end) = ((middle - spread).largest(), (middle + spread).smallest().min(limit));
    let stride = 1.0 / ray.length();
    for _ in 0..32 {
        if reach > end {
            break;
        }
        let distance = shape.distance(eye + ray * reach);
        if distance < 0.04 {
            return Some(reach);
        }
        reach += distance * stride;
    }
    None
}

fn spot(part: &Part, number: usize, point: Vec3) -> Spot {
    let normal = part.shape.normal(point);
    let seed = v(random(number as i32, 0), random(number as i32, 1), 0.3) * 128.0;
    let (colour, normal) = part.paint.surface(point, seed, normal, part.shape.edge(normal));
    Spot { colour, normal: part.place.direction(normal).unit(), paint: part.paint }
}
