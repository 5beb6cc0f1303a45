//! The window, pointer, keys, clipboard, gamepads, sound device and fonts.
//!
//! Each is a small type with one module for each system behind it. Nothing here knows of the
//! game, and nothing needs a development package to build: on Linux, system libraries are either
//! opened at run time or not used at all.

mod clipboard;
mod fonts;
mod gamepad;
mod hangup;
mod speaker;
mod terminal;
mod window;

pub use clipboard::{Clipboard, ClipboardError};
pub use fonts::{FontFile, FontSearch, SystemFonts};
pub use gamepad::Gamepads;
pub use hangup::outlives_its_terminal;
pub use speaker::Speaker;
pub use terminal::{attach_terminal, show_unless_printed};
pub use window::{Window, WindowError};
