//! The maps, modes and difficulties that the menu offers, the game that a choice makes, and
//! the games that are saved.

#![cfg_attr(not(test), forbid(clippy::disallowed_methods, clippy::disallowed_types))]

mod saves;

pub use saves::{SaveStore, Saves};

use cub3d_app::connection::{Catalog, GameSetup};
use cub3d_app::settings::Within;
use cub3d_assets::builtin;
use cub3d_cub::Source;
use cub3d_host::{SavedGame, Settings, default_map};
use cub3d_world::{Difficulty, Ruleset, modes};

const USUAL_FRAG_LIMIT: u32 = 20;
const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

pub struct Hostable {
    /// The hub, the other built-in maps, those that the command line named, and those dropped.
    maps: Vec<Source>,
    /// What the command line chose.
    game: Settings,
}

impl Hostable {
    /// Also returns what the menu offers, and what it starts with: the command line's choices.
    /// `beside` holds the maps that `map` was chosen from.
    pub fn new(map: &Source, beside: &[Source], game: Settings) -> (Hostable, Catalog, GameSetup) {
        let mut maps: Vec<_> = builtin::maps().map(|path| Source::Builtin(path.into())).collect();
        maps.sort_by_key(|map| *map != Source::hub());
        maps.extend_from_slice(beside);
        maps.extend((!maps.contains(map)).then(|| map.clone()));
        let place = |map: &Source| maps.iter().position(|it| it == map).unwrap_or_default();
        let catalog = Catalog {
            modes: modes::ALL.iter().map(|ruleset| ruleset.mode()).collect(),
            maps: maps.iter().map(|map| (map.file_name(), blurb(map))).collect(),
            usual_maps: modes::ALL.iter().map(|ruleset| place(&default_map(ruleset))).collect(),
            difficulties: DIFFICULTIES.map(|difficulty| format!("{difficulty:?}")).into(),
        };
        let setup = GameSetup {
            map: place(map),
            mode: modes::ALL.iter().position(|it| it.name == game.ruleset.name).unwrap_or(0),
            difficulty: DIFFICULTIES.iter().position(|it| *it == game.difficulty).unwrap_or(0),
            bots: Within::clamped(game.bots.into()),
            frag_limit: game.frag_limit.or(game.ruleset.frag_limit).unwrap_or(USUAL_FRAG_LIMIT),
            password: game.password.clone(),
            ..GameSetup::default()
        };
        (Hostable { maps, game }, catalog, setup)
    }

    pub fn maps(&self) -> &[Source] {
        &self.maps
    }

    /// Returns the map's place.
    pub fn add(&mut self, map: Source) -> usize {
        self.maps.iter().position(|it| *it == map).unwrap_or_else(|| {
            self.maps.push(map);
            self.maps.len() - 1
        })
    }

    /// `saved` is the game that the setup names, if it names one.
    pub fn game(&self, setup: &GameSetup, saved: Option<&SavedGame>) -> (Source, Settings) {
        let mut game = self.game.clone();
        (game.ruleset, game.difficulty) = (modes::ALL[setup.mode], DIFFICULTIES[setup.difficulty]);
        (game.frag_limit, game.bots) = (Some(setup.frag_limit), setup.bots.get());
        game.password.clone_from(&setup.password);
        let Some(saved @ &SavedGame { difficulty, bots, .. }) = saved else {
            return (self.maps[setup.map].clone(), game);
        };
        let (ruleset, frag_limit) = (Ruleset::default(), None);
        (saved.first_map(), Settings { ruleset, difficulty, bots, frag_limit, ..game })
    }
}

/// Each built-in map opens with a comment that says what it is: `# An arena for two: a ring…`.
fn blurb(map: &Source) -> Option<&'static str> {
    let Source::Builtin(path) = map else { return None };
    let text = str::from_utf8(builtin::file(path)?).ok()?;
    text.strip_prefix("# ")?.split([':', '.', '\n']).next()
}
