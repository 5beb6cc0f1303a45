//! Names, colours, teams and scores.

use cub3d_protocol::level::Rgb;
use cub3d_protocol::limits::{MAX_NAME_CHARS, MAX_PLAYERS};
use cub3d_protocol::{Mode, PlayerId, Profile, SeatWish, Tally};
use std::collections::BTreeMap;

/// The first two are also the teams'.
const COLOURS: [Rgb; 8] = [
    Rgb(60, 140, 255),
    Rgb(240, 70, 60),
    Rgb(70, 205, 90),
    Rgb(250, 205, 50),
    Rgb(190, 100, 250),
    Rgb(50, 220, 215),
    Rgb(255, 140, 40),
    Rgb(235, 235, 240),
];

struct Entry {
    profile: Profile,
    tally: Tally,
    published: Tally,
}

#[derive(Default)]
pub struct Roster {
    entries: BTreeMap<PlayerId, Entry>,
    /// Ids go round, so that a late snapshot does not put a new name on an old body.
    next_id: u16,
}

impl Roster {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn entries(&self) -> impl Iterator<Item = (PlayerId, &Profile, Tally)> {
        self.entries.iter().map(|(player, entry)| (*player, &entry.profile, entry.tally))
    }

    pub fn profile(&self, player: PlayerId) -> &Profile {
        &self.entries[&player].profile
    }

    /// There must be fewer than `MAX_PLAYERS`.
    pub fn add(&mut self, wish: &SeatWish, mode: Mode, map: &str) -> PlayerId {
        let mut ids = (self.next_id..).map(|id| PlayerId(id % MAX_PLAYERS as u16));
        let player = ids.find(|id| !self.entries.contains_key(id)).expect("there is a vacancy");
        self.next_id = player.0 + 1;
        let team = match mode {
            Mode::Coop => Some(0),
            Mode::Deathmatch => None,
            Mode::Teams => self.rarest([Some(0), Some(1)], |profile| profile.team),
        };
        let colour = match team.filter(|_| mode == Mode::Teams) {
            Some(team) => COLOURS[usize::from(team)],
            None => wish.colour.unwrap_or_else(|| self.rarest(COLOURS, |profile| profile.colour)),
        };
        let profile =
            Profile { name: self.free_name(&wish.name, player), colour, team, map: map.to_owned() };
        self.entries.insert(
            player,
            Entry { profile, tally: Tally::default(), published: Tally::default() },
        );
        player
    }

    pub fn remove(&mut self, player: PlayerId) {
        self.entries.remove(&player);
    }

    pub fn rename(&mut self, player: PlayerId, wished: &str) {
        let name = self.free_name(wished, player);
        self.entries.entry(player).and_modify(|entry| entry.profile.name = name);
    }

    pub fn relocate(&mut self, player: PlayerId, map: &str) {
        self.entries.entry(player).and_modify(|entry| entry.profile.map = map.to_owned());
    }

    pub fn score(&mut self, player: PlayerId, change: impl FnOnce(&mut Tally)) {
        self.entries.entry(player).and_modify(|entry| change(&mut entry.tally));
    }

    pub fn are_team_mates(&self, one: PlayerId, other: PlayerId) -> bool {
        self.profile(one).team.is_some_and(|team| self.profile(other).team == Some(team))
    }

    pub fn take_changed_tallies(&mut self) -> Vec<(PlayerId, Tally)> {
        let changed = self.entries.iter_mut().filter_map(|(player, entry)| {
            (std::mem::replace(&mut entry.published, entry.tally) != entry.tally)
                .then_some((*player, entry.tally))
        });
        changed.collect()
    }

    fn rarest<T: PartialEq, const N: usize>(
        &self,
        choices: [T; N],
        choice_of: impl Fn(&Profile) -> T,
    ) -> T {
        let uses = |choice: &T| {
            self.entries.values().filter(|entry| choice_of(&entry.profile) == *choice).count()
        };
        choices.into_iter().min_by_key(uses).expect("there are choices")
    }

    fn free_name(&self, wished: &str, player: PlayerId) -> String {
        let others = self.entries().filter(|(other, ..)| *other != player);
        let taken: std::collections::HashSet<&str> =
            others.map(|(_, profile, _)| profile.name.as_str()).collect();
        let wished = if wished.is_empty() { "Player" } else { wished };
        let numbered = (2..).map(|number| {
            let suffix = format!(" {number}");
            wished.chars().take(MAX_NAME_CHARS - suffix.len()).chain(suffix.chars()).collect()
        });
        let mut names = std::iter::once(wished.to_owned()).chain(numbered);
        names.find(|name| !taken.contains(name.as_str())).expect("the numbers do not run out")
    }
}
