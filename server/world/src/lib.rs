//! The rules of play. `docs/gameplay.md` states them with their constants.
//!
//! A world is a pure function of its level, its seed and its inputs: it reads no clock, keeps no
//! float and walks everything in a fixed order. A tick visits only players, the monsters near
//! them and doors on the move, so the size of a map costs memory and no time.

#![cfg_attr(not(test), forbid(clippy::disallowed_methods, clippy::disallowed_types))]

mod act;
mod ai;
mod aim;
mod bases;
mod blocks;
mod checkpoints;
mod damage;
mod difficulty;
mod doors;
mod drops;
mod flags;
mod floors;
mod interest;
mod lives;
pub mod modes;
mod players;
mod push_walls;
mod ruleset;
mod saved;
mod sight;
mod signals;
mod spawners;
mod state;
mod walk;
mod waves;
mod workers;
mod world;

pub use difficulty::Difficulty;
pub use interest::{Indices, Interest};
pub use ruleset::{Ruleset, Spawning, Victim};
pub use saved::{SavedWorld, layout};
pub use state::{Carried, Progress, State};
pub use workers::{Workers, spread};
pub use world::{Command, Outcome, Setup, World};
