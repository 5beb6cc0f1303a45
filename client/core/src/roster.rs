//! Who is on the server, and the news of their coming and going.

use crate::backlog::Backlog;
use cub3d_protocol::level::Rgb;
use cub3d_protocol::limits::MAX_SEATS;
use cub3d_protocol::{Kill, PlayerId, Profile, Round, Summary, Tally};
use cub3d_sim::Point;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const MAX_WAITING_NEWS: usize = 128;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub profile: Profile,
    pub tally: Tally,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    Notice(String),
    SeatRefused {
        seat: u8,
        reason: String,
    },
    Joined(String),
    Left(String),
    /// A line of chat. With no speaker, it is the server's.
    Chat {
        from: Option<Nametag>,
        text: String,
    },
    /// A line of chat that only the speaker's team hears.
    TeamChat {
        from: Nametag,
        text: String,
    },
    /// A line of the answer to a command that was given in chat.
    Reply(String),
    /// A line that the map shows when something in it acts.
    MapMessage(String),
    /// A team-mate points at a place.
    Marker {
        from: Nametag,
        at: Point,
    },
    /// A death. With no killer, it was the victim's doing or the map's, which may name a culprit.
    Kill {
        killer: Option<Nametag>,
        culprit: Option<String>,
        weapon: Option<String>,
        victim: Nametag,
    },
    Exit(Summary),
}

/// A player as news names them. It stays true after they have left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nametag {
    pub player: PlayerId,
    pub name: String,
    pub colour: Rgb,
    pub team: Option<u8>,
}

#[derive(Default)]
pub(crate) struct Roster {
    pub players: Arc<BTreeMap<PlayerId, Player>>,
    pub revision: u64,
    pub ours: [Option<PlayerId>; MAX_SEATS],
    pub round: Round,
    pub paused: bool,
    /// The names of those whose chat and markers are dropped. A name outlasts a new connection.
    pub ignored: BTreeSet<String>,
    pub news: Backlog<News, MAX_WAITING_NEWS>,
}

impl Roster {
    pub fn describe(&mut self, id: PlayerId, profile: Profile) {
        self.revision += 1;
        if let Some(player) = Arc::make_mut(&mut self.players).get_mut(&id) {
            if self.ignored.remove(&player.profile.name) {
                self.ignored.insert(profile.name.clone());
            }
            player.profile = profile;
            return;
        }
        // Players who were here first are described before we are seated.
        if self.ours != [None; MAX_SEATS] && !self.ours.contains(&Some(id)) {
            self.news.push(News::Joined(profile.name.clone()));
        }
        Arc::make_mut(&mut self.players).insert(id, Player { profile, tally: Tally::default() });
    }

    pub fn team_of(&self, player: PlayerId) -> Option<u8> {
        self.players.get(&player)?.profile.team
    }

    pub fn score(&mut self, tallies: Vec<(PlayerId, Tally)>) {
        for (id, tally) in tallies {
            Arc::make_mut(&mut self.players).entry(id).and_modify(|player| player.tally = tally);
        }
    }

    pub fn hear_chat(&mut self, from: Option<PlayerId>, text: String) {
        match from.filter(|from| self.players.contains_key(from)) {
            Some(from) => self.hear_from(from, |from| News::Chat { from: Some(from), text }),
            None => self.news.push(News::Chat { from: None, text }),
        }
    }

    /// Passes on what a player has said or shown, unless they are ignored.
    pub fn hear_from(&mut self, player: PlayerId, news: impl FnOnce(Nametag) -> News) {
        if let Some(from) = self.nametag(player).filter(|it| !self.ignored.contains(&it.name)) {
            self.news.push(news(from));
        }
    }

    pub fn hear_kill(&mut self, Kill { killer, culprit, weapon, victim }: Kill) {
        if let Some(victim) = self.nametag(victim) {
            self.news.push(News::Kill {
                killer: killer.and_then(|it| self.nametag(it)),
                culprit,
                weapon,
                victim,
            });
        }
    }

    fn nametag(&self, player: PlayerId) -> Option<Nametag> {
        let Profile { name, colour, team, .. } = self.players.get(&player)?.profile.clone();
        Some(Nametag { player, name, colour, team })
    }

    pub fn remove(&mut self, id: PlayerId) {
        self.ours = self.ours.map(|ours| ours.filter(|ours| *ours != id));
        self.revision += 1;
        if let Some(player) = Arc::make_mut(&mut self.players).remove(&id) {
            self.news.push(News::Left(player.profile.name));
        }
    }
}
