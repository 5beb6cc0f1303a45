//! What drives a character for one tick, whether it comes from a person, a bot or a monster's AI.

use crate::Angle;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// From `-FULL` (backward) to `FULL`.
    pub forward: i8,
    /// From `-FULL` (left) to `FULL`.
    pub strafe: i8,
    /// A change of yaw rather than a yaw, so that inputs still in flight cannot undo the way
    /// that a respawn or an elevator has faced the player.
    pub turn: Angle,
    pub sprint: bool,
    pub trigger: bool,
    /// Set for one tick for each press, so holding the key does not repeat it.
    pub action: bool,
    /// Set for one tick for each press, as `action` is.
    pub drop: bool,
    /// The slot to select, counting from 0.
    pub select: Option<u8>,
}

impl Input {
    /// A key held, or a stick pushed all the way.
    pub const FULL: i8 = 31;

    /// The value for `forward` or `strafe` of a stick that runs from -1 to 1.
    pub fn axis(deflection: f64) -> i8 {
        (deflection.clamp(-1.0, 1.0) * f64::from(Input::FULL)).round() as i8
    }
}
