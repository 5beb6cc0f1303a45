use crate::ruleset::{Ruleset, Spawning, Victim};
use cub3d_protocol::{Goal, Sides};
use cub3d_sim::Ticks;

pub const RULESET: Ruleset = Ruleset {
    name: "coop",
    title: "Co-op",
    summary: "Everyone together, against the station.",
    sides: Sides::Together,
    goal: Goal::Kills,
    is_campaign: true,
    friendly_fire: None,
    player_damage_percent: 100,
    frags_for: |victim| i32::from(victim == Victim::Monster),
    frag_limit: None,
    capture_limit: None,
    time_limit_minutes: 0,
    spawning: Spawning::FirstFree,
    spawn_protection: Ticks(0),
    revives: true,
    restarts_on_lone_death: true,
    restock_delay: None,
    watches_rivals: true,
    calm_before_watching: None,
};
