//! What a host remembers of a campaign beyond its worlds: those who are away, and when to save.

mod format;

pub use format::{Belongings, OpenedSave, SavedGame};
pub(crate) use format::{Member, Place};

use crate::commands::Asker;
use cub3d_cub::Source;
use cub3d_protocol::Hash;
use cub3d_protocol::limits::MAX_PLAYERS;
use std::collections::VecDeque;

/// Give it back to `Host::save_stored`, once the game is stored.
pub struct SaveRequest {
    pub game: SavedGame,
    pub(crate) asker: Asker,
}

/// Which of a host's campaigns are saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kept {
    /// Each, once something has happened in it.
    All,
    /// Only the one that it started in, whatever its players vote for later.
    ThisOne,
}

#[derive(Default)]
pub struct Saves {
    /// The first map of the only campaign that is kept.
    pub only: Option<Source>,
    /// What the next campaign is numbered. With none, no campaign is kept.
    pub next_playthrough: Option<u32>,
    pub campaign: Campaign,
    /// The first campaign that gave way to another map or mode. It goes on when its map comes back.
    pub shelved: Option<OpenedSave>,
    pub requests: VecDeque<SaveRequest>,
}

#[derive(Default)]
pub struct Campaign {
    pub playthrough: u32,
    /// Until there is something to lose, it does not save itself.
    pub has_begun: bool,
    pub is_save_due: bool,
    /// The longest away first. The world of each one's map is kept open for them.
    away: VecDeque<Absentee>,
}

pub struct Absentee {
    pub key: Hash,
    pub seat: u8,
    pub name: String,
    pub map: Source,
    pub belongings: Belongings,
    /// They have yet to be told that their map has changed.
    pub has_lost_place: bool,
}

impl Saves {
    /// The campaign's later saves replace none of its earlier ones.
    pub fn start_playthrough(&mut self) {
        if let Some(next) = &mut self.next_playthrough {
            (self.campaign.playthrough, self.campaign.has_begun) = (*next, false);
            *next = next.wrapping_add(1);
        }
    }

    pub fn is_idle(&self) -> bool {
        !self.campaign.is_save_due && self.requests.is_empty()
    }
}

impl Campaign {
    pub fn away(&self) -> impl DoubleEndedIterator<Item = &Absentee> {
        self.away.iter()
    }

    pub fn is_waited_in(&self, map: &Source) -> bool {
        self.away.iter().any(|it| it.map == *map)
    }

    pub fn remember(&mut self, absentee: Absentee) {
        self.away.push_back(absentee);
        if self.away.len() > MAX_PLAYERS {
            self.away.pop_front();
        }
    }

    /// Two programs on one machine have the same key, so the name decides between them.
    fn find(&self, key: Hash, seat: u8, name: &str) -> Option<usize> {
        let theirs =
            self.away.iter().enumerate().filter(|(_, it)| (it.key, it.seat) == (key, seat));
        theirs.max_by_key(|(_, it)| it.name == name).map(|(place, _)| place)
    }

    pub fn map_of(&self, key: Hash, seat: u8, name: &str) -> Option<&Source> {
        Some(&self.away[self.find(key, seat, name)?].map)
    }

    pub fn welcome(&mut self, key: Hash, seat: u8, name: &str) -> Option<Absentee> {
        self.away.remove(self.find(key, seat, name)?)
    }

    /// Those who left in `from` will come back at the start of `to`, which may be the same map.
    pub fn move_on(&mut self, from: &Source, to: &Source) {
        for absentee in self.away.iter_mut().filter(|it| it.map == *from) {
            absentee.map = to.clone();
            absentee.belongings = std::mem::take(&mut absentee.belongings).moved_on();
        }
    }
}
