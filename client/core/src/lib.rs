//! A cub3d client with no window.
