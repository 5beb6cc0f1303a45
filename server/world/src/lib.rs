//! The rules of play. `docs/gameplay.md` states them with their constants.
//!
//! A world is a pure function of its level, its seed and its inputs: it reads no clock, keeps no
//! float and walks everything in a fixed order. A tick visits only players, the monsters near
//! them and doors on the move, so the size of a map costs memory and no time.

mod act;
mod ai;
mod aim;
mod blasts;
mod blocks;
mod carried;
mod character;
mod damage;
mod death;
mod difficulty;
mod doors;
mod drops;
mod flood;
mod locks;
mod players;
mod progress;
mod projectiles;
mod sight;
mod spawn;
mod things;
mod world;

pub use carried::Carried;
pub use difficulty::Difficulty;
pub use progress::Progress;
pub use sight::Lookout;
pub use world::{Command, Outcome, Setup, World};
