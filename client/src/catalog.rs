//! The server that a choice in the menu makes: the game, and who can reach it.

use crate::chooser::{offers, playable};
use cub3d_app::connection::{Catalog, GameSetup};
use cub3d_app::{AppEvent, Dropped};
use cub3d_cub::{Options, Source};
use cub3d_server::{ChoiceError, Config, SavedGame};

pub struct Hostable {
    pub games: cub3d_catalog::Hostable,
    /// What the command line chose.
    config: Config,
}

impl Hostable {
    /// Also returns what the menu offers, and what it starts with: the command line's choices.
    /// `beside` holds the maps that `map` was chosen from.
    pub fn new(map: &Source, beside: &[Source], config: Config) -> (Hostable, Catalog, GameSetup) {
        let (games, catalog, setup) =
            cub3d_catalog::Hostable::new(map, beside, config.game.clone());
        let Config { skill, is_public, upnp: opens_port, .. } = config;
        let (is_open, offers_link, records) = (true, true, config.record.is_some());
        let setup =
            GameSetup { skill, is_open, is_public, opens_port, offers_link, records, ..setup };
        (Hostable { games, config }, catalog, setup)
    }

    pub fn map_options(&self) -> Options {
        self.config.map_options.clone()
    }

    /// Takes in the maps of what was dropped on the game, and returns what the app is told.
    pub fn add_dropped(&mut self, found: Result<Source, ChoiceError>) -> [AppEvent; 2] {
        let known = self.games.maps().len();
        let dropped = match found {
            Ok(map) => Dropped::Map(self.games.add(map)),
            Err(ChoiceError::Several(several)) => {
                let places = playable(&several).into_iter().map(|map| self.games.add(map));
                Dropped::Several(offers(&several), places.collect())
            }
            Err(fault) => Dropped::Unreadable(fault.to_string()),
        };
        let names = self.games.maps()[known..].iter().map(Source::file_name);
        [AppEvent::MapsAdded(names.collect()), AppEvent::Dropped(dropped)]
    }

    /// `saved` is the game that the setup names, if it names one.
    pub fn config(&self, setup: &GameSetup, saved: Option<&SavedGame>) -> (Source, Config) {
        let (map, game) = self.games.game(setup, saved);
        let GameSetup { skill, is_public, opens_port: upnp, .. } = *setup;
        let web = self.config.web.clone().filter(|_| setup.offers_link);
        (map, Config { game, skill, is_public, upnp, web, ..self.config.clone() })
    }
}
