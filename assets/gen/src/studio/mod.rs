//! The tools that make every picture: solids are placed in a model, traced, lit and saved.
//!
//! One unit is one pixel of a wall, which is 128 high. x runs to the viewer's right, y up and z
//! toward the viewer.

mod bmp;
mod camera;
mod emboss;
mod flame;
mod lettering;
mod light;
mod model;
pub mod mosaic;
pub mod noise;
pub mod paint;
mod palette;
mod picture;
mod png;
mod shape;
mod space;
mod trace;

pub use camera::Camera;
pub use model::Model;
pub use picture::{Picture, Pixel};
pub use space::{Number, Place, Point, Vec3, at, cos, ramp, sin, v};
