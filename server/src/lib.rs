//! The authoritative cub3d server.

pub mod check;
