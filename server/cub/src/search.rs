//! Finds the files that a map names. People write paths from wherever they ran their own game,
//! so several folders are tried.

use crate::limits::MAX_PATH_BYTES;
use crate::project::FOLDERS_ABOVE;
use crate::source::shorten;
use crate::{Project, Source};
use std::path::{Component, Path, PathBuf};

/// The places to try for the paths in one file.
#[derive(Clone, Debug, Default)]
pub struct Search {
    pub project: Project,
    folders: Vec<PathBuf>,
    /// The file's own folder, if it is built in.
    builtin_folder: Option<String>,
}

impl Search {
    pub fn for_map(map: &Source, project: Project) -> Search {
        let folders = Path::new(".").canonicalize().into_iter().collect();
        Search { folders, project, builtin_folder: None }.for_include(map)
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
        for folder in self.project.root().into_iter().chain(own).chain(inherited) {
            if !folders.iter().any(|known| known == folder) {
                folders.push(folder.to_owned());
            }
        }
        Search { folders, ..self.clone() }
    }

    /// Each place on disk that is tried is added to `sought`.
    pub fn file(&self, path: &str, sought: &mut Vec<PathBuf>) -> Option<Source> {
        self.on_disk(path, false, sought).map(Source::File).or_else(|| self.builtin(path))
    }

    pub fn builtin(&self, path: &str) -> Option<Source> {
        let folders = Path::new(self.builtin_folder.as_deref().unwrap_or("")).ancestors();
        folders.map(|folder| folder.join(path)).find_map(|path| Source::builtin(path.to_str()?))
    }

    pub fn folder(&self, path: &str, sought: &mut Vec<PathBuf>) -> Option<PathBuf> {
        self.on_disk(path, true, sought)
    }

    /// Tells a map maker where `path` was not found.
    pub fn describe(&self, path: &str) -> String {
        let mut places: Vec<_> = self.candidates(path, false).map(|it| shorten(&it)).collect();
        places.dedup();
        places.push("the built-in files".into());
        let limits = self.project.limits().map(|limits| format!("; {limits}"));
        format!("sought in {}{}", places.join(", "), limits.unwrap_or_default())
    }

    fn on_disk(&self, path: &str, is_folder: bool, sought: &mut Vec<PathBuf>) -> Option<PathBuf> {
        self.candidates(path, is_folder).find_map(|candidate| {
            let real = candidate.canonicalize();
            sought.push(candidate);
            // A link inside the project may lead out of it.
            let real = real.ok().filter(|real| self.project.contains(real, is_folder));
            real.filter(|real| if is_folder { real.is_dir() } else { real.is_file() })
        })
    }

    /// Those outside the project are left out unasked: merely to look at a path can mount a disk,
    /// or log in to another machine.
    fn candidates(&self, path: &str, is_folder: bool) -> impl Iterator<Item = PathBuf> {
        let folders = if path.len() <= MAX_PATH_BYTES { &self.folders[..] } else { &[] };
        let path = path.replace('\\', "/");
        let paths = folders.iter().map(move |folder| joined(folder, Path::new(&path)));
        paths.filter(move |path| self.project.contains(path, is_folder))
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
