//! Sprites, poses, sounds and the HUD, from the keys that name their files.

use super::assets::AssetError;
use super::strip::Cut;
use super::{Builder, Keys};
use crate::diagnostic::quote;
use crate::limits::{MAX_FRAMES, MAX_PATHS, MAX_STRIP_FRAMES};
use crate::text::{Author, Definition, Document, Id, Key, Span, Strip, Value};
use crate::{Code, Source};
use cub3d_protocol::level::{FileId, Font, HudOptions, Look, Medium, Pose, Sound, Sprite, TooMuch};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// A set with gaps is taken to be part of one this large, at least.
const USUAL_DIRECTIONS: usize = 8;
const PLACEHOLDER: &str = "assets/art/placeholder.bmp";
const PIXELS_PER_WALL: u32 = 128;
const TALL_WALLS: u32 = 3;
/// How long a frame lasts where a strip does not say, and the least that it can.
const STRIP_FRAME_MS: u32 = 100;
const MIN_STRIP_FRAME_MS: u32 = 50;
const MAX_SPRITE_WALLS: f64 = 64.0;

impl Builder<'_> {
    /// None if the key is absent, or if all its pictures are. One lost frame is left out.
    pub(super) fn sprite(&mut self, keys: &Keys, key: impl Into<Key>) -> Option<Sprite> {
        let key = key.into();
        let entry = keys.get(key)?;
        if let Some(strip) = &entry.strip {
            return self.strip(strip);
        }
        let frames = self.file_list(entry, Medium::Picture)?;
        let flag = |modifier| keys.modifier(key, modifier) == Some(Value::Flag(true));
        let delay = keys.modifier(key, "_UPDATE_DELAY").and_then(Value::number).unwrap_or(0.0);
        let frame_ms = if delay > 0.0 { ((delay * 1000.0).round() as u32).max(1) } else { 0 };
        Some(Sprite { frames, frame_ms, looped: flag("_LOOP"), reversed: flag("_REVERSED") })
    }

    pub(super) fn strip(&mut self, strip: &Strip) -> Option<Sprite> {
        let cut = Cut { numbers: strip.numbers.clone(), is_figure: strip.is_figure };
        let mut frames = Vec::new();
        for path in strip.paths.iter().take(MAX_STRIP_FRAMES) {
            frames.extend(self.frames_at(path.text(), path, Medium::Picture, Some(&cut)));
        }
        frames.truncate(MAX_STRIP_FRAMES);
        let frame_ms = cut.frame_ms().unwrap_or(STRIP_FRAME_MS).max(MIN_STRIP_FRAME_MS);
        match frames[..] {
            _ if !self.count_frames(frames.len()) => None,
            [] => None,
            [only] => Some(Sprite::still(only)),
            _ => Some(Sprite { frames, frame_ms, looped: true, reversed: false }),
        }
    }

    pub(super) fn placeholder(&mut self) -> Sprite {
        let source = Source::Builtin(PLACEHOLDER.into());
        let file = self.assets.add(source, Medium::Picture, Default::default());
        file.map(Sprite::still).unwrap_or_default()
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
            self.count_frames(1 + nearest.frames.len()).then(|| nearest.clone())
        };
        (1..=count).map(view).collect::<Option<_>>().map(|views| Pose { views })
    }

    pub(super) fn still_pose(&mut self, keys: &Keys) -> Option<Pose> {
        self.pose(keys, ["STILL_<n>_SPRITE", "STILL_SPRITE"])
    }

    pub(super) fn look(&mut self, keys: &Keys, symbol: Id, still: Option<Pose>) -> Look {
        let still = still.unwrap_or_else(|| Pose { views: vec![self.placeholder()] });
        let key = keys.numbered("STILL_<n>_SPRITE".into()).pop().unwrap_or("STILL_SPRITE".into());
        let height = self.height(keys, symbol, key, &still.views);
        Look { still, y_centered: keys.is("Y_CENTERED"), height, stands: keys.is("STANDS") }
    }

    /// `SPRITE_HEIGHT`, with a warning if the sprites of `key` would tower without it.
    pub(super) fn height(
        &mut self,
        keys: &Keys,
        symbol: Id,
        key: Key,
        sprites: &[Sprite],
    ) -> Option<f32> {
        // Other programs draw a sprite as tall as a wall, whatever its size.
        let is_foreign =
            keys.get(key).and_then(|it| it.strip.as_ref()).is_some_and(|it| it.is_figure);
        let usual = if key.name == "ICON_SPRITE" { 0.5 } else { 1.0 };
        let height = keys.positive("SPRITE_HEIGHT").or(is_foreign.then_some(usual));
        let frames = sprites.iter().flat_map(|sprite| &sprite.frames);
        let pixels = frames.map(|file| self.assets.list[usize::from(file.0)].height).max();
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
    fn file_list(&mut self, entry: &Definition, medium: Medium) -> Option<Vec<FileId>> {
        let (mut files, mut named) = (Vec::new(), false);
        for path in split_paths(entry.span.text()) {
            if !self.count_frames(1) {
                return None;
            }
            if path.is_empty() || path.eq_ignore_ascii_case("NULL") {
                continue;
            }
            named = true;
            let span = entry.span.document.span(path);
            files.extend(self.file(path, &span, medium));
        }
        (!named || !files.is_empty()).then_some(files)
    }

    /// The file at `path`, which is written at `at` or worked out from that. A fault is reported
    /// where its path first appears.
    pub(super) fn file(&mut self, path: &str, at: &Span, medium: Medium) -> Option<FileId> {
        self.frames_at(path, at, medium, None).first().copied()
    }

    fn frames_at(
        &mut self,
        path: &str,
        at: &Span,
        medium: Medium,
        cut: Option<&Cut>,
    ) -> Vec<FileId> {
        let document = Arc::as_ptr(&at.document).addr();
        let key = (document, path.to_owned(), medium == Medium::Picture, cut.cloned());
        if let Some(known) = self.file_ids.get(&key) {
            return known.clone();
        }
        if self.file_ids.len() == MAX_PATHS {
            self.report_too_much(at);
            return Vec::new();
        }
        let found = self.find_file(path, at, medium, cut).unwrap_or_default();
        self.file_ids.insert(key, found.clone());
        found
    }

    fn find_file(
        &mut self,
        path: &str,
        at: &Span,
        medium: Medium,
        cut: Option<&Cut>,
    ) -> Option<Vec<FileId>> {
        let Document { source, search, author, .. } = &*at.document;
        if self.legend.options.skip_assets && !matches!(source, Source::Builtin(_)) {
            return None;
        }
        let (noun, formats) = match medium {
            Medium::Picture => ("picture", "BMP, PNG, JPEG or XPM"),
            Medium::Sound => ("sound", "WAV, MP3, Ogg Vorbis, FLAC or a score"),
        };
        let Some(source) = self.report.find(path, at) else {
            if *author != Author::FallbackKit {
                let message = format!("cannot find the {noun} {}", quote(path));
                let help =
                    self.report.has_room_for(Code::MissingFile).then(|| search.describe(path));
                self.report.at(at, Code::MissingFile, message, help.unwrap_or_default());
            }
            return None;
        };
        let added = match cut {
            Some(cut) => self.assets.add_cut(source, cut, search.project.files),
            None => self.assets.add(source, medium, search.project.files).map(|file| vec![file]),
        };
        match added {
            Ok(files) => return Some(files),
            Err(AssetError::OverLimit) => self.report_too_much(at),
            Err(AssetError::Broken(why)) => {
                let message = format!("cannot use {} as a {noun}: {why}", quote(path));
                self.report.at(at, Code::BadFile, message, format!("save it again as {formats}"));
            }
        }
        None
    }

    fn report_too_much(&mut self, at: &Span) {
        if !self.report.has(Code::Limit) {
            let message = "the map's pictures and sounds are too much to send";
            self.report.at(
                at,
                Code::Limit,
                message,
                format!("{TooMuch}, named by {MAX_PATHS} paths"),
            );
        }
    }

    /// False once the level has too many frames.
    fn count_frames(&mut self, count: usize) -> bool {
        self.frames += count;
        if self.frames > MAX_FRAMES && !self.report.has(Code::Limit) {
            let help = format!("the limit is {MAX_FRAMES}, counting each direction of each pose");
            self.report.at(None, Code::Limit, "the map's sprites have too many frames", help);
        }
        self.frames <= MAX_FRAMES
    }

    pub(super) fn hud(&mut self, keys: &Keys) -> HudOptions {
        let numbered = keys.numbered("STATS_HUD_<n>_SPRITE".into());
        let pictures = numbered.into_iter().filter_map(|key| self.sprite(keys, key));
        let status_pictures = pictures.collect();
        let default_font = self.font(keys, "DEFAULT_FONT");
        let mut font = |name| self.font(keys, name).or_else(|| default_font.clone());
        HudOptions {
            status_font: font("STATS_HUD_FONT"),
            prompt_font: font("ACTION_HUD_FONT"),
            debug_font: font("DEBUG_HUD_FONT"),
            shown: keys.flag("HUD").unwrap_or(true),
            status_bar: keys.flag("STATS_HUD").unwrap_or(true),
            prompt: keys.flag("ACTION_HUD").unwrap_or(true),
            minimap: keys.is("MINIMAP_HUD"),
            debug: keys.is("DEBUG_HUD"),
            fullscreen: keys.flag("FULLSCREEN"),
            capture_mouse: keys.flag("MOUSE"),
            status_pictures,
            dead_picture: self.sprite(keys, "STATS_HUD_DEAD_SPRITE"),
            cheat_picture: self.sprite(keys, "STATS_HUD_CHEAT_SPRITE"),
        }
    }

    fn font(&mut self, keys: &Keys, name: &'static str) -> Option<Font> {
        let span = &keys
            .get(name)
            .filter(|it| it.value == Value::Text && !self.legend.options.skip_assets)?
            .span;
        let search = &span.document.search;
        let names = search.list(span.text(), &mut self.report.inputs);
        let glyph = |name: String| {
            let code = Path::new(&name).file_stem()?.to_str()?.parse().ok()?;
            let (character, path) = (char::from_u32(code)?, format!("{}/{name}", span.text()));
            Some((character, self.file(&path, span, Medium::Picture)?))
        };
        let glyphs: BTreeMap<_, _> = names.into_iter().filter_map(glyph).collect();
        if glyphs.is_empty() {
            let message = format!("cannot find glyphs such as 65.png in {}", quote(span.text()));
            self.report.at(span, Code::MissingFile, message, search.describe(span.text()));
            return None;
        }
        Some(Font { glyphs: glyphs.into_iter().collect() })
    }
}

/// Colons part them, but for that of a Windows drive, as in `C:\art\a.png`.
fn split_paths(list: &str) -> impl Iterator<Item = &str> {
    let is_drive = |before: &str, after: &str| {
        let letter = before.trim_start().trim_start_matches(['\\', '?']).as_bytes();
        matches!(letter, [b'A'..=b'Z' | b'a'..=b'z']) && after.starts_with(['\\', '/'])
    };
    let mut start = 0;
    let ends = list.match_indices(':').map(|(colon, _)| colon).chain([list.len()]);
    ends.filter_map(move |end| {
        let (path, rest) = (&list[start..end], list.get(end + 1..).unwrap_or_default());
        (!is_drive(path, rest)).then(|| {
            start = end + 1;
            path.trim()
        })
    })
}
