//! Draws the built-in art and synthesises its sound: the same bytes on every run and platform.
//!
//! `studio` holds the tools. `surfaces`, `figures` and `things` are the models, and `audio` the
//! sounds. The files in `assets/kit` give them their symbols and their rules.

mod audio;
mod catalogue;
mod figures;
mod icon;
mod studio;
mod surfaces;
mod things;

use std::collections::BTreeMap;

/// The folders of `assets` that hold nothing but what `generate` makes.
pub const FOLDERS: [&str; 3] = ["art", "icon", "sound"];

/// The bytes of each file whose path from `assets` starts with `prefix`, by that path.
pub fn generate(prefix: &str) -> BTreeMap<String, Vec<u8>> {
    let mut catalogue = catalogue::Catalogue::default();
    audio::list(&mut catalogue);
    figures::list(&mut catalogue);
    icon::list(&mut catalogue);
    surfaces::list(&mut catalogue);
    things::list(&mut catalogue);
    catalogue.make(prefix)
}
