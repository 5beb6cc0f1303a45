//! Lengths and places. One unit is one cell; x grows east and y grows south.

use crate::Angle;
use serde::{Deserialize, Serialize};
use std::ops::{Add, Neg, Sub};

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

impl Add for Fixed {
    type Output = Fixed;
    fn add(self, other: Fixed) -> Fixed {
        Fixed(self.0.saturating_add(other.0))
    }
}

impl Sub for Fixed {
    type Output = Fixed;
    fn sub(self, other: Fixed) -> Fixed {
        Fixed(self.0.saturating_sub(other.0))
    }
}

impl Neg for Fixed {
    type Output = Fixed;
    fn neg(self) -> Fixed {
        Fixed(self.0.saturating_neg())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

    pub fn distance(self, other: Point) -> Fixed {
        let square = |length: Fixed| u64::from(length.0.unsigned_abs()).pow(2);
        let length = (square(other.x - self.x) + square(other.y - self.y)).isqrt();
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

/// A square of the grid, ordered as it is read: by row, then by column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
