//! Every size, depth and rate that one side may ask of the other, and what happens past it.

use cub3d_sim::Ticks;

// Levels. The loader refuses a map past these, and a client refuses such a level.

pub const MAX_GRID_SIDE: usize = 16_384;
pub const MAX_GRID_CELLS: usize = 4_194_304;
/// Doors, characters and drops in one world.
pub const MAX_ENTITIES: usize = 60_000;
pub const MAX_LEVEL_FILES: usize = 4_096;
/// A level's pictures and sounds together, as sent.
pub const MAX_LEVEL_FILE_BYTES: u64 = 256 << 20;
/// The same once decoded.
pub const MAX_LEVEL_DECODED_BYTES: u64 = 1 << 30;
/// The encoded description of a level: its grid and its definitions.
pub const MAX_LEVEL_BYTES: usize = 16 << 20;
pub const MAX_DIRECTIONS: usize = 360;
/// A map's title, or an item's name or description. The loader cuts a longer one.
pub const MAX_LEVEL_TEXT_CHARS: usize = 200;

// Time.

/// How far back an input may claim to have met a door or seen a target. An older claim is
/// moved up to this, so lying about latency gains no more than a slow link would.
pub const MAX_REWIND: Ticks = Ticks::from_millis(250);
