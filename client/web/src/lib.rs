//! The browser's shell round the same `App` as the desktop's.
//!
//! The scripts in `page` own the document, the clock and the connection. They tell `Events` what
//! the player did and ask `Game` for each frame, and `Game` asks the `Page` for the rest.

// In a browser, the standard library has no disk or clock.
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod art;
mod bench;
mod events;
mod game;
mod local;
mod page;
mod room;
mod saves;
mod servers;
mod settings;

pub use art::{supply_art, wanted_art};
pub use bench::Bench;
pub use events::Events;
pub use game::Game;
pub use room::{Project, Room};
