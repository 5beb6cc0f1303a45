//! The one map that a name stands for, when it may be that of a folder or a zip.

use crate::disk::Disk;
use crate::listing::Listing;
use cub3d_cub::{JudgedMap, Options, Source, printable};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fmt, io};

#[derive(Debug, thiserror::Error)]
pub enum ChoiceError {
    #[error("{0}")]
    Several(SeveralMaps),
    #[error(transparent)]
    Unreadable(#[from] io::Error),
}

/// A folder or a zip whose map somebody has to choose. It is displayed as a list.
#[derive(Debug)]
pub struct SeveralMaps {
    pub path: PathBuf,
    /// Those that can be played come first.
    pub maps: Vec<JudgedMap>,
}

/// The map that a command line names, or else the hub.
pub fn choose_map(path: Option<&Path>, options: &Options) -> Result<Source, ChoiceError> {
    let Some(path) = path.filter(|path| Listing::is_at(path)) else {
        return Ok(Disk::map(path));
    };
    let collection = Listing::find_as_in_a_zip(path)?;
    if let Some(start) = collection.start(&Disk)? {
        return Ok(Disk::map(Some(start)));
    }
    let maps = collection.maps(options)?;
    if let [only] = &maps[..] {
        return Ok(Disk::map(Some(only)));
    }
    let maps = collection.rank(maps, options);
    Err(ChoiceError::Several(SeveralMaps { path: path.to_owned(), maps }))
}

impl SeveralMaps {
    /// What to do, on one line.
    pub fn summary(&self) -> String {
        let first = self.maps.first().filter(|map| map.verdict.is_ok());
        let advice = first.map_or("none can be played".to_owned(), |map| {
            let path = map.path.to_string_lossy();
            let quote = if path.contains([' ', '(', '&', '\'']) { "\"" } else { "" };
            format!("name one, as in {quote}{path}{quote}")
        });
        printable(&format!("{} holds {} maps; {advice}", self.path.display(), self.maps.len()))
    }
}

/// The summary comes last, where a long list does not push it off the screen.
impl fmt::Display for SeveralMaps {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "there is more than one map")?;
        for group in self.maps.chunk_by(|a, b| a.verdict.is_ok() == b.verdict.is_ok()) {
            write!(f, "\n\n{}", if group[0].verdict.is_ok() { "Playable:" } else { "Invalid:" })?;
            for JudgedMap { path, verdict } in group {
                write!(f, "\n  {}", printable(&path.to_string_lossy()))?;
                verdict.as_ref().err().map_or(Ok(()), |fault| write!(f, ": {fault}"))?;
            }
        }
        write!(f, "\n\n{}", self.summary())
    }
}

/// As `cub3d_cli::run_program`, but to name several maps where one is wanted is wrong usage.
pub fn run_on_a_map(name: &str, work: impl FnOnce() -> anyhow::Result<ExitCode>) -> ExitCode {
    let mut is_misuse = false;
    let judge = |error: &anyhow::Error| {
        is_misuse = matches!(error.downcast_ref(), Some(ChoiceError::Several(_)));
    };
    let status = cub3d_cli::run_program(name, || work().inspect_err(judge));
    if is_misuse { ExitCode::from(2) } else { status }
}
