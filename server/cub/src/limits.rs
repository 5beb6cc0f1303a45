//! What the loader refuses, beyond the limits of a level in `cub3d_protocol::limits`.

/// A map with all that it includes.
pub const MAX_TEXT_BYTES: usize = 16 << 20;
pub const MAX_INCLUDE_DEPTH: usize = 8;
/// `INCLUDE` lines, over a map and all that it includes.
pub(crate) const MAX_INCLUDES: usize = 256;
/// Different paths of pictures and sounds, found or not.
pub const MAX_PATHS: usize = 8_192;
pub(crate) const MAX_PATH_BYTES: usize = 1_024;
/// Frames, directions and sounds over a whole level. It keeps the level small enough to send.
pub(crate) const MAX_FRAMES: usize = 1_000_000;
/// Further diagnostics with the same code are only counted.
pub const MAX_DIAGNOSTICS_PER_CODE: usize = 50;
