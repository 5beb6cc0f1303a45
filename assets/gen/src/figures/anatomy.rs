//! The forms that several creatures share.

use crate::studio::paint::*;
use crate::studio::{Model, Number, Place, Point, Vec3};

/// `paint` in another colour.
pub const fn dyed(paint: Paint, hex: u32) -> Paint {
    Paint { colour: colour(hex), ..paint }
}

impl Model {
    /// An egg from one point to another, with two radii across it: a muscle, a plate or a wing.
    pub(super) fn spindle(
        &mut self,
        from: impl Point,
        to: impl Point,
        (width, depth): (impl Number, impl Number),
        paint: Paint,
    ) {
        let (from, to) = (from.into(), to.into());
        let radii = (width, (to - from).length() / 2.0, depth);
        self.within(Place::along(from.mix(to, 0.5), to), |m| m.egg(Vec3::ZERO, radii, paint));
    }

    pub(super) fn spike(
        &mut self,
        from: impl Point,
        to: impl Point,
        radius: impl Number,
        paint: Paint,
    ) {
        self.limb(from, to, (radius, 0.25), paint);
    }

    /// A blade along a `hose`'s curve, with its glowing edge on the inside.
    pub(super) fn scythe(&mut self, [from, pull, to]: [Vec3; 3], radius: f64, edge: Paint) {
        let inward = (from.mix(to, 0.5) - pull).unit() * radius;
        self.hose([from, pull, to], (radius, 0.3), BONE);
        self.hose([from, pull + inward * 2.0, to], (radius * 0.7, 0.3), BONE.times(0.75));
        self.hose([from + inward * 0.6, pull + inward * 3.6, to], (radius * 0.6, 0.3), edge);
    }
}
