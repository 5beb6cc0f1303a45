//! A number for each of eight neighbouring columns.
//!
//! Every operation is a plain loop with no branch, which the compiler turns into vector
//! instructions on any processor.

use crate::lanes::LANES;
use std::array;
use std::ops::{Add, Div, Mul, Sub};

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Octet(pub [f32; LANES]);

impl From<f32> for Octet {
    #[inline(always)]
    fn from(value: f32) -> Octet {
        Octet([value; LANES])
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident::$name:ident),*) => {$(
        impl<T: Into<Octet>> $operator<T> for Octet {
            type Output = Octet;

            #[inline(always)]
            fn $name(self, other: T) -> Octet {
                self.zip(other, f32::$name)
            }
        }
    )*};
}
lane_by_lane!(Add::add, Sub::sub, Mul::mul, Div::div);

impl Octet {
    #[inline(always)]
    pub fn zip(self, other: impl Into<Octet>, combine: impl Fn(f32, f32) -> f32) -> Octet {
        let other = other.into();
        Octet(array::from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }

    /// Gives the limit in place of what is not a number, as `max` does.
    #[inline(always)]
    pub fn min(self, limit: impl Into<Octet>) -> Octet {
        self.zip(limit, |it, limit| if it < limit { it } else { limit })
    }

    #[inline(always)]
    pub fn max(self, limit: impl Into<Octet>) -> Octet {
        self.zip(limit, |it, limit| if it > limit { it } else { limit })
    }

    #[inline(always)]
    pub fn is_anywhere_below(self, other: Octet) -> bool {
        (0..LANES).fold(false, |any, lane| any | (self.0[lane] < other.0[lane]))
    }

    // Adding a large number pushes a float's unwanted bits off its end. Unlike `as` and `round`,
    // that is one instruction everywhere.

    /// The nearest whole numbers, up to four million either way.
    #[inline(always)]
    pub fn round(self) -> Octet {
        const LARGE: f32 = (3 << 22) as f32;
        self + LARGE - LARGE
    }

    /// `round` for what is not negative.
    #[inline(always)]
    pub fn whole(self) -> [u32; LANES] {
        const LARGE: f32 = (1 << 23) as f32;
        array::from_fn(|lane| (self.0[lane] + LARGE).to_bits() & 0x7F_FFFF)
    }

    /// What each has over a whole number, in 32 bits.
    #[inline(always)]
    pub fn fraction(self) -> [u32; LANES] {
        const LARGE: f64 = (3 << 19) as f64;
        array::from_fn(|lane| (f64::from(self.0[lane]) + LARGE).to_bits() as u32)
    }
}
