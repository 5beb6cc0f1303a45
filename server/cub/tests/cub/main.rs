//! The loader, tested through its public interface.

mod atmosphere;
mod builtin;
mod dialects;
mod drafts;
mod fallback;
mod faults;
mod files;
mod goals;
mod guide;
mod keys;
mod limits;
mod logic;
mod mechanics;
mod memory;
mod names;
mod project;
mod properties;
mod saved;
mod spelling;
mod strict;
mod support;
