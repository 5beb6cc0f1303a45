//! The file that a picture of a map is written to. A slip in naming it destroys nobody's work.

use cub3d_cub::{Options, Source};
use image::{ImageFormat, RgbImage};
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::path::Path;

/// Enough to tell any format by.
const SIGNATURE_BYTES: u64 = 16;

/// Replaces only a picture of this format, which neither `maps` nor those beyond their elevators use.
pub fn create_picture(
    path: &Path,
    format: ImageFormat,
    maps: &[Source],
    options: &Options,
) -> io::Result<File> {
    let create = || {
        // A pipe or a device holds nothing to lose.
        if path.is_file() {
            let mut start = Vec::new();
            File::open(path)?.take(SIGNATURE_BYTES).read_to_end(&mut start)?;
            if !start.is_empty() && image::guess_format(&start).ok() != Some(format) {
                let kind = format.extensions_str()[0].to_uppercase();
                let cause = format!("it exists, and is not a {kind} file; choose another name");
                return Err(io::Error::other(cause));
            }
            if let Some(map) = user_of(path, maps, options) {
                return Err(io::Error::other(format!("{map} needs it; choose another name")));
            }
        }
        File::create(path)
    };
    create().map_err(|cause| unwritable(path, cause))
}

pub fn save_png(
    picture: &RgbImage,
    path: &Path,
    map: &Source,
    options: &Options,
) -> io::Result<()> {
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).map_err(io::Error::other)?;
    let mut file = create_picture(path, ImageFormat::Png, std::slice::from_ref(map), options)?;
    file.write_all(png.get_ref()).map_err(|cause| unwritable(path, cause))
}

fn unwritable(path: &Path, cause: io::Error) -> io::Error {
    io::Error::other(format!("cannot write {}: {cause}", path.display()))
}

/// The name of a map that needs `path`. The maps are loaded afresh,
/// since a command may not open all that they need.
fn user_of(path: &Path, maps: &[Source], options: &Options) -> Option<String> {
    let mut options = Options { skip_assets: false, is_private: true, ..options.clone() };
    let mut waiting: Vec<_> = maps.iter().map(|map| (map.clone(), None)).collect();
    let mut seen = HashSet::new();
    while let Some((map, project)) = waiting.pop() {
        options.project = project;
        let mut report = cub3d_cub::load(&map, &options);
        report.follow_elevators(|next, project| {
            if matches!(next, Source::File(_)) && seen.insert(next.clone()) {
                waiting.push((next.clone(), Some(project.clone())));
            }
            Ok(())
        });
        let mut files = report.inputs.iter().filter(|input| input.is_file());
        if files.any(|input| same_file::is_same_file(input, path).unwrap_or(false)) {
            return Some(report.file);
        }
    }
    None
}
