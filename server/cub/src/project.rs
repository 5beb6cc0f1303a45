//! The part of the disk that a map may reach. Maps come from strangers, and the files that one
//! names are sent to every player.

use crate::source::{Files, Source, shorten};
use crate::{Options, PACK_MANIFEST};
use std::path::{Path, PathBuf};

/// How far above a map its project, and the folder that a path starts from, may lie.
pub(crate) const FOLDERS_ABOVE: usize = 4;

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
    /// A path finds a file only as it is written.
    pub(crate) is_strict: bool,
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
    Zip,
}

impl Project {
    pub(crate) fn new(map: &Source, options: &Options) -> Project {
        let Options { files, ref root, is_private, ref stored, rules, .. } = *options;
        let here = files.resolve(Path::new(".")).unwrap_or_default();
        let real = |path: &Path| files.resolve(path).unwrap_or_else(|| here.join(path));
        let origin = match map {
            Source::File(path) => real(path).parent().map(Path::to_owned).unwrap_or_default(),
            Source::Text { .. } => here.clone(),
            Source::Builtin(_) => return Project::default(),
        };
        let zip = origin.ancestors().find(|it| files.is_zip(it));
        let (folder, scope) = match root {
            _ if let Some(zip) = zip => (zip.to_owned(), Scope::Zip),
            Some(root) => (real(root), Scope::Root),
            None if origin == Path::new("") => (origin.clone(), Scope::Nothing),
            None if files.is_shared(&origin) && !is_private => (origin.clone(), Scope::Withheld),
            None => around(&origin, files),
        };
        // A host may keep maps in the data folder, whose own files are still known by their endings.
        let stored = stored.iter().map(|it| real(it)).filter(|it| !origin.starts_with(it));
        Project {
            files,
            folder,
            scope,
            stored: stored.collect(),
            origin,
            is_strict: rules.is_strict(),
        }
    }

    /// The folder that `--root` names.
    pub(crate) fn root(&self) -> Option<&Path> {
        (self.scope == Scope::Root).then_some(&self.folder)
    }

    /// Where the map's author may have run their game: the working directory, or for a zip its top
    /// and the folder in that.
    pub(crate) fn working_folders(&self) -> Vec<PathBuf> {
        if self.scope != Scope::Zip {
            return self.files.resolve(Path::new(".")).into_iter().collect();
        }
        let outermost = self.origin.ancestors().find(|it| it.parent() == Some(&self.folder));
        outermost.into_iter().chain([self.folder.as_path()]).map(Path::to_owned).collect()
    }

    /// The lowest folder that holds the whole project.
    pub(crate) fn top(&self) -> Option<&Path> {
        match self.scope {
            Scope::Nothing | Scope::Withheld => None,
            Scope::Folder | Scope::Root | Scope::Zip => Some(&self.folder),
            Scope::FolderAndArt => self.folder.parent(),
        }
    }

    /// Follows no link, so `path` must be absolute and have no `..`.
    pub(crate) fn contains(&self, path: &Path, is_folder: bool) -> bool {
        let folder = if is_folder { Some(path) } else { path.parent() };
        let Some((folder, top)) = folder.and_then(|it| Some((it, self.top_of(it)?))) else {
            return false;
        };
        let mut below = folder.ancestors().take_while(|it| *it != top);
        let is_barred = |folder: &Path| {
            let is_private = name(folder).starts_with('.')
                || (self.root().is_none() && self.files.is_shared(folder))
                || self.files.is_zip(folder);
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
            let is_beside = it.parent() == self.folder.parent();
            is_beside && is_named && !self.files.is_shared(it) && !self.files.is_zip(it)
        };
        folder.ancestors().find(|it| match self.scope {
            Scope::Nothing | Scope::Withheld => false,
            Scope::Folder | Scope::Root | Scope::Zip => *it == self.folder,
            Scope::FolderAndArt => *it == self.folder || is_art(it),
        })
    }

    /// The way to one of its files from the map that started it, which still holds when the whole
    /// project has been moved.
    pub fn way_to(&self, path: &Path) -> Option<String> {
        let mut above = self.origin.ancestors().enumerate();
        let (ups, rest) = above.find_map(|(ups, it)| Some((ups, path.strip_prefix(it).ok()?)))?;
        let downs = rest.iter().map(|name| name.to_string_lossy());
        Some("../".repeat(ups) + &downs.collect::<Vec<_>>().join("/"))
    }

    /// The file at the end of a `way_to`, if it is there and inside the project.
    pub fn follow(&self, way: &str) -> Option<Source> {
        let mut path = self.origin.clone();
        way.split('/').for_each(|step| if step == ".." { _ = path.pop() } else { path.push(step) });
        self.files.resolve(&path).filter(|it| self.contains(it, false)).map(Source::File)
    }

    pub(crate) fn is_withheld(&self) -> bool {
        self.scope == Scope::Withheld
    }

    /// What a host should know when a file is not found.
    pub(crate) fn limits(&self) -> Option<String> {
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
            Scope::Zip => format!("links, {outside} {folder} stay shut"),
        })
    }
}

/// The project of a map in this folder.
fn around(origin: &Path, files: &dyn Files) -> (PathBuf, Scope) {
    let above = || origin.ancestors().take(1 + FOLDERS_ABOVE).take_while(|it| !files.is_shared(it));
    let holding = |mark| above().find(|folder| files.file_type(&folder.join(mark)).is_some());
    if let Some(folder) = [PACK_MANIFEST, ".git", "Makefile"].into_iter().find_map(holding) {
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
