//! Counting ballots: on a motion, and among the maps that a result screen offers.

use crate::outbox::{Outbox, PeerId};
use crate::rotation::RotationEntry;
use cub3d_cub::Source;
use cub3d_protocol::{Hash, Motion, NextMap, PlayerId, ServerMessage, Vote};
use cub3d_sim::{TICKS_PER_SECOND, Tick, Ticks};
use cub3d_world::Ruleset;
use std::cmp::Reverse;
use std::collections::BTreeMap;

const VOTING_TIME: Ticks = Ticks::from_millis(30_000);
/// Whoever called a vote that failed waits this long to call another.
const WAIT_AFTER_FAILING: Ticks = Ticks::from_millis(30_000);

/// A motion, with its names looked up.
#[derive(Clone)]
pub enum Proposal {
    Map(Source),
    Mode(Ruleset),
    Restart,
    Kick { player: PlayerId, peer: PeerId, key: Hash, name: String },
}

pub struct Poll {
    pub proposal: Proposal,
    caller: (PlayerId, Hash),
    /// Those who were there when it was called, so that no connection can be made to sway it.
    ballots: BTreeMap<PeerId, Option<bool>>,
    closes: Tick,
}

#[derive(Default)]
pub struct Votes {
    open: Option<Poll>,
    published: Option<Vote>,
    /// When each key may call a vote again.
    waits: BTreeMap<Hash, Tick>,
}

impl Proposal {
    fn motion(&self) -> Motion {
        match self {
            Proposal::Map(map) => Motion::Map(map.file_name()),
            Proposal::Mode(ruleset) => Motion::Mode(ruleset.name.to_owned()),
            Proposal::Restart => Motion::Restart,
            Proposal::Kick { player, .. } => Motion::Kick(*player),
        }
    }
}

impl Poll {
    /// The ballots for and against, and how many make a majority.
    pub fn count(&self) -> (u16, u16, u16) {
        let cast = |answer| self.ballots.values().filter(|it| **it == Some(answer)).count() as u16;
        (cast(true), cast(false), self.ballots.len() as u16 / 2 + 1)
    }

    fn vote(&self, now: Tick) -> Vote {
        let ((yes, no, needed), motion) = (self.count(), self.proposal.motion());
        let seconds_left = (self.closes.max(now) - now).0.div_ceil(TICKS_PER_SECOND) as u16;
        Vote { caller: self.caller.0, motion, yes, no, needed, seconds_left, is_awaited: false }
    }
}

impl Votes {
    /// The caller is for it, and whoever would be kicked is against it.
    pub fn open(
        &mut self,
        proposal: Proposal,
        (peer, player, key): (PeerId, PlayerId, Hash),
        voters: impl Iterator<Item = PeerId>,
        now: Tick,
    ) -> Result<(), String> {
        self.waits.retain(|_, until| now < *until);
        if self.open.is_some() {
            return Err("Another vote is open: answer it with /yes or /no".into());
        }
        let mut ballots: BTreeMap<_, _> = voters.map(|voter| (voter, None)).collect();
        if let Some(until) = self.waits.get(&key).filter(|_| ballots.len() > 1) {
            let seconds = (*until - now).0.div_ceil(TICKS_PER_SECOND);
            return Err(format!("Your last vote failed; you may call another in {seconds} s"));
        }
        ballots.insert(peer, Some(true));
        if let Proposal::Kick { peer: accused, .. } = proposal {
            ballots.insert(accused, Some(false));
        }
        self.open =
            Some(Poll { proposal, caller: (player, key), ballots, closes: now + VOTING_TIME });
        Ok(())
    }

    pub fn cast(&mut self, peer: PeerId, answer: bool) -> Result<(), &'static str> {
        match self.open.as_mut().ok_or("No vote is open")?.ballots.get_mut(&peer) {
            None => Err("This vote was called before you joined"),
            Some(Some(_)) => Err("You have voted already"),
            Some(ballot) => {
                *ballot = Some(answer);
                Ok(())
            }
        }
    }

    /// Closes a vote that is decided, and says whether it passed. Those who have left no longer
    /// count, but for the one who would be kicked: leaving neither escapes it nor carries it.
    pub fn close(&mut self, is_here: impl Fn(PeerId) -> bool, now: Tick) -> Option<(Poll, bool)> {
        let Poll { proposal, ballots, .. } = self.open.as_mut()?;
        let accused = if let Proposal::Kick { peer, .. } = *proposal { Some(peer) } else { None };
        ballots.retain(|voter, _| is_here(*voter) || accused == Some(*voter));
        let poll = self.open.take_if(|poll| {
            let (yes, no, needed) = poll.count();
            yes >= needed || poll.ballots.len() as u16 - no < needed || now >= poll.closes
        })?;
        let (yes, _, needed) = poll.count();
        if yes < needed {
            self.waits.insert(poll.caller.1, now + WAIT_AFTER_FAILING);
        }
        Some((poll, yes >= needed))
    }

    pub fn publish(&mut self, to: impl Iterator<Item = PeerId>, now: Tick, outbox: &mut Outbox) {
        let vote = self.open.as_ref().map(|poll| poll.vote(now));
        if std::mem::replace(&mut self.published, vote) != self.published {
            to.for_each(|peer| self.tell(peer, outbox));
        }
    }

    pub fn introduce(&self, peer: PeerId, outbox: &mut Outbox) {
        if self.published.is_some() {
            self.tell(peer, outbox);
        }
    }

    fn tell(&self, peer: PeerId, outbox: &mut Outbox) {
        let is_awaited = self.open.as_ref().is_some_and(|it| it.ballots.get(&peer) == Some(&None));
        let vote = self.published.clone().map(|vote| Vote { is_awaited, ..vote });
        outbox.tell(peer, &ServerMessage::Vote(vote));
    }
}

/// A map for the next round.
#[derive(Clone)]
pub struct Candidate {
    pub entry: RotationEntry,
    /// Its place in the rotation, if it has one.
    pub place: Option<usize>,
    /// The title of the mode that it would be played in.
    pub mode: &'static str,
}

/// What the result screen offers. It is empty during a round.
#[derive(Default)]
pub struct Offer {
    candidates: Vec<Candidate>,
    choices: BTreeMap<PeerId, usize>,
    published: Vec<NextMap>,
}

impl Offer {
    pub fn set(&mut self, candidates: Vec<Candidate>) {
        self.candidates = candidates;
        self.choices.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.candidates.is_empty()
    }

    /// A connection may change its mind.
    pub fn choose(&mut self, peer: PeerId, place: usize) {
        if place < self.candidates.len() {
            self.choices.insert(peer, place);
        }
    }

    pub fn forget(&mut self, peer: PeerId) {
        self.choices.remove(&peer);
    }

    fn votes(&self, place: usize) -> u16 {
        self.choices.values().filter(|choice| **choice == place).count() as u16
    }

    /// The first wins a tie.
    pub fn winner(&self) -> Option<Candidate> {
        let place = (0..self.candidates.len()).min_by_key(|place| Reverse(self.votes(*place)))?;
        Some(self.candidates[place].clone())
    }

    pub fn publish(&mut self, outbox: &mut Outbox) {
        let maps = self.candidates.iter().enumerate().map(|(place, it)| NextMap {
            name: it.entry.map.file_name(),
            mode: it.mode.to_owned(),
            votes: self.votes(place),
        });
        let maps = maps.collect();
        if std::mem::replace(&mut self.published, maps) != self.published {
            outbox.broadcast(&ServerMessage::NextMaps(self.published.clone()));
        }
    }

    pub fn introduce(&self, peer: PeerId, outbox: &mut Outbox) {
        if !self.published.is_empty() {
            outbox.tell(peer, &ServerMessage::NextMaps(self.published.clone()));
        }
    }
}
