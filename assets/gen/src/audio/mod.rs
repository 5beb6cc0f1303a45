//! Every sound, synthesised.

mod cues;
mod loops;
mod music;
mod track;
mod voice;

use crate::catalogue::Catalogue;

pub fn list(catalogue: &mut Catalogue) {
    for (name, track) in cues::all().into_iter().chain(loops::all()) {
        catalogue.file(format!("sound/{name}.wav"), move || track.wav());
    }
    music::list(catalogue);
}
