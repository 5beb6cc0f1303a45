//! Gathers frames into reels, each of which starts with a key frame and is written whole.

use crate::Frame;
use crate::block::{self, FRAMES_A_REEL, MAGIC, Setting, VERSION};
use crate::frame::{Difference, Tables};
use cub3d_protocol::Mode;
use cub3d_protocol::level::Level;
use cub3d_sim::Tick;
use std::io::{self, Write};
use std::sync::Arc;

const MAX_FILE_BYTES: u64 = 4 << 30;

pub struct Writer<W> {
    out: W,
    written: u64,
    tables: Tables,
    reel: Vec<Difference>,
    tick: Tick,
}

impl<W: Write> Writer<W> {
    pub fn new(mut out: W, mode: Mode, level: Level, files: &[Arc<[u8]>]) -> io::Result<Writer<W>> {
        writeln!(out, "{MAGIC}{VERSION}")?;
        let setting = serde_json::to_vec(&Setting::new(mode, level))?;
        let mut written = block::write(&mut out, Tick(0), &setting)?;
        for file in files {
            written += block::write(&mut out, Tick(0), file)?;
        }
        Ok(Writer { out, written, tables: Tables::default(), reel: Vec::new(), tick: Tick(0) })
    }

    /// Each must be later than the last.
    pub fn add(&mut self, frame: Frame) -> io::Result<()> {
        if self.written > MAX_FILE_BYTES {
            return Err(io::Error::other(format!("it has reached {} GiB", MAX_FILE_BYTES >> 30)));
        }
        self.tick = frame.tick;
        self.reel.push(self.tables.move_to(frame));
        if self.reel.len() == FRAMES_A_REEL { self.flush() } else { Ok(()) }
    }

    /// Writes the frames that are waiting for their reel to fill.
    pub fn flush(&mut self) -> io::Result<()> {
        if !self.reel.is_empty() {
            let reel = serde_json::to_vec(&std::mem::take(&mut self.reel))?;
            self.tables = Tables::default();
            self.written += block::write(&mut self.out, self.tick, &reel)?;
        }
        Ok(())
    }
}
