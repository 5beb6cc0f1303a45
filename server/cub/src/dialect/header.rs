//! Finds the pictures of the floor, the ceiling, the doors, the sky and the walls under other keys.

use super::words::{Caption, Words};
use crate::legend::Legend;
use crate::text::{Definition, FACES, ForeignLine, Id, Value};
use crate::{Code, LoadReport};

/// One of the pictures that a whole map has.
struct Slot {
    key: &'static str,
    what: &'static str,
    /// Keys that mean nothing else.
    aliases: &'static [&'static str],
    /// In a key, one is enough. In a file's name, the key must be short for it.
    nouns: &'static [&'static str],
}

const SKY: &str = "BACKGROUND_SPRITE";
#[rustfmt::skip]
const SLOTS: [Slot; 8] = [
    Slot { key: "F", what: "the floor", aliases: &["FT", "FL", "TF"], nouns: &["floor", "ground", "sol"] },
    Slot { key: "C", what: "the ceiling", aliases: &["CT", "CE", "TC"], nouns: &["ceiling", "ceil", "roof", "plafond"] },
    Slot { key: "DO", what: "the doors", aliases: &["DR", "DT", "DC", "WD"], nouns: &["door", "porte"] },
    Slot { key: SKY, what: "the sky", aliases: &["SK", "SB"], nouns: &["sky", "skybox"] },
    Slot { key: "NO", what: "the north face", aliases: &["N"], nouns: &["north"] },
    Slot { key: "SO", what: "the south face", aliases: &["S"], nouns: &["south"] },
    Slot { key: "EA", what: "the east face", aliases: &["E"], nouns: &["east"] },
    Slot { key: "WE", what: "the west face", aliases: &["W"], nouns: &["west"] },
];

impl Slot {
    /// `is_unset` tells that the map has nothing under our key, not even a colour.
    fn fits(&self, caption: &Caption, is_unset: bool) -> bool {
        let key = caption.word().to_ascii_uppercase();
        let initial = &self.nouns[0][..1].to_ascii_uppercase();
        let is_short =
            (2..=3).contains(&key.len()) && caption.numbered().is_none_or(|it| it.0.len() == 1);
        let is_abbreviation =
            key.len() > 1 && (key.starts_with(initial) || (is_short && key.contains(initial)));
        let must_be = is_unset && self.key.len() == 1 && key.len() == 2 && key.starts_with(initial);
        let fits = self.aliases.contains(&key.as_str())
            || caption.key.has_any(self.nouns)
            || (is_abbreviation && caption.file.has_any(self.nouns))
            || (must_be && caption.meaning().is_none());
        fits && caption.line.symbol.is_none() && !caption.is_later_state()
    }
}

/// Takes from `captions` those that fill a slot for which the map has no picture.
pub fn take_for_map(captions: &mut Vec<Caption>, legend: &mut Legend, report: &mut LoadReport) {
    let is_picture = |it: &Definition| it.value == Value::Text || it.strip.is_some();
    let has_faces = FACES.iter().any(|face| legend.definitions.get(None, face).is_some());
    let has_own_north = captions.iter().any(|caption| caption.word() == "N");
    for slot in &SLOTS {
        let own = legend.definitions.get(None, slot.key);
        let is_filled = match slot.key {
            SKY => own.is_some() || legend.definitions.get(None, "C").is_some_and(is_picture),
            // Some projects mean an open door by it.
            "DO" => own.is_some_and(|it| !Words::of_file(it.span.text()).is_later_state()),
            _ => own.is_some_and(is_picture),
        };
        // `S` is a sprite, unless it goes with `N`.
        let is_sprite = |it: &Caption| it.word() == "S" && (has_faces || !has_own_north);
        let fits = |it: &Caption| slot.fits(it, own.is_none()) && !is_sprite(it);
        if let Some(at) = captions.iter().position(fits).filter(|_| !is_filled) {
            let line = captions.remove(at).line;
            announce(&line, slot.what, slot.key, report);
            define(None, slot.key, line, legend);
        }
    }
    let bare = FACES.into_iter().filter(|face| legend.definitions.get(None, face).is_none());
    let bare: Vec<&str> = bare.collect();
    let is_wall = |it: &Caption| match it.numbered() {
        Some((_, number)) => number == 1 && it.is_numbered_wall(),
        None => it.word() == "1" || it.key.has_any(&["wall"]),
    };
    if let Some((at, first)) = captions.iter().position(is_wall).zip(bare.first()) {
        let line = captions.remove(at).line;
        announce(&line, "the walls", first, report);
        bare.into_iter().for_each(|face| define(None, face, line.clone(), legend));
    }
}

pub fn announce(line: &ForeignLine, what: &str, key: &str, report: &mut LoadReport) {
    let message = format!("this is taken for the picture of {what}");
    let help = format!("to settle it, write `{key} {}`", line.strip.path());
    report.at(&line.word, Code::AssumedKey, message, help);
}

/// Defines the line under a key of ours. A colour there stays, to stand in for a lost picture.
pub fn define(owner: Option<Id>, key: &'static str, line: ForeignLine, legend: &mut Legend) {
    let value = legend.definitions.get(owner, key).map_or(Value::Text, |colour| colour.value);
    let span = line.strip.paths[0].clone();
    let entry = Definition { word: line.word, span, value, strip: Some(line.strip) };
    legend.definitions.0.entry(owner).or_default().insert(key.into(), entry);
}
