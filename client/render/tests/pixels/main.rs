//! The world's pixels, on small maps whose pictures are spelt out in letters (see `set`).

mod agreement;
mod animation;
mod atmosphere;
mod changes;
mod doors;
mod extremes;
mod height;
mod huge;
mod reference;
mod scale;
mod set;
mod sky;
mod sprites;
mod transparency;
mod walls;
