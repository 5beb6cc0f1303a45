//! The HUD.

use super::{Builder, Keys};
use crate::Code;
use crate::diagnostic::quote;
use crate::text::Value;
use cub3d_protocol::level::{Font, HudOptions, Medium};
use std::collections::BTreeMap;
use std::path::Path;

impl Builder<'_> {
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
        let span = &keys.get(name).filter(|it| it.value == Value::Text && !self.skip_assets)?.span;
        let search = &span.document.search;
        let names = search.list(span.text(), &mut self.report.inputs);
        let glyph = |name: String| {
            let code = Path::new(&name).file_stem()?.to_str()?.parse().ok()?;
            let (character, path) = (char::from_u32(code)?, format!("{}/{name}", span.text()));
            Some((character, self.files.at_path(&path, span, Medium::Picture, self.report)?))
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
