//! The rules of play, each as a scenario on a small map.

mod aim;
mod bases;
mod blasts;
mod damage;
mod death;
mod determinism;
mod difficulty;
mod doors;
mod drops;
mod fighting;
mod flags;
mod hunting;
mod locks;
mod modes;
mod movement;
mod noise;
mod pellets;
mod perception;
mod progress;
mod projectiles;
mod rewind;
mod scenario;
mod slots;
mod spawning;
mod travel;
mod waves;
