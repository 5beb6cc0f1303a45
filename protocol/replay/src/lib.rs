//! A recording of one world: its level, its files, and all that was in it thirty times a second.
//!
//! It holds what happened and not what caused it, so playing it back needs no rules. It is JSON
//! inside, so that a later version can add a field and still read it. `docs/replays.md` has the
//! layout.

#![cfg_attr(not(test), forbid(clippy::disallowed_methods, clippy::disallowed_types))]

mod block;
mod frame;
mod reader;

pub use block::Writer;
pub use frame::{Frame, Remark};
pub use reader::{Reader, ReplayError};
