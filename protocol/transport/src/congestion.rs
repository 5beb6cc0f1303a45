//! Congestion control for the stream, and none for datagrams.
//!
//! After an outage, the usual controllers stay silent for about as long again, and on a lossy
//! link they queue snapshots until they are stale. A game cannot send less by waiting, so QUIC's
//! own window stays wide open. Its controller only reports to a [`Throttle`], which decides how
//! fast the stream is written.

use crate::lock;
use crate::throttle::{Throttle, after};
use quinn::congestion::{Controller, ControllerFactory};
use quinn::{Connection, SendStream};
use quinn_proto::RttEstimator;
use std::any::Any;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use tokio::time::sleep_until;

/// The most that is in flight to a client.
pub(crate) const WINDOW_BYTES: u32 = 4 << 20;
/// The longest that a burst waits for its turn, so that a crowd is not held to one player's rate.
const MAX_WAIT: Duration = Duration::from_millis(500);
/// The fastest is sought among this many turns, and those that ended this lately.
const MAX_TURNS: usize = 64;
const RECENT: Duration = Duration::from_millis(60);

/// What all of an endpoint's connections go out through. Their downloads take turns at it, so
/// that each times its path as if it were alone, and together they are as fast as the fastest.
#[derive(Clone, Default)]
pub(crate) struct Uplink(Arc<Mutex<VecDeque<Turn>>>);

/// The turn of one burst, recent or still to come, with what its throttle knew.
struct Turn {
    end: Instant,
    rate: f64,
    ceiling: f64,
}

#[derive(Clone)]
struct Gauge {
    uplink: Uplink,
    throttle: Arc<Mutex<Throttle>>,
    /// When the newest packet of the acknowledgement in hand was sent.
    newest: Option<Instant>,
}

/// Writes one burst from the front of `bytes` when it is due, and returns its length.
pub(crate) async fn write_burst(
    connection: &Connection,
    stream: &mut SendStream,
    bytes: &[u8],
    is_download: bool,
) -> Option<usize> {
    let now = || tokio::time::Instant::now().into_std();
    // A connection that moves to another network gets another gauge.
    let gauge = connection.congestion_state().into_any().downcast::<Gauge>().ok()?;
    let budget = lock(&gauge.throttle).budget(bytes.len(), now());
    let length = match budget {
        Ok(length) => length,
        Err(due) => {
            sleep_until(due.into()).await;
            return Some(0);
        }
    };
    if is_download {
        let turn = gauge.uplink.book(length, &mut lock(&gauge.throttle), now());
        if turn > now() {
            sleep_until(turn.into()).await;
        }
    }
    lock(&gauge.throttle).count_written(length, now());
    stream.write_all(&bytes[..length]).await.ok()?;
    Some(length)
}

impl Uplink {
    /// Returns when the turn starts.
    fn book(&self, bytes: usize, throttle: &mut Throttle, now: Instant) -> Instant {
        let mut turns = lock(&self.0);
        turns.retain(|turn| turn.end + RECENT >= now);
        turns.truncate(MAX_TURNS);
        let most = |of: fn(&Turn) -> f64| turns.iter().map(of).fold(0.0, f64::max);
        // What held another download back may have been the uplink, so this one takes care there.
        if throttle.ceiling == 0.0 {
            throttle.ceiling = most(|turn| turn.ceiling);
        }
        let Throttle { rate, ceiling, .. } = *throttle;
        let start = turns.front().map_or(now, |last| last.end).min(now + MAX_WAIT);
        let end = after(start, now, bytes as f64 / most(|turn| turn.rate).max(rate));
        turns.push_front(Turn { end, rate, ceiling });
        start
    }
}

impl Controller for Gauge {
    fn on_ack(&mut self, _: Instant, sent: Instant, bytes: u64, _: bool, _: &RttEstimator) {
        self.newest = Some(sent);
        lock(&self.throttle).count_delivered(bytes, sent);
    }

    fn on_end_acks(&mut self, now: Instant, _: u64, _: bool, _: Option<u64>) {
        if let Some(sent) = self.newest.take() {
            lock(&self.throttle).time_round_trip(sent, now);
        }
    }

    fn on_congestion_event(&mut self, _: Instant, _: Instant, _: bool, lost_bytes: u64) {
        lock(&self.throttle).count_lost(lost_bytes);
    }

    fn on_mtu_update(&mut self, _: u16) {}

    fn window(&self) -> u64 {
        WINDOW_BYTES.into()
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(self.clone())
    }

    fn initial_window(&self) -> u64 {
        self.window()
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}

impl ControllerFactory for Uplink {
    fn build(self: Arc<Self>, now: Instant, _: u16) -> Box<dyn Controller> {
        let throttle = Arc::new(Mutex::new(Throttle::new(now)));
        Box::new(Gauge { uplink: Uplink::clone(&self), throttle, newest: None })
    }
}
