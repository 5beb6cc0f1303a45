//! Lengths, places and directions. One unit is one cell; x grows east and y grows south.

use serde::{Deserialize, Serialize};
use std::ops::Neg;
use std::sync::LazyLock;

/// A length in 65,536ths of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fixed(pub i32);

impl Fixed {
    pub const ZERO: Fixed = Fixed(0);
    pub const ONE: Fixed = Fixed(1 << 16);

    pub const fn from_cells(cells: f64) -> Fixed {
        Fixed((cells * Fixed::ONE.0 as f64).round() as i32)
    }

    pub fn cells(self) -> f64 {
        f64::from(self.0) / f64::from(Fixed::ONE.0)
    }

    pub fn abs(self) -> Fixed {
        Fixed(self.0.saturating_abs())
    }
}

operator!(Add::add(Fixed, Fixed) -> Fixed, saturating_add);
operator!(Sub::sub(Fixed, Fixed) -> Fixed, saturating_sub);

impl Neg for Fixed {
    type Output = Fixed;
    fn neg(self) -> Fixed {
        Fixed(self.0.saturating_neg())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    pub x: Fixed,
    pub y: Fixed,
}

impl Point {
    pub const fn from_cells(x: f64, y: f64) -> Point {
        Point { x: Fixed::from_cells(x), y: Fixed::from_cells(y) }
    }

    pub fn cell(self) -> Cell {
        Cell { x: self.x.0 >> 16, y: self.y.0 >> 16 }
    }

    #[inline]
    pub fn distance(self, other: Point) -> Fixed {
        let square = |length: Fixed| u64::from(length.0.unsigned_abs()).pow(2);
        let length = root(square(other.x - self.x) + square(other.y - self.y));
        Fixed(length.min(i32::MAX as u64) as i32)
    }

    /// Whether `other` is no more than `reach` away on both axes.
    pub fn is_within(self, reach: Fixed, other: Point) -> bool {
        (self.x - other.x).abs() <= reach && (self.y - other.y).abs() <= reach
    }

    /// The yaw that faces `other`.
    pub fn bearing(self, other: Point) -> Angle {
        let radians = libm::atan2((other.y - self.y).cells(), (other.x - self.x).cells());
        Angle::from_degrees(radians.to_degrees())
    }

    /// The point `distance` away in the direction `yaw`.
    pub fn toward(self, yaw: Angle, distance: Fixed) -> Point {
        let scale = |unit: Fixed| Fixed(((i64::from(unit.0) * i64::from(distance.0)) >> 16) as i32);
        Point { x: self.x + scale(yaw.cos()), y: self.y + scale(yaw.sin()) }
    }
}

/// The same as `isqrt`, up to 2⁶³, but several times as fast.
#[inline]
pub(crate) fn root(square: u64) -> u64 {
    let guess = (square as f64).sqrt() as u64;
    guess - u64::from(guess * guess > square)
}

/// A square of the grid, ordered as it is read: by row, then by column.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Cell {
    pub y: i32,
    pub x: i32,
}

impl Cell {
    pub const fn new(x: i32, y: i32) -> Cell {
        Cell { x, y }
    }

    pub fn centre(self) -> Point {
        let middle = |index: i32| Fixed((index << 16) + (1 << 15));
        Point { x: middle(self.x), y: middle(self.y) }
    }

    pub fn offset(self, east: i32, south: i32) -> Cell {
        Cell::new(self.x + east, self.y + south)
    }

    /// East, south, west and north of this cell.
    pub fn neighbours(self) -> [Cell; 4] {
        [self.offset(1, 0), self.offset(0, 1), self.offset(-1, 0), self.offset(0, -1)]
    }

    /// The square of cells up to `radius` away on both axes, in reading order.
    pub fn around(self, radius: i32) -> impl Iterator<Item = Cell> {
        (-radius..=radius).flat_map(move |y| (-radius..=radius).map(move |x| self.offset(x, y)))
    }
}

const STEPS_PER_DEGREE: f64 = 65_536.0 / 360.0;

/// Those of a quarter turn, of which the rest are mirror images.
static SINES: LazyLock<Vec<Fixed>> = LazyLock::new(|| {
    let sine = |angle| Fixed::from_cells(libm::sin(Angle(angle).degrees().to_radians()));
    (0..=Angle::SOUTH.0).map(sine).collect()
});

/// Clockwise on the map from east, with 65,536 to a turn, wrapping.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Angle(pub u16);

impl Angle {
    pub const EAST: Angle = Angle(0);
    pub const SOUTH: Angle = Angle(0x4000);
    pub const WEST: Angle = Angle(0x8000);
    pub const NORTH: Angle = Angle(0xC000);

    pub const fn from_degrees(degrees: f64) -> Angle {
        Angle((degrees % 360.0 * STEPS_PER_DEGREE).round() as i32 as u16)
    }

    /// The angle from 0 up to 360.
    pub fn degrees(self) -> f64 {
        f64::from(self.0) / STEPS_PER_DEGREE
    }

    /// The angle as a turn the short way round, from -180 up to 180; positive is to the right.
    pub fn signed_degrees(self) -> f64 {
        f64::from(self.0 as i16) / STEPS_PER_DEGREE
    }

    /// This turn, cut down to `limit` in either direction.
    pub fn at_most(self, limit: Angle) -> Angle {
        let limit = limit.0.min(i16::MAX as u16) as i16;
        Angle((self.0 as i16).clamp(-limit, limit) as u16)
    }

    #[inline]
    pub fn sin(self) -> Fixed {
        let in_half = self.0 % Angle::WEST.0;
        let sine = SINES[usize::from(in_half.min(Angle::WEST.0 - in_half))];
        if self.0 < Angle::WEST.0 { sine } else { -sine }
    }

    #[inline]
    pub fn cos(self) -> Fixed {
        (self + Angle::SOUTH).sin()
    }
}

operator!(Add::add(Angle, Angle) -> Angle, wrapping_add);
operator!(Sub::sub(Angle, Angle) -> Angle, wrapping_sub);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sine_is_the_true_one() {
        for angle in (0..=u16::MAX).map(Angle) {
            assert_eq!(angle.sin(), Fixed::from_cells(libm::sin(angle.degrees().to_radians())));
        }
    }

    #[test]
    fn a_root_is_exact_on_both_sides_of_a_square() {
        for side in (1..3_037_000_500_u64).step_by(99_991) {
            assert_eq!([side * side - 1, side * side].map(root), [side - 1, side]);
        }
    }
}
