//! A scene and a camera to pixels, with no knowledge of the network or the window.
//!
//! Decode a level's pictures once into an [`Art`]. Then, for each frame, wrap the frame buffer
//! in a [`Canvas`], cut it up with [`split_screen`], and give each view to [`Renderer::draw`].
//! Pixels are `0x00RRGGBB`.

#![cfg_attr(not(test), forbid(clippy::disallowed_methods, clippy::disallowed_types))]

mod art;
mod blit;
mod canvas;
mod lanes;
mod layout;
mod light;
mod paint;
mod relief;
mod scene;
mod stage;
mod texture;
mod world;

pub use art::{Art, ArtError};
pub use blit::{FloatRect, Tint};
pub use canvas::{Canvas, Rect, split_screen};
pub use light::Light;
pub use paint::{Mask, Rgba, palette};
pub use scene::{
    Beam, Camera, Change, Flash, Posture, Projection, Scene, SceneFigure, Subject, TEAM_COLOURS,
};
pub use texture::Texture;
pub use world::Renderer;
