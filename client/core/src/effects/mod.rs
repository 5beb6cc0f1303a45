//! Sparks, marks, wounds, debris, tracers, explosions and their light. The server sends none of
//! them: each follows from an event, with the same geometry that judged the shot.

mod beams;
mod course;
mod debris;
mod flares;

pub use beams::{Beam, Spot};

use crate::backlog::Backlog;
use crate::cues::Cue;
use crate::cues::Witnessed;
use crate::interpolation::{History, Interpolated};
use beams::{Ray, muzzle};
use course::Course;
use cub3d_protocol::level::{FileId, KindId, Lamp, Level, Sprite, Wall};
use cub3d_protocol::{Entity, EntityId, EventKind, Projectile};
use cub3d_sim::{Body, CHAIN_REACH, Fixed, ItemId, Point, Terrain, Tick, Tile};
use debris::Piece;
use flares::Flare;

const MAX_EFFECTS: usize = 256;
const MARK_SECONDS: f64 = 12.0;
const MARK_SCALE: f64 = 0.5;
/// What happens to a body is drawn this far in front of it.
const IN_FRONT: Fixed = Fixed::from_cells(0.2);
/// How far above eye level a body is hit, and a projectile flies, in walls.
const BODY_LIFT: f64 = -0.1;
const FLIGHT_LIFT: f64 = -0.05;
/// A shot that goes straight lands within this many walls of eye level.
const LEAST_SCATTER: f64 = 0.02;
const FULL_SIZE_CELLS: f64 = 1.0;
/// An explosion's picture is scaled by this for each cell of its radius.
const BLAST_SCALE: f64 = 0.8;
const MAX_FLARES: usize = 64;
const MAX_RAYS: usize = 96;
const MAX_PIECES: usize = 128;
/// The time from one puff of a projectile's trail to the next.
const PUFF_SECONDS: f64 = 0.04;

/// A picture to draw now, at 128 pixels to a wall before it is scaled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    pub picture: FileId,
    pub position: Point,
    /// The height of the picture's centre above eye level, in walls.
    pub lift: f64,
    pub scale: f64,
    /// Darkness does not dim it.
    pub glows: bool,
    pub(crate) light: Option<Lamp>,
}

/// The world as it is being drawn.
pub(crate) struct WorldView<'a> {
    pub level: &'a Level,
    pub terrain: Terrain<'a>,
    pub history: &'a History,
    /// The moment, in ticks and in seconds.
    pub drawn: f64,
    pub seconds: f64,
}

impl WorldView<'_> {
    fn interpolated(&self, id: EntityId) -> Option<Interpolated> {
        Interpolated::at(self.drawn, id, self.history, self.terrain.grid)
    }

    fn characters(&self) -> impl Iterator<Item = (Interpolated, KindId)> {
        let samples = self.history.newest().entities.iter();
        samples.filter_map(|sample| match sample.entity {
            Entity::Character(it) => Some((self.interpolated(sample.id)?, it.kind)),
            _ => None,
        })
    }
}

#[derive(Clone, Copy)]
enum Sign {
    Impact(ItemId),
    Mark(ItemId),
    Wound(KindId),
    Blast(KindId),
    Splash(ItemId),
    Trail(ItemId),
    /// Of a teleporter or a spawner.
    Flash(KindId),
}

struct Trace {
    sign: Sign,
    position: Point,
    lift: f64,
    born: f64,
}

#[derive(Default)]
pub(crate) struct Effects {
    /// At most one for each source.
    flares: Backlog<Flare, MAX_FLARES>,
    traces: Backlog<Trace, MAX_EFFECTS>,
    rays: Backlog<Ray, MAX_RAYS>,
    debris: Backlog<Piece, MAX_PIECES>,
    /// The last body that a weapon touched, and at which tick.
    last_link: Option<(ItemId, Tick, Point)>,
    last_puff: f64,
}

impl Effect {
    /// A projectile, so many ticks after it was sampled.
    pub(crate) fn flying(projectile: Projectile, ticks: f64, view: &WorldView) -> Option<Effect> {
        let shot = &view.level.item(projectile.weapon).shot;
        let flown = Fixed::from_cells(shot.speed?.cells() * ticks.max(0.0));
        let (position, wall) = view.terrain.cast(projectile.body, flown);
        let picture = shot.projectile.frame(view.seconds)?;
        let effect = Effect {
            picture,
            position,
            lift: FLIGHT_LIFT,
            scale: 1.0,
            glows: true,
            light: shot.light,
        };
        (!projectile.landed && wall.is_none()).then_some(effect)
    }

    /// What flares up right in front of an eye grows no further, since it would hide everything.
    pub(crate) fn seen_from(self, eyes: impl Iterator<Item = Point>) -> Effect {
        let nearest = eyes.map(|eye| eye.distance(self.position)).min().filter(|_| self.glows);
        let share = nearest.map_or(1.0, |it| (it.cells() / FULL_SIZE_CELLS).min(1.0));
        Effect { scale: self.scale * share, ..self }
    }
}

impl Trace {
    /// The effect as it looks now, or none once it is over.
    fn effect(&self, level: &Level, now: f64) -> Option<Effect> {
        let (mut scale, age) = (1.0, now - self.born);
        let sprite: &Sprite = match self.sign {
            Sign::Impact(item) => &level.item(item).shot.impact,
            Sign::Mark(item) => &level.item(item).shot.mark,
            Sign::Trail(item) => &level.item(item).shot.trail,
            Sign::Wound(kind) => &level.kind(kind).character()?.wound,
            Sign::Blast(kind) => {
                let blast = level.kind(kind).character()?.blast.as_ref()?;
                scale = blast.radius.cells() * BLAST_SCALE;
                &blast.sprite
            }
            Sign::Splash(item) => {
                let blast = level.item(item).shot.blast.as_ref()?;
                scale = blast.radius.cells() * BLAST_SCALE;
                &blast.sprite
            }
            Sign::Flash(kind) => &level.kind(kind).workings.flash,
        };
        let is_mark = matches!(self.sign, Sign::Mark(_));
        let life = if is_mark { MARK_SECONDS } else { sprite.seconds().max(0.1) };
        let picture = sprite.frame(age.max(0.0)).filter(|_| age < life)?;
        // A mark shrinks away in its last second.
        scale *= if is_mark { (life - age).min(1.0) * MARK_SCALE } else { 1.0 };
        Some(Effect {
            picture,
            position: self.position,
            lift: self.lift,
            scale,
            glows: !is_mark,
            light: None,
        })
    }
}

impl Effects {
    pub fn at<'a>(&'a self, level: &'a Level, now: f64) -> impl Iterator<Item = Effect> + 'a {
        let debris = self.debris.iter().filter_map(move |piece| piece.effect(now));
        self.traces.iter().filter_map(move |trace| trace.effect(level, now)).chain(debris)
    }

    /// The tracers of shots, and the lines along which monsters take aim.
    pub fn beams(&self, view: &WorldView, eyes: &[(EntityId, Body)]) -> Vec<Beam> {
        let mut beams = Vec::new();
        self.rays.iter().for_each(|ray| ray.draw(view, eyes, &mut beams));
        beams.extend(view.characters().filter_map(|(it, _)| Beam::of_aim(it, view)));
        beams
    }

    pub fn lights(&self, now: f64) -> impl Iterator<Item = (Point, Lamp)> {
        self.flares.iter().filter_map(move |flare| flare.light(now))
    }

    /// Returns the cue of a shot that lands on a wall at once.
    pub fn add(&mut self, seen: Witnessed, view: &WorldView) -> Option<Cue> {
        self.traces.retain(|trace| trace.effect(view.level, view.seconds).is_some());
        if let Some(flare) = Flare::of(seen, view) {
            self.flares
                .retain(|old| old.source != flare.source && old.light(view.seconds).is_some());
            self.flares.push(flare);
        }
        match seen.what {
            EventKind::Used(item) => return self.add_shot(item, seen, view),
            EventKind::Landed(item) => {
                let clear = seen.body.position.toward(seen.body.yaw, -IN_FRONT);
                self.push(Sign::Impact(item), clear, 0.0, view);
                self.push(Sign::Splash(item), clear, 0.0, view);
            }
            EventKind::Teleported(kind) | EventKind::Emerged(kind) => {
                self.add_before(Sign::Flash(kind), (seen.source, seen.body.position), view);
            }
            EventKind::Touched(item) => self.add_link(item, seen, view),
            EventKind::Hurt(kind) => {
                self.add_to_body(Sign::Wound(kind), seen.source, view);
                self.add_debris(kind, false, seen, view);
            }
            EventKind::Died(kind) => {
                self.add_debris(kind, true, seen, view);
                self.add_to_body(Sign::Wound(kind), seen.source, view);
                self.add_to_body(Sign::Blast(kind), seen.source, view);
            }
            _ => {}
        }
        None
    }

    fn add_shot(&mut self, weapon: ItemId, seen: Witnessed, view: &WorldView) -> Option<Cue> {
        let (item, terrain) = (view.level.item(weapon), view.terrain);
        let (pattern, mut landed) = (item.shot.pattern, None);
        let aims = pattern.aims(seen.body.yaw, seen.seed).filter(|_| item.shot.speed.is_none());
        for (number, ray) in (0..).zip(aims.map(|yaw| Body { yaw, ..seen.body })) {
            let course = Course::of(item, (seen.source, ray), view)?;
            // The rules are flat, but a line of marks would look it.
            let half_fan = cub3d_sim::Angle(pattern.spread / 2).degrees().to_radians();
            let scatter = (half_fan * ray.position.distance(course.end).cells() / 2.0).min(0.35);
            let luck = (f64::from(seen.seed.0 % 997 + 3 * number) * 2.4).sin();
            let top = course.wall.and_then(|it| view.level.kind_at(it).wall()?.height);
            let highest = top.map_or(f64::MAX, |top| f64::from(top - Wall::EYE_LEVEL) / 2.0);
            let lift = (luck * scatter.max(LEAST_SCATTER)).min(highest);
            if let Some(tracer) = item.shot.tracer {
                let ends = [muzzle(seen.source, ray, view), course.end_at(lift)];
                self.rays.push(Ray {
                    tracer,
                    ends,
                    shooter: Some(seen.source),
                    born: view.seconds,
                });
            }
            // The server tells where one that explodes lands.
            let Some(wall) = course.wall.filter(|_| item.shot.blast.is_none()) else { continue };
            // A door would slide out from under its mark.
            if !matches!(terrain.grid.tile(wall), Tile::Door | Tile::Shifting) {
                self.push(Sign::Mark(weapon), course.end, lift, view);
            }
            let short = ray.position.distance(course.end) - Fixed(IN_FRONT.0 / 4);
            self.push(Sign::Impact(weapon), ray.position.toward(ray.yaw, short), lift, view);
            landed = Some(course.end);
        }
        landed.map(|position| Cue { what: EventKind::Landed(weapon), seat: None, position })
    }

    /// Joins the body to the one before it in the same chain.
    fn add_link(&mut self, weapon: ItemId, seen: Witnessed, view: &WorldView) {
        let at = view.interpolated(seen.source).map_or(seen.body.position, |it| it.position());
        let last = self.last_link.replace((weapon, seen.seed, at));
        let shot = &view.level.item(weapon).shot;
        if let Some(((last_weapon, tick, from), tracer)) = last.zip(shot.tracer)
            && (last_weapon, tick) == (weapon, seen.seed)
            && shot.chain > 0
            && from.distance(at) <= CHAIN_REACH + Fixed::ONE
        {
            let ends = [from, at].map(|it| Spot::at(it, BODY_LIFT));
            self.rays.push(Ray { tracer, ends, shooter: None, born: view.seconds });
        }
        self.add_to_body(Sign::Impact(weapon), seen.source, view);
    }

    fn add_debris(&mut self, kind: KindId, is_death: bool, seen: Witnessed, view: &WorldView) {
        let body = view.interpolated(seen.source);
        if let Some(body) = body.filter(|_| view.history.newest().seat_of(seen.source).is_none()) {
            Piece::burst(kind, is_death, body.position(), view).for_each(|it| self.debris.push(it));
        }
    }

    /// Call on each frame, with each projectile that is in flight.
    pub fn add_trails(&mut self, flying: impl Iterator<Item = (ItemId, Point)>, view: &WorldView) {
        if (view.seconds - self.last_puff).abs() >= PUFF_SECONDS {
            self.last_puff = view.seconds;
            let has_trail = |it: &(ItemId, _)| !view.level.item(it.0).shot.trail.frames.is_empty();
            for (weapon, position) in flying.filter(has_trail) {
                self.push(Sign::Trail(weapon), position, FLIGHT_LIFT, view);
            }
        }
    }

    fn add_to_body(&mut self, sign: Sign, id: EntityId, view: &WorldView) {
        if let Some(body) = view.interpolated(id) {
            self.add_before(sign, (id, body.position()), view);
        }
    }

    /// What happens to one's own body is not drawn: it would fill the view.
    fn add_before(&mut self, sign: Sign, (id, at): (EntityId, Point), view: &WorldView) {
        if view.history.newest().seat_of(id).is_some() {
            return;
        }
        let seats = view.history.newest().seats.iter().flatten();
        let eye = seats.map(|seat| seat.body.position).min_by_key(|eye| eye.distance(at));
        self.push(sign, at.toward(at.bearing(eye.unwrap_or(at)), IN_FRONT), BODY_LIFT, view);
    }

    fn push(&mut self, sign: Sign, position: Point, lift: f64, view: &WorldView) {
        self.traces.push(Trace { sign, position, lift, born: view.seconds });
    }
}
