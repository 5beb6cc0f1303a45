//! A file is a line that names its version, then compressed blocks. Each says how long it is, so
//! a reader can find them all without reading any, and tell one that a crash has cut short.

use crate::Frame;
use crate::block;
use crate::frame::{Difference, Tables};
use cub3d_protocol::level::Level;
use cub3d_protocol::{Mode, Sides};
use cub3d_sim::Tick;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::{Deserialize, Serialize};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::Arc;

pub const MAGIC: &str = "cub3d replay ";
pub const VERSION: u32 = 1;
/// Two seconds, which is the most that a crash loses.
pub const FRAMES_A_REEL: usize = 60;
/// Once decompressed.
const MAX_BLOCK_BYTES: u64 = 256 << 20;
const HEAD_BYTES: u64 = 8;

/// The first block. The level's files follow it, a block each, and then the reels.
#[derive(Serialize, Deserialize)]
pub struct Setting {
    /// The mode's name, with a capital letter.
    mode: String,
    /// The first release wrote none.
    rules: Option<Mode>,
    pub level: Level,
}

impl Setting {
    pub fn new(mode: Mode, level: Level) -> Setting {
        let mut name = mode.name.clone();
        name.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        Setting { mode: name, rules: Some(mode), level }
    }

    pub fn mode(&self) -> Mode {
        let (title, sides) = match self.mode.as_str() {
            "Coop" => ("Co-op", Sides::Together),
            "Teams" => ("Teams", Sides::Teams),
            title => (title, Sides::Alone),
        };
        let (name, is_campaign) = (self.mode.to_lowercase(), sides == Sides::Together);
        let migrated = Mode { name, title: title.into(), sides, is_campaign, ..Mode::default() };
        let mut mode = self.rules.clone().unwrap_or(migrated);
        mode.make_plain();
        mode
    }
}

#[derive(Clone, Copy)]
pub struct Block {
    start: u64,
    length: u32,
    /// The tick of a reel's last frame, and otherwise 0.
    pub tick: Tick,
}

/// Returns the bytes that it took.
pub fn write(out: &mut impl Write, tick: Tick, content: &[u8]) -> io::Result<u64> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::new(3));
    packer.write_all(content)?;
    let packed = packer.finish()?;
    let (length, tick) = ((packed.len() as u32).to_le_bytes(), tick.0.to_le_bytes());
    out.write_all(&[&length[..], &tick, &packed].concat())?;
    Ok(HEAD_BYTES + packed.len() as u64)
}

/// The whole blocks from here on.
pub fn find_all(file: &mut (impl Read + Seek)) -> io::Result<Vec<Block>> {
    let (mut next, end) = (file.stream_position()?, file.seek(SeekFrom::End(0))?);
    let mut blocks = Vec::new();
    while next + HEAD_BYTES <= end {
        let mut head = [[0; 4]; 2];
        file.seek(SeekFrom::Start(next))?;
        file.read_exact(head.as_flattened_mut())?;
        let [length, tick] = head.map(u32::from_le_bytes);
        let start = next + HEAD_BYTES;
        next = start + u64::from(length);
        // After a power cut, a file can end in zeros.
        if next > end || length == 0 {
            break;
        }
        blocks.push(Block { start, length, tick: Tick(tick) });
    }
    Ok(blocks)
}

impl Block {
    pub fn read(self, file: &mut (impl Read + Seek)) -> io::Result<Vec<u8>> {
        file.seek(SeekFrom::Start(self.start))?;
        let mut content = Vec::new();
        let unpacker = ZlibDecoder::new(file.take(self.length.into()));
        match unpacker.take(MAX_BLOCK_BYTES + 1).read_to_end(&mut content)? as u64 {
            ..=MAX_BLOCK_BYTES => Ok(content),
            _ => Err(io::Error::other(format!("a block is over {} MiB", MAX_BLOCK_BYTES >> 20))),
        }
    }
}

// Gathers frames into reels, each of which starts with a key frame and is written whole.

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
