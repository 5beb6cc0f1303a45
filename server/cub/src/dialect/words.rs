//! What the words of a key and of its path say that a picture shows.

use super::symbols::Guess;
use crate::text::ForeignLine;

/// The first that fits decides, so `door_key` is a key and `wall_door` is a door. Many projects are
/// French.
#[rustfmt::skip]
const NOUNS: [(Guess, &[&str]); 8] = [
    (Guess::Pickup("medkit"), &["health", "heal", "heart", "medkit", "medikit", "medipack", "potion"]),
    (Guess::Pickup("ammo"), &["ammo", "ammunition"]),
    (Guess::Pickup("armour"), &["armor", "armour"]),
    (Guess::Pickup("treasure"), &["coin", "money", "treasure", "gem", "key", "collectible", "collectable"]),
    (Guess::Door, &["door", "gate", "porte"]),
    (Guess::Enemy, &["enemy", "enemies", "ennemy", "ennemi", "monster", "zombie", "demon", "imp", "ghost",
        "boss", "mob", "guard", "soldier"]),
    (Guess::Wall, &["wall", "window", "mur"]),
    (Guess::Prop, &["barrel", "pillar", "column", "lamp", "light", "torch", "fire", "tree", "plant",
        "decor", "prop", "object"]),
];
/// These say only that the picture is of something that stands on the floor.
const FIGURES: &[&str] = &["sprite", "walk", "idle"];
/// Such a picture is not how its thing looks at first.
const LATER_STATES: &[&str] =
    &["open", "opened", "dead", "death", "die", "pain", "hit", "projectile"];
/// Such a picture is for the screen, and not for the world.
#[rustfmt::skip]
const SCREENS: &[&str] = &["hud", "ui", "gui", "menu", "gun", "shotgun", "weapon", "hand", "crosshair",
    "minimap", "win", "lose", "gameover", "title", "screen"];

/// The runs of letters in some text, in lower case.
pub struct Words(Vec<String>);

impl Words {
    fn of(text: &str) -> Words {
        let runs = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|run| !run.is_empty());
        Words(runs.map(str::to_ascii_lowercase).collect())
    }

    /// Those of a file's name, less its ending.
    pub fn of_file(path: &str) -> Words {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        Words::of(name.rsplit_once('.').map_or(name, |(stem, _)| stem))
    }

    pub fn has_any(&self, nouns: &[&str]) -> bool {
        let is_noun = |word: &str| nouns.contains(&word);
        self.0.iter().any(|word| is_noun(word) || word.strip_suffix('s').is_some_and(is_noun))
    }

    pub fn is_later_state(&self) -> bool {
        self.has_any(LATER_STATES)
    }

    pub fn meaning(&self) -> Option<Guess> {
        NOUNS.iter().find(|(_, nouns)| self.has_any(nouns)).map(|(guess, _)| *guess)
    }
}

/// A header line, with its words.
pub struct Caption {
    pub line: ForeignLine,
    pub key: Words,
    pub file: Words,
    folder: Words,
}

impl Caption {
    pub fn of(line: ForeignLine) -> Caption {
        let path = line.strip.path();
        let folder = Words::of(path.rsplit(['/', '\\']).nth(1).unwrap_or_default());
        Caption { key: Words::of(line.word.text()), file: Words::of_file(path), folder, line }
    }

    /// The key as written.
    pub fn word(&self) -> &str {
        self.line.word.text()
    }

    /// The key's stem and its number, as in `W2` and `SPRITE_2`.
    pub fn numbered(&self) -> Option<(&str, u32)> {
        let stem = self.word().trim_end_matches(|c: char| c.is_ascii_digit());
        let number = self.word()[stem.len()..].parse().ok().filter(|it| *it < 10)?;
        (!stem.is_empty() && self.line.symbol.is_none())
            .then_some((stem.trim_end_matches('_'), number))
    }

    /// Whether the key is one of a series for walls.
    pub fn is_numbered_wall(&self) -> bool {
        self.numbered().is_some_and(|(stem, _)| {
            let is_usual =
                ["W", "WL", "T", "TEX", "NO"].iter().any(|it| stem.eq_ignore_ascii_case(it));
            (is_usual && !self.is_for_screen()) || self.meaning() == Some(Guess::Wall)
        })
    }

    /// The key says most, and the folder least.
    pub fn meaning(&self) -> Option<Guess> {
        let figure = || self.all().iter().any(|it| it.has_any(FIGURES)).then_some(Guess::Prop);
        self.all().into_iter().find_map(Words::meaning).or_else(figure)
    }

    pub fn is_later_state(&self) -> bool {
        self.key.is_later_state() || self.file.is_later_state()
    }

    pub fn is_for_screen(&self) -> bool {
        self.all().iter().any(|words| words.has_any(SCREENS))
    }

    /// The first letter of the name in the key, as `b` of `SPRITE_BOSS`.
    pub fn initial(&self) -> Option<char> {
        let is_name =
            |word: &&String| word.len() > 2 && !word.starts_with("spr") && !word.starts_with("tex");
        self.key.0.iter().find(is_name)?.chars().next()
    }

    fn all(&self) -> [&Words; 3] {
        [&self.key, &self.file, &self.folder]
    }
}
