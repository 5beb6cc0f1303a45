//! When walking and the trigger make a sound. A client does this for its own players, so that
//! they are heard at once, and the server for everybody else's.

use crate::{Fixed, Point, Ticks, Use};

const STRIDE: Fixed = Fixed::from_cells(1.5);

/// A trigger that works more often than this is heard only this often.
const REPEAT_DELAY: Ticks = Ticks::from_millis(100);

#[derive(Clone, Copy, Debug, Default)]
pub struct Noise {
    /// Since the last footstep.
    walked: Fixed,
    /// What was last heard of the trigger, and for how many more inputs that covers it.
    last: Option<Use>,
    covers: u32,
}

impl Noise {
    /// Whether a foot comes down in this move.
    pub fn footstep(&mut self, from: Point, to: Point) -> bool {
        self.walked = self.walked + from.distance(to);
        let is_due = self.walked >= STRIDE;
        if is_due {
            self.walked = self.walked - STRIDE;
        }
        is_due
    }

    /// What is heard of the trigger. Call it once for each input.
    pub fn trigger(&mut self, used: Option<Use>) -> Option<Use> {
        self.covers = self.covers.saturating_sub(1);
        let heard = used.filter(|_| used != self.last || self.covers == 0)?;
        (self.last, self.covers) = (used, REPEAT_DELAY.0);
        Some(heard)
    }
}
