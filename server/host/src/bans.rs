//! Who is kept out or kept quiet, why, and until when.
//!
//! A ban outlasts the server, so its end is a date: the time since 1970, which the shell tells.

use crate::connections::Origin;
use crate::outbox::PeerId;
use cub3d_protocol::Hash;
use cub3d_protocol::limits::household;
use ipnet::IpNet;
use std::collections::VecDeque;
use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;
use std::time::Duration;

/// Mutes count too.
const MAX_BANS: usize = 10_000;
/// A longer reason is cut.
pub const MAX_REASON_CHARS: usize = 120;
/// As much of a key as chat shows. It is enough to lift a ban by.
const SHORT_KEY_DIGITS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Penalty {
    Ban,
    Mute,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Key(Hash),
    Addresses(IpNet),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ban {
    pub penalty: Penalty,
    pub target: Target,
    /// What the player was called then, if that is known.
    pub name: String,
    pub reason: String,
    /// In seconds since 1970. With none, it lasts until it is lifted.
    pub until: Option<u64>,
}

/// A change for the shell to store. Give it back to `Host::ban_stored`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BanChange {
    pub ban: Ban,
    pub is_lifted: bool,
    pub(crate) asker: Option<PeerId>,
}

#[derive(Default)]
pub struct Bans {
    all: Vec<Ban>,
    /// Bans that hold, though they could not be stored.
    unstored: Vec<Ban>,
    changes: VecDeque<BanChange>,
    pub date: Duration,
}

impl Penalty {
    pub fn verb(self) -> &'static str {
        if self == Penalty::Ban { "ban" } else { "mute" }
    }

    pub fn participle(self) -> &'static str {
        if self == Penalty::Ban { "banned" } else { "muted" }
    }
}

/// A key, a range such as `203.0.113.0/24`, or an address, which stands for its household. A port
/// is ignored, since `status` shows one.
impl FromStr for Target {
    type Err = &'static str;
    fn from_str(text: &str) -> Result<Target, Self::Err> {
        let address = text.parse().or(text.parse().map(|it: SocketAddr| it.ip())).map(household);
        let home = |it: IpAddr| IpNet::new_assert(it, if it.is_ipv4() { 32 } else { 64 });
        let range = text.parse().ok().or(address.ok().map(home));
        let target = range.map(|it| Target::Addresses(it.trunc()));
        target
            .or(text.parse().ok().map(Target::Key))
            .ok_or("a fingerprint is 64 hexadecimal digits, and this is no address or range either")
    }
}

/// The alternate form, for chat, shortens a key.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Target::Key(key) if f.alternate() => f.write_str(&key.to_string()[..SHORT_KEY_DIGITS]),
            Target::Key(key) => key.fmt(f),
            Target::Addresses(IpNet::V4(one)) if one.prefix_len() == 32 => one.addr().fmt(f),
            Target::Addresses(range) => range.fmt(f),
        }
    }
}

impl Ban {
    /// For good, and with no reason given.
    pub fn new(penalty: Penalty, target: Target, name: &str) -> Ban {
        Ban { penalty, target, name: name.to_owned(), reason: String::new(), until: None }
    }

    pub fn has_ended(&self, date: Duration) -> bool {
        self.until.is_some_and(|until| date.as_secs() >= until)
    }

    pub fn replaces(&self, other: &Ban) -> bool {
        (self.penalty, self.target) == (other.penalty, other.target)
    }

    /// How long and why, to follow a sentence: ` for 10 minutes: spam`.
    pub(crate) fn terms(&self, date: Duration) -> String {
        let left = self.until.map(|until| until.saturating_sub(date.as_secs()));
        let left = left.map(|seconds| format!(" for {}", roughly(seconds))).unwrap_or_default();
        if self.reason.is_empty() { left } else { format!("{left}: {}", self.reason) }
    }
}

fn roughly(seconds: u64) -> String {
    let units = [(86_400, "days"), (3_600, "hours"), (60, "minutes")];
    match units.into_iter().find(|(length, _)| seconds >= 2 * length) {
        Some((length, unit)) => format!("{} {unit}", (seconds + length / 2) / length),
        None if seconds == 1 => "a second".to_owned(),
        None => format!("{seconds} seconds"),
    }
}

impl Bans {
    fn in_force(&self, penalty: Penalty) -> impl Iterator<Item = &Ban> {
        self.all.iter().filter(move |ban| ban.penalty == penalty && !ban.has_ended(self.date))
    }

    /// The one that lasts longest. With no origin, only the key counts.
    pub fn against(&self, penalty: Penalty, key: Hash, origin: Option<Origin>) -> Option<&Ban> {
        let theirs = self.in_force(penalty).filter(|ban| match (ban.target, origin) {
            (Target::Key(banned), _) => banned == key,
            (Target::Addresses(range), Some(Origin::Network(from))) => {
                range.contains(&from.ip().to_canonical()) || range.contains(&from.ip())
            }
            (Target::Addresses(_), _) => false,
        });
        theirs.max_by_key(|ban| ban.until.unwrap_or(u64::MAX))
    }

    /// The end of a ban that starts now, rounded up.
    pub fn end_after(&self, length: Duration) -> u64 {
        (self.date + length).as_secs_f64().ceil() as u64
    }

    pub fn list(&self, penalty: Penalty, is_brief: bool) -> String {
        let line = |ban: &Ban| {
            let target =
                if is_brief { format!("{:#}", ban.target) } else { ban.target.to_string() };
            format!("\n{}{}", format!("{target} {}", ban.name).trim_end(), ban.terms(self.date))
        };
        let lines: Vec<_> = self.in_force(penalty).map(line).collect();
        format!("{}s: {}{}", penalty.verb(), lines.len(), lines.concat())
    }

    /// Finds one by its target, whole or as chat shows it, or by the name that the player had.
    pub fn find(&self, penalty: Penalty, who: &str) -> Result<Option<Ban>, String> {
        let target = who.parse().ok();
        let is_called = |ban: &Ban| ban.name == who || format!("{:#}", ban.target) == who;
        let mut found = self
            .in_force(penalty)
            .filter(|ban| target.map_or_else(|| is_called(ban), |it| ban.target == it));
        match (found.next(), found.next()) {
            (ban, None) => Ok(ban.cloned()),
            _ => Err(format!("several {}s have the name \"{who}\"; give the key", penalty.verb())),
        }
    }

    /// Imposing one again replaces its terms, and stores it again in case that failed.
    pub fn impose(&mut self, mut ban: Ban, asker: Option<PeerId>) -> Result<Ban, String> {
        self.all.retain(|other| !other.has_ended(self.date));
        match self.all.iter().find(|known| ban.replaces(known)) {
            Some(known) if ban.name.is_empty() => ban.name.clone_from(&known.name),
            None if self.all.len() >= MAX_BANS => {
                return Err(format!("there can be no more than {MAX_BANS} bans and mutes"));
            }
            _ => {}
        }
        self.hold(&ban);
        self.changes.push_back(BanChange { ban: ban.clone(), is_lifted: false, asker });
        Ok(ban)
    }

    pub fn lift(&mut self, ban: Ban, asker: Option<PeerId>) {
        self.all.retain(|other| !ban.replaces(other));
        self.changes.push_back(BanChange { ban, is_lifted: true, asker });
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
            self.unstored.retain(|other| !ban.replaces(other));
        }
        if let Some(stored) = stored {
            return self.set(stored);
        }
        self.hold(&ban);
        self.unstored.extend((!is_lifted).then_some(ban));
    }

    pub fn set(&mut self, stored: Vec<Ban>) {
        self.all = stored;
        self.unstored.clone().iter().for_each(|ban| self.hold(ban));
    }

    fn hold(&mut self, ban: &Ban) {
        self.all.retain(|other| !ban.replaces(other));
        self.all.push(ban.clone());
    }
}
