//! Pictures and sounds, as a level refers to them.

use crate::Hash;
use crate::limits::{MAX_LEVEL_FILE_BYTES, MAX_LEVEL_FILES, MAX_LEVEL_PIXELS_AND_SAMPLES};
use serde::{Deserialize, Serialize};

/// A file's place in its level's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FileId(pub u16);

/// A file is known by its content alone, so no path crosses the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileRef {
    pub hash: Hash,
    pub size: u32,
    pub medium: Medium,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Medium {
    Picture,
    Sound,
}

/// The one rule for how much a level's files may hold. The loader counts each file that it sends,
/// built-in ones too, so a client that counts the same files cannot find them too much.
#[derive(Clone, Copy, Debug, Default)]
pub struct FileTally {
    files: usize,
    bytes: u64,
    pixels_and_samples: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a level may have {MAX_LEVEL_FILES} files, of {} MiB together, with {} million pixels and samples",
    MAX_LEVEL_FILE_BYTES >> 20,
    MAX_LEVEL_PIXELS_AND_SAMPLES / 1_000_000
)]
pub struct TooMuch;

impl FileTally {
    /// Counts a file, even one that does not fit.
    pub fn add(&mut self, bytes: usize, pixels_or_samples: usize) -> Result<(), TooMuch> {
        self.files += 1;
        self.bytes += bytes as u64;
        self.pixels_and_samples += pixels_or_samples as u64;
        self.room().map(drop)
    }

    /// The bytes that are left.
    pub fn room(&self) -> Result<usize, TooMuch> {
        let fits = self.files <= MAX_LEVEL_FILES
            && self.pixels_and_samples <= MAX_LEVEL_PIXELS_AND_SAMPLES;
        let left = MAX_LEVEL_FILE_BYTES.checked_sub(self.bytes).filter(|_| fits);
        left.map(|bytes| bytes as usize).ok_or(TooMuch)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    pub const BLACK: Rgb = Rgb(0, 0, 0);
    pub const WHITE: Rgb = Rgb(255, 255, 255);
}

/// A floor or a ceiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Surface {
    Colour(Rgb),
    /// Repeats in each cell.
    Picture(FileId),
}

/// An animation. One with no frames is invisible.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sprite {
    pub frames: Vec<FileId>,
    /// 0 stays on the first frame.
    pub frame_ms: u32,
    pub looped: bool,
    pub reversed: bool,
}

impl Sprite {
    pub fn still(picture: FileId) -> Sprite {
        Sprite { frames: vec![picture], ..Sprite::default() }
    }

    /// The picture to show `seconds` after the animation began.
    pub fn frame(&self, seconds: f64) -> Option<FileId> {
        self.frame_with_loop(seconds, self.looped)
    }

    /// The same as `frame`, where the game and not the map decides whether the sprite repeats.
    pub fn frame_with_loop(&self, seconds: f64, looped: bool) -> Option<FileId> {
        let last = self.frames.len().checked_sub(1)?;
        if self.frame_ms == 0 {
            return Some(self.frames[0]);
        }
        let steps = (seconds * 1000.0 / f64::from(self.frame_ms)) as usize;
        let steps = if looped { steps % self.frames.len() } else { steps.min(last) };
        Some(self.frames[if self.reversed { last - steps } else { steps }])
    }

    /// The time that it takes to play once.
    pub fn seconds(&self) -> f64 {
        self.frames.len() as f64 * f64::from(self.frame_ms) / 1000.0
    }
}

/// A sprite for each direction that something is seen from. Never empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose {
    /// The map's pictures 1 to N, with gaps filled. They share the circle; the last is the front.
    pub views: Vec<Sprite>,
}

impl Pose {
    /// `degrees` is the bearing from the entity to the viewer, less the entity's yaw.
    pub fn seen_from(&self, degrees: f64) -> &Sprite {
        let count = self.views.len();
        let number = (degrees.rem_euclid(360.0) * count as f64 / 360.0).round() as usize;
        &self.views[(number + count - 1) % count]
    }
}

/// One file is picked at random each time. A sound with no files is silent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sound {
    pub files: Vec<FileId>,
    /// The volume, from 0 to 1.
    pub volume: f32,
    pub looped: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Font {
    /// Sorted by character.
    pub glyphs: Vec<(char, FileId)>,
}
