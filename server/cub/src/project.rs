//! The part of the disk that a map may reach. Maps come from strangers, and the files that one
//! names are sent to every player.

use crate::limits::MAX_PATH_BYTES;
use crate::source::{FileType, Files, Source, shorten};
use std::path::{Component, Path, PathBuf};

/// How far above a map its project, and the folder that a path starts from, may lie.
const FOLDERS_ABOVE: usize = 4;

const MAP_FOLDERS: [&str; 4] = ["map", "maps", "level", "levels"];
const ART_PREFIXES: [&str; 4] = ["asset", "texture", "sprite", "sound"];

/// Each map that a host names starts a project. The map's includes and elevators stay inside.
#[derive(Clone, Debug, Default)]
pub struct Project {
    pub(crate) files: &'static dyn Files,
    folder: PathBuf,
    scope: Scope,
    /// The folder of the map that started the project.
    origin: PathBuf,
    /// The program's own folders.
    stored: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Scope {
    /// The map is built in, or there are no other files.
    #[default]
    Nothing,
    /// The map lies directly in a shared folder, and others can join.
    Withheld,
    Folder,
    /// A folder of maps, with the folders of art beside it.
    FolderAndArt,
    Root,
}

impl Project {
    /// `Options` describes the arguments.
    pub(crate) fn new(
        map: &Source,
        files: &'static dyn Files,
        root: Option<&Path>,
        is_private: bool,
        stored: &[PathBuf],
    ) -> Project {
        let here = files.resolve(Path::new(".")).unwrap_or_default();
        let real = |path: &Path| files.resolve(path).unwrap_or_else(|| here.join(path));
        let origin = match map {
            Source::File(path) => real(path).parent().map(Path::to_owned).unwrap_or_default(),
            Source::Text { .. } => here.clone(),
            Source::Builtin(_) => return Project::default(),
        };
        let (folder, scope) = match root {
            Some(root) => (real(root), Scope::Root),
            None if origin == Path::new("") => (origin.clone(), Scope::Nothing),
            None if files.is_shared(&origin) && !is_private => (origin.clone(), Scope::Withheld),
            None => around(&origin, files),
        };
        // A host may keep maps in the data folder, whose own files are still known by their endings.
        let stored = stored.iter().map(|it| real(it)).filter(|it| !origin.starts_with(it));
        Project { files, folder, scope, stored: stored.collect(), origin }
    }

    /// The folder that `--root` names.
    fn root(&self) -> Option<&Path> {
        (self.scope == Scope::Root).then_some(&self.folder)
    }

    /// Judges from the text alone, so `path` must be absolute and have no `..`.
    fn contains(&self, path: &Path, is_folder: bool) -> bool {
        let folder = if is_folder { Some(path) } else { path.parent() };
        let Some((folder, top)) = folder.and_then(|it| Some((it, self.top_of(it)?))) else {
            return false;
        };
        let mut below = folder.ancestors().take_while(|it| *it != top);
        let is_barred = |folder: &Path| {
            let is_private = name(folder).starts_with('.')
                || (self.root().is_none() && self.files.is_shared(folder));
            is_private && !self.origin.starts_with(folder)
        };
        let is_stored = self.stored.iter().any(|it| path.starts_with(it))
            || [".toml", ".replay"].iter().any(|ending| name(path).ends_with(ending));
        !is_stored && !below.any(is_barred)
    }

    /// The project's own folder, or the folder of art beside it, that holds `folder`.
    fn top_of<'a>(&self, folder: &'a Path) -> Option<&'a Path> {
        let is_art = |it: &Path| {
            let is_named =
                name(it) == "art" || ART_PREFIXES.iter().any(|s| name(it).starts_with(s));
            it.parent() == self.folder.parent() && is_named && !self.files.is_shared(it)
        };
        folder.ancestors().find(|it| match self.scope {
            Scope::Nothing | Scope::Withheld => false,
            Scope::Folder | Scope::Root => *it == self.folder,
            Scope::FolderAndArt => *it == self.folder || is_art(it),
        })
    }

    pub(crate) fn is_withheld(&self) -> bool {
        self.scope == Scope::Withheld
    }

    /// What a host should know when a file is not found.
    fn limits(&self) -> Option<String> {
        let folder = Some(shorten(&self.folder, self.files)).filter(|it| !it.is_empty());
        let folder = folder.unwrap_or("this folder".into());
        let outside = "hidden folders and all outside";
        Some(match self.scope {
            Scope::Nothing => return None,
            Scope::Withheld => format!(
                "the map lies directly in {folder}, which is not its own, so nothing there is \
                 opened while others can join: give the map and its art a folder of their own, \
                 or name one with --root"
            ),
            Scope::Folder => {
                format!("{outside} the map's project, {folder}, stay shut; --root names another")
            }
            Scope::FolderAndArt => format!(
                "{outside} the map's project, {folder} and the art folders beside it, stay shut; \
                 --root names another"
            ),
            Scope::Root => format!("{outside} --root stay shut"),
        })
    }
}

/// The project of a map in this folder.
fn around(origin: &Path, files: &dyn Files) -> (PathBuf, Scope) {
    let above = || origin.ancestors().take(1 + FOLDERS_ABOVE).take_while(|it| !files.is_shared(it));
    let holding = |mark| above().find(|folder| files.file_type(&folder.join(mark)).is_some());
    if let Some(folder) = holding(".git").or_else(|| holding("Makefile")) {
        return (folder.to_owned(), Scope::Folder);
    }
    match above().find(|folder| MAP_FOLDERS.contains(&name(folder).as_str())) {
        Some(maps) => (maps.to_owned(), Scope::FolderAndArt),
        None => (origin.to_owned(), Scope::Folder),
    }
}

/// The last part of a path, in lower case.
fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The places to try for the paths in one file. People write paths from wherever they ran their
/// own game, so there are several.
#[derive(Clone, Debug, Default)]
pub struct Search {
    pub project: Project,
    folders: Vec<PathBuf>,
    /// The file's own folder, if it is built in.
    builtin_folder: Option<String>,
}

impl Search {
    pub fn for_map(map: &Source, project: Project) -> Search {
        let folders = project.files.resolve(Path::new(".")).into_iter().collect();
        Search { folders, project, builtin_folder: None }.for_include(map)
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
        self.on_disk(path, FileType::File, sought).map(Source::File).or_else(|| self.builtin(path))
    }

    pub fn builtin(&self, path: &str) -> Option<Source> {
        let folders = Path::new(self.builtin_folder.as_deref().unwrap_or("")).ancestors();
        folders.map(|folder| folder.join(path)).find_map(|path| Source::builtin(path.to_str()?))
    }

    /// The names in the folder at `path`, in order.
    pub fn list(&self, path: &str, sought: &mut Vec<PathBuf>) -> Vec<String> {
        let folder = self.on_disk(path, FileType::Folder, sought);
        let mut names = folder.map(|it| self.project.files.list(&it)).unwrap_or_default();
        names.sort();
        names
    }

    /// Tells a map maker where `path` was not found.
    pub fn describe(&self, path: &str) -> String {
        let mut places: Vec<_> =
            self.candidates(path, false).map(|it| shorten(&it, self.project.files)).collect();
        places.dedup();
        places.push("the built-in files".into());
        let limits = self.project.limits().map(|limits| format!("; {limits}"));
        format!("sought in {}{}", places.join(", "), limits.unwrap_or_default())
    }

    fn on_disk(&self, path: &str, wanted: FileType, sought: &mut Vec<PathBuf>) -> Option<PathBuf> {
        let (files, is_folder) = (self.project.files, wanted == FileType::Folder);
        self.candidates(path, is_folder).find_map(|candidate| {
            let real = files.resolve(&candidate);
            sought.push(candidate);
            // A link inside the project may lead out of it.
            let real = real.filter(|real| self.project.contains(real, is_folder));
            real.filter(|real| files.file_type(real) == Some(wanted))
        })
    }

    /// Paths outside the project are left out unasked: merely to look at a path can mount a disk,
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
