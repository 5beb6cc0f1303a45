//! Directions, clockwise on the map from east.

use crate::Fixed;
use std::ops::{Add, Sub};

const STEPS_PER_DEGREE: f64 = 65_536.0 / 360.0;

/// 65,536 to a turn, wrapping.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Angle(pub u16);

impl Angle {
    pub const EAST: Angle = Angle(0);
    pub const SOUTH: Angle = Angle(0x4000);
    pub const WEST: Angle = Angle(0x8000);
    pub const NORTH: Angle = Angle(0xC000);

    pub const fn from_degrees(degrees: f64) -> Angle {
        Angle((degrees % 360.0 * STEPS_PER_DEGREE).round() as i32 as u16)
    }

    /// From 0 up to 360.
    pub fn degrees(self) -> f64 {
        f64::from(self.0) / STEPS_PER_DEGREE
    }

    /// As a turn the short way round, from -180 up to 180; positive is to the right.
    pub fn signed_degrees(self) -> f64 {
        f64::from(self.0 as i16) / STEPS_PER_DEGREE
    }

    /// This turn, cut down to `limit` in either direction.
    pub fn at_most(self, limit: Angle) -> Angle {
        let limit = limit.0.min(i16::MAX as u16) as i16;
        Angle((self.0 as i16).clamp(-limit, limit) as u16)
    }

    pub fn sin(self) -> Fixed {
        Fixed::from_cells(libm::sin(self.degrees().to_radians()))
    }

    pub fn cos(self) -> Fixed {
        (self + Angle::SOUTH).sin()
    }
}

impl Add for Angle {
    type Output = Angle;
    fn add(self, other: Angle) -> Angle {
        Angle(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Angle;
    fn sub(self, other: Angle) -> Angle {
        Angle(self.0.wrapping_sub(other.0))
    }
}
