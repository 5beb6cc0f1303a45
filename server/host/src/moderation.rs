//! Who is kept out: banned keys, and addresses that guess at the password.

use crate::connections::Origin;
use crate::outbox::PeerId;
use cub3d_protocol::limits::household;
use cub3d_protocol::{DisconnectReason, Hash};
use cub3d_sim::{Tick, Ticks};
use std::collections::{BTreeMap, VecDeque};
use std::net::IpAddr;

const MAX_BANS: usize = 10_000;

const FREE_GUESSES: u32 = 5;
const GUESS_INTERVAL: Ticks = Ticks::from_millis(5_000);
/// An address's wrong guesses are forgotten this long after its last.
const GUESS_MEMORY: Ticks = Ticks::from_millis(600_000);
/// Past this many guessing addresses, the one whose last guess is oldest is forgotten.
const MAX_GUESSERS: usize = 16_384;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ban {
    pub key: Hash,
    /// What the player was called then, if that is known.
    pub name: String,
}

/// A change for the shell to store. Give it back to `Host::ban_stored`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BanChange {
    pub ban: Ban,
    pub is_lifted: bool,
    pub(crate) asker: Option<PeerId>,
}

#[derive(Default)]
pub struct Moderation {
    bans: Vec<Ban>,
    /// Bans that hold, though they could not be stored.
    unstored: Vec<Ban>,
    changes: VecDeque<BanChange>,
    /// How many wrong passwords each address has given, and when the last was.
    guessers: BTreeMap<IpAddr, (u32, Tick)>,
    last_wait_ends: Tick,
}

impl Moderation {
    pub fn check_key(&self, key: Hash) -> Result<(), DisconnectReason> {
        let is_banned = self.bans.iter().any(|ban| ban.key == key);
        if is_banned {
            Err(DisconnectReason::deliberate("you are banned from this server"))
        } else {
            Ok(())
        }
    }

    pub fn check_password(
        &mut self,
        given: &str,
        wanted: &str,
        from: Origin,
        now: Tick,
    ) -> Result<(), DisconnectReason> {
        let (Origin::Network(from), false) = (from, wanted.is_empty()) else { return Ok(()) };
        if given.is_empty() {
            return Err(DisconnectReason::deliberate("wrong password: this server needs one"));
        }
        let address = household(from.ip());
        let known = self.guessers.get(&address).filter(|(_, last)| now - *last < GUESS_MEMORY);
        let (wrong, last) = known.copied().unwrap_or_default();
        if wrong >= FREE_GUESSES && now - last < GUESS_INTERVAL {
            // Accidental, so that a player who shares the address and is reconnecting tries again.
            return Err(DisconnectReason::accidental(
                "too many wrong passwords; try again in 5 seconds",
            ));
        }
        // Hashes are compared, so that the time taken says nothing of the password.
        if Hash::of(given.as_bytes()) == Hash::of(wanted.as_bytes()) {
            return Ok(());
        }
        self.guessers.insert(address, (wrong.saturating_add(1), now));
        self.last_wait_ends = now + GUESS_INTERVAL;
        if self.guessers.len() > MAX_GUESSERS
            && let Some((&oldest, _)) = self.guessers.iter().min_by_key(|(_, (_, last))| *last)
        {
            self.guessers.remove(&oldest);
        }
        Err(DisconnectReason::deliberate("wrong password"))
    }

    /// While an address waits for its next guess, time must pass even on an empty server.
    pub fn is_idle(&self, now: Tick) -> bool {
        now >= self.last_wait_ends
    }

    pub fn list_bans(&self) -> String {
        let lines = self.bans.iter().map(|Ban { key, name }| format!("\n{key} {name}"));
        format!("bans: {}{}", self.bans.len(), lines.collect::<String>())
    }

    /// Finds a ban by its key, or by the name that the player had.
    pub fn find_ban(&self, who: &str) -> Result<Option<Ban>, String> {
        let key = who.parse().ok();
        let mut found =
            self.bans.iter().filter(|ban| key.map_or(ban.name == who, |it| ban.key == it));
        match (found.next(), found.next()) {
            (ban, None) => Ok(ban.cloned()),
            _ => Err(format!("several bans have the name \"{who}\"; give the key")),
        }
    }

    /// Banning a key again stores the ban again, in case that failed.
    pub fn ban(
        &mut self,
        key: Hash,
        name: Option<String>,
        asker: Option<PeerId>,
    ) -> Result<String, String> {
        let known = self.bans.iter().find(|ban| ban.key == key);
        if known.is_none() && self.bans.len() >= MAX_BANS {
            return Err(format!("there can be no more than {MAX_BANS} bans"));
        }
        let ban = Ban { key, name: name.or(known.map(|it| it.name.clone())).unwrap_or_default() };
        let reply =
            format!("banned {} {key}", if ban.name.is_empty() { "the key" } else { &ban.name });
        self.hold(&ban);
        self.changes.push_back(BanChange { ban, is_lifted: false, asker });
        Ok(reply)
    }

    pub fn unban(&mut self, who: &str, asker: Option<PeerId>) -> Result<String, String> {
        let ban = self.find_ban(who)?;
        let ban = ban.ok_or(format!("\"{who}\" is not banned; \"unban\" alone lists the bans"))?;
        self.bans.retain(|other| other.key != ban.key);
        self.changes.push_back(BanChange { ban, is_lifted: true, asker });
        Ok(format!("unbanned {who}"))
    }

    pub fn poll_change(&mut self) -> Option<BanChange> {
        self.changes.pop_front()
    }

    /// `stored` is the whole list, or none if the change could not be made to it.
    pub fn settle(
        &mut self,
        BanChange { ban, is_lifted, .. }: BanChange,
        stored: Option<Vec<Ban>>,
    ) {
        if stored.is_some() || !is_lifted {
            self.unstored.retain(|other| other.key != ban.key);
        }
        if let Some(stored) = stored {
            return self.set_bans(stored);
        }
        self.hold(&ban);
        self.unstored.extend((!is_lifted).then_some(ban));
    }

    pub fn set_bans(&mut self, stored: Vec<Ban>) {
        self.bans = stored;
        self.unstored.clone().iter().for_each(|ban| self.hold(ban));
    }

    fn hold(&mut self, ban: &Ban) {
        if self.check_key(ban.key).is_ok() {
            self.bans.push(ban.clone());
        }
    }
}
