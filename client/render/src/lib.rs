//! A scene and a camera to pixels, with no knowledge of the network or the window.
//!
//! Decode a level's pictures once into an [`Art`]. Then, for each frame, wrap the frame buffer
//! in a [`Canvas`], cut it up with [`split_screen`], and give each view to [`Renderer::draw`]
//! and then to [`Hud::draw`]. Pixels are `0x00RRGGBB`.

#![cfg_attr(not(test), forbid(clippy::disallowed_methods, clippy::disallowed_types))]

mod art;
mod budget;
mod camera;
mod canvas;
mod hud;
mod lanes;
mod light;
mod paint;
mod pairs;
mod scene;
mod stamp;
mod text;
mod texture;
mod world;

pub use art::{Art, ArtError};
pub use camera::Camera;
pub use canvas::{Canvas, Rect, split_screen};
pub use hud::{
    Blow, DebugOverlay, Entry, Headline, Hud, HudLayers, HudState, KillLine, MenuLayout, MenuPage,
    MenuRow, MenuValue, Name, NameTag, NetSample, Notice, ScoreRow, Scoreboard, Standing,
    TallyCard,
};
pub use paint::{Rgba, palette};
pub use scene::{Figure, Posture, Scene, Subject};
pub use world::Renderer;

use text::{Align, TextStyle, Typeface};
