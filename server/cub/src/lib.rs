//! Turns .cub text into a validated level.
