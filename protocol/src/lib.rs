//! What a cub3d server and its clients say to each other.

mod hash;
pub mod level;
pub mod limits;

pub use hash::Hash;
