use crate::ruleset::Ruleset;
use cub3d_protocol::Sides;

pub const RULESET: Ruleset = Ruleset {
    name: "teams",
    title: "Teams",
    summary: "Blue against red. The most kills win.",
    sides: Sides::Teams,
    frag_limit: Some(50),
    watches_rivals: false,
    ..super::deathmatch::RULESET
};
