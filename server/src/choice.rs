//! The one map that a name stands for, when it may be that of a folder or a zip.

use crate::collection::Collection;
use crate::disk::Disk;
use cub3d_cub::{Options, Rules, Severity, Source, printable};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fmt, io};

/// Projects keep maps that their own parser must refuse under such names. Many of them load here.
const TEST_WORDS: [&str; 10] =
    ["bad", "broken", "err", "error", "fail", "incorrect", "invalid", "ko", "missing", "wrong"];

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

#[derive(Debug)]
pub struct JudgedMap {
    /// What names it on a command line.
    pub path: PathBuf,
    /// Its width and height, or its first error.
    pub verdict: Result<(usize, usize), String>,
}

/// The map that a command line names, or else the hub.
pub fn choose_map(path: Option<&Path>, options: &Options) -> Result<Source, ChoiceError> {
    let Some(path) = path.filter(|path| Collection::is_at(path)) else {
        return Ok(Disk::map(path));
    };
    let collection = Collection::find_as_in_a_zip(path)?;
    if let Some(start) = collection.start()? {
        return Ok(Disk::map(Some(start)));
    }
    let maps = collection.maps(options)?;
    if let [only] = &maps[..] {
        return Ok(Disk::map(Some(only)));
    }
    // Only the strict rules refuse a map for a missing picture.
    let options = Options { skip_assets: options.rules == Rules::Default, ..options.clone() };
    let mut maps: Vec<_> = maps.into_iter().map(|map| judge(map, &options)).collect();
    let is_test = |map: &JudgedMap| is_named_as_a_test(map.path.strip_prefix(path).unwrap_or(path));
    maps.sort_by_cached_key(|map| (map.verdict.is_err(), is_test(map)));
    Err(ChoiceError::Several(SeveralMaps { path: path.to_owned(), maps }))
}

fn judge(path: PathBuf, options: &Options) -> JudgedMap {
    let report = cub3d_cub::load(&Source::File(path.clone()), options);
    let error = report.diagnostics.iter().find(|found| found.severity == Severity::Error);
    let size = report.plan.as_ref().map(|plan| (plan.width, plan.height)).unwrap_or_default();
    JudgedMap { path, verdict: error.map_or(Ok(size), |error| Err(error.message.clone())) }
}

fn is_named_as_a_test(path: &Path) -> bool {
    let path = path.to_string_lossy().to_lowercase();
    let mut words = path.split(|letter: char| !letter.is_alphabetic());
    words.any(|word| TEST_WORDS.contains(&word.trim_end_matches('s')))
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
    let outcome = work();
    let cause = outcome.as_ref().err().and_then(anyhow::Error::downcast_ref);
    let is_misuse = matches!(cause, Some(ChoiceError::Several(_)));
    let status = cub3d_cli::run_program(name, || outcome);
    if is_misuse { ExitCode::from(2) } else { status }
}
