use crate::ruleset::Ruleset;
use cub3d_protocol::Goal;

pub const RULESET: Ruleset = Ruleset {
    name: "ctf",
    title: "Capture the flag",
    summary: "Blue against red. Bring their flag to yours.",
    goal: Goal::Captures,
    frag_limit: None,
    capture_limit: Some(3),
    time_limit_minutes: 15,
    ..super::teams::RULESET
};
