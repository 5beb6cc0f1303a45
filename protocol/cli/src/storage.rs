//! Where the programs keep things, and small versioned files that survive a crash.
//!
//! People edit these files, and several programs may share them. So none is ever written from
//! memory: one change is made, under a lock, to the text that is on disk.

pub use crate::patch::patch;

use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use toml::{Table, Value};

const FORMAT_VERSION: i64 = 1;
const MAX_FILE_MIB: u64 = 16;
/// The longest chain of symbolic links, as on Linux. The system reports a longer one as a loop.
const MAX_LINKS: usize = 40;

#[derive(Debug, thiserror::Error)]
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
            let cache = folder.join("cache");
            return Ok(DataDir { data: folder.to_owned(), config: folder.to_owned(), cache });
        }
        let folders =
            directories::ProjectDirs::from("", "", "cub3d").ok_or(StorageError::NoHome)?;
        Ok(DataDir {
            data: folders.data_dir().to_owned(),
            config: folders.config_dir().to_owned(),
            cache: folders.cache_dir().to_owned(),
        })
    }

    pub fn folders(&self) -> Vec<PathBuf> {
        vec![self.data.clone(), self.config.clone(), self.cache.clone()]
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.data.join(name)
    }

    /// Finds out that the folder cannot be written before there is something to lose.
    pub fn check_writable(&self) -> Result<(), StorageError> {
        let trial = std::fs::create_dir_all(&self.data).and(tempfile::tempfile_in(&self.data));
        trial.map(drop).map_err(|cause| StorageError::Unwritable { path: self.data.clone(), cause })
    }

    /// A file that the user is meant to edit.
    pub fn config_file(&self, name: &str) -> PathBuf {
        self.config.join(name)
    }

    /// The folder for what can be fetched again.
    pub fn cache(&self) -> &Path {
        &self.cache
    }
}

/// UTF-8, or UTF-16 with the mark that Windows gives it.
pub fn read_text(path: &Path, max_mib: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take((max_mib << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > max_mib << 20 {
        return Err(io::Error::other(format!("it is over {max_mib} MiB")));
    }
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
    if is_garbled {
        let line = line_at(&text, text.find('\u{FFFD}').unwrap_or(0));
        return Err(io::Error::other(format!("line {line} is not UTF-8; save the file as that")));
    }
    Ok(text.into_owned())
}

/// The number of the line that holds the byte at `offset`.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}

/// What `understand` makes of a stored file's text. None if there is no such file.
pub fn read_with<T>(
    path: &Path,
    understand: impl FnOnce(&str) -> Result<T, String>,
) -> Result<Option<T>, StorageError> {
    let content = match read_text(path, MAX_FILE_MIB) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(None);
        }
        Err(error) => Err(error.to_string()),
        Ok(text) => understand(&text),
    };
    content.map(Some).map_err(|cause| StorageError::Unreadable { path: path.to_owned(), cause })
}

/// Reads a stored file, or gives none if there is no such file.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, StorageError> {
    read_with(path, parse)
}

/// The content of a stored file, without its version.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let mut table: Table = toml::from_str(text).map_err(|error| {
        // The error's own text would quote the line, which may hold a secret.
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        format!("line {line}: {}", error.message())
    })?;
    match table.remove("version") {
        None | Some(Value::Integer(0..=FORMAT_VERSION)) => {
            table.try_into().map_err(|error| error.to_string())
        }
        Some(Value::Integer(version @ 0..)) => {
            Err(format!("it is of version {version}, from a newer cub3d"))
        }
        Some(_) => Err(format!("its version must be the number {FORMAT_VERSION}")),
    }
}

/// Changes what the file now holds, and returns the result. A missing file holds the default.
/// If `change` gives a cause for which the content makes no sense, nothing is written.
pub fn update<T: Default + Serialize + DeserializeOwned, R>(
    path: &Path,
    change: impl FnOnce(&mut T) -> Result<R, String>,
) -> Result<R, StorageError> {
    let table = |content: &T| Table::try_from(content).expect("our files are all tables");
    rewrite(path, |text| {
        let mut content = if path.exists() { parse(text)? } else { T::default() };
        let before = table(&content);
        let result = change(&mut content)?;
        Ok((patch(text, &before, &table(&content))?, result))
    })
}

/// Replaces the file's text, wholly or not at all, while no other program can.
pub fn rewrite<R>(
    path: &Path,
    change: impl FnOnce(&str) -> Result<(String, R), String>,
) -> Result<R, StorageError> {
    let unwritable = |cause| StorageError::Unwritable { path: path.to_owned(), cause };
    let target = &behind_links(path);
    let _lock = lock_file(target).and_then(|it| it.lock().map(|()| it)).map_err(unwritable)?;
    let old = read_with(path, |text| Ok(text.to_owned()))?;
    let old = old.unwrap_or(format!("version = {FORMAT_VERSION}\n"));
    let (mut new, result) = change(&old.replace("\r\n", "\n"))
        .map_err(|cause| StorageError::Unreadable { path: path.to_owned(), cause })?;
    if old.contains("\r\n") {
        new = new.replace('\n', "\r\n");
    }
    if new != old {
        replace(target, new.as_bytes(), true).map_err(unwritable)?;
    }
    Ok(result)
}

/// Keeps other programs from claiming the file while the lock is open, or fails with `WouldBlock`.
/// Also returns the path to `replace` it at.
pub fn claim(path: &Path) -> io::Result<(PathBuf, File)> {
    let target = behind_links(path);
    let lock = lock_file(&target)?;
    lock.try_lock()?;
    Ok((target, lock))
}

fn behind_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let target = std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last();
    target.unwrap_or_default()
}

/// The lock is on a file beside it, since the file itself is replaced.
fn lock_file(path: &Path) -> io::Result<File> {
    fs::create_dir_all(folder_of(path))?;
    let name = format!(".{}.lock", path.file_name().unwrap_or_default().display());
    let path = path.with_file_name(name);
    // A lock file that another user made cannot be written, but can be locked.
    File::create(&path).or_else(|error| File::open(&path).or(Err(error)))
}

/// Writes the whole file or nothing, and if `is_durable` waits for the disk. A new file is readable
/// by its owner alone. An old one keeps its owner and its permissions.
pub fn replace(path: &Path, bytes: &[u8], is_durable: bool) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(folder_of(path))?;
    if let Ok(old) = path.metadata() {
        if old.permissions().readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Any member may give a file to a group, but only root to another user.
            _ = fchown(&file, None, Some(old.gid()));
            _ = fchown(&file, Some(old.uid()), None);
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    if is_durable {
        file.as_file().sync_all()?;
    }
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeMap;

    type Counts = BTreeMap<String, u32>;

    fn count(path: &Path) -> Result<(), String> {
        let add = |counts: &mut Counts| {
            *counts.entry("é".into()).or_default() += 1;
            Ok(())
        };
        update(path, add).map_err(|error| error.to_string())
    }

    fn file_with(bytes: impl AsRef<[u8]>) -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("counts.toml");
        fs::write(&path, bytes).unwrap();
        (folder, path)
    }

    #[test]
    fn changes_made_at_once_all_count() {
        let (_folder, path) = file_with("");
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| (0..5).for_each(|_| count(&path).unwrap()));
            }
        });
        assert_eq!(read::<Counts>(&path).unwrap().unwrap()["é"], 40);
    }

    #[test]
    fn a_file_as_windows_saves_it_is_read_and_keeps_its_line_ends() {
        let text = "\u{FEFF}# Zoë's\r\nversion = 1\r\n'é' = 1\r\n";
        let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        for bytes in [text.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            let (_folder, path) = file_with(bytes);
            count(&path).unwrap();
            assert_eq!(fs::read_to_string(path).unwrap(), "# Zoë's\r\nversion = 1\r\n'é' = 2\r\n");
        }
    }

    #[test]
    fn only_a_higher_version_is_called_newer() {
        for text in ["", "version = 0", "version = 1"] {
            assert_eq!(parse(text), Ok(Counts::new()));
        }
        for (version, cause) in [("2", "newer"), ("-1", "must be"), ("'1'", "must be")] {
            let text = format!("version = {version}");
            let (_folder, path) = file_with(&text);
            assert!(count(&path).unwrap_err().contains(cause), "{version}");
            assert_eq!(fs::read_to_string(path).unwrap(), text);
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_and_its_file_keeps_its_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let (folder, path) = file_with("");
        let link = folder.path().join("link.toml");
        symlink("counts.toml", &link).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o664)).unwrap();
        count(&link).unwrap();
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o664);

        fs::set_permissions(&path, fs::Permissions::from_mode(0o444)).unwrap();
        assert!(count(&link).unwrap_err().contains("read-only"));
        assert_eq!(read::<Counts>(&path).unwrap().unwrap()["é"], 1);

        fs::remove_file(&path).unwrap();
        count(&link).unwrap();
        assert!(link.is_symlink() && path.is_file());
    }
}
