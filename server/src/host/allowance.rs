//! How much a client may send. One that runs out is disconnected.

use cub3d_protocol::{ClientMessage, Goodbye};
use cub3d_sim::Tick;

/// A datagram costs one point. This is ten times what a client needs.
const POINTS_A_TICK: u32 = 5;
/// Enough for all that a link holds back while the server stalls.
const MAX_POINTS: u32 = 2_000;

pub struct Allowance {
    points: u32,
    at: Tick,
}

impl Allowance {
    pub fn new(now: Tick) -> Allowance {
        Allowance { points: MAX_POINTS, at: now }
    }

    pub fn spend_on_datagram(&mut self, now: Tick) -> Result<(), Goodbye> {
        self.spend(1, now)
    }

    pub fn spend_on(&mut self, message: &ClientMessage, now: Tick) -> Result<(), Goodbye> {
        let points = match message {
            // There can be no more of these than the server has asked for.
            ClientMessage::ChunkTaken => 0,
            ClientMessage::Fetch { .. } | ClientMessage::Ready(_) => 5,
            // Everyone may hear of these.
            _ => 50,
        };
        self.spend(points, now)
    }

    fn spend(&mut self, points: u32, now: Tick) -> Result<(), Goodbye> {
        let earned = (now - std::mem::replace(&mut self.at, now)).0.saturating_mul(POINTS_A_TICK);
        let left = self.points.saturating_add(earned).min(MAX_POINTS).checked_sub(points);
        self.points = left.ok_or_else(|| Goodbye::deliberate("too many messages, too fast"))?;
        Ok(())
    }
}
