//! Where the programs keep things, and small versioned files that survive a crash.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

const FORMAT_VERSION: u32 = 1;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StorageError {
    #[error("this user has no home folder; name a folder with --data-dir")]
    NoHome,
    #[error("cannot read {}: {}. It was left as it is; repair it or move it away", path.display(), cause.trim_end())]
    Unreadable { path: PathBuf, cause: String },
    #[error("cannot write {}: {cause}. Name a folder that can be written with --data-dir", path.display())]
    Unwritable { path: PathBuf, cause: std::io::Error },
}

#[derive(Clone, Debug)]
pub struct DataDir {
    data: PathBuf,
    config: PathBuf,
    cache: PathBuf,
}

impl DataDir {
    /// `folder`, or with none the user's own folders.
    pub fn new(folder: Option<&Path>) -> Result<DataDir, StorageError> {
        if let Some(folder) = folder {
            return Ok(DataDir {
                data: folder.to_owned(),
                config: folder.to_owned(),
                cache: folder.join("cache"),
            });
        }
        let folders =
            directories::ProjectDirs::from("", "", "cub3d").ok_or(StorageError::NoHome)?;
        Ok(DataDir {
            data: folders.data_dir().to_owned(),
            config: folders.config_dir().to_owned(),
            cache: folders.cache_dir().to_owned(),
        })
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.data.join(name)
    }

    /// So that a folder that cannot be written is found out before there is something to lose.
    pub fn check_writable(&self) -> Result<(), StorageError> {
        let trial = std::fs::create_dir_all(&self.data).and(tempfile::tempfile_in(&self.data));
        trial.map(drop).map_err(|cause| StorageError::Unwritable { path: self.data.clone(), cause })
    }

    /// A file that the user may edit. None if there is none yet.
    pub fn read_config<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, StorageError> {
        read(&self.config.join(name))
    }

    pub fn write_config(&self, name: &str, content: &impl Serialize) -> Result<(), StorageError> {
        write(&self.config.join(name), content, IfPresent::Replace)
    }

    /// For what can be fetched again.
    pub fn cache(&self) -> &Path {
        &self.cache
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// None if there is no such file.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, StorageError> {
    let unreadable = |cause: String| StorageError::Unreadable { path: path.to_owned(), cause };
    let text = match std::fs::read_to_string(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        text => text.map_err(|error| unreadable(error.to_string()))?,
    };
    let file: Versioned<toml::Table> = toml::from_str(&text).map_err(|error| {
        // The error's own text would quote the line, which may hold a secret.
        let line = line_at(&text, error.span().map_or(0, |span| span.start));
        unreadable(format!("line {line}: {}", error.message()))
    })?;
    if file.version != FORMAT_VERSION {
        return Err(unreadable(format!("it is of version {}, from a newer cub3d", file.version)));
    }
    file.content.try_into().map(Some).map_err(|error| unreadable(error.to_string()))
}

/// The number of the line that holds the byte at `offset`.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}

pub enum IfPresent {
    Replace,
    Keep,
}

/// Writes the whole file or none of it, readable by its owner alone.
pub fn write(
    path: &Path,
    content: &impl Serialize,
    if_present: IfPresent,
) -> Result<(), StorageError> {
    let text = toml::to_string(&Versioned { version: FORMAT_VERSION, content });
    let text = text.expect("our files are all tables");
    let attempt = || {
        let folder = path.parent().unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        let saved = match if_present {
            IfPresent::Replace => file.persist(path),
            IfPresent::Keep => file.persist_noclobber(path),
        };
        match saved {
            Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error),
            _ => Ok(()),
        }
    };
    attempt().map_err(|cause| StorageError::Unwritable { path: path.to_owned(), cause })
}
