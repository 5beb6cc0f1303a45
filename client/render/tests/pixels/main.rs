//! The world's pixels, on small maps whose pictures are spelt out in letters (see `set`).

mod animation;
mod atmosphere;
mod doors;
mod extremes;
mod huge;
mod set;
mod sky;
mod sprites;
mod transparency;
mod walls;
