//! Finds the file that a path in a map stands for, within the map's project.

use crate::limits::MAX_PATH_BYTES;
use crate::project::{FOLDERS_ABOVE, Project};
use crate::source::{FileType, Source, shorten};
use std::collections::{BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use unicode_normalization::UnicodeNormalization;

/// How many paths that differ only in case are followed at once.
const MAX_SPELLINGS: usize = 4;
/// How many of an absolute path's last parts may lie in the project.
const MAX_TAIL_PARTS: usize = 8;

/// The places to try for the paths in one file. People write paths from wherever they ran their
/// own game, so there are several.
#[derive(Clone, Debug, Default)]
pub struct Search {
    pub project: Project,
    folders: Vec<PathBuf>,
    /// The file's own folder, if it is built in.
    builtin_folder: Option<String>,
    /// The folders that one load has listed.
    listings: Arc<Mutex<HashMap<PathBuf, Option<Listing>>>>,
}

impl Search {
    pub fn for_map(map: &Source, project: Project) -> Search {
        Search { folders: project.working_folders(), project, ..Search::default() }.for_include(map)
    }

    /// The same search, for when the files may have changed.
    pub fn afresh(&self) -> Search {
        Search { listings: Arc::default(), ..self.clone() }
    }

    /// An included file's own folders come before those of the file that includes it.
    pub fn for_include(&self, file: &Source) -> Search {
        let path = match file {
            Source::File(path) => self.project.files.resolve(path).unwrap_or_default(),
            Source::Text { .. } => PathBuf::new(),
            Source::Builtin(path) => {
                let builtin_folder = path.rsplit_once('/').map(|(folder, _)| folder.to_owned());
                return Search { builtin_folder, ..Search::default() };
            }
        };
        let own = path.ancestors().skip(1).take(1 + FOLDERS_ABOVE);
        let inherited = self.folders.iter().map(PathBuf::as_path);
        let mut folders: Vec<PathBuf> = Vec::new();
        for folder in self.project.root().into_iter().chain(own).chain(inherited) {
            if !folders.iter().any(|known| known == folder) {
                folders.push(folder.to_owned());
            }
        }
        Search { folders, ..self.clone() }
    }

    /// Each place on disk that is tried is added to `sought`.
    pub fn file(&self, path: &str, sought: &mut Vec<PathBuf>) -> Option<Source> {
        (self.as_written(path, FileType::File, sought).map(Source::File))
            .or_else(|| self.builtin(path))
            .or_else(|| self.as_meant(path, FileType::File, sought).map(Source::File))
            .or_else(|| self.builtin(&path.to_lowercase()).filter(|_| !self.project.is_strict))
    }

    pub fn builtin(&self, path: &str) -> Option<Source> {
        let folders = Path::new(self.builtin_folder.as_deref().unwrap_or("")).ancestors();
        folders.map(|folder| folder.join(path)).find_map(|path| Source::builtin(path.to_str()?))
    }

    /// The names in the folder at `path`, in order.
    pub fn list(&self, path: &str, sought: &mut Vec<PathBuf>) -> Vec<String> {
        let folder = self.as_written(path, FileType::Folder, sought);
        let folder = folder.or_else(|| self.as_meant(path, FileType::Folder, sought));
        let mut names = folder.map(|it| self.project.files.list(&it)).unwrap_or_default();
        names.sort();
        names
    }

    /// Tells a map maker where `path` was not found.
    pub fn describe(&self, path: &str) -> String {
        let places = self.candidates(path).filter(|it| self.project.contains(it, false));
        let mut places: Vec<_> = places.map(|it| shorten(&it, self.project.files)).collect();
        places.dedup();
        places.push("the built-in files".into());
        let limits = self.project.limits().map(|limits| format!("; {limits}"));
        format!("sought in {}{}", places.join(", "), limits.unwrap_or_default())
    }

    fn as_written(
        &self,
        path: &str,
        wanted: FileType,
        sought: &mut Vec<PathBuf>,
    ) -> Option<PathBuf> {
        self.candidates(path).find_map(|candidate| self.open(candidate, wanted, sought))
    }

    /// Finds what the path led to on its author's machine, whose disk may have ignored case, and
    /// which kept the project somewhere else.
    fn as_meant(&self, path: &str, wanted: FileType, sought: &mut Vec<PathBuf>) -> Option<PathBuf> {
        if self.project.is_strict || path.len() > MAX_PATH_BYTES {
            return None;
        }
        let tails = tails(&path.replace('\\', "/"));
        let paths = [path].into_iter().chain(tails.iter().map(String::as_str));
        let mut spellings =
            paths.flat_map(|it| self.candidates(it)).flat_map(|it| self.spellings(&it));
        spellings.find_map(|spelling| self.open(spelling, wanted, sought))
    }

    /// `path` from each folder, whether or not that is in the project.
    fn candidates(&self, path: &str) -> impl Iterator<Item = PathBuf> {
        let folders = if path.len() <= MAX_PATH_BYTES { &self.folders[..] } else { &[] };
        let path = path.replace('\\', "/");
        folders.iter().map(move |folder| joined(folder, Path::new(&path)))
    }

    /// Where the path leads, if the project has such a thing there. A path outside is left unasked:
    /// merely to look at one can mount a disk, or log in to another machine.
    fn open(&self, path: PathBuf, wanted: FileType, sought: &mut Vec<PathBuf>) -> Option<PathBuf> {
        let (files, is_folder) = (self.project.files, wanted == FileType::Folder);
        if !self.project.contains(&path, is_folder) {
            return None;
        }
        let real = files.resolve(&path);
        sought.push(path);
        // A link inside the project may lead out of it.
        let real = real.filter(|real| self.project.contains(real, is_folder));
        real.filter(|real| files.file_type(real) == Some(wanted))
    }

    /// The paths that exist, and differ from this one in spelling at most.
    fn spellings(&self, path: &Path) -> Vec<PathBuf> {
        let below_top = |top| Some((top, path.strip_prefix(top).ok()?));
        let Some((top, rest)) = self.project.top().and_then(below_top) else { return Vec::new() };
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        let mut found = vec![top.to_owned()];
        for part in rest {
            let mut next = Vec::new();
            for folder in found {
                let listing = listings.entry(folder).or_insert_with_key(|folder| {
                    let real = self.open(folder.clone(), FileType::Folder, &mut Vec::new());
                    let real = real.or_else(|| (folder == top).then(|| folder.clone()));
                    real.map(|real| Listing::new(self.project.files.list(&real), real))
                });
                next.extend(listing.iter().flat_map(|it| it.namesakes(&part.to_string_lossy())));
            }
            next.truncate(MAX_SPELLINGS);
            found = next;
        }
        found
    }
}

/// The names in one folder.
#[derive(Debug)]
struct Listing {
    /// With links resolved.
    folder: PathBuf,
    by_folded_name: HashMap<String, BTreeSet<String>>,
}

impl Listing {
    fn new(names: Vec<String>, folder: PathBuf) -> Listing {
        let mut by_folded_name = HashMap::<_, BTreeSet<_>>::new();
        for name in names {
            by_folded_name.entry(folded(&name)).or_default().insert(name);
        }
        Listing { folder, by_folded_name }
    }

    /// The path of each spelling of `name`: its own first, then the others in order.
    fn namesakes(&self, name: &str) -> Vec<PathBuf> {
        let Some(names) = self.by_folded_name.get(&folded(name)) else { return Vec::new() };
        let names = names.get(name).into_iter().chain(names.iter().filter(|it| *it != name));
        names.take(MAX_SPELLINGS).map(|name| self.folder.join(name)).collect()
    }
}

/// `path` from `folder`, with each `..` worked out from the text alone.
fn joined(folder: &Path, path: &Path) -> PathBuf {
    path.components().fold(folder.to_owned(), |mut joined, part| {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = joined.pop(),
            part => joined.push(part),
        }
        joined
    })
}

/// What all spellings of a name share: in any case, and with accents joined or, as on macOS, apart.
pub fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

/// The relative paths that an absolute one may stand for on another machine, the longest first.
fn tails(path: &str) -> Vec<String> {
    let is_absolute = path.starts_with('/') || path.starts_with("~/") || path.contains(":/");
    let parts: Vec<_> = path.split('/').skip(1).filter(|_| is_absolute).collect();
    let starts = parts.len().saturating_sub(MAX_TAIL_PARTS)..parts.len();
    starts.map(|start| parts[start..].join("/")).collect()
}
