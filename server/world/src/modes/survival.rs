use crate::ruleset::{Ruleset, Spawning};
use cub3d_protocol::Goal;

pub const RULESET: Ruleset = Ruleset {
    name: "survival",
    title: "Survival",
    summary: "Everyone together, against wave after wave.",
    goal: Goal::Waves,
    spawning: Spawning::Together,
    is_campaign: false,
    restarts_on_lone_death: false,
    restock_delay: super::deathmatch::RULESET.restock_delay,
    calm_before_watching: super::deathmatch::RULESET.calm_before_watching,
    ..super::coop::RULESET
};
