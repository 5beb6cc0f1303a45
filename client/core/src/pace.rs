//! When the client ticks.
//!
//! The server spends one input a tick. The client runs a little fast while the server's queue is
//! starving and a little slow while it is long, which absorbs jitter and a drifting clock alike.

use cub3d_sim::TICK;
use std::time::Duration;

/// How many inputs should be waiting when the server takes one.
const TARGET_QUEUE: f64 = 1.5;
/// The change of speed for each input too many.
const GAIN: f64 = 0.045;
const SLOWEST: f64 = 0.85;
/// How much one snapshot's report counts.
const SMOOTHING: f64 = 0.1;
/// A window that was frozen does not make up the lost time.
const MAX_TICKS_AT_ONCE: f64 = 8.0;

pub(crate) struct Pace {
    queue: f64,
    /// How far the next tick has come, from 0 to 1.
    pub progress: f64,
}

impl Pace {
    pub fn new() -> Pace {
        Pace { queue: TARGET_QUEUE, progress: 0.0 }
    }

    pub fn hear(&mut self, queued: u32) {
        self.queue += (f64::from(queued.min(16)) - self.queue) * SMOOTHING;
    }

    pub fn ticks_due(&mut self, elapsed: Duration) -> u32 {
        let speed = (1.0 - GAIN * (self.queue - TARGET_QUEUE)).max(SLOWEST);
        let due = self.progress + (elapsed.div_duration_f64(TICK) * speed).min(MAX_TICKS_AT_ONCE);
        self.progress = due.fract();
        due as u32
    }
}
