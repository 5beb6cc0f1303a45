//! A player's brain. It sees only what any client is told, and answers with ordinary inputs.

#![cfg_attr(not(test), forbid(clippy::disallowed_methods, clippy::disallowed_types))]

mod brain;
mod company;
mod duty;
mod fight;
mod jam;
mod roam;
mod route;
mod skill;
mod weapon;

pub use brain::Brain;
pub use skill::Skill;
