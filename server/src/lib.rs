//! The shell round a `cub3d_host::Host`: a thread, a clock, a port and a disk.

mod ban_file;
mod choice;
mod config;
mod disk;
mod handle;
mod links;
mod listing;
mod loader;
mod metrics;
mod pacing;
mod picture_file;
mod reach;
mod records;
mod reloader;
mod replays;
pub mod save_file;
mod server;
mod shell;
mod web;
mod zips;

pub use choice::{ChoiceError, SeveralMaps, choose_map, run_on_a_map};
pub use config::{Config, GameFlags, parse_minutes};
pub use cub3d_host::{Kept, SavedGame, default_map};
pub use disk::{Disk, MapFlags, Stamps};
pub use handle::ServerHandle;
pub use listing::Listing;
pub use loader::{MapFault, MapReader};
pub use pacing::Crew;
pub use picture_file::{create_picture, save_png};
pub use reach::{Reach, WebLink};
pub use replays::ReplayFolder;
pub use save_file::Saving;
pub use server::{Server, StartError};
pub use web::{WebError, WebFlags, find_site};
