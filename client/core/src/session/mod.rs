//! The conversation with one server: greeting, joining, then one level after another.

mod receive;
mod requests;

use crate::download::Download;
use crate::download::LoadedLevel;
use crate::roster::Roster;
use crate::{AssetCache, Cue, Game, News, Player, Stats};
use cub3d_protocol::snapshot::Snapshot;
use cub3d_protocol::{ClientMessage, DisconnectReason, Hello, Packet, PlayerId, Round, UserInfo};
use cub3d_sim::Input;
use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Login {
    pub password: String,
    pub seats: Vec<UserInfo>,
}

impl Login {
    /// One seat, and no password.
    pub fn named(name: &str) -> Login {
        let info = UserInfo { seat: 0, name: name.to_owned(), colour: None };
        Login { password: String::new(), seats: vec![info] }
    }
}

pub enum Phase<'a> {
    Joining,
    /// Joining again, after losing the connection for this reason.
    Reconnecting(&'a DisconnectReason),
    /// The amounts are in bytes.
    Loading {
        name: &'a str,
        done: u64,
        total: u64,
    },
    Playing(&'a Game),
    Ended(&'a DisconnectReason),
}

enum Stage {
    Greeting,
    Joining,
    Downloading(Box<Download>),
    /// Waiting for the first snapshot.
    Entering(Box<LoadedLevel>),
    Playing(Box<Game>),
    Ended(DisconnectReason),
}

pub struct Session {
    login: Login,
    assets: AssetCache,
    stage: Stage,
    /// What ended the last connection, if this is not the first.
    lost: Option<DisconnectReason>,
    /// Who it was then.
    resumes: Option<PlayerId>,
    roster: Roster,
    stats: Stats,
    outbox: VecDeque<Packet>,
}

impl Session {
    pub fn new(login: Login, assets: AssetCache) -> Session {
        let mut session = Session {
            login,
            assets,
            stage: Stage::Greeting,
            lost: None,
            resumes: None,
            roster: Roster::default(),
            stats: Stats::default(),
            outbox: VecDeque::new(),
        };
        session.greet();
        session
    }

    /// Starts over, for a new link to the same server.
    pub fn rejoin(&mut self, cause: DisconnectReason) {
        self.resumes = self.roster.ours.into_iter().flatten().next().or(self.resumes);
        (self.stage, self.lost, self.roster) = (Stage::Greeting, Some(cause), Roster::default());
        self.outbox.clear();
        self.greet();
    }

    fn greet(&mut self) {
        let Login { password, seats } = self.login.clone();
        self.outbox.push_back(Packet::Reliable(Hello::ours().encode()));
        self.send(ClientMessage::Join { password, seats, resumes: self.resumes });
    }

    /// A replay's frame. The first one opens the venue.
    pub(crate) fn show(&mut self, snapshot: Snapshot, loaded: impl FnOnce() -> LoadedLevel) {
        match &mut self.stage {
            Stage::Playing(game) => game.show(snapshot, &mut self.stats),
            stage => {
                *stage = Stage::Playing(Box::new(Game::new(loaded(), snapshot, &mut self.stats)))
            }
        }
    }

    pub(crate) fn pose_at(&mut self, moment: f64) {
        if let Stage::Playing(game) = &mut self.stage {
            game.pose_at(moment);
        }
    }

    /// Runs the ticks that are due, asking for each seat's input at each.
    pub fn advance(&mut self, elapsed: Duration, mut input: impl FnMut(&Game, u8) -> Input) {
        let (Stage::Playing(game), false) = (&mut self.stage, self.roster.paused) else { return };
        let is_truce = self.roster.round.winner.is_some();
        let datagram = game.advance(elapsed, |game, seat| {
            let input = input(game, seat);
            Input { trigger: input.trigger && !is_truce, ..input }
        });
        self.outbox.extend(datagram.map(Packet::Datagram));
    }

    pub fn poll_send(&mut self) -> Option<Packet> {
        self.outbox.pop_front()
    }

    pub fn poll_news(&mut self) -> Option<News> {
        self.roster.news.take_oldest()
    }

    pub fn poll_cue(&mut self) -> Option<Cue> {
        let Stage::Playing(game) = &mut self.stage else { return None };
        game.poll_cue()
    }

    pub fn leave(&mut self) {
        self.end(DisconnectReason::deliberate("left the game"));
    }

    fn end(&mut self, reason: DisconnectReason) {
        self.outbox.push_back(Packet::Disconnect(reason.clone()));
        self.stage = Stage::Ended(reason);
    }

    fn send(&mut self, message: ClientMessage) {
        self.outbox.push_back(Packet::Reliable(message.encode()));
    }

    pub fn phase(&self) -> Phase<'_> {
        match &self.stage {
            Stage::Greeting | Stage::Joining => {
                self.lost.as_ref().map_or(Phase::Joining, Phase::Reconnecting)
            }
            Stage::Downloading(download) => Phase::Loading {
                name: &download.offer.name,
                done: download.done_bytes,
                total: download.total_bytes,
            },
            Stage::Entering(loaded) => {
                Phase::Loading { name: &loaded.level.name, done: 1, total: 1 }
            }
            Stage::Playing(game) => Phase::Playing(game),
            Stage::Ended(reason) => Phase::Ended(reason),
        }
    }

    pub fn game(&self) -> Option<&Game> {
        let Stage::Playing(game) = &self.stage else { return None };
        Some(game)
    }

    pub fn players(&self) -> &BTreeMap<PlayerId, Player> {
        &self.roster.players
    }

    pub fn player_in(&self, seat: u8) -> Option<PlayerId> {
        *self.roster.ours.get(usize::from(seat))?
    }

    pub fn round(&self) -> Round {
        self.roster.round
    }

    pub fn is_paused(&self) -> bool {
        self.roster.paused
    }

    /// Whose view a spectator has. That player's body is among the game's sightings.
    pub fn watching(&self) -> Option<PlayerId> {
        let ours = self.roster.ours.iter().flatten().next()?;
        self.roster.players.get(ours)?.profile.watching
    }

    pub fn stats(&self) -> Stats {
        self.stats
    }
}
