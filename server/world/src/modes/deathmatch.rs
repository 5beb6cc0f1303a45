use crate::ruleset::{Ruleset, Spawning, Victim};
use cub3d_protocol::{Goal, Sides};
use cub3d_sim::Ticks;

pub const RULESET: Ruleset = Ruleset {
    name: "deathmatch",
    title: "Deathmatch",
    summary: "Everyone for themselves. The most kills win.",
    sides: Sides::Alone,
    goal: Goal::Kills,
    is_campaign: false,
    friendly_fire: None,
    player_damage_percent: 100,
    frags_for: |victim| i32::from(victim == Victim::Rival),
    frag_limit: Some(20),
    capture_limit: None,
    time_limit_minutes: 10,
    spawning: Spawning::FurthestFromRivals,
    spawn_protection: Ticks::from_millis(2_000),
    revives: false,
    restarts_on_lone_death: false,
    restock_delay: Some(Ticks::from_millis(30_000)),
    watches_rivals: true,
    calm_before_watching: Some(Ticks::from_millis(5_000)),
};
