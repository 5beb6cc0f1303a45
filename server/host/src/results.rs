//! What outlasts a round: its result, and each map's best score against the waves.

use cub3d_protocol::{Mode, PlayerId, Profile, Round, Tally};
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

/// By each map's path, such as `maps/duel.cub`, since many maps share a file name.
pub type BestScores = BTreeMap<String, u32>;
