//! A list of painted solids, and the words for adding to it.

use super::paint::{Paint, SHADE};
use super::shape::Shape;
use super::{Number, Place, Point, Vec3, at, v};

/// A cone's radius at its start and at its end.
pub trait Radii {
    fn ends(self) -> [f64; 2];
}

impl<A: Number, B: Number> Radii for (A, B) {
    fn ends(self) -> [f64; 2] {
        [self.0.into(), self.1.into()]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Part {
    pub shape: Shape,
    pub place: Place,
    pub paint: Paint,
}

#[derive(Clone, Default)]
pub struct Model {
    pub(super) parts: Vec<Part>,
    /// What new parts are relative to.
    place: Place,
}

impl Model {
    pub fn new(build: impl FnOnce(&mut Model)) -> Model {
        let mut model = Model::default();
        build(&mut model);
        model
    }

    pub fn within(&mut self, place: Place, build: impl FnOnce(&mut Model)) {
        let outer = self.place;
        self.place = outer.then(place);
        build(self);
        self.place = outer;
    }

    /// Builds something and its mirror image.
    pub fn pair(&mut self, build: impl Fn(&mut Model)) {
        build(self);
        self.within(at(0, 0, 0).mirrored(), build);
    }

    /// Builds `count` copies, evenly turned round the z axis.
    pub fn wheel(&mut self, count: i32, build: impl Fn(&mut Model)) {
        for copy in 0..count {
            self.within(at(0, 0, 0).roll(f64::from(copy * 360) / f64::from(count)), &build);
        }
    }

    /// Builds `count` copies, each a `step` on from the last.
    pub fn row(&mut self, count: i32, step: impl Point, build: impl Fn(&mut Model)) {
        for copy in 0..count {
            self.within(Place::on(step.into() * f64::from(copy)), &build);
        }
    }

    fn add(&mut self, place: Place, shape: Shape, paint: Paint) {
        self.parts.push(Part { shape, place: self.place.then(place), paint });
    }

    pub fn block(
        &mut self,
        centre: impl Point,
        size: impl Point,
        round: impl Number,
        paint: Paint,
    ) {
        self.wedge(centre, size, round, 1.0, paint);
    }

    /// A block whose bottom is `foot` times as wide as its top.
    pub fn wedge(
        &mut self,
        centre: impl Point,
        size: impl Point,
        round: impl Number,
        foot: f64,
        paint: Paint,
    ) {
        let half = size.into() * 0.5;
        let round = round.into().min(half.smallest());
        self.add(Place::on(centre), Shape::Block { half, round, foot }, paint);
    }

    /// A block that lies along a line, with a width and a depth across it.
    pub fn beam(
        &mut self,
        from: impl Point,
        to: impl Point,
        (width, depth): (impl Number, impl Number),
        round: impl Number,
        paint: Paint,
    ) {
        let (middle, length) = span(from.into(), to.into());
        self.within(middle, |m| m.block(Vec3::ZERO, (width, length, depth), round, paint));
    }

    pub fn frame(
        &mut self,
        centre: impl Point,
        size: impl Point,
        border: impl Number,
        paint: Paint,
    ) {
        let border = border.into();
        let shape = Shape::Frame { half: size.into() * 0.5, round: border * 1.4, border };
        self.add(Place::on(centre), shape, paint);
    }

    pub fn ball(&mut self, centre: impl Point, radius: impl Number, paint: Paint) {
        self.egg(centre, v(radius, radius, radius), paint);
    }

    pub fn egg(&mut self, centre: impl Point, radii: impl Point, paint: Paint) {
        self.add(Place::on(centre), Shape::Ball { radii: radii.into() }, paint);
    }

    pub fn rod(&mut self, from: impl Point, to: impl Point, radius: impl Number, paint: Paint) {
        self.cone(from, to, (radius, radius), paint);
    }

    pub fn cone(&mut self, from: impl Point, to: impl Point, radii: impl Radii, paint: Paint) {
        let (middle, length) = span(from.into(), to.into());

        self.add(middle, Shape::Rod { half_length: length / 2.0, radii: radii.ends() }, paint);
    }

    pub fn limb(&mut self, from: impl Point, to: impl Point, radii: impl Radii, paint: Paint) {
        let (middle, length) = span(from.into(), to.into());

        self.add(middle, Shape::Limb { half_length: length / 2.0, radii: radii.ends() }, paint);
    }

    /// A curve from the first point to the last that is pulled toward the middle one.
    pub fn hose(&mut self, [from, pull, to]: [Vec3; 3], radii: (f64, f64), paint: Paint) {
        const PIECES: i32 = 7;
        let joint = |piece: i32| {
            let t = f64::from(piece) / f64::from(PIECES);
            (from.mix(pull, t).mix(pull.mix(to, t), t), radii.0 + (radii.1 - radii.0) * t)
        };
        for ((a, wide), (b, narrow)) in (0..PIECES).map(|piece| (joint(piece), joint(piece + 1))) {
            self.limb(a, b, (wide, narrow), paint);
        }
    }

    /// Without one, a sprite seems to hover.
    pub fn shadow(&mut self, radius: impl Number) {
        self.rod((0, -0.4, 0), (0, 0, 0), radius, SHADE);
    }

    pub fn ring(
        &mut self,
        centre: impl Point,
        radius: impl Number,
        tube: impl Number,
        paint: Paint,
    ) {
        self.add(
            Place::on(centre),
            Shape::Ring { radius: radius.into(), thickness: tube.into() },
            paint,
        );
    }
}

fn span(from: Vec3, to: Vec3) -> (Place, f64) {
    (Place::along(from.mix(to, 0.5), to), (to - from).length())
}
