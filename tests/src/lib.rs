//! A harness that makes a test of the whole game ten lines long.
//!
//! A [`Plan`] names the maps and the link. It opens an [`Arena`] either on a simulated link, in
//! virtual time and from a seed, or on real QUIC over loopback. A test reads the same on both.

mod arena;
pub mod crowd;
mod home;
mod plan;
mod quic;
mod simulated;
pub mod trials;
mod uplink;
mod wire;

pub use arena::{Arena, Player};
pub use cub3d_world::Ruleset;
pub use plan::Plan;
pub use uplink::{Load, Uplink};

use cub3d_sim::Input;
use cub3d_transport::Faults;
use cub3d_world::modes;

pub const COOP: Ruleset = modes::coop::RULESET;
pub const DEATHMATCH: Ruleset = modes::deathmatch::RULESET;
pub const TEAMS: Ruleset = modes::teams::RULESET;
pub const CTF: Ruleset = modes::ctf::RULESET;
pub const SURVIVAL: Ruleset = modes::survival::RULESET;

pub const SLOW_LINK: Faults =
    Faults { latency_ms: 150, jitter_ms: 0, loss_percent: 0.0, duplicate_percent: 0.0 };
/// Its jitter is enough to reorder packets too.
pub const BAD_LINK: Faults =
    Faults { latency_ms: 150, jitter_ms: 20, loss_percent: 5.0, duplicate_percent: 2.0 };
pub const OUTAGE: Faults = Faults { loss_percent: 100.0, ..SLOW_LINK };

pub const IDLE: Input = Input {
    forward: 0,
    strafe: 0,
    turn: cub3d_sim::Angle(0),
    sprint: false,
    trigger: false,
    action: false,
    drop: false,
    select: None,
};
pub const WALK: Input = Input { forward: Input::FULL, ..IDLE };
pub const SPRINT: Input = Input { sprint: true, ..WALK };
pub const FIRE: Input = Input { trigger: true, ..IDLE };
pub const USE: Input = Input { action: true, ..IDLE };

/// Walls round a square of floor, with a pillar in every fourth cell and spawns spread about.
pub fn hall_of_pillars(side: usize) -> String {
    let cell = |x: usize, y: usize| match (x % 4, y % 4) {
        _ if x == 0 || y == 0 || x == side - 1 || y == side - 1 => '1',
        (0, 0) => '1',
        (2, 2) if x % 8 == 2 && y % 8 == 2 => 'E',
        _ => '0',
    };
    (0..side).flat_map(|y| (0..side).map(move |x| cell(x, y)).chain(['\n'])).collect()
}
