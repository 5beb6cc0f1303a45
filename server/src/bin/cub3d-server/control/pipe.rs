//! The control channel on Windows: an entry is an empty file, which shares its name with a pipe
//! that only its owner can open, and only on this machine.

use interprocess::os::windows::named_pipe::pipe_mode::Bytes;
use interprocess::os::windows::named_pipe::{DuplexPipeStream, PipeListener, PipeListenerOptions};
use interprocess::os::windows::security_descriptor::SecurityDescriptor;
use std::fs::{self, File};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::path::Path;

const ERROR_PIPE_BUSY: i32 = 231;
/// Whoever serves the pipe may learn who we are, but not act as us.
const SECURITY_IDENTIFICATION: u32 = 0x1_0000;
/// A pipe is busy between one client's coming and the server's next `accept`.
const MAX_TRIES: usize = 500;

pub type Listener = PipeListener<Bytes, Bytes>;

pub fn make_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

pub fn listen(path: &Path) -> io::Result<Listener> {
    // By default everybody may read a pipe. This gives all rights to its owner, and none to others.
    let owner_only = SecurityDescriptor::deserialize(widestring::u16cstr!("D:P(A;;GA;;;OW)"))?;
    let options = PipeListenerOptions::new().path(pipe_of(path)).accept_remote(false);
    let listener = options.security_descriptor(Some(owner_only)).create_duplex::<Bytes>()?;
    File::create(path).map(|_| listener)
}

pub fn accept(listener: &Listener) -> io::Result<DuplexPipeStream<Bytes>> {
    listener.accept()
}

pub fn connect(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.read(true).write(true).security_qos_flags(SECURITY_IDENTIFICATION);
    for _ in 0..MAX_TRIES {
        match options.open(pipe_of(path)) {
            Err(error) if error.raw_os_error() == Some(ERROR_PIPE_BUSY) => {
                std::thread::sleep(super::PAUSE)
            }
            opened => return opened,
        }
    }
    Err(io::ErrorKind::TimedOut.into())
}

fn pipe_of(path: &Path) -> String {
    format!(r"\\.\pipe\cub3d-{}", path.file_name().unwrap_or_default().display())
}
