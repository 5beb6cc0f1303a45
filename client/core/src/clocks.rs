//! A client's two clocks: the one that its own seats tick by, and the one that others are drawn by.

use cub3d_protocol::limits::SEND_INTERVAL;
use cub3d_sim::{TICK, Tick, Ticks};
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

/// When the client ticks.
///
/// The server spends one input a tick. The client runs a little fast while the server's queue is
/// starving and a little slow while it is long, which absorbs jitter and a drifting clock alike.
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

/// How much one arrival counts.
const ARRIVAL_WEIGHT: f64 = 0.05;
/// An arrival further than this from its time is no jitter: the link or a clock has jumped.
const JUMP_TICKS: f64 = 12.0;
/// The share of the way to its mark that the drawn moment moves in a tick.
const STEERING: f64 = 0.05;

/// The moment at which others are drawn: far enough in the past that the next snapshot has nearly
/// always come, and no further. Every field is in ticks.
pub(crate) struct ViewClock {
    /// The tick of a snapshot that arrived now, with the usual latency.
    expected: f64,
    /// How far arrivals stray from that, on average.
    jitter: f64,
    /// The time between snapshots.
    pub interval: Ticks,
    pub drawn: f64,
    pub since_arrival: f64,
}

impl ViewClock {
    pub fn new(first: Tick) -> ViewClock {
        let expected = f64::from(first.0);
        let mut clock = ViewClock {
            expected,
            jitter: 0.5,
            interval: SEND_INTERVAL,
            drawn: 0.0,
            since_arrival: 0.0,
        };
        clock.drawn = expected - clock.delay();
        clock
    }

    /// `arrived` is the newest snapshot of this frame. Older ones may have waited for the frame,
    /// and say nothing of the link.
    pub fn advance(&mut self, ticks: f64, arrived: Option<Tick>) {
        self.expected += ticks;
        self.drawn += ticks;
        self.since_arrival += ticks;
        if let Some(tick) = arrived {
            self.since_arrival = 0.0;
            let early = f64::from(tick.0) - self.expected;
            if early.abs() > JUMP_TICKS {
                self.expected += early;
                self.drawn += early;
            } else {
                self.expected += early * ARRIVAL_WEIGHT;
                self.jitter += (early.abs() - self.jitter) * ARRIVAL_WEIGHT;
            }
        }
        self.drawn += (self.expected - self.delay() - self.drawn) * (ticks * STEERING).min(1.0);
    }

    pub fn delay(&self) -> f64 {
        f64::from(self.interval.0) + 2.0 * self.jitter
    }
}
