//! Keys that are refused. Whoever owns the host keeps the list between runs.

use super::Host;
use cub3d_protocol::{Goodbye, Hash};
use std::fmt;

const MAX_BANS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ban {
    pub key: Hash,
    /// What the player was called then, if that is known.
    pub name: String,
}

#[derive(Default)]
pub struct Bans {
    list: Vec<Ban>,
    changed: bool,
}

impl Bans {
    pub fn refusal(&self, key: Hash) -> Option<Goodbye> {
        self.list.iter().any(|ban| ban.key == key).then(banned)
    }

    pub fn lift(&mut self, who: &str) -> Result<String, String> {
        let key = who.parse().ok();
        let is_theirs = |ban: &Ban| key.map_or(ban.name == who, |key| ban.key == key);
        match self.list.iter().filter(|ban| is_theirs(ban)).count() {
            0 => Err(format!("\"{who}\" is not banned; \"unban\" alone lists the bans")),
            1 => {
                self.list.retain(|ban| !is_theirs(ban));
                self.changed = true;
                Ok(format!("unbanned {who}"))
            }
            _ => Err(format!("several bans have the name \"{who}\"; give the key")),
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
    pub(crate) fn set_bans(&mut self, list: Vec<Ban>) {
        self.bans = Bans { list, changed: false };
    }

    /// The whole list, if a command has changed it since the last call.
    pub fn take_changed_bans(&mut self) -> Option<Vec<Ban>> {
        std::mem::take(&mut self.bans.changed).then(|| self.bans.list.clone())
    }

    pub(super) fn ban(&mut self, who: &str) -> Result<String, String> {
        let key = who.parse().or_else(|_| self.find_player(who).map(|it| self.party_of(it).key))?;
        if self.bans.refusal(key).is_some() {
            return Err(format!("{key} is banned already"));
        }
        if self.bans.list.len() >= MAX_BANS {
            return Err(format!("there can be no more than {MAX_BANS} bans"));
        }
        let players = self.parties().filter(|party| party.key == key).flat_map(|it| it.players());
        let name = players.map(|player| self.roster.profile(player).name.clone()).next();
        let reply = format!("banned {} {key}", name.as_deref().unwrap_or("the key"));
        self.bans.list.push(Ban { key, name: name.unwrap_or_default() });
        self.bans.changed = true;
        self.expel(|party| party.key == key, banned());
        Ok(reply)
    }
}

fn banned() -> Goodbye {
    Goodbye::deliberate("you are banned from this server")
}
