//! All that is drawn over the world.

#![cfg_attr(not(test), forbid(clippy::disallowed_methods, clippy::disallowed_types))]

mod menu;
mod messages;
mod minimap;
mod player;
mod scores;
mod state;
mod status;
mod text;
mod ui;

pub use menu::{MenuLayout, MenuPage, MenuRow, MenuValue};
pub use messages::{Headline, Notice, TextField};
pub use scores::{ColouredName, KillLine, NameTag, ScoreRow, Scoreboard, Standing, TallyCard};
pub use state::{Blow, DebugOverlay, HudLayers, HudState, NetSample};
pub use text::glyph::Lettering;
pub use ui::Hud;
