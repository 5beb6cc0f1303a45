//! A saved game as it is stored: JSON that every later release must open. `docs/saves.md` has it.

use crate::maps::HostedMap;
use crate::settings::Settings;
use cub3d_cub::{Map, Project, Source};
use cub3d_protocol::limits::{MAX_LEVEL_TEXT_CHARS, MAX_NAME_CHARS, MAX_PLAYERS, MAX_SEATS};
use cub3d_protocol::{Hash, plain_text};
use cub3d_sim::Body;
use cub3d_world::{Carried, Difficulty, SavedWorld};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const VERSION: u32 = 1;
/// A server's worlds, with room to spare.
const MAX_PLACES: usize = 2 * crate::worlds::MAX_INSTANCES;
/// Those who play, and as many who are away.
const MAX_MEMBERS: usize = 2 * MAX_PLAYERS;
const MAX_CAUSE_CHARS: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedGame {
    version: u32,
    /// Tells one run through a campaign from another.
    pub playthrough: u32,
    /// What the player called it.
    pub name: Option<String>,
    /// In milliseconds since 1970. Whoever stores it has the clock.
    pub saved_at: u64,
    #[serde(with = "as_text")]
    pub difficulty: Difficulty,
    pub bots: u16,
    /// The map that the campaign starts in.
    first: MapPath,
    pub(crate) places: Vec<Place>,
    /// The owner's are first.
    pub(crate) members: Vec<Member>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum MapPath {
    Builtin(String),
    /// The first map's whole path, or the way from it to another.
    File(String),
}

/// A map that somebody is in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Place {
    /// None for the first map.
    map: Option<MapPath>,
    title: String,
    #[serde(with = "as_text")]
    pub layout: Hash,
    /// None for a world that starts afresh.
    pub world: Option<SavedWorld>,
}

/// A person who has played in the campaign.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Member {
    #[serde(with = "as_text")]
    pub key: Hash,
    pub seat: u8,
    pub name: String,
    /// Among the `places`.
    pub place: usize,
    pub belongings: Belongings,
}

/// What a player's next body has, and where it stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Belongings {
    /// What they came into the map with, and have again if it is restarted.
    pub brought: Option<Carried>,
    pub carried: Option<Carried>,
    /// With none, they start at a spawn, and are given the map's kit as well.
    pub body: Option<Body>,
}

impl Belongings {
    /// The same things, at the start of a map.
    pub fn moved_on(self) -> Belongings {
        Belongings { brought: self.carried.clone(), carried: self.carried, body: None }
    }
}

/// A saved game with the maps that it needs.
#[derive(Clone)]
pub struct OpenedSave {
    pub(crate) game: SavedGame,
    pub(crate) first: Arc<HostedMap>,
    /// One for each of its places.
    pub(crate) maps: Vec<Arc<HostedMap>>,
}

impl OpenedSave {
    pub(crate) fn new(
        playthrough: u32,
        &Settings { difficulty, bots, .. }: &Settings,
        first: Arc<HostedMap>,
        worlds: Vec<(Arc<HostedMap>, Option<SavedWorld>)>,
        members: Vec<Member>,
    ) -> OpenedSave {
        let (places, maps) = (worlds.into_iter())
            .map(|(hosted, world)| {
                let Map { source, level, .. } = &hosted.map;
                let title = level.title.as_ref().unwrap_or(&level.name).clone();
                let map = MapPath::between(&first.map, source);
                (Place { map, title, layout: hosted.layout, world }, hosted)
            })
            .unzip();
        let game = SavedGame {
            version: VERSION,
            playthrough,
            name: None,
            saved_at: 0,
            difficulty,
            bots,
            first: MapPath::of(&first.map.source),
            places,
            members,
        };
        OpenedSave { game, first, maps }
    }
}

impl SavedGame {
    pub fn encode(&self) -> String {
        serde_json::to_string(self).expect("a save is plain data") + "\n"
    }

    pub fn decode(text: &str) -> Result<SavedGame, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        // The parser quotes the file.
        let damaged = |error: serde_json::Error| {
            let cause = plain_text(&error.to_string(), MAX_CAUSE_CHARS);
            format!("it is no saved game, or a damaged one: {cause}")
        };
        let Versioned { version } = serde_json::from_str(text).map_err(damaged)?;
        if version > VERSION {
            return Err(format!("it is of version {version}, from a newer cub3d"));
        }
        let mut game: SavedGame = serde_json::from_str(text).map_err(damaged)?;
        let SavedGame { name, places, members, .. } = &mut game;
        if places.len() > MAX_PLACES || members.len() > MAX_MEMBERS {
            return Err(format!("it has over {MAX_PLACES} maps or {MAX_MEMBERS} players"));
        }
        if members.iter().any(|it| it.place >= places.len() || usize::from(it.seat) >= MAX_SEATS) {
            return Err("it is damaged: a player is in no map, or in no seat".into());
        }
        let names = members.iter_mut().map(|it| &mut it.name).chain(name);
        names.for_each(|name| *name = plain_text(name, MAX_NAME_CHARS));
        places.iter_mut().for_each(|it| it.title = plain_text(&it.title, MAX_LEVEL_TEXT_CHARS));
        Ok(game)
    }

    pub fn first_map(&self) -> Source {
        match &self.first {
            MapPath::Builtin(path) => Source::Builtin(path.clone()),
            MapPath::File(path) => Source::File(path.into()),
        }
    }

    /// The title of the map that its first player is in, and the seconds played there.
    pub fn whereabouts(&self) -> Option<(&str, u32)> {
        let Place { title, world, .. } = &self.places[self.members.first()?.place];
        Some((title, world.as_ref().map_or(0, |it| it.played().seconds() as u32)))
    }

    pub fn players(&self) -> impl Iterator<Item = &str> {
        self.members.iter().map(|it| it.name.as_str())
    }

    /// `first` is its first map, wherever that now lies. `load` reads the others, which must be in
    /// that map's project: a save may come from anybody.
    pub fn open(
        self,
        first: Arc<HostedMap>,
        mut load: impl FnMut(&Source, Option<Project>) -> Result<Arc<HostedMap>, String>,
    ) -> Result<OpenedSave, String> {
        let project = first.map.project();
        let maps = self.places.iter().map(|Place { map, .. }| {
            let (path, source) = match map {
                None => return Ok(first.clone()),
                Some(MapPath::Builtin(path)) => (path, Source::builtin(path)),
                Some(MapPath::File(way)) => (way, project.and_then(|it| it.follow(way))),
            };
            let missing = || format!("the map {} is missing", cub3d_cub::printable(path));
            load(&source.ok_or_else(missing)?, project.cloned())
        });
        Ok(OpenedSave { maps: maps.collect::<Result<_, _>>()?, first, game: self })
    }
}

impl MapPath {
    fn of(source: &Source) -> MapPath {
        match source {
            Source::Builtin(path) => MapPath::Builtin(path.clone()),
            Source::File(path) => MapPath::File(path.to_string_lossy().into()),
            Source::Text { name, .. } => MapPath::File(name.clone()),
        }
    }

    /// How `map` is reached from `first`, unless it is that map.
    fn between(first: &Map, map: &Source) -> Option<MapPath> {
        let way = first.project().zip(map.path()).and_then(|(project, path)| project.way_to(path));
        (*map != first.source).then(|| way.map_or_else(|| MapPath::of(map), MapPath::File))
    }
}

/// A value as people write it, which no change to its type's layout can disturb.
mod as_text {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};
    use std::fmt::Display;
    use std::str::FromStr;

    pub fn serialize<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(value)
    }

    pub fn deserialize<'a, D: Deserializer<'a>, T: FromStr<Err: Display>>(
        from: D,
    ) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(Error::custom)
    }
}
