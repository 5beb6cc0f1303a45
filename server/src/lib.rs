//! The authoritative cub3d server.
//!
//! A [`Host`] is handed packets and ticks, and asked for packets back, so a test can run it on a
//! simulated link. A [`Server`] is a host on a thread, with a clock, a port and a disk.

mod archive;
mod blueprint;
mod game_flags;
mod host;
mod picture_file;
mod settings;
mod shell;

pub use archive::Archive;
pub use blueprint::Blueprint;
pub use cub3d_world::Difficulty;
pub use game_flags::GameFlags;
pub use host::{Ban, BanChange, Footage, Host, MapRequest, Origin, PeerId, PlayerStatus, Status};
pub use picture_file::{create_picture, save_png};
pub use settings::{Elevators, Settings};
pub use shell::{Remote, Server, StartError};
