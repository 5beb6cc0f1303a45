//! Sprites, poses and sounds, from the keys that name their files.

use super::{Builder, Keys};
use crate::limits::MAX_FRAMES;
use crate::text::{Entry, Key, Value};
use crate::{Code, kit};
use cub3d_protocol::level::{FileId, Look, Medium, Pose, Sound, Sprite};

/// A set with gaps is taken to be part of one this large, at least.
const USUAL_DIRECTIONS: usize = 8;
const PIXELS_PER_WALL: u32 = 128;
const TALL_WALLS: u32 = 3;
const MAX_SPRITE_WALLS: f64 = 64.0;

impl<'a> Builder<'a> {
    /// None if the key is absent, or if all its pictures are. One lost frame is left out.
    pub(super) fn sprite(&mut self, keys: &Keys, key: impl Into<Key>) -> Option<Sprite> {
        let key = key.into();
        let frames = self.file_list(keys.get(key)?, Medium::Picture)?;
        let flag = |modifier| keys.modifier(key, modifier) == Some(Value::Flag(true));
        let delay = keys.modifier(key, "_UPDATE_DELAY").and_then(Value::number).unwrap_or(0.0);
        let frame_ms = if delay > 0.0 { ((delay * 1000.0).round() as u32).max(1) } else { 0 };
        Some(Sprite { frames, frame_ms, looped: flag("_LOOP"), reversed: flag("_REVERSED") })
    }

    pub(super) fn placeholder(&mut self) -> Sprite {
        self.files.builtin_picture(kit::PLACEHOLDER).map(Sprite::still).unwrap_or_default()
    }

    pub(super) fn sound(&mut self, keys: &Keys, name: &'static str) -> Sound {
        let files = keys.get(name).and_then(|entry| self.file_list(entry, Medium::Sound));
        let volume = keys.modifier(name.into(), "_VOLUME").and_then(Value::number).unwrap_or(1.0);
        Sound {
            files: files.unwrap_or_default(),
            volume: volume.clamp(0.0, 1.0) as f32,
            looped: keys.modifier(name.into(), "_LOOP") == Some(Value::Flag(true)),
        }
    }

    /// The numbered set, or else the one sprite for all directions.
    pub(super) fn pose(&mut self, keys: &Keys, [set, single]: [&'static str; 2]) -> Option<Pose> {
        let numbered = self.numbered_pose(keys, set.into());
        numbered.or_else(|| Some(Pose { views: vec![self.sprite(keys, single)?] }))
    }

    pub(super) fn numbered_pose(&mut self, keys: &Keys, set: Key) -> Option<Pose> {
        let set = keys.numbered(set);
        let highest = usize::from(set.last()?.number);
        let count = if highest == set.len() { highest } else { highest.max(USUAL_DIRECTIONS) };
        let sprite = |key: &Key| Some((usize::from(key.number), self.sprite(keys, *key)?));
        let given: Vec<(usize, Sprite)> = set.iter().filter_map(sprite).collect();
        let view = |number: usize| {
            let gap = |other: usize| number.abs_diff(other).min(count - number.abs_diff(other));
            let (_, nearest) = given.iter().min_by_key(|(other, _)| gap(*other))?;
            self.spend_frames(1 + nearest.frames.len()).then(|| nearest.clone())
        };
        (1..=count).map(view).collect::<Option<_>>().map(|views| Pose { views })
    }

    pub(super) fn still_pose(&mut self, keys: &Keys) -> Option<Pose> {
        self.pose(keys, ["STILL_<n>_SPRITE", "STILL_SPRITE"])
    }

    pub(super) fn look(&mut self, keys: &Keys, symbol: char, still: Option<Pose>) -> Look {
        let still = still.unwrap_or_else(|| Pose { views: vec![self.placeholder()] });
        let key = keys.numbered("STILL_<n>_SPRITE".into()).pop().unwrap_or("STILL_SPRITE".into());
        let height = self.height(keys, symbol, key, &still.views);
        Look { still, y_centered: keys.is("Y_CENTERED"), height }
    }

    /// `SPRITE_HEIGHT`, with a warning if the sprites of `key` would tower without it.
    pub(super) fn height(
        &mut self,
        keys: &Keys,
        symbol: char,
        key: Key,
        sprites: &[Sprite],
    ) -> Option<f32> {
        let height = keys.positive("SPRITE_HEIGHT");
        let frames = sprites.iter().flat_map(|sprite| &sprite.frames);
        let pixels = frames.map(|file| self.files.list[usize::from(file.0)].height).max();
        if let (None, Some(pixels), Some(entry)) = (height, pixels, keys.get(key))
            && pixels > TALL_WALLS * PIXELS_PER_WALL
        {
            let walls = f64::from(pixels) / f64::from(PIXELS_PER_WALL);
            let message = format!("at {pixels} pixels, this picture is {walls:.1} walls tall");
            let help = format!("give its height in walls, as in `{symbol}_SPRITE_HEIGHT 0.8`");
            self.report.at(&entry.span, Code::TallPicture, message, help);
        }
        height.map(|walls| walls.clamp(1.0 / f64::from(PIXELS_PER_WALL), MAX_SPRITE_WALLS) as f32)
    }

    /// None if files are named and none can be had.
    fn file_list(&mut self, entry: &Entry, medium: Medium) -> Option<Vec<FileId>> {
        let (mut files, mut named) = (Vec::new(), false);
        for path in entry.span.text().split(':').map(str::trim) {
            if !self.spend_frames(1) {
                return None;
            }
            if path.is_empty() || path.eq_ignore_ascii_case("NULL") {
                continue;
            }
            named = true;
            files.extend(self.files.named(&entry.span.document.span(path), medium, self.report));
        }
        (!named || !files.is_empty()).then_some(files)
    }

    /// False once the level has too many.
    fn spend_frames(&mut self, count: usize) -> bool {
        self.frames += count;
        if self.frames > MAX_FRAMES && !self.report.has(Code::Limit) {
            let help = format!("the limit is {MAX_FRAMES}, counting each direction of each pose");
            self.report.at(None, Code::Limit, "the map's sprites have too many frames", help);
        }
        self.frames <= MAX_FRAMES
    }
}
