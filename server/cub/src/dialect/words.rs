//! What the words of a key and of its path say that a picture shows.

use super::symbols::Guess;

/// The first that fits decides, so `door_key` is a key and `wall_door` is a door.
const NOUNS: [(Guess, &[&str]); 8] = [
    (Guess::Pickup("medkit"), &["health", "heal", "heart", "medkit", "medikit", "potion"]),
    (Guess::Pickup("ammo"), &["ammo", "ammunition"]),
    (Guess::Pickup("armour"), &["armor", "armour"]),
    (Guess::Pickup("treasure"), &["coin", "treasure", "gem", "key", "collectible", "collectable"]),
    (Guess::Door, &["door", "gate"]),
    (
        Guess::Enemy,
        &[
            "enemy", "enemies", "ennemy", "monster", "zombie", "demon", "imp", "ghost", "boss",
            "mob", "guard", "soldier",
        ],
    ),
    (Guess::Wall, &["wall", "window"]),
    (
        Guess::Prop,
        &[
            "sprite", "walk", "idle", "barrel", "pillar", "column", "lamp", "light", "torch", "fire", "tree",
            "plant", "decor", "prop", "object",
        ],
    ),
];

/// The runs of letters in a key or a path, in lower case.
pub struct Words(Vec<String>);

impl Words {
    pub fn of(text: &str) -> Words {
        let runs = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|run| !run.is_empty());
        Words(runs.map(str::to_ascii_lowercase).collect())
    }

    /// Those of a file's name, less its ending.
    pub fn of_file(path: &str) -> Words {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        Words::of(name.rsplit_once('.').map_or(name, |(stem, _)| stem))
    }

    /// Those of the folder that a file is in.
    pub fn of_folder(path: &str) -> Words {
        Words::of(path.rsplit(['/', '\\']).nth(1).unwrap_or_default())
    }

    pub fn has_any(&self, nouns: &[&str]) -> bool {
        let is_noun = |word: &str| nouns.contains(&word);
        self.0.iter().any(|word| is_noun(word) || word.strip_suffix('s').is_some_and(is_noun))
    }

    pub fn meaning(&self) -> Option<Guess> {
        NOUNS.iter().find(|(_, nouns)| self.has_any(nouns)).map(|(guess, _)| *guess)
    }

    /// The first letters of the words that are long enough to be a thing's name.
    pub fn initials(&self) -> impl Iterator<Item = char> {
        let is_name = |word: &&String| {
            word.len() > 2 && !["sprite", "tex", "texture"].contains(&word.as_str())
        };
        self.0.iter().filter(is_name).take(1).filter_map(|word| word.chars().next())
    }
}
