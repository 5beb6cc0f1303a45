//! All that one game mode does differently from another. No other code asks which mode it is.

use cub3d_protocol::{Goal, Mode, Sides};
use cub3d_sim::Ticks;

#[derive(Clone, Copy, Debug)]
pub struct Ruleset {
    /// The name that is typed after `--mode`.
    pub name: &'static str,
    pub title: &'static str,
    /// One line for the menu.
    pub summary: &'static str,
    /// `Together`, `Alone` or `Teams`. A round is won by nobody, a player or a team to match.
    pub sides: Sides,
    /// Flags and waves are put into any map that is loaded for them.
    pub goal: Goal,
    /// Players go through maps against monsters: the difficulty counts, keys must be found, exits
    /// show a summary, score ranks above kills, and anybody may go to a friend.
    pub is_campaign: bool,

    /// Whether team-mates hurt each other. With none, the map's `FRIENDLY_FIRE` decides.
    pub friendly_fire: Option<bool>,
    /// Scales the damage that one player does to another. It may be over 100.
    pub player_damage_percent: u32,

    /// What a kill adds to the killer's frags: their count of kills, which stops at 0.
    pub frags_for: fn(Victim) -> i32,
    /// The count that wins a round, unless the host sets another. With none, no count does.
    pub frag_limit: Option<u32>,
    /// The same, of captures.
    pub capture_limit: Option<u32>,
    /// The length of a round, unless the host sets another. 0 is no limit.
    pub time_limit_minutes: u32,

    pub spawning: Spawning,
    /// Nothing hurts a new life for this long, or until it attacks. `Ticks(0)` turns that off.
    pub spawn_protection: Ticks,
    /// A team-mate's action key revives the dead.
    pub revives: bool,
    /// The death of a player who is alone leads back to the last save.
    pub restarts_on_lone_death: bool,
    /// How long the map's drops and exploding props take to come back. With none, they do not.
    pub restock_delay: Option<Ticks>,

    /// A spectator may follow a player who is no team-mate.
    pub watches_rivals: bool,
    /// To start watching, a player must be alive and unhurt for this long, and comes back where
    /// they stood. With none, anybody may watch at any time, and comes back at a spawn.
    pub calm_before_watching: Option<Ticks>,
}

/// Whom a player has killed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Victim {
    Monster,
    Rival,
    TeamMate,
    Oneself,
}

/// Where a life starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spawning {
    /// The first free spawn, in reading order.
    FirstFree,
    /// Beside somebody who is standing, or else at the first free spawn.
    Together,
    FurthestFromRivals,
}

impl Ruleset {
    /// What clients are told.
    pub fn mode(&self) -> Mode {
        Mode {
            name: self.name.into(),
            title: self.title.into(),
            summary: self.summary.into(),
            sides: self.sides,
            goal: self.goal,
            is_campaign: self.is_campaign,
            has_frag_limit: self.frag_limit.is_some(),
            watches_rivals: self.watches_rivals,
            revives: self.revives,
        }
    }
}
