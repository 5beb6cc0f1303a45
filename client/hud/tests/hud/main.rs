//! The HUD's pixels.

mod player;
mod screens;
#[allow(dead_code, reason = "the renderer's tests use the rest")]
#[path = "../../../render/tests/pixels/set.rs"]
mod set;
