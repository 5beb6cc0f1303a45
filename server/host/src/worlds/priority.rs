//! How much an entity matters to a client, for when a snapshot has no room for every change.

use cub3d_protocol::snapshot::{Record, Sample};
use cub3d_protocol::{Activity, Entity, EntityId};
use cub3d_sim::{Body, Grid, Point, Terrain, Tick, Ticks};

/// Whatever is this near, in cells, is urgent. It is further than a seat is ever predicted to go.
const NEAR: f32 = 6.0;
/// A shot that has landed is urgent as far as it is heard, since its blast is drawn where it lies.
const BLAST_NEAR: f32 = 20.0;
/// How long after using an item a character counts as shooting.
const SHOOTING: Ticks = Ticks::from_millis(1_000);
/// A line of fire is this wide to either side, and this much wider for each cell of its length.
const LINE_WIDTH: f32 = 1.25;
const LINE_SPREAD: f32 = 1.0 / 32.0;

/// Where something is and which way it faces, in cells.
#[derive(Clone, Copy)]
pub struct Pose {
    at: [f32; 2],
    facing: [f32; 2],
}

/// An entity that some client is told of.
pub struct Subject {
    pub record: Record,
    /// It faces no way unless it is shooting, or is a shot.
    pose: Pose,
    shoots_until: Tick,
}

/// A body through whose eyes a client looks.
#[derive(Clone, Copy)]
pub struct Eye {
    pub id: EntityId,
    pub position: Point,
    pose: Pose,
}

#[derive(Clone, Copy)]
pub struct Priority {
    /// Set for what should be in every snapshot, the least first.
    pub urgency: Option<f32>,
    /// The others wait in proportion to this.
    pub patience: f32,
}

impl Pose {
    fn of(Body { position, yaw }: Body) -> Pose {
        let facing = [yaw.cos(), yaw.sin()].map(|part| part.cells() as f32);
        Pose { facing, ..Pose::at(position) }
    }

    fn at(Point { x, y }: Point) -> Pose {
        Pose { at: [x, y].map(|length| length.cells() as f32), facing: [0.0; 2] }
    }

    /// How far the other is ahead, and to either side.
    fn locate(self, other: Pose) -> (f32, f32) {
        let (east, south) = (other.at[0] - self.at[0], other.at[1] - self.at[1]);
        let [cos, sin] = self.facing;
        (east * cos + south * sin, (south * cos - east * sin).abs())
    }
}

fn is_in_line((ahead, aside): (f32, f32)) -> bool {
    (aside < LINE_WIDTH + ahead * LINE_SPREAD) & (ahead > 0.0)
}

impl Eye {
    pub fn new(id: EntityId, body: Body) -> Eye {
        Eye { id, position: body.position, pose: Pose::of(body) }
    }
}

impl Subject {
    /// It has no place until it is updated.
    pub fn new(sample: Sample) -> Subject {
        let pose = Pose::at(Point::default());
        Subject { record: Record::new(sample), pose, shoots_until: Tick(0) }
    }

    pub fn update(&mut self, sample: Sample, grid: &Grid) {
        self.record.update(sample);
        if let Entity::Character(figure) = sample.entity
            && matches!(figure.activity, Activity::Using(_) | Activity::WindingUp(_))
        {
            self.shoots_until = sample.tick + SHOOTING;
        }
        self.pose = match sample.entity {
            Entity::Character(it) if sample.tick < self.shoots_until => Pose::of(it.body),
            Entity::Projectile(it) if !it.landed => Pose::of(it.body),
            _ => Pose::at(sample.position(grid)),
        };
    }

    /// Whether it shoots toward the eye, whatever is in the way.
    pub fn aims_at(&self, eye: &Eye) -> bool {
        is_in_line(self.pose.locate(eye.pose))
    }

    #[inline]
    pub fn priority(&self, eyes: &[Eye], terrain: Terrain) -> Priority {
        let mut most = Priority { urgency: None, patience: f32::MAX };
        for eye in eyes {
            let (ahead, aside) = eye.pose.locate(self.pose);
            let distance = (ahead * ahead + aside * aside).sqrt();
            // What is behind can wait longest: it is not drawn until the player has turned.
            let patience = 4.0 + 0.6 * distance + 2.4 * (distance - ahead).min(distance);
            most.patience = most.patience.min(patience);
            let (shoots, is_aimed_at) = (self.aims_at(eye), is_in_line((ahead, aside)));
            let is_shot = matches!(self.record.sample.entity, Entity::Projectile(_));
            if ((distance <= NEAR) | shoots | is_aimed_at | is_shot)
                && let Some(urgency) = self.urgency(eye, distance, (shoots, is_aimed_at), terrain)
            {
                most.urgency = Some(most.urgency.map_or(urgency, |other| other.min(urgency)));
            }
        }
        most
    }

    /// It is the distance, but for what counts as nearer than it is.
    fn urgency(
        &self,
        eye: &Eye,
        distance: f32,
        (shoots, is_aimed_at): (bool, bool),
        terrain: Terrain,
    ) -> Option<f32> {
        let sample = &self.record.sample;
        let is_in_sight = || terrain.has_line_of_sight(eye.position, sample.position(terrain.grid));
        let as_if = |cells: f32| Some(distance.min(cells + distance / 100.0));
        match sample.entity {
            Entity::Door(_) => (distance <= NEAR).then_some(0.0),
            Entity::Projectile(it) if it.landed && distance <= BLAST_NEAR => Some(distance),
            _ if shoots && is_in_sight() => as_if(1.0),
            Entity::Character(_) if is_aimed_at && is_in_sight() => as_if(3.0),
            _ => (distance <= NEAR).then_some(distance),
        }
    }
}
