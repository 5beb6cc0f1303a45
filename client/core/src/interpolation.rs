//! Places a character or a drop between two of its samples. Past the last, it goes on for a
//! moment as it was going, and then waits.
//!
//! In a crowd the far ones are sampled seldom. Each of those is drawn further in the past, by a *lag*
//! of its own, so that it too has a sample to move toward.

use cub3d_protocol::limits::MAX_BASELINE_AGE;
use cub3d_protocol::snapshot::{Baseline, Change, Delta, Sample, Snapshot};
use cub3d_protocol::{Ack, Activity, Entity, EntityId, Figure, Pickup};
use cub3d_sim::{Angle, Body, Fixed, Gait, Grid, Point, TICKS_PER_SECOND, Tick, Ticks, Tile};
use std::collections::{BTreeMap, VecDeque};

const MAX_EXTRAPOLATION: Ticks = Ticks::from_millis(100);
const JUMP_CELLS: f64 = 0.9;
const JUMP_CELLS_PER_TICK: f64 = 0.15;

/// The next sample may take this much longer than the last did.
const LAG_MARGIN: f64 = 1.25;
const MAX_LAG: Ticks = Ticks::from_millis(3_000);
/// A lag changes over the time between two samples, or this many ticks if that is more.
const LEAST_EASING_TICKS: f64 = 5.0;
/// The least and the most that it grows by in a tick. It shrinks as fast as it must.
const LAG_RATES: (f64, f64) = (0.2, 0.5);
/// A client that draws nothing for a while keeps no more samples of an entity than this.
const MAX_WAYPOINTS: usize = 32;
/// A seat may soon run into whoever is this near, so it matters how they move.
const NEAR: Fixed = Fixed::from_cells(4.0);

/// A character or a drop as it is to be drawn now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interpolated {
    pub id: EntityId,
    pub entity: Entity,
    pub x: f64,
    pub y: f64,
    pub yaw_degrees: f64,
    /// How long it has been at its activity.
    pub seconds: f64,
    /// The tick that it is drawn at.
    pub moment: f64,
}

impl Interpolated {
    pub fn position(&self) -> Point {
        Point::from_cells(self.x, self.y)
    }

    /// Gives none for a door or a projectile, which are drawn at the predicted tick instead.
    pub(crate) fn at(
        drawn: f64,
        id: EntityId,
        history: &History,
        grid: &Grid,
    ) -> Option<Interpolated> {
        let sample = history.newest.sample(id.index).filter(|sample| sample.id == id)?;
        let only = [Waypoint::of(sample)?];
        let track = history.tracks.get(&id.index);
        let (waypoints, lag) =
            track.map_or((&only[..], Lag::default()), |it| (&it.waypoints, it.lag));
        let (newest, moment) = (waypoints.last()?, drawn - lag.at(drawn));
        let next = waypoints.iter().position(|it| time(it) > moment).unwrap_or(waypoints.len() - 1);
        let later = &waypoints[next.max(1).min(waypoints.len() - 1)];
        let earlier = &waypoints[next.saturating_sub(1)];
        let (mut from, mut to) = (earlier.body, later.body);
        if is_jump(from.position, to.position, later.tick - earlier.tick) {
            (from, to) = if moment < time(later) { (from, from) } else { (to, to) };
        }
        // One that the newest snapshot left out has stopped, or is waiting for its turn.
        let is_overdue = newest.tick == history.newest.tick && lag.to == 0.0;
        let overrun = if is_overdue { f64::from(MAX_EXTRAPOLATION.0) } else { 0.0 };
        let posed = moment.clamp(time(earlier), time(later) + overrun);
        let share = (posed - time(earlier)) / (time(later) - time(earlier)).max(1.0);
        let (mut x, mut y) = blend(from.position, to.position, share);
        if share > 1.0
            && matches!(grid.tile(Point::from_cells(x, y).cell()), Tile::Railing | Tile::Solid)
        {
            (x, y) = blend(from.position, to.position, 1.0);
        }
        let Waypoint { body, activity, began, .. } = *if share < 1.0 { earlier } else { later };
        // What goes on and on, or began out of sight, counts from long ago, and not from the same
        // moment as its neighbours.
        let began = began.filter(|_| !matches!(activity, Activity::Still | Activity::Walking));
        let began = began.map_or(-600.0 - 7.0 * f64::from(id.index), |tick| tick.0.into());
        Some(Interpolated {
            id,
            entity: match sample.entity {
                Entity::Character(figure) => Entity::Character(Figure { body, activity, ..figure }),
                Entity::Drop(pickup) => Entity::Drop(Pickup { position: body.position, ..pickup }),
                other => other,
            },
            x,
            y,
            yaw_degrees: from.yaw.degrees() + (to.yaw - from.yaw).signed_degrees() * share.min(1.0),
            seconds: (moment - began).max(0.0) / f64::from(TICKS_PER_SECOND),
            moment: if lag.to > 0.0 && activity != Activity::Still { posed } else { moment },
        })
    }
}

/// Whether a body has gone too far in this time to have walked or been pushed there.
pub(crate) fn is_jump(from: Point, to: Point, time: Ticks) -> bool {
    from.distance(to).cells() > JUMP_CELLS + JUMP_CELLS_PER_TICK * f64::from(time.0)
}

pub(crate) fn blend(from: Point, to: Point, share: f64) -> (f64, f64) {
    let between = |from: f64, to: f64| from + (to - from) * share;
    (between(from.x.cells(), to.x.cells()), between(from.y.cells(), to.y.cells()))
}

/// One entity's recent samples, oldest first. There is at least one.
struct Track {
    waypoints: Vec<Waypoint>,
    lag: Lag,
}

#[derive(Clone, Copy)]
struct Waypoint {
    tick: Tick,
    body: Body,
    activity: Activity,
    /// None if the activity began out of sight.
    began: Option<Tick>,
}

/// In ticks. It goes from one length to another at a steady rate, so that nothing jumps.
#[derive(Clone, Copy, Default)]
struct Lag {
    from: f64,
    to: f64,
    since: f64,
    rate: f64,
}

impl Waypoint {
    fn of(&Sample { entity, tick, .. }: &Sample) -> Option<Waypoint> {
        let (body, activity) = match entity {
            Entity::Character(figure) => (figure.body, figure.activity),
            Entity::Drop(it) => (Body { position: it.position, yaw: Angle::EAST }, Activity::Still),
            Entity::Door(_) | Entity::Projectile(_) => return None,
        };
        Some(Waypoint { tick, body, activity, began: None })
    }
}

fn time(waypoint: &Waypoint) -> f64 {
    f64::from(waypoint.tick.0)
}

impl Lag {
    fn at(self, drawn: f64) -> f64 {
        let most = self.rate * (drawn - self.since).max(0.0);
        self.from + (self.to - self.from).clamp(-most, most)
    }
}

/// When a snapshot came.
#[derive(Clone, Copy)]
struct Arrival {
    drawn: f64,
    /// The tick of the one before, and the usual time between them.
    previous: Tick,
    interval: Ticks,
}

impl Track {
    fn add(&mut self, new: Waypoint, has_waited: bool, arrival: Arrival) {
        let (Waypoint { tick, body, activity, .. }, last) =
            (new, self.waypoints[self.waypoints.len() - 1]);
        let Arrival { drawn, previous, interval } = arrival;
        let set_out = match last.activity {
            _ if !has_waited => previous,
            Activity::Still | Activity::Dead => {
                let way = last.body.position.distance(body.position);
                previous - Ticks((way.0 / Gait::MONSTER.walk.0) as u32)
            }
            _ => tick - MAX_LAG,
        };
        let set_out = set_out.max(last.tick);

        let mut from = self.lag.at(drawn);
        if has_waited && last.tick < previous {
            // It goes on from where it has been standing.
            from = from.max(drawn - f64::from(set_out.0));
        }
        let gap = f64::from((tick - set_out).0);
        let wait = if has_waited { gap - f64::from(interval.0) } else { 0.0 };
        let to = LAG_MARGIN * wait.max(0.0);
        let rate = ((to - from).abs() / gap.max(LEAST_EASING_TICKS)).max(LAG_RATES.0);
        let rate = if to > from { rate.min(LAG_RATES.1) } else { rate };
        self.lag = Lag { from, to, since: drawn, rate };

        if set_out > last.tick {
            self.waypoints.push(Waypoint { tick: set_out, ..last });
        }
        let passed =
            self.waypoints[1..].iter().take_while(|it| time(it) < drawn - from - 1.0).count();
        self.waypoints.drain(..passed.max(self.waypoints.len().saturating_sub(MAX_WAYPOINTS)));
        let began = if activity == last.activity { last.began } else { Some(tick) };
        self.waypoints.push(Waypoint { began, ..new });
    }
}

/// Which entities a client draws between their samples. Any other is put at its newest.
#[derive(Clone, Copy)]
pub(crate) enum Focus {
    All,
    /// And those that are `NEAR`.
    Only(Option<EntityId>),
}

/// The newest snapshot, with samples to draw others between, and baselines for the next ones.
pub(crate) struct History {
    newest: Snapshot,
    /// By index, for those of its entities that have changed since they came into view.
    tracks: BTreeMap<u16, Track>,
    pub focus: Focus,
    /// Oldest first.
    baselines: VecDeque<Baseline>,
    /// No entity has a lag after this.
    lags_until: Tick,
    pub ack: Ack,
}

impl History {
    pub fn new(first: Delta) -> History {
        let ack = Ack { newest: first.tick, earlier: 0 };
        let (newest, tracks, baselines, lags_until) = Default::default();
        let mut history = History { newest, tracks, focus: Focus::All, baselines, lags_until, ack };
        history.add(first, Tick(0), 0.0);
        history
    }

    /// The delta must be newer than all before it. The server is done with what is older than its
    /// `baseline`.
    pub fn add(&mut self, delta: Delta, baseline: Tick, drawn: f64) {
        let (tick, History { newest, tracks, focus, baselines, .. }) = (delta.tick, &mut *self);
        let oldest = baseline.max(tick - MAX_BASELINE_AGE);
        while baselines.pop_front_if(|old| old.tick < oldest).is_some() {}
        baselines.push_back(delta.baseline());
        let arrival = Arrival { drawn, previous: newest.tick, interval: newest.interval() };
        let mut has_a_lag = false;
        let seats = delta.seats.map(|seat| Some(seat?.body.position));
        let is_wanted = |id, at| match *focus {
            Focus::All => true,
            Focus::Only(chosen) => {
                chosen == Some(id) || seats.iter().flatten().any(|it| it.is_within(NEAR, at))
            }
        };
        newest.apply(delta, |old, change| {
            if let (Some(old), &Change::Sampled { ref sample, has_waited, .. }) = (old, change)
                && old.is_same_as(sample)
                && let Some((old, new)) = Waypoint::of(old).zip(Waypoint::of(sample))
                && is_wanted(sample.id, new.body.position)
            {
                let first = || Track { waypoints: vec![old], lag: Lag::default() };
                tracks.entry(change.index()).or_insert_with(first).add(new, has_waited, arrival);
                has_a_lag |= has_waited;
            } else {
                tracks.remove(&change.index());
            }
        });
        if has_a_lag {
            self.lags_until = tick + MAX_LAG + MAX_LAG;
        }
        self.ack = self.ack.and(tick);
    }

    pub fn newest(&self) -> &Snapshot {
        &self.newest
    }

    /// How far a body has just come in each tick. None if the newest snapshot has not moved it.
    pub fn stride(&self, id: EntityId) -> Option<Point> {
        let [from, to] = self.tracks.get(&id.index)?.waypoints.last_chunk()?;
        let (time, is_fresh) = (to.tick - from.tick, to.tick == self.newest.tick);
        let (from, to) = (from.body.position, to.body.position);
        let each = |way: Fixed| Fixed(way.0 / time.0.max(1) as i32);
        (is_fresh && !is_jump(from, to, time))
            .then(|| Point { x: each(to.x - from.x), y: each(to.y - from.y) })
    }

    pub fn baselines(&self) -> impl Iterator<Item = &Baseline> {
        self.baselines.iter().rev()
    }

    /// Whether anybody may be drawn at a moment of their own.
    pub fn has_lags(&self) -> bool {
        self.newest.tick < self.lags_until
    }
}
