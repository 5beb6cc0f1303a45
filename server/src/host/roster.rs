//! Names, colours, teams and scores.

use super::names;
use cub3d_protocol::level::Rgb;
use cub3d_protocol::limits::{MAX_NAME_CHARS, MAX_PLAYERS};
use cub3d_protocol::{Mode, PlayerId, Profile, SeatWish, ServerMessage, Tally};
use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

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

/// As many as are sure to fit one message.
const TALLIES_A_MESSAGE: usize = 512;

pub fn batches(tallies: Vec<(PlayerId, Tally)>) -> Vec<ServerMessage> {
    tallies.chunks(TALLIES_A_MESSAGE).map(|batch| ServerMessage::Tallies(batch.to_vec())).collect()
}

struct Entry {
    profile: Profile,
    /// Of its name.
    appearance: String,
    wish: SeatWish,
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

    pub fn tally(&self, player: PlayerId) -> Tally {
        self.entries[&player].tally
    }

    pub fn has(&self, player: PlayerId) -> bool {
        self.entries.contains_key(&player)
    }

    /// There must be fewer than `MAX_PLAYERS`.
    pub fn add(&mut self, wish: &SeatWish, mode: Mode, map: &str) -> PlayerId {
        let mut ids = (self.next_id..).map(|id| PlayerId(id % MAX_PLAYERS as u16));
        let player = ids.find(|id| !self.entries.contains_key(id)).expect("there is a vacancy");
        self.next_id = player.0 + 1;
        self.enter(player, wish.clone(), mode, map.to_owned());
        player
    }

    /// Deals out teams and colours anew, for another mode.
    pub fn regroup(&mut self, mode: Mode) {
        for (player, Entry { profile, wish, published, .. }) in std::mem::take(&mut self.entries) {
            self.enter(player, SeatWish { name: profile.name, ..wish }, mode, profile.map);
            self.entries.entry(player).and_modify(|entry| {
                (entry.profile.watching, entry.published) = (profile.watching, published);
            });
        }
    }

    fn enter(&mut self, player: PlayerId, wish: SeatWish, mode: Mode, map: String) {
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
            Profile { name: self.free_name(&wish.name, player), colour, team, map, watching: None };
        let tally = Tally::default();
        self.entries.insert(
            player,
            Entry {
                appearance: names::appearance(&profile.name),
                profile,
                wish,
                tally,
                published: tally,
            },
        );
    }

    pub fn remove(&mut self, player: PlayerId) {
        self.entries.remove(&player);
    }

    /// A team's colour is not a player's to choose.
    pub fn restyle(&mut self, player: PlayerId, wish: &SeatWish, mode: Mode) {
        let name = self.free_name(&wish.name, player);
        let colour = wish.colour.filter(|_| mode != Mode::Teams);
        self.entries.entry(player).and_modify(|entry| {
            entry.profile.colour = colour.unwrap_or(entry.profile.colour);
            entry.appearance = names::appearance(&name);
            (entry.profile.name, entry.wish) = (name, wish.clone());
        });
    }

    pub fn describe(&mut self, player: PlayerId, change: impl FnOnce(&mut Profile)) {
        self.entries.entry(player).and_modify(|entry| change(&mut entry.profile));
    }

    /// A small change is not worth telling everyone of.
    pub fn set_ping(&mut self, player: PlayerId, round_trip: Duration) {
        let ping_ms = round_trip.as_millis().try_into().unwrap_or(u16::MAX);
        self.score(player, |tally| {
            if tally.ping_ms.abs_diff(ping_ms) > 4 + ping_ms / 8 {
                tally.ping_ms = ping_ms;
            }
        });
    }

    pub fn clear_scores(&mut self) {
        for Entry { tally, .. } in self.entries.values_mut() {
            *tally = Tally { ping_ms: tally.ping_ms, ..Tally::default() };
        }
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
        let others = self.entries.iter().filter(|(other, _)| **other != player);
        let taken: HashSet<&str> = others.map(|(_, entry)| entry.appearance.as_str()).collect();
        let wished = names::allowed(wished);
        let numbered = (2..).map(|number| {
            let suffix = format!(" {number}");
            wished.chars().take(MAX_NAME_CHARS - suffix.len()).chain(suffix.chars()).collect()
        });
        let mut choices = std::iter::once(wished.clone()).chain(numbered);
        let is_free = |name: &String| !taken.contains(names::appearance(name).as_str());
        choices.find(is_free).expect("the numbers do not run out")
    }
}
