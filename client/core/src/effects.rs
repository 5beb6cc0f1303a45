//! Sparks, marks on walls, wounds, explosions and their light. The server sends none of them: each
//! follows from an event, with the same geometry that judged the shot.

use crate::backlog::Backlog;
use crate::cues::Cue;
use crate::cues::Witnessed;
use crate::interpolation::{History, Interpolated};
use cub3d_protocol::level::{Blast, FileId, ItemEffect, KindId, Lamp, Level, Rgb, Sprite};
use cub3d_protocol::{Activity, Entity, EntityId, EventKind};
use cub3d_sim::{ASSIST_CONE, Body, Fixed, ItemId, MAX_RANGE, Pattern, Point, Terrain, Tile};

const MAX_EFFECTS: usize = 192;
const MARK_SECONDS: f64 = 12.0;
const MARK_SCALE: f64 = 0.5;
/// What happens to a body is drawn this far in front of it.
const IN_FRONT: Fixed = Fixed::from_cells(0.2);
/// A shot that goes straight lands within this many walls of eye level.
const LEAST_SCATTER: f64 = 0.02;
const FULL_SIZE_CELLS: f64 = 1.0;
/// An explosion's picture is scaled by this for each cell of its radius.
const BLAST_SCALE: f64 = 0.8;
const MAX_FLARES: usize = 64;
/// A light holds for half of its time and then fades, so rapid fire glows and does not strobe.
const SHOT_LIGHT_SECONDS: f64 = 0.3;
const BLAST_LIGHT_SECONDS: f64 = 0.7;
/// An explosion lights this many times as far as it hurts.
const BLAST_LIGHT_REACH: f64 = 2.5;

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
}

#[derive(Clone, Copy)]
enum Sign {
    Impact(ItemId),
    Mark(ItemId),
    Wound(KindId),
    Blast(KindId),
    Splash(ItemId),
    /// Of a teleporter or a spawner.
    Flash(KindId),
}

struct Trace {
    sign: Sign,
    position: Point,
    lift: f64,
    born: f64,
}

/// The light of a shot, of its landing or of a blast.
struct Flare {
    source: EntityId,
    position: Point,
    lamp: Lamp,
    born: f64,
    seconds: f64,
}

impl Flare {
    fn of(seen: Witnessed, view: &WorldView) -> Option<Flare> {
        let Witnessed { source, body, .. } = seen;
        let shot_light = |item| Some((view.level.item(item).shot.light?, SHOT_LIGHT_SECONDS));
        let blast_light = |blast: &Option<Blast>| {
            let Blast { light, radius, .. } = blast.as_ref()?;
            let radius = (radius.cells() * BLAST_LIGHT_REACH) as f32;
            Some((Lamp { colour: (*light)?, radius, waver: None }, BLAST_LIGHT_SECONDS))
        };
        let (position, (lamp, seconds)) = match seen.what {
            EventKind::Used(item) => (body.position, shot_light(item)?),
            EventKind::Landed(item) => {
                let light = blast_light(&view.level.item(item).shot.blast).or(shot_light(item));
                (body.position.toward(body.yaw, -IN_FRONT), light?)
            }
            EventKind::Died(kind) => {
                (body.position, blast_light(&view.level.kind(kind).character()?.blast)?)
            }
            _ => return None,
        };
        Some(Flare { source, position, lamp, born: view.seconds, seconds })
    }

    /// The light as it is now, or none once it is over.
    fn light(&self, now: f64) -> Option<(Point, Lamp)> {
        let strength = (2.0 * (1.0 - (now - self.born) / self.seconds)).min(1.0);
        let Rgb(red, green, blue) = self.lamp.colour;
        let [red, green, blue] = [red, green, blue].map(|it| (f64::from(it) * strength) as u8);
        let lamp = Lamp { colour: Rgb(red, green, blue), ..self.lamp };
        (strength > 0.0).then_some((self.position, lamp))
    }
}

#[derive(Default)]
pub(crate) struct Effects {
    /// At most one for each source.
    flares: Backlog<Flare, MAX_FLARES>,
    traces: Backlog<Trace, MAX_EFFECTS>,
}

impl Effect {
    /// A projectile, so many ticks after it was sampled.
    pub(crate) fn flying(entity: Entity, ticks: f64, view: &WorldView) -> Option<Effect> {
        let Entity::Projectile(projectile) = entity else { return None };
        let shot = &view.level.item(projectile.weapon).shot;
        let flown = Fixed::from_cells(shot.speed?.cells() * ticks.max(0.0));
        let (position, wall) = view.terrain.cast(projectile.body, flown);
        let picture = shot.projectile.frame(view.seconds)?;
        let effect =
            Effect { picture, position, lift: -0.05, scale: 1.0, glows: true, light: shot.light };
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
        self.traces.iter().filter_map(move |trace| trace.effect(level, now))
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
            EventKind::Hurt(kind) => self.add_to_body(Sign::Wound(kind), seen.source, view),
            EventKind::Died(kind) => {
                self.add_to_body(Sign::Wound(kind), seen.source, view);
                self.add_to_body(Sign::Blast(kind), seen.source, view);
            }
            _ => {}
        }
        None
    }

    fn add_shot(&mut self, weapon: ItemId, seen: Witnessed, view: &WorldView) -> Option<Cue> {
        let (item, terrain) = (view.level.item(weapon), view.terrain);
        // The server tells where the others land.
        let (ItemEffect::Weapon { range, .. }, None, None) =
            (item.effect, item.shot.speed, &item.shot.blast)
        else {
            return None;
        };
        let (pattern, mut landed) = (item.shot.pattern, None);
        let aims = pattern.aims(seen.body.yaw, seen.seed);
        for (number, ray) in (0..).zip(aims.map(|yaw| Body { yaw, ..seen.body })) {
            let (position, wall) = terrain.cast(ray, range.unwrap_or(MAX_RANGE).min(MAX_RANGE));
            let Some(wall) = wall else { continue };
            let is_assisted = pattern == Pattern::STRAIGHT;
            if item.shot.pierce == 0 && hits_a_body(ray, position, is_assisted, seen.source, view) {
                continue;
            }
            // The rules are flat, but a line of marks would look it.
            let half_fan = cub3d_sim::Angle(pattern.spread / 2).degrees().to_radians();
            let scatter = (half_fan * ray.position.distance(position).cells() / 2.0).min(0.35);
            let luck = (f64::from(seen.seed.0 % 997 + 3 * number) * 2.4).sin();
            let lift = luck * scatter.max(LEAST_SCATTER);
            // A door would slide out from under its mark.
            if !matches!(terrain.grid.tile(wall), Tile::Door | Tile::Shifting) {
                self.push(Sign::Mark(weapon), position, lift, view);
            }
            let short = ray.position.distance(position) - Fixed(IN_FRONT.0 / 4);
            self.push(Sign::Impact(weapon), ray.position.toward(ray.yaw, short), lift, view);
            landed = Some(position);
        }
        landed.map(|position| Cue { what: EventKind::Landed(weapon), seat: None, position })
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
        self.push(sign, at.toward(at.bearing(eye.unwrap_or(at)), IN_FRONT), -0.1, view);
    }

    fn push(&mut self, sign: Sign, position: Point, lift: f64, view: &WorldView) {
        self.traces.push(Trace { sign, position, lift, born: view.seconds });
    }
}

fn hits_a_body(
    ray: Body,
    wall: Point,
    is_assisted: bool,
    shooter: EntityId,
    view: &WorldView,
) -> bool {
    let others =
        view.history.newest().entities.iter().filter_map(|it| view.interpolated(it.id)).filter_map(
            |seen| match seen.entity {
                Entity::Character(it) if it.activity != Activity::Dead => {
                    Some((seen.id, it.kind, seen.position()))
                }
                _ => None,
            },
        );
    let ours = view
        .history
        .newest()
        .seats
        .into_iter()
        .flatten()
        .map(|it| (it.entity, it.kind, it.body.position));
    others.chain(ours).any(|(id, kind, at)| {
        let kind = view.level.kind(kind);
        let draws_aim = is_assisted && kind.character().is_some_and(|it| it.draws_aim());
        id != shooter
            && kind.targetable
            && ray.position.distance(at) < ray.position.distance(wall)
            && (ray.meets(at).is_some() || (draws_aim && ray.has_in_cone(ASSIST_CONE, at)))
    })
}
