//! A player's brain. It sees only what any client is told, and answers with ordinary inputs.

mod brain;
mod fight;
mod jam;
mod roam;
mod route;
mod skill;
mod steer;

pub use brain::Brain;
pub use skill::Skill;
