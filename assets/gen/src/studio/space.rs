//! Points, colours and placements. Sines come from `libm`, which is the same on every platform.

use std::ops::{Add, AddAssign, Mul, Sub};

/// Lets a model be written with whole numbers and fractions side by side.
pub trait Number: Into<f64> + Copy {}
impl<T: Into<f64> + Copy> Number for T {}

/// A `Vec3`, or a tuple of three numbers.
pub trait Point: Into<Vec3> + Copy {}
impl<T: Into<Vec3> + Copy> Point for T {}

pub fn sin(degrees: impl Number) -> f64 {
    libm::sin(degrees.into().to_radians())
}

pub fn cos(degrees: impl Number) -> f64 {
    libm::cos(degrees.into().to_radians())
}

/// Eases from 0 at `from` to 1 at `to`, which may be the smaller.
pub fn ramp(from: f64, to: f64, x: f64) -> f64 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A point, a direction, or red, green and blue light.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

pub fn v(x: impl Number, y: impl Number, z: impl Number) -> Vec3 {
    Vec3 { x: x.into(), y: y.into(), z: z.into() }
}

impl<X: Number, Y: Number, Z: Number> From<(X, Y, Z)> for Vec3 {
    fn from((x, y, z): (X, Y, Z)) -> Vec3 {
        v(x, y, z)
    }
}

impl Vec3 {
    pub const ZERO: Vec3 = Vec3::all(0.0);

    pub const fn all(value: f64) -> Vec3 {
        Vec3 { x: value, y: value, z: value }
    }

    pub fn map(self, f: impl Fn(f64) -> f64) -> Vec3 {
        v(f(self.x), f(self.y), f(self.z))
    }

    pub fn zip(self, other: Vec3, f: impl Fn(f64, f64) -> f64) -> Vec3 {
        v(f(self.x, other.x), f(self.y, other.y), f(self.z, other.z))
    }

    pub fn dot(self, other: Vec3) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    pub fn cross(self, other: Vec3) -> Vec3 {
        let next = |a: Vec3| v(a.y, a.z, a.x);
        next(self * next(other) - next(self) * other)
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Vec3 {
        self * (1.0 / self.length().max(1e-12))
    }

    pub fn largest(self) -> f64 {
        self.x.max(self.y).max(self.z)
    }

    pub fn smallest(self) -> f64 {
        self.x.min(self.y).min(self.z)
    }

    pub fn mix(self, other: Vec3, share: f64) -> Vec3 {
        self + (other - self) * share
    }
}

impl<P: Point> Add<P> for Vec3 {
    type Output = Vec3;
    fn add(self, other: P) -> Vec3 {
        self.zip(other.into(), f64::add)
    }
}

impl AddAssign for Vec3 {
    fn add_assign(&mut self, other: Vec3) {
        *self = *self + other;
    }
}

impl<P: Point> Sub<P> for Vec3 {
    type Output = Vec3;
    fn sub(self, other: P) -> Vec3 {
        self.zip(other.into(), f64::sub)
    }
}

impl Mul for Vec3 {
    type Output = Vec3;
    fn mul(self, other: Vec3) -> Vec3 {
        self.zip(other, f64::mul)
    }
}

impl Mul<f64> for Vec3 {
    type Output = Vec3;
    fn mul(self, factor: f64) -> Vec3 {
        self.map(|part| part * factor)
    }
}

/// A position, a turn and a size. Its axes are square to each other and equally long.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub origin: Vec3,
    axes: [Vec3; 3],
}

pub fn at(x: impl Number, y: impl Number, z: impl Number) -> Place {
    Place::on((x, y, z))
}

impl Default for Place {
    fn default() -> Place {
        at(0, 0, 0)
    }
}

impl Place {
    pub fn on(origin: impl Point) -> Place {
        Place { origin: origin.into(), axes: [v(1, 0, 0), v(0, 1, 0), v(0, 0, 1)] }
    }

    /// Stands on `from` with its y axis pointing at `to`, and its x axis as near to x as can be.
    pub fn along(from: Vec3, to: Vec3) -> Place {
        let y = (to - from).unit();
        let side = if y.x.abs() > 0.99 { v(0, 1, 0) } else { v(1, 0, 0) };
        let z = side.cross(y).unit();
        Place { origin: from, axes: [y.cross(z), y, z] }
    }

    /// Tips the top toward z.
    pub fn pitch(self, degrees: impl Number) -> Place {
        self.turn(1, 2, degrees.into())
    }

    /// Swings the front toward x.
    pub fn yaw(self, degrees: impl Number) -> Place {
        self.turn(2, 0, degrees.into())
    }

    /// Turns anticlockwise, as seen from the front.
    pub fn roll(self, degrees: impl Number) -> Place {
        self.turn(0, 1, degrees.into())
    }

    fn turn(mut self, from: usize, to: usize, degrees: f64) -> Place {
        let (a, b, sin, cos) = (self.axes[from], self.axes[to], sin(degrees), cos(degrees));
        self.axes[from] = a * cos + b * sin;
        self.axes[to] = b * cos - a * sin;
        self
    }

    pub fn scaled(self, factor: impl Number) -> Place {
        Place { axes: self.axes.map(|axis| axis * factor.into()), ..self }
    }

    /// Swaps left and right.
    pub fn mirrored(mut self) -> Place {
        self.axes[0] = self.axes[0] * -1.0;
        self
    }

    /// `inner`, which is given relative to this place, as seen from outside it.
    pub fn then(self, inner: Place) -> Place {
        Place { origin: self.point(inner.origin), axes: inner.axes.map(|a| self.direction(a)) }
    }

    pub fn point(&self, inner: impl Point) -> Vec3 {
        self.origin + self.direction(inner.into())
    }

    pub fn direction(&self, inner: Vec3) -> Vec3 {
        self.axes[0] * inner.x + self.axes[1] * inner.y + self.axes[2] * inner.z
    }

    /// Undoes `direction`.
    pub fn inward(&self, outer: Vec3) -> Vec3 {
        let [x, y, z] = self.axes;
        v(x.dot(outer), y.dot(outer), z.dot(outer)) * (1.0 / x.dot(x))
    }
}
