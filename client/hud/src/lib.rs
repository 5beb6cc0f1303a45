//! All that is drawn over the world.

#![cfg_attr(not(test), forbid(clippy::disallowed_methods, clippy::disallowed_types))]

mod crosshair;
mod held;
mod menu;
mod messages;
mod minimap;
mod player;
mod scores;
mod standing;
mod state;
mod status;
mod text;
mod ui;
mod votes;
mod waypoints;

pub use crosshair::Crosshair;
pub use menu::{MenuLayout, MenuPage, MenuRow, MenuValue};
pub use messages::{Headline, Notice, TextField};
pub use scores::{ColouredName, KillLine, NameTag, ScoreRow, Scoreboard, TallyCard};
pub use standing::{Badge, Standing};
pub use state::{Blow, DebugOverlay, HudLayers, HudState, NetSample};
pub use text::glyph::Lettering;
pub use ui::Hud;
pub use votes::{MapOffer, VoteCard};
pub use waypoints::{Symbol, Waypoint};
