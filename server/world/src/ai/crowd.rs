//! In a crowd, monsters take turns to think, and in between each keeps walking as it was.

use super::senses::LOOK_INTERVAL;
use crate::state::Stride;
use cub3d_sim::{Input, Ticks};

/// About how many think in one tick, until each has a turn only when it looks about.
const THINKERS: usize = 1_000;

/// It divides `LOOK_INTERVAL`, so that a monster's turn to look is also one to think.
pub fn think_interval(awake: usize) -> Ticks {
    let is_enough = |ticks: &u32| awake <= THINKERS * *ticks as usize;
    let mut divisors = (1..LOOK_INTERVAL.0).filter(|ticks| LOOK_INTERVAL.0.is_multiple_of(*ticks));
    divisors.find(is_enough).map_or(LOOK_INTERVAL, Ticks)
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
