//! Looking up and down. It only shifts the picture, so no tick's input holds it.

use cub3d_render::Camera;
use std::time::Duration;

/// At full tilt. It is slower than turning, since there is so much less to cover.
const STICK_DEGREES_PER_SECOND: f64 = 80.0;
/// A thumb that turns is never quite level, so this share of its sideways tilt does not count as up.
const STICK_SLOP: f64 = 0.3;
const LEVELLING_DEGREES_PER_SECOND: f64 = 150.0;

#[derive(Debug, Default)]
pub struct Pitch {
    degrees: f64,
    pub is_turned_off: bool,
    pub is_inverted: bool,
    /// The player is dead, or has no body. The view levels out, and stays so.
    pub is_resting: bool,
}

impl Pitch {
    pub fn degrees(&self) -> f64 {
        if self.is_turned_off { 0.0 } else { self.degrees }
    }

    pub fn raise(&mut self, degrees: f64) {
        if !self.is_resting && !self.is_turned_off {
            let most = Camera::MAX_PITCH_DEGREES;
            let degrees = if self.is_inverted { -degrees } else { degrees };
            self.degrees = (self.degrees + degrees).clamp(-most, most);
        }
    }

    pub fn level(&mut self) {
        self.degrees = 0.0;
    }

    /// Call once for each frame, with the right stick's tilt.
    pub fn advance(&mut self, (right, up): (f64, f64), sensitivity: f64, time: Duration) {
        let (tilt, seconds) = ((up.abs() - right.abs() * STICK_SLOP).max(0.0), time.as_secs_f64());
        self.raise(tilt.copysign(up) * STICK_DEGREES_PER_SECOND * sensitivity * seconds);
        if self.is_resting || self.is_turned_off {
            let step = LEVELLING_DEGREES_PER_SECOND * seconds;
            self.degrees -= self.degrees.clamp(-step, step);
        }
    }
}
