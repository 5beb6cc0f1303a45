//! Finds the files that a map names. People write paths from wherever they ran their own game,
//! so several folders are tried.

use crate::Source;
use crate::limits::MAX_PATH_BYTES;
use crate::source::shorten;
use std::path::{Path, PathBuf};

const FOLDERS_ABOVE: usize = 4;

/// The places to try for the paths in one file.
#[derive(Clone, Debug, Default)]
pub struct Search {
    folders: Vec<PathBuf>,
    fence: Option<PathBuf>,
    /// The file's own folder, if it is built in.
    builtin_folder: Option<String>,
}

impl Search {
    pub fn for_map(map: &Source, root: Option<&Path>) -> Search {
        let fence = root.map(|root| root.canonicalize().unwrap_or_else(|_| root.to_owned()));
        let folders = Path::new(".").canonicalize().into_iter().collect();
        Search { folders, fence, builtin_folder: None }.for_include(map)
    }

    /// An included file's own folders come before those of the file that includes it.
    pub fn for_include(&self, file: &Source) -> Search {
        let path = match file {
            Source::File(path) => path.canonicalize().unwrap_or_default(),
            Source::Text { .. } => PathBuf::new(),
            Source::Builtin(path) => {
                let builtin_folder = path.rsplit_once('/').map(|(folder, _)| folder.to_owned());
                return Search { builtin_folder, ..Search::default() };
            }
        };
        let own = path.ancestors().skip(1).take(1 + FOLDERS_ABOVE);
        let inherited = self.folders.iter().map(PathBuf::as_path);
        let mut folders: Vec<PathBuf> = Vec::new();
        for folder in self.fence.as_deref().into_iter().chain(own).chain(inherited) {
            if !folders.iter().any(|known| known == folder) {
                folders.push(folder.to_owned());
            }
        }
        Search { folders, ..self.clone() }
    }

    /// Each place on disk that is tried is added to `sought`.
    pub fn file(&self, path: &str, sought: &mut Vec<PathBuf>) -> Option<Source> {
        if let Some(file) = self.on_disk(path, Path::is_file, sought) {
            return Some(Source::File(file));
        }
        let folders = Path::new(self.builtin_folder.as_deref().unwrap_or("")).ancestors();
        folders.map(|folder| folder.join(path)).find_map(|path| Source::builtin(path.to_str()?))
    }

    pub fn folder(&self, path: &str, sought: &mut Vec<PathBuf>) -> Option<PathBuf> {
        self.on_disk(path, Path::is_dir, sought)
    }

    /// Tells a map maker where `path` was not found.
    pub fn describe(&self, path: &str) -> String {
        let mut places: Vec<String> = self.candidates(path).map(|path| shorten(&path)).collect();
        places.dedup();
        places.push("the built-in files".into());
        let places = places.join(", ");
        match &self.fence {
            Some(_) => format!("sought in {places}; nothing outside --root is opened"),
            None => format!("sought in {places}"),
        }
    }

    fn on_disk(
        &self,
        path: &str,
        is_wanted: fn(&Path) -> bool,
        sought: &mut Vec<PathBuf>,
    ) -> Option<PathBuf> {
        self.candidates(path).find_map(|candidate| {
            // Resolving links and `..` first is what makes the fence hold.
            let real = candidate.canonicalize();
            sought.push(candidate);
            real.ok().filter(|real| self.is_inside_fence(real) && is_wanted(real))
        })
    }

    fn candidates(&self, path: &str) -> impl Iterator<Item = PathBuf> {
        let possible = path.len() <= MAX_PATH_BYTES;
        let path = path.replace('\\', "/");
        let folders = self.folders.iter().filter(move |it| possible && self.is_inside_fence(it));
        folders.map(move |folder| folder.join(&path).components().collect())
    }

    fn is_inside_fence(&self, path: &Path) -> bool {
        self.fence.as_ref().is_none_or(|fence| path.starts_with(fence))
    }
}
