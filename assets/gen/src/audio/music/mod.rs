//! The music of each area, arranged into scores that the game synthesises.
//!
//! A piece is written as a lead sheet is: chords, tunes, and figures that follow the chords.

mod arrange;
mod band;
mod pieces;

use crate::catalogue::Catalogue;

pub fn list(catalogue: &mut Catalogue) {
    for piece in pieces::ALL {
        catalogue.file(format!("sound/music-{}.score", piece.name), move || piece.score().into());
    }
}
