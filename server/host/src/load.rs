//! An overloaded server sends less before it slows the game.
//!
//! Most of its work is for each packet, so it lengthens the time between snapshots, and its clients
//! do the same with their inputs.

use cub3d_protocol::limits::{MAX_SEND_INTERVAL, SEND_INTERVAL};
use cub3d_sim::{TICKS_PER_SECOND, Ticks};

/// How often a shell should report its load.
pub const LOAD_INTERVAL: Ticks = Ticks::from_millis(500);

const SEND_INTERVALS: [Ticks; 4] = [SEND_INTERVAL, Ticks(3), Ticks(4), MAX_SEND_INTERVAL];
/// It sends less after so many reports in a row above this load. One alone may be a new map.
const HIGH: (u32, f64) = (2, 0.9);
/// It sends more after so many by which the load would then stay below this, even if all of it grew.
const LOW: (u32, f64) = (10, HIGH.1);

#[derive(Default)]
pub struct Load {
    /// A place in `SEND_INTERVALS`.
    step: usize,
    highs: u32,
    lows: u32,
}

impl Load {
    pub fn report(&mut self, load: f64) {
        let ticks = |step: usize| f64::from(SEND_INTERVALS[step].0);
        let is_low = self.step > 0 && load * ticks(self.step) / ticks(self.step - 1) < LOW.1;
        let is_high = self.step + 1 < SEND_INTERVALS.len() && load > HIGH.1;
        self.highs = if is_high { self.highs + 1 } else { 0 };
        self.lows = if is_low { self.lows + 1 } else { 0 };
        if self.highs == HIGH.0 {
            self.go_to(self.step + 1);
        } else if self.lows == LOW.0 {
            self.go_to(self.step - 1);
        }
    }

    /// An empty server has no ticks to recover in.
    pub fn clear(&mut self) {
        if self.step > 0 {
            self.go_to(0);
        }
    }

    /// What is added to `SEND_INTERVAL`.
    pub fn slack(&self) -> Ticks {
        Ticks(SEND_INTERVALS[self.step].0 - SEND_INTERVAL.0)
    }

    pub fn snapshots_a_second(&self) -> u32 {
        TICKS_PER_SECOND / SEND_INTERVALS[self.step].0
    }

    fn go_to(&mut self, step: usize) {
        let is_worse = step > self.step;
        *self = Load { step, highs: 0, lows: 0 };
        let snapshots_a_second = self.snapshots_a_second();
        match step {
            _ if is_worse => tracing::warn!(
                snapshots_a_second,
                "overloaded, so sending less; give the server more cores, or fewer players"
            ),
            0 => tracing::info!(snapshots_a_second, "no longer overloaded"),
            _ => tracing::info!(snapshots_a_second, "less overloaded, so sending more"),
        }
    }
}
