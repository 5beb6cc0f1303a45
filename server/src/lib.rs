//! The authoritative cub3d server.
