//! Maps on the real disk: how the loader reaches them, the flags that say how, and when they change.

use crate::zips::{self, ZipPath};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use cub3d_cub::{FileType, Files, Options, Rules, Source, UnknownAs};
use directories::UserDirs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;
use std::{fs, io};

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

/// The real file system, in which each zip is a folder.
#[derive(Debug)]
pub struct Disk;

impl Disk {
    /// The default options, for maps on the disk.
    pub fn options() -> Options {
        Options { files: &Disk, ..Options::default() }
    }

    /// The map at this path, or else the hub. `choose_map` takes a folder or a zip too.
    pub fn map(path: Option<&Path>) -> Source {
        path.map_or_else(Source::hub, |path| Source::named(path, &Disk))
    }
}

impl Files for Disk {
    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        match ZipPath::of(path) {
            Some(inside) => self.file_type(path).and_then(|_| inside.resolved().ok()),
            None => path.canonicalize().ok(),
        }
    }

    fn file_type(&self, path: &Path) -> Option<FileType> {
        if let Some(inside) = ZipPath::of(path) {
            return match inside.inner.as_os_str().is_empty() {
                true => Some(FileType::Folder),
                false => inside.with_archive(|archive, path| archive.file_type(path)).ok()?,
            };
        }
        Some(match path.metadata().ok()? {
            it if it.is_file() => FileType::File,
            it if it.is_dir() => FileType::Folder,
            _ => FileType::Special,
        })
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        if let Some(inside) = ZipPath::of(path) {
            return inside.with_archive(|archive, path| archive.read(path, limit))?;
        }
        match path.metadata()? {
            // A pipe or a device could keep the reader waiting for ever.
            it if !it.is_file() => Err(io::Error::other("it is not an ordinary file")),
            it if it.len() > limit as u64 => Err(io::ErrorKind::FileTooLarge.into()),
            _ => fs::read(path),
        }
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        if let Some(inside) = ZipPath::of(folder) {
            return inside.with_archive(|archive, folder| archive.list(folder)).unwrap_or_default();
        }
        let entries = folder.read_dir().into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    fn is_shared(&self, folder: &Path) -> bool {
        let (home, folders) = &*USER_FOLDERS;
        let is_home = |folder: &Path| {
            Some(folder) == home.as_deref()
                || folder.parent().is_some_and(|it| it == "/home" || it == "/Users")
        };
        let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_standard = STANDARD_FOLDERS.contains(&name.as_str());
        folder.parent().is_none_or(|parent| is_standard && is_home(parent))
            || is_home(folder)
            || home.as_ref().is_some_and(|home| home.starts_with(folder))
            || folders.iter().any(|it| it == folder)
    }

    fn is_zip(&self, path: &Path) -> bool {
        zips::is_zip(path)
    }

    fn unpacked_bytes(&self, path: &Path) -> u64 {
        let unpacked = |zip: ZipPath| zip.with_archive(|archive, _| archive.unpacked_bytes()).ok();
        ZipPath::of(path).and_then(unpacked).unwrap_or(0)
    }
}

/// The home folder, and the standard and temporary folders that the system declares.
static USER_FOLDERS: LazyLock<(Option<PathBuf>, Vec<PathBuf>)> = LazyLock::new(|| {
    let real =
        |it: &Path| it.canonicalize().or_else(|_| std::path::absolute(it)).unwrap_or_default();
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

/// The flags of every program that loads a map.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct MapFlags {
    /// Take this folder for the map's project: look here first, and open nothing outside it
    #[arg(long, value_name = "DIR", value_parser = folder, value_hint = clap::ValueHint::DirPath)]
    root: Option<PathBuf>,
    /// What to take a grid symbol for, if the map does not declare it
    #[arg(long, value_name = "CELL", value_parser = unknown_as())]
    unknown_as: Option<UnknownAs>,
    /// Apply the strict rules: one spawn, no unreachable floor, nothing missing or unknown
    #[arg(long, value_name = "ALPHABET", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "plain", value_parser = strict_rules())]
    strict: Option<Rules>,
}

impl MapFlags {
    pub fn options(&self) -> Options {
        let MapFlags { root, unknown_as, strict } = self.clone();
        Options { rules: strict.unwrap_or_default(), root, unknown_as, ..Disk::options() }
    }
}

fn folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}

fn unknown_as() -> impl TypedValueParser<Value = UnknownAs> {
    let choices = PossibleValuesParser::new(["floor", "wall"]);
    choices.map(|cell| if cell == "floor" { UnknownAs::Floor } else { UnknownAs::Wall })
}

fn strict_rules() -> impl TypedValueParser<Value = Rules> {
    let plain = PossibleValue::new("plain").help("The six classic keys, and a grid of 0 1 N S E W");
    let bonus = PossibleValue::new("bonus").help("Also the bonus symbols, and the extended keys");
    let choices = PossibleValuesParser::new([plain, bonus]);
    choices.map(|alphabet| if alphabet == "plain" { Rules::Strict } else { Rules::StrictBonus })
}

/// How some files stood at one moment. A file that appears or vanishes counts as a change, and
/// a file in a zip changes with the zip.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stamps(Vec<(PathBuf, Option<(SystemTime, u64)>)>);

impl Stamps {
    pub fn of(paths: &[PathBuf]) -> Stamps {
        Stamps(paths.iter().map(|path| (path.clone(), stamp(path))).collect())
    }

    /// These files as they stand now.
    pub fn renewed(&self) -> Stamps {
        Stamps(self.0.iter().map(|(path, _)| (path.clone(), stamp(path))).collect())
    }

    pub fn are_stale(&self) -> bool {
        self.0.iter().any(|(path, then)| stamp(path) != *then)
    }
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = ZipPath::of(path).as_ref().map_or(path, |it| &it.zip).metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
