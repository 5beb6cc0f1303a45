//! What the loader refuses, beyond the limits of a level in `cub3d_protocol::limits`.

/// A map with all that it includes.
pub const MAX_TEXT_BYTES: usize = 16 << 20;
pub const MAX_INCLUDE_DEPTH: usize = 8;
/// `INCLUDE` lines, over a map and all that it includes.
pub(crate) const MAX_INCLUDES: usize = 256;
/// The name of a definition, such as `gunner`.
pub const MAX_NAME_BYTES: usize = 24;
/// How many times one definition can be `LIKE` the next.
pub const MAX_LIKE_DEPTH: usize = 8;
/// A player's key ring has a bit for each.
pub const MAX_ITEMS: usize = u128::BITS as usize;
/// Frames taken from another project's sheet, or from its list of paths. The rest are left out.
pub const MAX_STRIP_FRAMES: usize = 64;
/// Different paths of pictures and sounds, found or not.
pub const MAX_PATHS: usize = 8_192;
pub(crate) const MAX_PATH_BYTES: usize = 1_024;
/// Frames, directions and sounds over a whole level. It keeps the level small enough to send.
pub(crate) const MAX_FRAMES: usize = 1_000_000;
/// Further diagnostics with the same code are only counted.
pub const MAX_DIAGNOSTICS_PER_CODE: usize = 50;
/// A zip, and also all its files unpacked.
pub const MAX_ZIP_BYTES: u64 = 1 << 30;
/// Files and folders in a zip.
pub const MAX_ZIP_ENTRIES: usize = 100_000;
/// The `.cub` files in a zip, or in a folder that a map is chosen from.
pub const MAX_ZIP_MAPS: usize = 2_000;
/// The text of all a zip's maps. A file counts each time that it is included.
pub(crate) const MAX_ZIP_TEXT_BYTES: u64 = 128 << 20;
pub(crate) const MAX_MANIFEST_BYTES: usize = 64 << 10;
/// The parts of a path in a zip. A deeper file is ignored.
pub(crate) const MAX_ZIP_DEPTH: usize = 32;
/// What is read of a zip to learn its entries.
pub(crate) const MAX_ZIP_LISTING_BYTES: usize = 32 << 20;
