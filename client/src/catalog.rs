//! The maps, modes and difficulties that the menu offers, and the server that a choice makes.

use cub3d_app::connection::{Catalog, GameSetup};
use cub3d_app::settings::Within;
use cub3d_assets::builtin;
use cub3d_cub::Source;
use cub3d_server::Config;
use cub3d_world::{Difficulty, modes};

pub const ARENA: &str = "maps/foundry.cub";
const USUAL_FRAG_LIMIT: u32 = 20;
const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

pub struct Hostable {
    /// The hub, the other built-in maps, those that the command line named, and those dropped.
    maps: Vec<Source>,
    /// What the command line chose.
    config: Config,
}

impl Hostable {
    /// Also returns what the menu offers, and what it starts with: the command line's choices.
    /// `beside` holds the maps that `map` was chosen from.
    pub fn new(map: &Source, beside: &[Source], config: Config) -> (Hostable, Catalog, GameSetup) {
        let paths = builtin::files().into_iter().map(|(path, _)| path.replace('\\', "/"));
        let maps = paths.filter(|path| path.starts_with("maps/") && path.ends_with(".cub"));
        let mut maps: Vec<_> = maps.map(Source::Builtin).collect();
        maps.sort_by_key(|map| *map != Source::hub());
        maps.extend_from_slice(beside);
        maps.extend((!maps.contains(map)).then(|| map.clone()));
        let place = |map: &Source| maps.iter().position(|it| it == map).unwrap_or_default();
        let catalog = Catalog {
            modes: modes::ALL.iter().map(|ruleset| ruleset.mode()).collect(),
            maps: maps.iter().map(|map| (map.file_name(), blurb(map))).collect(),
            arena: place(&Source::Builtin(ARENA.into())),
            difficulties: DIFFICULTIES.map(|difficulty| format!("{difficulty:?}")).into(),
        };
        let game = &config.game;
        let setup = GameSetup {
            map: place(map),
            mode: modes::ALL.iter().position(|it| it.name == game.ruleset.name).unwrap_or(0),
            difficulty: DIFFICULTIES.iter().position(|it| *it == game.difficulty).unwrap_or(0),
            bots: Within::clamped(game.bots.into()),
            skill: config.skill,
            frag_limit: game.frag_limit.or(game.ruleset.frag_limit).unwrap_or(USUAL_FRAG_LIMIT),
            is_open: true,
            password: game.password.clone(),
            meeting_point: String::new(),
            is_public: config.is_public,
            opens_port: config.upnp,
            offers_link: true,
        };
        (Hostable { maps, config }, catalog, setup)
    }

    /// Returns the map's place.
    pub fn add(&mut self, map: Source) -> usize {
        self.maps.iter().position(|it| *it == map).unwrap_or_else(|| {
            self.maps.push(map);
            self.maps.len() - 1
        })
    }

    pub fn config(&self, setup: &GameSetup) -> (Source, Config) {
        let mut config = Config { skill: setup.skill, ..self.config.clone() };
        (config.is_public, config.upnp) = (setup.is_public, setup.opens_port);
        config.web.take_if(|_| !setup.offers_link);
        let game = &mut config.game;
        (game.ruleset, game.difficulty) = (modes::ALL[setup.mode], DIFFICULTIES[setup.difficulty]);
        (game.frag_limit, game.bots) = (Some(setup.frag_limit), setup.bots.get());
        game.password.clone_from(&setup.password);
        (self.maps[setup.map].clone(), config)
    }
}

/// Each built-in map opens with a comment that says what it is: `# An arena for two: a ring…`.
fn blurb(map: &Source) -> Option<&'static str> {
    let Source::Builtin(path) = map else { return None };
    let text = str::from_utf8(builtin::file(path)?).ok()?;
    text.strip_prefix("# ")?.split([':', '.', '\n']).next()
}
