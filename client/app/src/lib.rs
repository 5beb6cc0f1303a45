//! The game as a player meets it: input, menus, split-screen, chat, sound and replays.
//!
//! [`App::frame`] is handed events, the time and a canvas, and returns requests. A shell owns the
//! window, the network, the disk and the threads, and answers the requests with more events.

#![cfg_attr(not(test), forbid(clippy::disallowed_methods, clippy::disallowed_types))]

mod app;
pub mod connection;
mod demo;
mod feed;
mod flags;
mod flashes;
pub mod input;
mod media;
mod menu;
mod play;
mod replay;
mod resolution;
mod scene;
mod scores;
mod seat_hud;
pub mod settings;
mod shell;
mod sound;
pub mod stored;
mod teams;
#[cfg(test)]
mod tests;
mod votes;
mod words;

pub use app::{App, Graphics, Screen, SeatView};
pub use demo::Demo;
pub use media::{DecodeJob, DecodedLevel};
pub use menu::{MapChooser, OfferedMap};
pub use play::Play;
pub use replay::Replay;
pub use scores::as_text as scores_as_text;
pub use shell::{AppEvent, AppRequest, Dropped, InputMode};
pub use sound::{CHANNELS, SAMPLE_RATE};

/// A page opens no port, searches no network, cannot quit, and shares its keys with the browser.
const IS_IN_BROWSER: bool = cfg!(target_family = "wasm");
