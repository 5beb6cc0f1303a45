//! The built-in pictures and sounds, which the page fetches. A file goes by its place in `FILES`.

use cub3d_assets::builtin::{FILES, File};
use wasm_bindgen::prelude::*;

/// The files that have been asked for in vain since the last call.
#[wasm_bindgen(js_name = wantedArt)]
pub fn wanted_art() -> Vec<u16> {
    (0..).zip(FILES).filter(|(_, file)| file.take_want()).map(|(place, _)| place).collect()
}

/// A bundle is its files' contents, one after another.
#[wasm_bindgen(js_name = supplyArt)]
pub fn supply_art(places: &[u16], mut bundle: &[u8]) -> Result<(), String> {
    for file in places.iter().map(|place| &FILES[usize::from(*place)]) {
        file.supply(bundle.split_off(..file.size).ok_or("a file of art is cut short")?);
    }
    Ok(())
}

/// The files that some work lacked.
#[derive(Default)]
pub struct Lack(Vec<&'static File>);

impl Lack {
    /// Does the work, unless it would lack what it lacked before. None if it must be done again.
    pub fn attempt<T>(&mut self, work: impl FnOnce() -> T) -> Option<T> {
        let done = self.0.is_empty().then(work);
        self.0.extend(FILES.iter().filter(|file| done.is_some() && file.take_want()));
        let is_whole = self.0.is_empty();
        // Asking for them again is what has the page fetch them.
        self.0.retain(|file| file.content().is_none());
        done.filter(|_| is_whole)
    }
}
