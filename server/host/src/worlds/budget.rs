//! How much one client may be sent. It is a token bucket, so a quiet spell pays for a busy moment.

use crate::connections::Origin;
use cub3d_protocol::limits::{MAX_BYTES_A_SECOND, MAX_DATAGRAM_BYTES, SEND_INTERVAL};
use cub3d_sim::TICKS_PER_SECOND;

/// What IPv4, UDP and QUIC put round a packet, with an acknowledgement, and what IPv6 adds.
pub const HEADER_BYTES: i32 = 60;
const IPV6_BYTES: i32 = 20;
/// A second's bytes that are kept for what one client alone is told, such as its own score.
const PRIVATE_BYTES: u32 = 250;
const BYTES_A_SNAPSHOT: i32 =
    ((MAX_BYTES_A_SECOND - PRIVATE_BYTES) * SEND_INTERVAL.0 / TICKS_PER_SECOND) as i32;

const MAX_CREDIT: i32 = 2 * MAX_DATAGRAM_BYTES as i32;
/// What is urgent may borrow this much from what is not.
const OVERDRAFT: i32 = 400;
/// Broadcasts take no more than this from one snapshot. Past a second's debt they are not paid for.
const MAX_REPAYMENT: i32 = BYTES_A_SNAPSHOT / 4;
const MAX_DEBT: i32 = MAX_BYTES_A_SECOND as i32;

pub struct Budget {
    /// None for a client whose packets cross no network.
    header_bytes: Option<i32>,
    credit: i32,
    /// What broadcasts have cost and snapshots have yet to make up for.
    debt: i32,
    broadcast_bytes: Option<u64>,
}

/// The bytes that a snapshot may have.
#[derive(Clone, Copy)]
pub struct Room {
    pub for_urgent: usize,
    pub for_all: usize,
}

impl Budget {
    pub fn new(origin: Origin, is_owner: bool) -> Budget {
        let header_bytes = match origin {
            Origin::Network(address) if !(is_owner && address.ip().is_loopback()) => {
                Some(HEADER_BYTES + if address.is_ipv6() { IPV6_BYTES } else { 0 })
            }
            _ => None,
        };
        Budget { header_bytes, credit: MAX_CREDIT, debt: 0, broadcast_bytes: None }
    }

    /// Call this once for each snapshot. `broadcast_bytes` is all that everybody has ever been sent.
    pub fn earn(&mut self, seats: usize, broadcast_bytes: u64) -> Room {
        let before = self.broadcast_bytes.replace(broadcast_bytes).unwrap_or(broadcast_bytes);
        self.debt = (self.debt as u64 + broadcast_bytes - before).min(MAX_DEBT as u64) as i32;
        let repayment = self.debt.min(MAX_REPAYMENT);
        self.debt -= repayment;
        let earned = self.header_bytes.map_or(MAX_CREDIT, |header| {
            seats.max(1) as i32 * BYTES_A_SNAPSHOT - header - repayment
        });
        self.credit = (self.credit + earned).min(MAX_CREDIT);
        let room = |bytes: i32| (bytes.max(0) as usize).min(MAX_DATAGRAM_BYTES);
        Room { for_urgent: room(self.credit + OVERDRAFT), for_all: room(self.credit) }
    }

    pub fn spend(&mut self, bytes: usize) {
        self.credit = (self.credit - bytes as i32).max(-MAX_CREDIT);
    }
}

impl Room {
    /// Whether the client has nothing saved up.
    pub fn is_short(self) -> bool {
        self.for_all < MAX_DATAGRAM_BYTES / 2
    }

    pub fn less(self, bytes: usize) -> Room {
        let [for_urgent, for_all] =
            [self.for_urgent, self.for_all].map(|room| room.saturating_sub(bytes));
        Room { for_urgent, for_all }
    }
}
