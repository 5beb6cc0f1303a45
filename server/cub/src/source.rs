//! Where a map, or a file that it names, comes from.

use crate::limits::MAX_TEXT_BYTES;
use crate::printable;
use cub3d_assets::builtin;
use cub3d_protocol::Hash;
use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fmt, fs, io};

/// A load looks up hundreds of paths, too many to walk the built-in folders for each.
static BUILTIN: LazyLock<HashMap<String, &[u8]>> = LazyLock::new(|| {
    builtin::files().into_iter().map(|(path, bytes)| (path.replace('\\', "/"), bytes)).collect()
});

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
    /// The map that a command line names. Every spelling of one map gives the same source.
    pub fn named(path: Option<&Path>) -> Source {
        let Some(path) = path else { return Source::Builtin("maps/hub.cub".into()) };
        match path.canonicalize() {
            Ok(path) => Source::File(path),
            Err(_) => Source::builtin(&path.to_string_lossy())
                .unwrap_or_else(|| Source::File(path.to_owned())),
        }
    }

    /// The map that is typed after the `map` command: perhaps in quotes or without its `.cub`,
    /// from the working directory, `folder` or the built-in maps.
    pub fn typed(text: &str, folder: Option<&Path>) -> Source {
        let unquoted = ['"', '\''].iter().find_map(|it| text.strip_prefix(*it)?.strip_suffix(*it));
        let text = unquoted.unwrap_or(text);
        let name = if is_map_name(text) { text.to_owned() } else { format!("{text}.cub") };
        let paths = [PathBuf::from(&name)].into_iter().chain(folder.map(|it| it.join(&name)));
        let on_disk = paths.into_iter().find(|path| path.is_file());
        (on_disk.map(|path| Source::named(Some(&path))))
            .or_else(|| Source::builtin(&name))
            .or_else(|| Source::builtin(&format!("maps/{name}")))
            .unwrap_or_else(|| Source::named(Some(Path::new(text))))
    }

    /// Whether it exists under a name that, with links resolved, does not end in `.cub`.
    pub(crate) fn is_other_than_a_map(&self) -> bool {
        let is_other = |source: &Source| !is_map_name(&source.file_name());
        match self {
            Source::File(path) => path.exists() && (is_other(self) || is_other(&self.canonical())),
            Source::Builtin(_) => is_other(self),
            Source::Text { .. } => false,
        }
    }

    /// The spelling that `named` and `Map::destination` give.
    pub fn canonical(&self) -> Source {
        match self {
            Source::File(path) => Source::named(Some(path)),
            other => other.clone(),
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

    pub(crate) fn builtin(path: &str) -> Option<Source> {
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
        BUILTIN.contains_key(&path).then_some(Source::Builtin(path))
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

    /// That of a built-in picture or sound, which is known without reading it.
    pub(crate) fn known_hash(&self) -> Option<Hash> {
        let Source::Builtin(path) = self else { return None };
        builtin::MEDIA.iter().find(|(known, _)| known == path).map(|(_, digest)| (*digest).into())
    }

    /// Fails with `FileTooLarge`, before reading, if there are more than `limit` bytes.
    pub(crate) fn read(&self, limit: usize) -> io::Result<Cow<'_, [u8]>> {
        let fits = |size: u64| match size <= limit as u64 {
            true => Ok(()),
            false => Err(io::Error::from(io::ErrorKind::FileTooLarge)),
        };
        let bytes = match self {
            Source::File(path) => {
                let metadata = fs::metadata(path)?;
                // A pipe or a device could keep the reader waiting for ever.
                if !metadata.is_file() {
                    return Err(io::Error::other("it is not an ordinary file"));
                }
                fits(metadata.len())?;
                Cow::Owned(fs::read(path)?)
            }
            Source::Builtin(path) => {
                Cow::Borrowed(*BUILTIN.get(path).ok_or(io::ErrorKind::NotFound)?)
            }
            Source::Text { text, .. } => text.as_bytes().into(),
        };
        fits(bytes.len() as u64).map(|()| bytes)
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Source::File(path) => f.pad(&shorten(path)),
            Source::Builtin(name) | Source::Text { name, .. } => f.pad(&printable(name)),
        }
    }
}

fn is_map_name(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("cub"))
}

/// A path from the working directory, if it lies below that.
pub(crate) fn shorten(path: &Path) -> String {
    let here = env::current_dir().and_then(fs::canonicalize).ok();
    let short = here.and_then(|here| path.strip_prefix(here).ok()).unwrap_or(path);
    printable(&short.to_string_lossy())
}

/// UTF-8, or whatever a byte-order mark says.
pub(crate) fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}
