//! The password, and the addresses that guess at it.

use crate::connections::Origin;
use cub3d_protocol::limits::household;
use cub3d_protocol::{DisconnectReason, Hash};
use cub3d_sim::{Tick, Ticks};
use std::collections::BTreeMap;
use std::net::IpAddr;

const FREE_GUESSES: u32 = 5;
const GUESS_INTERVAL: Ticks = Ticks::from_millis(5_000);
/// An address's wrong guesses are forgotten this long after its last.
const GUESS_MEMORY: Ticks = Ticks::from_millis(600_000);
/// Past this many guessing addresses, the one whose last guess is oldest is forgotten.
const MAX_GUESSERS: usize = 16_384;

#[derive(Default)]
pub struct Moderation {
    /// How many wrong passwords each address has given, and when the last was.
    guessers: BTreeMap<IpAddr, (u32, Tick)>,
    last_wait_ends: Tick,
}

impl Moderation {
    pub fn check_password(
        &mut self,
        given: &str,
        wanted: &str,
        from: Origin,
        now: Tick,
    ) -> Result<(), DisconnectReason> {
        let (Origin::Network(from), false) = (from, wanted.is_empty()) else { return Ok(()) };
        if given.is_empty() {
            return Err(DisconnectReason::deliberate("wrong password: this server needs one"));
        }
        let address = household(from.ip());
        let known = self.guessers.get(&address).filter(|(_, last)| now - *last < GUESS_MEMORY);
        let (wrong, last) = known.copied().unwrap_or_default();
        if wrong >= FREE_GUESSES && now - last < GUESS_INTERVAL {
            // Accidental, so that a player who shares the address and is reconnecting tries again.
            return Err(DisconnectReason::accidental(
                "too many wrong passwords; try again in 5 seconds",
            ));
        }
        // Hashes are compared, so that the time taken says nothing of the password.
        if Hash::of(given.as_bytes()) == Hash::of(wanted.as_bytes()) {
            return Ok(());
        }
        self.guessers.insert(address, (wrong.saturating_add(1), now));
        self.last_wait_ends = now + GUESS_INTERVAL;
        if self.guessers.len() > MAX_GUESSERS
            && let Some((&oldest, _)) = self.guessers.iter().min_by_key(|(_, (_, last))| *last)
        {
            self.guessers.remove(&oldest);
        }
        Err(DisconnectReason::deliberate("wrong password"))
    }

    /// While an address waits for its next guess, time must pass even on an empty server.
    pub fn is_idle(&self, now: Tick) -> bool {
        now >= self.last_wait_ends
    }
}
