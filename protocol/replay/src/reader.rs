//! Reads frames a reel at a time. A file is trusted no more than a server is.

use crate::Frame;
use crate::block::{self, Block, FRAMES_A_REEL, MAGIC, Setting, VERSION};
use crate::frame::{Difference, Tables};
use cub3d_protocol::level::Level;
use cub3d_protocol::snapshot::Context;
use cub3d_protocol::{Epoch, Hash, Malformed, Mode};
use cub3d_sim::{Grid, Tick};
use serde::de::IgnoredAny;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::sync::Arc;

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is not a cub3d replay")]
    NotAReplay,
    #[error("it is of version {0}, from a newer cub3d")]
    Newer(u32),
    #[error("it ends before its first frame")]
    Empty,
    #[error("it is damaged: {0}")]
    Damaged(String),
}

impl From<Malformed> for ReplayError {
    fn from(Malformed(fault): Malformed) -> ReplayError {
        damaged(fault)
    }
}

fn damaged(cause: impl ToString) -> ReplayError {
    ReplayError::Damaged(cub3d_protocol::plain_text(&cause.to_string(), 200))
}

trait Seekable: BufRead + Seek + Send {}
impl<T: BufRead + Seek + Send> Seekable for T {}

pub struct Reader {
    pub mode: Mode,
    pub level: Arc<Level>,
    pub files: Vec<Arc<[u8]>>,
    grid: Grid,
    file: Box<dyn Seekable>,
    /// Never empty.
    reels: Vec<Block>,
    next_reel: usize,
    tables: Tables,
    rest_of_reel: std::vec::IntoIter<Difference>,
}

impl Reader {
    pub fn new(file: impl Read + Seek + Send + 'static) -> Result<Reader, ReplayError> {
        let mut file: Box<dyn Seekable> = Box::new(BufReader::new(file));
        check_version(&mut file)?;
        let mut blocks = block::find_all(&mut file)?.into_iter();
        let mut read = || blocks.next().ok_or(ReplayError::Empty)?.read(&mut file).map_err(damaged);
        let setting: Setting = serde_json::from_slice(&read()?).map_err(damaged)?;
        let (mode, level) = (setting.mode(), Level::decode(&setting.level.encode())?);
        let files = level.files.iter().map(|promised| {
            let bytes = read()?;
            let is_whole =
                (bytes.len(), Hash::of(&bytes)) == (promised.size as usize, promised.hash);
            is_whole.then(|| bytes.into()).ok_or(damaged("a file is not the level's"))
        });
        let files = files.collect::<Result<_, _>>()?;
        let reels: Vec<Block> = blocks.collect();
        if reels.is_empty() {
            return Err(ReplayError::Empty);
        }
        let (grid, level, tables) = (level.grid(), Arc::new(level), Tables::default());
        let rest_of_reel = Default::default();
        Ok(Reader { mode, level, files, grid, file, reels, next_reel: 0, tables, rest_of_reel })
    }

    pub fn last_tick(&self) -> Tick {
        self.reels[self.reels.len() - 1].tick
    }

    /// Goes to the key frame of the first reel that ends at or after `tick`, or of the last reel.
    pub fn rewind_to(&mut self, tick: Tick) {
        self.next_reel = self.reels.partition_point(|it| it.tick < tick).min(self.reels.len() - 1);
        self.rest_of_reel = Default::default();
    }

    pub fn next_frame(&mut self) -> Result<Option<Frame>, ReplayError> {
        if self.rest_of_reel.len() == 0 {
            let Some(reel) = self.reels.get(self.next_reel) else { return Ok(None) };
            let reel = parse_reel(&reel.read(&mut self.file).map_err(damaged)?)?;
            (self.rest_of_reel, self.tables) = (reel.into_iter(), Tables::default());
            self.next_reel += 1;
        }
        let change = self.rest_of_reel.next().ok_or(damaged("a reel has no frames"))?;
        let context = Context { epoch: Epoch::default(), level: &self.level, grid: &self.grid };
        Ok(Some(self.tables.apply(change, &context)?))
    }
}

/// The frames are counted first, since `{}` is one, and takes a hundred times that in memory.
fn parse_reel(json: &[u8]) -> Result<Vec<Difference>, ReplayError> {
    let frames: Vec<IgnoredAny> = serde_json::from_slice(json).map_err(damaged)?;
    if frames.len() > FRAMES_A_REEL {
        return Err(damaged(format!("a reel has over {FRAMES_A_REEL} frames")));
    }
    serde_json::from_slice(json).map_err(damaged)
}

fn check_version(file: &mut impl BufRead) -> Result<(), ReplayError> {
    let mut line = Vec::new();
    file.take(32).read_until(b'\n', &mut line)?;
    let line = String::from_utf8_lossy(&line);
    match line.strip_prefix(MAGIC).and_then(|version| version.trim_end().parse().ok()) {
        Some(VERSION) => Ok(()),
        Some(version) if version > VERSION => Err(ReplayError::Newer(version)),
        _ => Err(ReplayError::NotAReplay),
    }
}

#[test]
fn a_reel_of_too_many_frames_is_damaged() {
    let reel = |frames| parse_reel(format!("[{}]", vec!["{}"; frames].join(",")).as_bytes());
    assert_eq!(reel(60).unwrap().len(), 60);
    assert_eq!(reel(61).err().unwrap().to_string(), "it is damaged: a reel has over 60 frames");
}
