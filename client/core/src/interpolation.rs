//! Places a character or a drop between two of its samples. Past the last, it goes on for a
//! moment as it was going, and then waits.

use cub3d_protocol::limits::MAX_BASELINE_AGE;
use cub3d_protocol::snapshot::{Sample, Snapshot};
use cub3d_protocol::{Ack, Activity, Entity, EntityId};
use cub3d_sim::{Angle, Body, Grid, Point, TICKS_PER_SECOND, Ticks, Tile};
use std::collections::VecDeque;

const MAX_EXTRAPOLATION: Ticks = Ticks::from_millis(100);
const JUMP_CELLS: f64 = 0.9;
const JUMP_CELLS_PER_TICK: f64 = 0.15;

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
        let mut samples = history
            .newest_first()
            .map_while(|snapshot| snapshot.sample(id.index).filter(|sample| sample.id == id));
        let mut later = samples.next()?;
        let mut earlier = later;
        for sample in samples.by_ref() {
            if sample.tick < earlier.tick {
                (later, earlier) = (earlier, sample);
                if time(earlier) <= drawn {
                    break;
                }
            }
        }
        let (mut from, mut to) = (body(earlier)?, body(later)?);
        if is_jump(from.position, to.position, later.tick - earlier.tick) {
            (from, to) = if drawn < time(later) { (from, from) } else { (to, to) };
        }
        let moment = drawn.clamp(time(earlier), time(later) + f64::from(MAX_EXTRAPOLATION.0));
        let share = (moment - time(earlier)) / (time(later) - time(earlier)).max(1.0);
        let (mut x, mut y) = blend(from.position, to.position, share);
        if share > 1.0
            && matches!(grid.tile(Point::from_cells(x, y).cell()), Tile::Railing | Tile::Solid)
        {
            (x, y) = blend(from.position, to.position, 1.0);
        }
        let shown = if share < 1.0 { earlier } else { later };
        Some(Interpolated {
            id,
            entity: shown.entity,
            x,
            y,
            yaw_degrees: from.yaw.degrees() + (to.yaw - from.yaw).signed_degrees() * share.min(1.0),
            seconds: (drawn - began(shown, history)).max(0.0) / f64::from(TICKS_PER_SECOND),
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

/// The tick at which the sample's activity began. What goes on and on, or began out of sight,
/// counts from long ago, and not from the same moment as its neighbours.
fn began(shown: &Sample, history: &History) -> f64 {
    let long_ago = -600.0 - 7.0 * f64::from(shown.id.index);
    if matches!(activity(shown), None | Some(Activity::Still | Activity::Walking)) {
        return long_ago;
    }
    let mut since = shown.tick;
    for snapshot in history.newest_first().filter(|snapshot| snapshot.tick < shown.tick) {
        match snapshot.sample(shown.id.index).filter(|sample| sample.id == shown.id) {
            Some(sample) if activity(sample) == activity(shown) => since = sample.tick,
            Some(_) => return f64::from(since.0),
            None => break,
        }
    }
    long_ago
}

fn time(sample: &Sample) -> f64 {
    f64::from(sample.tick.0)
}

fn body(sample: &Sample) -> Option<Body> {
    match sample.entity {
        Entity::Character(figure) => Some(figure.body),
        Entity::Drop(pickup) => Some(Body { position: pickup.position, yaw: Angle::EAST }),
        Entity::Door(_) | Entity::Projectile(_) => None,
    }
}

fn activity(sample: &Sample) -> Option<Activity> {
    match sample.entity {
        Entity::Character(figure) => Some(figure.activity),
        _ => None,
    }
}

/// The recent snapshots: baselines for the next ones, and samples to draw others between.
pub(crate) struct History {
    /// Newest first, and never empty.
    snapshots: VecDeque<Snapshot>,
    pub ack: Ack,
}

impl History {
    pub fn new(first: Snapshot) -> History {
        History { ack: Ack { newest: first.tick, earlier: 0 }, snapshots: [first].into() }
    }

    /// The snapshot must be newer than all before it.
    pub fn add(&mut self, snapshot: Snapshot) {
        self.ack = self.ack.and(snapshot.tick);
        let oldest = snapshot.tick - MAX_BASELINE_AGE;
        while self.snapshots.pop_back_if(|old| old.tick < oldest).is_some() {}
        self.snapshots.push_front(snapshot);
    }

    pub fn newest(&self) -> &Snapshot {
        &self.snapshots[0]
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &Snapshot> + Clone {
        self.snapshots.iter()
    }
}
