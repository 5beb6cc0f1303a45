//! When each frame starts.
//!
//! The wait comes before a frame reads its input, so what is drawn is as fresh as it can be. Each
//! deadline follows from the last and not from waking, so oversleeping does not lower the rate.

use crate::settings::Settings;
use cub3d_platform::Window;
use std::time::{Duration, Instant};

/// A hidden window draws nothing, and only keeps up with the game.
const HIDDEN_CAP: u16 = 30;

pub fn cap_for(window: &Window, settings: &Settings) -> u16 {
    if window.is_hidden() { HIDDEN_CAP } else { settings.frame_cap.get() }
}

pub struct Pacer {
    deadline: Instant,
}

impl Pacer {
    pub fn new(now: Instant) -> Pacer {
        Pacer { deadline: now }
    }

    /// How long to sleep before the next frame. A cap of 0 is none.
    pub fn rest(&mut self, now: Instant, frame_cap: u16) -> Duration {
        let period = Duration::from_secs(1).checked_div(frame_cap.into()).unwrap_or_default();
        // Time lost to a slow frame is not made up with a burst of quick ones.
        self.deadline = (self.deadline + period).max(now);
        self.deadline - now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The milliseconds slept after each frame's work, when every sleep runs over by one.
    fn rests(work_ms: [u64; 4]) -> [u128; 4] {
        let mut now = Instant::now();
        let mut pacer = Pacer::new(now);
        work_ms.map(|work| {
            now += Duration::from_millis(work);
            let rest = pacer.rest(now, 100);
            now += rest + Duration::from_millis(1);
            rest.as_millis()
        })
    }

    #[test]
    fn oversleeping_is_made_up_and_a_slow_frame_is_not() {
        assert_eq!(rests([2, 2, 50, 2]), [8, 7, 0, 7]);
    }
}
