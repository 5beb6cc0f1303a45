//! A home router's way out: one rate for all that the host sends, and a queue before it.

use std::sync::{Arc, Mutex};
use std::time::Duration;
use tokio::time::Instant;

#[derive(Clone)]
pub struct Uplink {
    bytes_per_second: f64,
    max_wait: Duration,
    bucket: Duration,
    /// When all that is queued will have left.
    state: Arc<Mutex<(Option<Instant>, Load)>>,
}

/// What an uplink was offered.
#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    pub bytes: u64,
    pub lost_bytes: u64,
    /// The longest that a packet waited behind others, whoever it was for.
    pub longest_wait: Duration,
}

impl Uplink {
    pub fn new(megabits_per_second: f64, queue_ms: u64) -> Uplink {
        Uplink {
            bytes_per_second: megabits_per_second * 1e6 / 8.0,
            max_wait: Duration::from_millis(queue_ms),
            bucket: Duration::ZERO,
            state: Arc::default(),
        }
    }

    pub fn fast() -> Uplink {
        Uplink::new(1_000.0, 100)
    }

    /// A faster line that is held to the rate by a token bucket, which lets bursts through.
    pub fn shaped(self, bucket_bytes: u64) -> Uplink {
        Uplink { bucket: self.time_for(bucket_bytes), ..self }
    }

    pub fn time_for(&self, bytes: u64) -> Duration {
        Duration::from_secs_f64(bytes as f64 / self.bytes_per_second)
    }

    /// Since the last call.
    pub fn take_load(&self) -> Load {
        std::mem::take(&mut self.state.lock().unwrap().1)
    }

    /// How long until the packet has left, or None if the queue is full.
    pub(crate) fn enqueue(&self, bytes: u64) -> Option<Duration> {
        let ((empty_at, load), now) = (&mut *self.state.lock().unwrap(), Instant::now());
        let backlog = empty_at.unwrap_or(now) - now;
        let wait = backlog.saturating_sub(self.bucket);
        load.bytes += bytes;
        if wait > self.max_wait {
            load.lost_bytes += bytes;
            return None;
        }
        load.longest_wait = load.longest_wait.max(wait);
        Some(*empty_at.insert(now + backlog + self.time_for(bytes)) - (now + self.bucket))
    }
}
