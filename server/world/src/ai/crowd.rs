//! In a crowd, monsters take turns to think, and in between each keeps walking as it was.

use super::senses::LOOK_INTERVAL;
use crate::state::Stride;
use cub3d_protocol::limits::SEND_INTERVAL;
use cub3d_sim::{Input, Ticks};

/// About how many think in one tick, until each has a turn only when it looks about.
const THINKERS: usize = 1_000;

/// How often each monster has a turn. A turn to look is also one to think, and that is one to move.
#[derive(Clone, Copy)]
pub struct Turns {
    pub thinking: Ticks,
    /// Nobody is sent what happens between two snapshots, so one long step looks like two short ones.
    pub moving: Ticks,
}

const _: () = assert!(LOOK_INTERVAL.0.is_multiple_of(SEND_INTERVAL.0));

impl Turns {
    pub fn among(awake: usize) -> Turns {
        let is_enough = |ticks: &Ticks| awake <= THINKERS * ticks.0 as usize;
        let thinking =
            [Ticks(1), SEND_INTERVAL].into_iter().find(is_enough).unwrap_or(LOOK_INTERVAL);
        Turns { thinking, moving: thinking.min(SEND_INTERVAL) }
    }
}

impl From<Input> for Stride {
    fn from(Input { forward, strafe, sprint, .. }: Input) -> Stride {
        Stride { forward, strafe, sprint }
    }
}

impl From<Stride> for Input {
    fn from(Stride { forward, strafe, sprint }: Stride) -> Input {
        Input { forward, strafe, sprint, ..Input::default() }
    }
}
