//! Which map comes next, and by what rules each round is played.

use crate::settings::Settings;
use cub3d_cub::Source;
use cub3d_world::{Difficulty, Ruleset};

/// What may differ from one round to the next. What is left out is as usual.
#[derive(Clone, Copy, Debug, Default)]
pub struct RoundRules {
    pub ruleset: Option<Ruleset>,
    pub difficulty: Option<Difficulty>,
    pub frag_limit: Option<u32>,
    pub capture_limit: Option<u32>,
    pub time_limit_minutes: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct RotationEntry {
    pub map: Source,
    pub rules: RoundRules,
}

/// What a new round does to the rules.
#[derive(Clone, Copy, Debug)]
pub enum Change {
    Nothing,
    /// A map of the rotation brings its entry's rules, and the rotation goes on from there.
    Map,
    Entry(RoundRules),
    Mode(Ruleset),
    /// The owner's menu has chosen all of it.
    Game {
        rules: RoundRules,
        bots: u16,
    },
}

/// Where a server is in its rotation, whose entries are in the `Settings`.
#[derive(Clone, Copy)]
pub struct Rotation {
    next: usize,
    /// The host's rules, with the mode that was last chosen.
    usual: RoundRules,
    /// The rules of the entry that was last played.
    own: RoundRules,
}

impl From<Source> for RotationEntry {
    fn from(map: Source) -> RotationEntry {
        RotationEntry { map, rules: RoundRules::default() }
    }
}

impl RoundRules {
    fn or(self, usual: RoundRules) -> RoundRules {
        RoundRules {
            ruleset: self.ruleset.or(usual.ruleset),
            difficulty: self.difficulty.or(usual.difficulty),
            frag_limit: self.frag_limit.or(usual.frag_limit),
            capture_limit: self.capture_limit.or(usual.capture_limit),
            time_limit_minutes: self.time_limit_minutes.or(usual.time_limit_minutes),
        }
    }

    /// Whether a world that was built for the one will do for the other.
    pub(crate) fn builds_as(self, other: RoundRules) -> bool {
        let built = |it: RoundRules| (it.ruleset.map(|ruleset| ruleset.name), it.difficulty);
        built(self) == built(other)
    }
}

impl Rotation {
    pub fn new(first_map: &Source, settings: &Settings) -> Rotation {
        let start = Rotation { next: 0, usual: settings.rules(), own: RoundRules::default() };
        start.after(Change::Map, Some(first_map), &settings.rotation)
    }

    pub fn rules(&self) -> RoundRules {
        self.own.or(self.usual)
    }

    pub fn ruleset(&self) -> Ruleset {
        self.rules().ruleset.unwrap_or_default()
    }

    /// Each entry once, with its place, from the next on.
    pub fn coming<'a>(
        &self,
        entries: &'a [RotationEntry],
    ) -> impl Iterator<Item = (usize, &'a RotationEntry)> + use<'a> {
        entries.iter().enumerate().cycle().skip(self.next).take(entries.len())
    }

    /// An entry is passed when it is asked for, so that a broken one does not hold up the rest.
    pub fn pass(&mut self, place: usize) {
        self.next = place + 1;
    }

    /// How it would stand in a round on `map`, which is none until a typed name has been found.
    pub fn after(
        mut self,
        change: Change,
        map: Option<&Source>,
        entries: &[RotationEntry],
    ) -> Rotation {
        match change {
            Change::Nothing => {}
            Change::Map => {
                if let Some((place, entry)) = self.coming(entries).find(|it| Some(&it.1.map) == map)
                {
                    self.pass(place);
                    self.own = entry.rules;
                }
            }
            Change::Entry(rules) => self.own = rules,
            Change::Mode(ruleset) => {
                (self.usual.ruleset, self.own) = (Some(ruleset), RoundRules::default())
            }
            Change::Game { rules, .. } => (self.usual, self.own) = (rules, RoundRules::default()),
        }
        self
    }

    /// The config file has been read again. A mode that was chosen since stays, unless the file's
    /// has changed. So does the place in the rotation, if `map` is still in it.
    pub fn reconfigure(&mut self, old: &Settings, new: &Settings, map: &Source) {
        let chosen = self.usual.ruleset.filter(|_| old.ruleset.name == new.ruleset.name);
        self.usual = RoundRules { ruleset: chosen.or(Some(new.ruleset)), ..new.rules() };
        let maps = [old, new].map(|it| it.rotation.iter().map(|entry| &entry.map));
        if let [old_maps, new_maps] = maps
            && old_maps.ne(new_maps)
        {
            self.next = new.rotation.iter().position(|it| it.map == *map).map_or(0, |it| it + 1);
        }
    }
}
