//! The moment at which others are drawn: far enough in the past that the next snapshot has
//! nearly always come, and no further.

use cub3d_protocol::limits::SEND_INTERVAL;
use cub3d_sim::Tick;

/// How much one arrival counts.
const SMOOTHING: f64 = 0.05;
/// An arrival further than this from its time is no jitter: the link or a clock has jumped.
const JUMP_TICKS: f64 = 12.0;
/// The share of the way to its mark that the drawn moment moves in a tick.
const STEERING: f64 = 0.05;

/// Every field is in ticks.
pub(crate) struct ViewClock {
    /// The tick of a snapshot that arrived now, with the usual latency.
    expected: f64,
    /// How far arrivals stray from that, on average.
    jitter: f64,
    pub drawn: f64,
    pub since_arrival: f64,
}

impl ViewClock {
    pub fn new(first: Tick) -> ViewClock {
        let expected = f64::from(first.0);
        let mut clock = ViewClock { expected, jitter: 0.5, drawn: 0.0, since_arrival: 0.0 };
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
                self.expected += early * SMOOTHING;
                self.jitter += (early.abs() - self.jitter) * SMOOTHING;
            }
        }
        self.drawn += (self.expected - self.delay() - self.drawn) * (ticks * STEERING).min(1.0);
    }

    pub fn delay(&self) -> f64 {
        f64::from(SEND_INTERVAL.0) + 2.0 * self.jitter
    }
}
