//! What the person who hosts chooses about the game.

use crate::rotation::{RotationEntry, RoundRules};
use cub3d_cub::Source;
use cub3d_protocol::{Goal, Hash};
use cub3d_world::{Difficulty, Ruleset};

/// Whom an elevator takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Elevators {
    /// The players who share the rider's screen. Outside a campaign, nobody who has company.
    #[default]
    Rider,
    /// All who are in the rider's map.
    Everyone,
}

/// A kind of vote, which the host may switch off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VoteKind {
    Map,
    Mode,
    Restart,
    Kick,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub name: String,
    /// Shown to each player who joins, a notice for each line.
    pub greeting: String,
    pub ruleset: Ruleset,
    pub difficulty: Difficulty,
    /// Overrides the ruleset's limit; 0 is no limit.
    pub frag_limit: Option<u32>,
    /// Overrides the ruleset's limit; 0 is no limit.
    pub capture_limit: Option<u32>,
    /// Overrides the ruleset's limit; 0 is no limit.
    pub time_limit_minutes: Option<f64>,
    /// The maps that rounds go through, in their canonical spelling. With none, the map stays.
    pub rotation: Vec<RotationEntry>,
    /// The keys that may give commands in chat.
    pub admins: Vec<Hash>,
    /// If there are any, only these keys, the administrators and the owner may join.
    pub allowed: Vec<Hash>,
    pub barred_votes: Vec<VoteKind>,
    /// Whether the shell answers `Host::poll_reload`.
    pub has_config_file: bool,
    /// Whether to hand out frames for replays.
    pub records: bool,
    pub max_players: u16,
    pub bots: u16,
    /// Further bots play while there are fewer players than this.
    pub min_players: u16,
    pub seed: u64,
    pub elevators: Elevators,
    /// Empty for none.
    pub password: String,
    /// The key of the player whose own server this is, who may cheat and restart when alone.
    pub owner: Option<Hash>,
}

impl Settings {
    /// What a server's first map is to be loaded for, since the rotation may give it a mode.
    pub fn goal_in(&self, first_map: &Source) -> Goal {
        let entry = self.rotation.iter().find(|entry| entry.map == *first_map);
        entry.and_then(|entry| entry.rules.ruleset).unwrap_or(self.ruleset).goal
    }

    pub(crate) fn rules(&self) -> RoundRules {
        RoundRules {
            ruleset: Some(self.ruleset),
            difficulty: Some(self.difficulty),
            frag_limit: self.frag_limit,
            capture_limit: self.capture_limit,
            time_limit_minutes: self.time_limit_minutes,
        }
    }

    pub(crate) fn with_rules(self, rules: RoundRules) -> Settings {
        Settings {
            ruleset: rules.ruleset.unwrap_or_default(),
            difficulty: rules.difficulty.unwrap_or_default(),
            frag_limit: rules.frag_limit,
            capture_limit: rules.capture_limit,
            time_limit_minutes: rules.time_limit_minutes,
            ..self
        }
    }

    pub(crate) fn allows(&self, kind: VoteKind) -> bool {
        !self.barred_votes.contains(&kind)
    }

    /// The owner counts as one.
    pub(crate) fn is_admin(&self, key: Hash) -> bool {
        self.owner == Some(key) || self.admins.contains(&key)
    }
}
