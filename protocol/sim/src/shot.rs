//! Where shots go. The server judges hits with this, and a client finds where to draw sparks.

use crate::{Angle, Body, Fixed, Point, Tick};
use serde::{Deserialize, Serialize};

/// The longest range of any shot.
pub const MAX_RANGE: Fixed = Fixed::from_cells(100.0);

/// To a shot, a body is a disc half a cell wide.
pub const BODY_RADIUS: Fixed = Fixed::from_cells(0.25);

/// A player's shot that crosses no body goes to a monster in this cone.
pub const ASSIST_CONE: Angle = Angle::from_degrees(66.0);

/// How one use of a weapon fans out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pattern {
    /// The pellets in a shot: at least one.
    pub pellets: u8,
    /// The whole width of the fan, in the units of an `Angle`.
    pub spread: u16,
}

impl Pattern {
    pub const STRAIGHT: Pattern = Pattern { pellets: 1, spread: 0 };

    /// Each pellet keeps to its own share of the fan, so luck decides little. Where in that share
    /// it goes follows from `seed`, which both sides know.
    pub fn aims(self, yaw: Angle, seed: Tick) -> impl Iterator<Item = Angle> {
        let (pellets, spread) = (u64::from(self.pellets), u64::from(self.spread));
        (0..pellets).map(move |pellet| {
            // Multiples of the golden ratio never bunch up.
            let scatter = (u64::from(seed.0) + 5 * pellet) * 40_503 % (1 << 16);
            let across = (((pellet << 16) + scatter) * spread / pellets) >> 16;
            yaw - Angle(self.spread / 2) + Angle(across as u16)
        })
    }
}

impl Body {
    /// How far straight ahead a shot enters the body that stands at `centre`, if it does.
    pub fn meets(self, centre: Point) -> Option<Fixed> {
        let (cos, sin) = (i64::from(self.yaw.cos().0), i64::from(self.yaw.sin().0));
        let east = i64::from((centre.x - self.position.x).0);
        let south = i64::from((centre.y - self.position.y).0);
        let (ahead, aside) = ((east * cos + south * sin) >> 16, (south * cos - east * sin) >> 16);
        let half_chord = (i64::from(BODY_RADIUS.0).pow(2) - aside.pow(2)).checked_isqrt()?;
        (ahead >= 0).then(|| Fixed((ahead - half_chord).max(0) as i32))
    }

    /// Whether `target` is no more than `cone / (distance + 1)` to either side of straight ahead.
    pub fn has_in_cone(self, cone: Angle, target: Point) -> bool {
        let off_centre = (self.position.bearing(target) - self.yaw).0 as i16;
        let divisor = self.position.distance(target) + Fixed::ONE;
        i64::from(off_centre).abs() * i64::from(divisor.0) <= i64::from(cone.0) << 16
    }
}
