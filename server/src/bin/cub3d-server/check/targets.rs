//! The maps that a command line names, directly or by their folder.

use cub3d_cub::{Options, Source, includes, is_map_name};
use cub3d_server::Disk;
use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Targets {
    pub maps: Vec<Source>,
    /// All that were looked in.
    pub folders: Vec<PathBuf>,
}

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Targets {
    pub fn find(paths: &[PathBuf], options: &Options) -> io::Result<Targets> {
        let mut targets = Targets::default();
        for path in paths {
            if is_standard_input(path) {
                targets.maps.push(read_standard_input()?);
            } else if path.is_dir() {
                let before = targets.maps.len();
                targets.search(path)?;
                if targets.maps.len() == before {
                    return Err(io::Error::other(format!("{} holds no .cub file", path.display())));
                }
                let found = targets.maps.split_off(before);
                targets.maps.extend(without_includes(found, options));
            } else if path.exists() {
                // Spelt as it was typed, so that a script can match the answers to its questions.
                targets.maps.push(Source::File(path.clone()));
            } else {
                targets.maps.push(Source::named(path, &Disk));
            }
        }
        Ok(targets)
    }

    /// Links to folders are not followed, since they can lead in a circle.
    fn search(&mut self, folder: &Path) -> io::Result<()> {
        let listing = folder.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let unreadable = |error| io::Error::other(format!("{}: {error}", folder.display()));
        let mut entries = listing.map_err(unreadable)?;
        entries.sort_by_key(|entry| entry.file_name());
        self.folders.push(folder.to_owned());
        for entry in entries {
            let path = entry.path();
            if entry.file_type()?.is_dir() {
                self.search(&path)?;
            } else if is_map_name(&path) {
                self.maps.push(Source::File(path));
            }
        }
        Ok(())
    }
}

/// Leaves out each file that has no grid and is included by one that has.
fn without_includes(files: Vec<Source>, options: &Options) -> impl Iterator<Item = Source> {
    let includes: Vec<_> = files.iter().map(|file| includes(file, options)).collect();
    let included: HashSet<Source> = includes.iter().flatten().flatten().cloned().collect();
    files.into_iter().zip(includes).filter_map(move |(file, includes)| {
        (includes.is_some() || !included.contains(&file.canonical(&Disk))).then_some(file)
    })
}

fn read_standard_input() -> io::Result<Source> {
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl+Z and Enter" } else { "Ctrl+D" };
        cub3d_cli::note!("Type the rows, then {end} on a line of its own.");
    }
    Source::from_reader("-", io::stdin().lock())
}
