//! Every sound, synthesised.

mod cues;
mod music;
mod track;
mod voice;

use crate::catalogue::Catalogue;

pub fn list(catalogue: &mut Catalogue) {
    for (name, track) in cues::all().into_iter().chain(music::all()) {
        catalogue.file(format!("sound/{name}.wav"), move || track.wav());
    }
}
