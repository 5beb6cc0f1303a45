//! Where a map, or a file that it names, comes from.

use crate::limits::MAX_TEXT_BYTES;
use cub3d_assets::builtin;
use cub3d_protocol::Hash;
use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fmt, io};

/// The file system that maps are loaded from, besides the built-in files. The provided methods
/// are those of an empty one.
pub trait Files: fmt::Debug + Sync {
    /// The absolute path with links resolved, if something is there. `.` is the working directory.
    fn resolve(&self, _path: &Path) -> Option<PathBuf> {
        None
    }
    /// What is at the path, with links followed.
    fn file_type(&self, _path: &Path) -> Option<FileType> {
        None
    }
    /// Fails with `FileTooLarge`, before reading, if there are more than `limit` bytes.
    fn read(&self, _path: &Path, _limit: usize) -> io::Result<Vec<u8>> {
        Err(io::Error::other("only built-in files can be opened here"))
    }
    /// The names in a folder, in any order.
    fn list(&self, _folder: &Path) -> Vec<String> {
        Vec::new()
    }
    /// Whether people keep unrelated files in a folder, as they do in a home folder.
    fn is_shared(&self, _folder: &Path) -> bool {
        true
    }
    /// Whether the path names a zip, whose files are reached as a folder's are.
    fn is_zip(&self, _path: &Path) -> bool {
        false
    }
    /// How much has been read from the zip that the path leads to, or into.
    fn unpacked_bytes(&self, _path: &Path) -> u64 {
        0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileType {
    File,
    Folder,
    /// Such as a pipe or a device.
    Special,
}

/// The default, with which only built-in files can be loaded.
#[derive(Debug)]
struct NoFiles;

impl Files for NoFiles {}

impl Default for &dyn Files {
    fn default() -> Self {
        &NoFiles
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    File(PathBuf),
    /// A file inside the program, such as `maps/hub.cub`.
    Builtin(String),
    Text {
        name: String,
        text: String,
    },
}

impl Source {
    /// The map that is played when none is named.
    pub fn hub() -> Source {
        Source::Builtin("maps/hub.cub".into())
    }

    /// The file at `path`, or else the built-in one. Every spelling of a path gives one source.
    pub fn named(path: &Path, files: &dyn Files) -> Source {
        (files.resolve(path).map(Source::File))
            .or_else(|| Source::builtin(&path.to_string_lossy()))
            .unwrap_or_else(|| Source::File(path.to_owned()))
    }

    /// The spelling that `named` and `Exit::destination` give.
    pub fn canonical(&self, files: &dyn Files) -> Source {
        self.path().map_or_else(|| self.clone(), |path| Source::named(path, files))
    }

    /// Whether the source exists under a name that, with links resolved, does not end in `.cub`.
    pub(crate) fn is_other_than_a_map(&self, files: &dyn Files) -> bool {
        let is_other = |source: &Source| !is_map_name(Path::new(&source.file_name()));
        match self {
            Source::File(path) if files.file_type(path).is_none() => false,
            Source::Text { .. } => false,
            _ => is_other(self) || is_other(&self.canonical(files)),
        }
    }

    /// A map that is not in a file, such as one piped in.
    pub fn from_reader(name: &str, reader: impl Read) -> io::Result<Source> {
        let mut bytes = Vec::new();
        reader.take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > MAX_TEXT_BYTES {
            let limit = MAX_TEXT_BYTES >> 20;
            return Err(io::Error::other(format!("a map may hold no more than {limit} MiB")));
        }
        Ok(Source::Text { name: name.to_owned(), text: decode(&bytes) })
    }

    /// None if no built-in file has this path.
    pub fn builtin(path: &str) -> Option<Source> {
        let mut parts = Vec::new();
        for part in path.split(['/', '\\']) {
            match part {
                "." => {}
                "" if !parts.is_empty() => {}
                ".." => _ = parts.pop()?,
                name => parts.push(name),
            }
        }
        let path = parts.join("/");
        builtin::File::at(&path).map(|_| Source::Builtin(path))
    }

    pub fn path(&self) -> Option<&Path> {
        if let Source::File(path) = self { Some(path) } else { None }
    }

    /// The name without its folder.
    pub fn file_name(&self) -> String {
        let path = match self {
            Source::File(path) => path,
            Source::Builtin(name) | Source::Text { name, .. } => Path::new(name),
        };
        printable(&path.file_name().unwrap_or_default().to_string_lossy())
    }

    pub(crate) fn is_builtin_under(&self, folder: &str) -> bool {
        matches!(self, Source::Builtin(path) if path.starts_with(folder))
    }

    /// The hash of a built-in picture or sound, which is known without reading it.
    pub(crate) fn known_hash(&self) -> Option<Hash> {
        let Source::Builtin(path) = self else { return None };
        builtin::File::at(path).filter(|_| !is_map_name(Path::new(path))).map(|it| it.digest.into())
    }

    /// Fails with `FileTooLarge`, before reading, if there are more than `limit` bytes.
    pub(crate) fn read(&self, limit: usize, files: &dyn Files) -> io::Result<Cow<'_, [u8]>> {
        let bytes: Cow<[u8]> = match self {
            Source::File(path) => files.read(path, limit)?.into(),
            Source::Builtin(path) => builtin::file(path).ok_or(io::ErrorKind::NotFound)?.into(),
            Source::Text { text, .. } => text.as_bytes().into(),
        };
        if bytes.len() <= limit { Ok(bytes) } else { Err(io::ErrorKind::FileTooLarge.into()) }
    }

    /// The name that diagnostics give.
    pub(crate) fn short_name(&self, files: &dyn Files) -> String {
        self.path().map_or_else(|| self.to_string(), |path| shorten(path, files))
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Source::File(path) => f.pad(&printable(&path.to_string_lossy())),
            Source::Builtin(name) | Source::Text { name, .. } => f.pad(&printable(name)),
        }
    }
}

pub fn is_map_name(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("cub"))
}

/// A path from the working directory, if it lies below that.
pub(crate) fn shorten(path: &Path, files: &dyn Files) -> String {
    let short = files.resolve(Path::new(".")).and_then(|here| path.strip_prefix(here).ok());
    printable(&short.unwrap_or(path).to_string_lossy())
}

/// UTF-8, or whatever a byte-order mark says.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// Text that cannot steer a terminal, with one character for each of the original's.
pub fn printable(text: &str) -> String {
    let clean = |c: char| match c {
        c if c.is_whitespace() => ' ',
        // The second and third reverse the direction of writing.
        '\0'..='\x1f' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\x7f'..='\u{9f}' => {
            char::REPLACEMENT_CHARACTER
        }
        c => c,
    };
    text.chars().map(clean).collect()
}
