//! Checks passwords, slowly for an address that keeps getting them wrong.

use super::Origin;
use cub3d_protocol::{Goodbye, Hash};
use cub3d_sim::{Tick, Ticks};
use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};

const FREE_GUESSES: u32 = 5;
const GUESS_INTERVAL: Ticks = Ticks::from_millis(5_000);
/// An address's wrong guesses are forgotten this long after its last.
const MEMORY: Ticks = Ticks::from_millis(600_000);
/// Past this many, the address whose last guess is oldest is forgotten.
const MAX_ADDRESSES: usize = 16_384;

#[derive(Default)]
pub struct Guesses {
    /// How many were wrong, and when the last was.
    by_address: BTreeMap<IpAddr, (u32, Tick)>,
    /// Until then some address may be waiting, so time must pass even on an empty server.
    pub busy_until: Tick,
}

impl Guesses {
    pub fn check(
        &mut self,
        given: &str,
        wanted: &str,
        from: Origin,
        now: Tick,
    ) -> Result<(), Goodbye> {
        let (Origin::Network(from), false) = (from, wanted.is_empty()) else { return Ok(()) };
        if given.is_empty() {
            return Err(Goodbye::deliberate("wrong password: this server needs one"));
        }
        let address = household(from.ip());
        let known = self.by_address.get(&address).filter(|(_, last)| now - *last < MEMORY);
        let (wrong, last) = known.copied().unwrap_or_default();
        if wrong >= FREE_GUESSES && now - last < GUESS_INTERVAL {
            // Accidental, so that a player who shares the address and is reconnecting tries again.
            return Err(Goodbye::accidental("too many wrong passwords; try again in 5 seconds"));
        }
        // Hashes are compared, so that the time taken says nothing of the password.
        if Hash::of(given.as_bytes()) == Hash::of(wanted.as_bytes()) {
            return Ok(());
        }
        self.by_address.insert(address, (wrong.saturating_add(1), now));
        self.busy_until = now + GUESS_INTERVAL;
        if self.by_address.len() > MAX_ADDRESSES {
            let oldest = self.by_address.iter().min_by_key(|(_, (_, last))| *last);
            oldest.map(|(address, _)| *address).map(|oldest| self.by_address.remove(&oldest));
        }
        Err(Goodbye::deliberate("wrong password"))
    }
}

/// One household has a whole /64 to pick addresses from.
fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
