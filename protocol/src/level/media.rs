//! Pictures and sounds, as a level refers to them.

use crate::Hash;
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

    /// The same, where the game and not the map decides whether it repeats.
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

/// One file is picked at random each time. One with no files is silent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sound {
    pub files: Vec<FileId>,
    /// From 0 to 1.
    pub volume: f32,
    pub looped: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Font {
    /// Sorted by character.
    pub glyphs: Vec<(char, FileId)>,
}
