//! What the three programs share: flags, logging, manuals, exit codes and stored files.

mod cache;
mod flags;
mod keys;
mod patch;
mod program;
pub mod storage;

pub use cache::DiskCache;
pub use flags::{FaultFlags, one_of, parse_flags, parse_password, parse_seconds, try_parse_flags};
pub use keys::{KnownServers, load_or_create_identity};
pub use program::{Frames, Interruption, interruption, logs, output, run_program, start_logging};
pub use storage::{DataDir, StorageError};
