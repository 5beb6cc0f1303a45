//! Pictures that fill a cell's face, and skies. All are built round the origin, facing z.

mod decks;
mod doors;
mod living;
mod machines;
mod mechanisms;
mod skies;
mod themes;
mod trim;
mod walls;

use crate::catalogue::Catalogue;
use crate::studio::{Camera, Model};

pub fn list(catalogue: &mut Catalogue) {
    decks::list(catalogue);
    doors::list(catalogue);
    living::list(catalogue);
    machines::list(catalogue);
    mechanisms::list(catalogue);
    skies::list(catalogue);
    themes::list(catalogue);
    walls::list(catalogue);
}

fn surface(catalogue: &mut Catalogue, name: &str, build: impl FnOnce(&mut Model) + Send + 'static) {
    catalogue.picture(name, || Camera::surface(&Model::new(build)));
}
