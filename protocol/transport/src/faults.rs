//! A bad link on demand. It sits under QUIC, so QUIC has to cope too.

use crate::layer::{Filter, Outlets, Path, Socket, stack};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::collections::BTreeMap;
use std::io;
use std::time::Duration;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

/// More packets than this in flight are lost, as in a router's full queue.
pub(crate) const MAX_HELD_PACKETS: usize = 4_096;

/// What is wrong with a link. The loss is each way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Faults {
    /// Added to the round trip.
    pub latency_ms: u32,
    pub jitter_ms: u32,
    pub loss_percent: f64,
    pub duplicate_percent: f64,
}

impl Faults {
    /// How long one packet takes, once for each copy that arrives.
    pub fn delays(&self, rng: &mut Pcg32) -> Vec<Duration> {
        let mut happens = |percent: f64| rng.random::<f64>() * 100.0 < percent;
        let (lost, repeated) = (happens(self.loss_percent), happens(self.duplicate_percent));
        let copies = if lost { 0 } else { 1 + usize::from(repeated) };
        (0..copies).map(|_| self.delay(rng)).collect()
    }

    pub fn delay(&self, rng: &mut Pcg32) -> Duration {
        let jitter_ms = f64::from(self.jitter_ms) * (2.0 * rng.random::<f64>() - 1.0);
        Duration::from_secs_f64((f64::from(self.latency_ms) / 2.0 + jitter_ms).max(0.0) / 1000.0)
    }

    /// The same socket, with these faults both ways.
    pub(crate) fn afflict(self, socket: Socket) -> Socket {
        if self == Faults::default() {
            return socket;
        }
        let (to_hold, packets) = mpsc::channel(MAX_HELD_PACKETS);
        let filter = |outlets| {
            tokio::spawn(hold(self, packets, outlets));
            Holder(to_hold)
        };
        stack(socket, filter).0
    }
}

#[derive(Clone)]
enum Held {
    Inbound(Path, Vec<u8>),
    Outbound(Path, Vec<u8>),
}

struct Holder(mpsc::Sender<Held>);

impl Filter for Holder {
    fn inbound(&self, from: Path, bytes: &[u8]) {
        _ = self.0.try_send(Held::Inbound(from, bytes.to_vec()));
    }

    fn outbound(&self, to: Path, bytes: &[u8]) -> io::Result<()> {
        _ = self.0.try_send(Held::Outbound(to, bytes.to_vec()));
        Ok(())
    }
}

/// Ends when the socket has gone, and all that it sent has left.
async fn hold(faults: Faults, mut packets: mpsc::Receiver<Held>, outlets: Outlets) {
    let (mut held, mut serial) = (BTreeMap::new(), 0_u64);
    let mut rng = Pcg32::seed_from_u64(rand::random());
    loop {
        let due = held.first_key_value().map(|((due, _), _)| *due);
        tokio::select! {
            Some(packet) = packets.recv() => {
                for delay in faults.delays(&mut rng).into_iter().take(MAX_HELD_PACKETS - held.len()) {
                    serial += 1;
                    held.insert((Instant::now() + delay, serial), packet.clone());
                }
            }
            () = sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => {
                match held.pop_first() {
                    Some((_, Held::Inbound(from, bytes))) => outlets.deliver(from, &bytes),
                    Some((_, Held::Outbound(to, bytes))) => _ = outlets.send(to, &bytes),
                    None => {}
                }
            }
            else => return,
        }
    }
}
