//! Time, counted in ticks.

use serde::{Deserialize, Serialize};
use std::time::Duration;

pub const TICKS_PER_SECOND: u32 = 60;

/// The real time that one tick stands for.
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICKS_PER_SECOND as u64);

/// A moment in a world's life. It would take a world two years to run out of them.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Tick(pub u32);

/// A length of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ticks(pub u32);

impl Ticks {
    pub const fn from_millis(millis: u32) -> Ticks {
        Ticks(((millis as u64 * TICKS_PER_SECOND as u64 + 500) / 1000) as u32)
    }

    /// Rounds to the nearest tick; a negative time is none.
    pub fn from_seconds(seconds: f64) -> Ticks {
        Ticks((seconds * f64::from(TICKS_PER_SECOND)).round() as u32)
    }

    pub fn seconds(self) -> f64 {
        f64::from(self.0) / f64::from(TICKS_PER_SECOND)
    }
}

operator!(Add::add(Tick, Ticks) -> Tick, saturating_add);
operator!(Sub::sub(Tick, Ticks) -> Tick, saturating_sub);
// The time since an earlier moment, or none since a later one.
operator!(Sub::sub(Tick, Tick) -> Ticks, saturating_sub);
