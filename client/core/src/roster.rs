//! Who is on the server, and the news of their coming and going.

use cub3d_protocol::limits::MAX_SEATS;
use cub3d_protocol::{PlayerId, Profile, Tally};
use std::collections::{BTreeMap, VecDeque};

/// When nobody polls it, the oldest is forgotten.
const MAX_WAITING_NEWS: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub profile: Profile,
    pub tally: Tally,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    Notice(String),
    SeatRefused { seat: u8, reason: String },
    Joined(String),
    Left(String),
}

#[derive(Default)]
pub(crate) struct Roster {
    pub players: BTreeMap<PlayerId, Player>,
    pub ours: [Option<PlayerId>; MAX_SEATS],
    pub news: VecDeque<News>,
}

impl Roster {
    pub fn describe(&mut self, id: PlayerId, profile: Profile) {
        if let Some(player) = self.players.get_mut(&id) {
            player.profile = profile;
            return;
        }
        // Those who were here first are described before we are seated.
        if self.ours != [None; MAX_SEATS] && !self.ours.contains(&Some(id)) {
            self.announce(News::Joined(profile.name.clone()));
        }
        self.players.insert(id, Player { profile, tally: Tally::default() });
    }

    pub fn score(&mut self, id: PlayerId, tally: Tally) {
        if let Some(player) = self.players.get_mut(&id) {
            player.tally = tally;
        }
    }

    pub fn remove(&mut self, id: PlayerId) {
        self.ours = self.ours.map(|ours| ours.filter(|ours| *ours != id));
        if let Some(player) = self.players.remove(&id) {
            self.announce(News::Left(player.profile.name));
        }
    }

    pub fn announce(&mut self, news: News) {
        if self.news.len() == MAX_WAITING_NEWS {
            self.news.pop_front();
        }
        self.news.push_back(news);
    }
}
