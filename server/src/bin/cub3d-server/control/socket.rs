//! The control channel on Unix: an entry is a socket, in a folder that only its owner can enter.

use std::fs::{self, DirBuilder, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt, symlink};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::time::Duration;

/// For a command to come, and for its outcome to be taken.
const PATIENCE: Duration = Duration::from_secs(10);

pub type Listener = UnixListener;

pub fn make_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    fs::set_permissions(folder, Permissions::from_mode(0o700))
}

/// The socket gets its name once it listens, or another server might take it for a stale one.
pub fn listen(path: &Path) -> io::Result<Listener> {
    let draft = path.with_file_name(format!(".{:08x}", rand::random::<u32>()));
    let listener = by_a_short_path(&draft, |path| UnixListener::bind(path))?;
    fs::rename(draft, path).map(|()| listener)
}

pub fn accept(listener: &Listener) -> io::Result<UnixStream> {
    let (stream, _) = listener.accept()?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE)).map(|()| stream)
}

pub fn connect(path: &Path) -> io::Result<UnixStream> {
    by_a_short_path(path, |path| UnixStream::connect(path))
}

/// A socket's path may have only about 100 bytes, so a longer one is reached by a link in `/tmp`.
fn by_a_short_path<T>(path: &Path, open: impl Fn(&Path) -> io::Result<T>) -> io::Result<T> {
    match (open(path), path.parent().zip(path.file_name())) {
        (Err(error), Some((folder, name))) if error.kind() == ErrorKind::InvalidInput => {
            let private = Permissions::from_mode(0o700);
            let scratch = tempfile::Builder::new().permissions(private).tempdir_in("/tmp")?;
            let link = scratch.path().join("l");
            symlink(std::path::absolute(folder)?, &link)?;
            open(&link.join(name))
        }
        (opened, _) => opened,
    }
}
