//! The part of the disk that a map may reach. Maps come from strangers, and the files that one
//! names are sent to every player.

use crate::source::shorten;
use crate::{Options, Source};
use directories::UserDirs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// How far above a map its project, and the folder that a path starts from, may lie.
pub const FOLDERS_ABOVE: usize = 4;

const MAP_FOLDERS: [&str; 4] = ["map", "maps", "level", "levels"];
const ART_PREFIXES: [&str; 4] = ["asset", "texture", "sprite", "sound"];
/// For systems that declare no such folders, and for other users' homes.
const STANDARD_FOLDERS: [&str; 9] = [
    "desktop",
    "documents",
    "downloads",
    "movies",
    "music",
    "pictures",
    "public",
    "templates",
    "videos",
];

/// Each map that a host names starts one. Its includes and elevators stay inside.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Project {
    folder: PathBuf,
    reach: Reach,
    /// The folder of the map that started it.
    origin: PathBuf,
    /// The program's own folders.
    stored: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Reach {
    /// The map is built in.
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
    pub(crate) fn of(map: &Source, options: &Options) -> Project {
        let origin = match map {
            Source::File(path) => real(path).parent().map(Path::to_owned).unwrap_or_default(),
            Source::Text { .. } => real(Path::new(".")),
            Source::Builtin(_) => return Project::default(),
        };
        let (folder, reach) = match &options.root {
            Some(root) => (real(root), Reach::Root),
            None if is_shared(&origin) && !options.is_private => (origin.clone(), Reach::Withheld),
            None => around(&origin),
        };
        // A host may keep maps in the data folder, whose own files are still known by their endings.
        let stored = options.stored.iter().map(|it| real(it)).filter(|it| !origin.starts_with(it));
        Project { folder, reach, stored: stored.collect(), origin }
    }

    /// The folder that `--root` names.
    pub(crate) fn root(&self) -> Option<&Path> {
        (self.reach == Reach::Root).then_some(&self.folder)
    }

    /// It asks the disk nothing, so `path` must be absolute and have no `..`.
    pub(crate) fn contains(&self, path: &Path, is_folder: bool) -> bool {
        let folder = if is_folder { Some(path) } else { path.parent() };
        let Some((folder, top)) = folder.and_then(|it| Some((it, self.top_of(it)?))) else {
            return false;
        };
        let mut below = folder.ancestors().take_while(|it| *it != top);
        let is_barred = |folder: &Path| {
            let is_private =
                name(folder).starts_with('.') || (self.root().is_none() && is_shared(folder));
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
            it.parent() == self.folder.parent() && is_named && !is_shared(it)
        };
        folder.ancestors().find(|it| match self.reach {
            Reach::Nothing | Reach::Withheld => false,
            Reach::Folder | Reach::Root => *it == self.folder,
            Reach::FolderAndArt => *it == self.folder || is_art(it),
        })
    }

    pub(crate) fn is_withheld(&self) -> bool {
        self.reach == Reach::Withheld
    }

    /// What a host should know when a file is not found.
    pub(crate) fn limits(&self) -> Option<String> {
        let folder = Some(shorten(&self.folder)).filter(|it| !it.is_empty());
        let folder = folder.unwrap_or("this folder".into());
        let outside = "hidden folders and all outside";
        Some(match self.reach {
            Reach::Nothing => return None,
            Reach::Withheld => format!(
                "the map lies directly in {folder}, which is not its own, so nothing there is \
                 opened while others can join: give the map and its art a folder of their own, \
                 or name one with --root"
            ),
            Reach::Folder => {
                format!("{outside} the map's project, {folder}, stay shut; --root names another")
            }
            Reach::FolderAndArt => format!(
                "{outside} the map's project, {folder} and the art folders beside it, stay shut; \
                 --root names another"
            ),
            Reach::Root => format!("{outside} --root stay shut"),
        })
    }
}

/// The project of a map in this folder.
fn around(origin: &Path) -> (PathBuf, Reach) {
    let above = || origin.ancestors().take(1 + FOLDERS_ABOVE).take_while(|it| !is_shared(it));
    let holding = |mark| above().find(|folder| folder.join(mark).exists());
    if let Some(folder) = holding(".git").or_else(|| holding("Makefile")) {
        return (folder.to_owned(), Reach::Folder);
    }
    match above().find(|folder| MAP_FOLDERS.contains(&name(folder).as_str())) {
        Some(maps) => (maps.to_owned(), Reach::FolderAndArt),
        None => (origin.to_owned(), Reach::Folder),
    }
}

/// Whether people keep unrelated files there.
fn is_shared(folder: &Path) -> bool {
    static USER: LazyLock<(Option<PathBuf>, Vec<PathBuf>)> = LazyLock::new(|| {
        let (user, temporary) = (UserDirs::new(), std::env::temp_dir());
        let declared = user.iter().flat_map(|it| {
            let media = [it.audio_dir(), it.picture_dir(), it.video_dir(), it.template_dir()];
            [it.desktop_dir(), it.document_dir(), it.download_dir(), it.public_dir()]
                .into_iter()
                .chain(media)
        });
        let temporary = [&temporary, Path::new("/tmp"), Path::new("/var/tmp")];
        let folders = declared.flatten().chain(temporary).map(real).collect();
        (user.as_ref().map(|it| real(it.home_dir())), folders)
    });
    let (home, folders) = &*USER;
    let is_home = |folder: &Path| {
        Some(folder) == home.as_deref()
            || folder.parent().is_some_and(|it| it == "/home" || it == "/Users")
    };
    let is_standard = STANDARD_FOLDERS.contains(&name(folder).as_str());
    folder.parent().is_none_or(|parent| is_standard && is_home(parent))
        || is_home(folder)
        || home.as_ref().is_some_and(|home| home.starts_with(folder))
        || folders.iter().any(|it| it == folder)
}

/// The last part of a path, in lower case.
fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_default()
}
