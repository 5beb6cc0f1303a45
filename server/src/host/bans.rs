//! Keys that are refused. Whoever owns the host keeps the list between runs.

use super::{Host, PeerId};
use cub3d_protocol::{Goodbye, Hash};
use std::collections::VecDeque;
use std::fmt;

const MAX_BANS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ban {
    pub key: Hash,
    /// What the player was called then, if that is known.
    pub name: String,
}

/// For whoever stores the list. Answer with [`Host::ban_stored`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BanChange {
    pub ban: Ban,
    pub is_lifted: bool,
    asker: Option<PeerId>,
}

#[derive(Default)]
pub struct Bans {
    list: Vec<Ban>,
    /// Those that hold, though they could not be stored.
    unstored: Vec<Ban>,
    changes: VecDeque<BanChange>,
}

impl Bans {
    pub fn refusal(&self, key: Hash) -> Option<Goodbye> {
        self.list.iter().any(|ban| ban.key == key).then(banned)
    }

    /// By key, or by the name that the player had.
    fn find(&self, who: &str) -> Result<Option<Ban>, String> {
        let key = who.parse().ok();
        let mut found =
            self.list.iter().filter(|ban| key.map_or(ban.name == who, |it| ban.key == it));
        match (found.next(), found.next()) {
            (ban, None) => Ok(ban.cloned()),
            _ => Err(format!("several bans have the name \"{who}\"; give the key")),
        }
    }

    pub fn lift(&mut self, who: &str, asker: Option<PeerId>) -> Result<String, String> {
        let ban = self.find(who)?;
        let ban = ban.ok_or(format!("\"{who}\" is not banned; \"unban\" alone lists the bans"))?;
        self.list.retain(|other| other.key != ban.key);
        self.changes.push_back(BanChange { ban, is_lifted: true, asker });
        Ok(format!("unbanned {who}"))
    }

    fn hold(&mut self, ban: &Ban) {
        if self.refusal(ban.key).is_none() {
            self.list.push(ban.clone());
        }
    }
}

impl fmt::Display for Bans {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "bans: {}", self.list.len())?;
        self.list.iter().try_for_each(|Ban { key, name }| write!(f, "\n{key} {name}"))
    }
}

impl Host {
    /// The stored list, which another server may have changed.
    pub(crate) fn set_bans(&mut self, stored: Vec<Ban>) {
        self.bans.list = stored;
        self.bans.unstored.clone().iter().for_each(|ban| self.bans.hold(ban));
    }

    pub fn poll_ban_change(&mut self) -> Option<BanChange> {
        self.bans.changes.pop_front()
    }

    /// With the whole list as it is now stored, or none if the change could not be.
    pub fn ban_stored(&mut self, change: BanChange, stored: Option<Vec<Ban>>) {
        let BanChange { ban, is_lifted, asker } = change;
        if stored.is_some() || !is_lifted {
            self.bans.unstored.retain(|other| other.key != ban.key);
        }
        if let Some(stored) = stored {
            return self.set_bans(stored);
        }
        self.bans.hold(&ban);
        self.bans.unstored.extend((!is_lifted).then_some(ban));
        asker.into_iter().for_each(|it| self.post.notify(it, "That could not be saved; try again"));
    }

    /// Banning somebody again stores the ban again, in case that failed.
    pub(super) fn ban(&mut self, who: &str, asker: Option<PeerId>) -> Result<String, String> {
        let key = match (who.parse(), self.find_player(who)) {
            (Ok(key), _) => key,
            (_, Ok(player)) => self.party_of(player).key,
            (_, Err(unknown)) => self.bans.find(who)?.ok_or(unknown)?.key,
        };
        let known = self.bans.list.iter().find(|ban| ban.key == key);
        if known.is_none() && self.bans.list.len() >= MAX_BANS {
            return Err(format!("there can be no more than {MAX_BANS} bans"));
        }
        let players = self.parties().filter(|party| party.key == key).flat_map(|it| it.players());
        let name = players.map(|player| &self.roster.profile(player).name).next();
        let ban = Ban { key, name: name.or(known.map(|it| &it.name)).cloned().unwrap_or_default() };
        let reply =
            format!("banned {} {key}", if ban.name.is_empty() { "the key" } else { &ban.name });
        self.bans.hold(&ban);
        self.bans.changes.push_back(BanChange { ban, is_lifted: false, asker });
        self.expel(|party| party.key == key, banned());
        Ok(reply)
    }
}

fn banned() -> Goodbye {
    Goodbye::deliberate("you are banned from this server")
}
