//! The rules of play, each as a scenario on a small map.

mod aim;
mod damage;
mod death;
mod determinism;
mod difficulty;
mod doors;
mod drops;
mod fighting;
mod hunting;
mod movement;
mod perception;
mod progress;
mod rewind;
mod scenario;
mod spawning;
mod travel;
