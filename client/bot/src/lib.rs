//! Headless cub3d players.
