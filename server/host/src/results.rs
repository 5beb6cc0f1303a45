//! What outlasts a round: its result, and the best that people have done in each map.

use cub3d_protocol::{Best, Mode, PlayerId, Profile, Round, Tally};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A round that was played to its end.
#[derive(Clone, Debug)]
pub struct RoundResult {
    /// The map's file name.
    pub map: String,
    pub mode: Mode,
    pub seconds: u32,
    pub round: Round,
    pub players: Vec<(PlayerId, Profile, Tally)>,
}

/// Maps go by their paths, such as `maps/duel.cub`, since many share a file name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BestScores {
    pub survival: BTreeMap<String, u32>,
    /// By difficulty, and then by map.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub campaign: BTreeMap<String, BTreeMap<String, Best>>,
}

impl BestScores {
    /// Keeps the better of each figure.
    pub fn merge(&mut self, other: &BestScores) {
        for (map, score) in &other.survival {
            let best = self.survival.entry(map.clone()).or_default();
            *best = (*score).max(*best);
        }
        for (difficulty, maps) in &other.campaign {
            let ours = self.campaign.entry(difficulty.clone()).or_default();
            for (map, run) in maps {
                ours.entry(map.clone()).and_modify(|best| *best = best.and(*run)).or_insert(*run);
            }
        }
    }
}
