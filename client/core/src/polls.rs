//! What the server has put to the vote, and what it would.

use crate::roster::Roster;
use cub3d_protocol::{Agenda, Motion, NextMap, Vote};
use std::time::Duration;

#[derive(Default)]
pub struct Polls {
    pub agenda: Agenda,
    /// The open vote.
    pub vote: Option<Vote>,
    /// The name of the player whom it would kick, who may have left since.
    pub accused: String,
    /// Empty unless a round's result is shown.
    pub next_maps: Vec<NextMap>,
    /// Our own choice among them, of which the server says nothing.
    pub chosen_map: Option<u8>,
    /// How much of the open vote's current second has gone.
    into_second: Duration,
}

impl Polls {
    pub(crate) fn hear_vote(&mut self, vote: Option<Vote>, roster: &Roster) {
        if let Some(Vote { motion: Motion::Kick(player), .. }) = &vote
            && let Some(accused) = roster.players.get(player)
        {
            self.accused.clone_from(&accused.profile.name);
        }
        (self.vote, self.into_second) = (vote, Duration::ZERO);
    }

    pub(crate) fn hear_next_maps(&mut self, maps: Vec<NextMap>) {
        self.chosen_map.take_if(|chosen| usize::from(*chosen) >= maps.len());
        self.next_maps = maps;
    }

    /// The server tells of a vote only when it changes, so its clock runs on here.
    pub(crate) fn advance(&mut self, elapsed: Duration) {
        let Some(vote) = &mut self.vote else { return };
        let passed = self.into_second + elapsed;
        vote.seconds_left = u64::from(vote.seconds_left).saturating_sub(passed.as_secs()) as u16;
        self.into_second = Duration::from_nanos(passed.subsec_nanos().into());
    }
}
