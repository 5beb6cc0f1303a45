//! Our own seats, ahead of the server.
//!
//! Each input is applied at once, with the server's own rules, and kept until the server confirms
//! it. When a snapshot comes, the unconfirmed ones are applied again on top of it. If nothing
//! else touched the player, that ends exactly where it was.

use crate::cues::Cues;
use crate::download::LoadedLevel;
use crate::interpolation::{History, blend};
use crate::neighbours::Neighbours;
use crate::roster::Roster;
use cub3d_protocol::level::Level;
use cub3d_protocol::limits::MAX_SEATS;
use cub3d_protocol::snapshot::Snapshot;
use cub3d_protocol::{Entity, EventKind, InputFrame, SeatState};
use cub3d_sim::{
    Actor, Door, DoorId, Fixture, Gait, Input, Noise, Obstacle, Point, Step, Surroundings,
    TICKS_PER_SECOND, Terrain, Tick, Ticks,
};
use std::collections::VecDeque;

/// A longer correction, in cells, is a teleport and is not eased.
const MAX_EASED: f64 = 1.5;
/// The share of a correction that is left after each tick.
const EASING: f64 = 0.85;

/// Where a seat's camera is. Its place is blended between ticks; its yaw is the last tick's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    pub x: f64,
    pub y: f64,
    pub yaw_degrees: f64,
    /// The walking speed, in cells a second.
    pub speed: f64,
}

/// What a seat's camera and sounds remember of the tick before.
#[derive(Clone, Copy, Default)]
struct Trail {
    stride: Point,
    /// What is left of corrections, in cells.
    lag: (f64, f64),
    has_teleported: bool,
    is_blocked: bool,
    noise: Noise,
}

pub(crate) struct Prediction {
    /// How many frames came before the unconfirmed ones.
    pub confirmed: u32,
    pub unconfirmed: VecDeque<InputFrame>,
    /// The soonest tick at which the server can run the last of them.
    pub tick: Tick,
    pub seats: [Option<SeatState>; MAX_SEATS],
    trails: [Trail; MAX_SEATS],
    /// Every door. One that the server has not spoken of counts as shut.
    doors: Vec<Door>,
    /// The doors that are not as they began.
    pub moved_doors: Vec<DoorId>,
    neighbours: Neighbours,
    /// The team that each seat passes through, if any.
    passes: [Option<u8>; MAX_SEATS],
    /// What is in the way of the seat that last moved.
    obstacles: Vec<Obstacle>,
}

impl Prediction {
    pub fn new(loaded: &LoadedLevel) -> Prediction {
        Prediction {
            confirmed: 0,
            unconfirmed: VecDeque::new(),
            tick: Tick(0),
            seats: [None; MAX_SEATS],
            trails: Default::default(),
            doors: vec![Door::default(); loaded.grid.door_count()],
            moved_doors: Vec::new(),
            neighbours: Neighbours::default(),
            passes: [None; MAX_SEATS],
            obstacles: Vec::new(),
        }
    }

    pub fn terrain<'a>(&'a self, loaded: &'a LoadedLevel) -> Terrain<'a> {
        Terrain { grid: &loaded.grid, doors: &self.doors, tick: self.tick }
    }

    pub fn eye(&self, seat: usize, progress: f64) -> Option<Eye> {
        let (body, Trail { stride, lag, .. }) =
            (self.seats.get(seat)?.as_ref()?.body, self.trails[seat]);
        let before = Point { x: body.position.x - stride.x, y: body.position.y - stride.y };
        let (x, y) = blend(before, body.position, progress);
        let left = EASING.powf(progress);
        Some(Eye {
            x: x + lag.0 * left,
            y: y + lag.1 * left,
            yaw_degrees: body.yaw.degrees(),
            speed: before.distance(body.position).cells() * f64::from(TICKS_PER_SECOND),
        })
    }

    /// Predicts one tick. With no frame, the seats stand still.
    pub fn tick(&mut self, frame: Option<InputFrame>, loaded: &LoadedLevel, cues: &mut Cues) {
        let before = self.seats;
        if let Some(frame) = frame {
            self.tick = frame.tick;
            self.apply(frame, loaded, Some(cues));
            self.unconfirmed.push_back(frame);
        }
        for ((trail, before), now) in self.trails.iter_mut().zip(before).zip(self.seats) {
            let [from, to] =
                [before, now].map(|seat| seat.map(|seat| seat.body).unwrap_or_default().position);
            let from = if std::mem::take(&mut trail.has_teleported) { to } else { from };
            trail.stride = Point { x: to.x - from.x, y: to.y - from.y };
            trail.lag = (trail.lag.0 * EASING, trail.lag.1 * EASING);
        }
    }

    /// Returns whether a seat had to be moved.
    pub fn reconcile(&mut self, history: &History, roster: &Roster, loaded: &LoadedLevel) -> bool {
        let snapshot = history.newest();
        let spent = snapshot.confirmed.saturating_sub(self.confirmed) as usize;
        self.confirmed += self.unconfirmed.drain(..spent.min(self.unconfirmed.len())).len() as u32;
        self.tick = snapshot.tick + Ticks(self.unconfirmed.len() as u32) - snapshot.owed;
        let predicted = std::mem::replace(&mut self.seats, snapshot.seats);
        self.learn_doors(snapshot);
        self.neighbours.learn(history, roster, loaded);
        let is_passable = !loaded.level.has_solid_team_mates;
        self.passes = roster.ours.map(|ours| roster.team_of(ours.filter(|_| is_passable)?));
        for index in 0..self.unconfirmed.len() {
            self.apply(self.unconfirmed[index], loaded, None);
        }

        let mut corrected = false;
        for ((trail, predicted), now) in self.trails.iter_mut().zip(predicted).zip(self.seats) {
            let same_life = predicted.zip(now).filter(|(was, now)| was.entity == now.entity);
            let Some((was, now)) =
                same_life.map(|(was, now)| (was.body.position, now.body.position))
            else {
                *trail = Trail::default();
                continue;
            };
            corrected |= was != now;
            let lag =
                (trail.lag.0 + (was.x - now.x).cells(), trail.lag.1 + (was.y - now.y).cells());
            trail.lag = if lag.0.hypot(lag.1) <= MAX_EASED { lag } else { (0.0, 0.0) };
        }
        corrected
    }

    fn learn_doors(&mut self, snapshot: &Snapshot) {
        for DoorId(index) in self.moved_doors.drain(..) {
            self.doors[usize::from(index)] = Door::default();
        }
        for sample in &snapshot.entities {
            if let Entity::Door(door) = sample.entity {
                self.set_door(DoorId(sample.id.index), door);
            }
        }
    }

    fn set_door(&mut self, id: DoorId, door: Door) {
        let old = std::mem::replace(&mut self.doors[usize::from(id.0)], door);
        if old == Door::default() && door != old {
            self.moved_doors.push(id);
        }
    }

    /// Works a door or a mechanism, and all that that orders at once. Returns those that open.
    fn work(&mut self, id: DoorId, door: Door, loaded: &LoadedLevel) -> Vec<DoorId> {
        let (level, grid, tick) = (&loaded.level, &loaded.grid, door.since);
        let mut opened = Vec::from_iter(door.opening.then_some(id));
        let signals = door.opening || grid.gate_at(grid.door_cell(id)).is_none();
        self.set_door(id, door);
        let mechanism = level.kind_at(grid.door_cell(id)).mechanism().filter(|_| signals);
        for &(kind, order) in mechanism.iter().flat_map(|it| &it.orders) {
            let all = (0..grid.door_count()).map(|id| DoorId(id as u16));
            for id in all.filter(|id| level.kind_id_at(grid.door_cell(*id)) == kind) {
                let (before, timing) = (self.doors[usize::from(id.0)], grid.door_timing(id));
                let Some(door) = before.obeying(order, timing, tick) else { continue };
                opened.extend((door.opening && !before.is_clear(timing, tick)).then_some(id));
                self.set_door(id, door);
            }
        }
        opened
    }

    /// Cues are given only the first time, so that nothing plays twice.
    fn apply(&mut self, frame: InputFrame, loaded: &LoadedLevel, mut cues: Option<&mut Cues>) {
        for (seat, input) in frame.seats.into_iter().enumerate() {
            let alive = self.seats[seat].filter(|state| !state.is_dead());
            let Some((mut state, input)) = alive.zip(input) else { continue };
            let Trail { noise, is_blocked, .. } = self.trails[seat];
            let SeatState { body, drift, hands, .. } = state;
            let mut actor = Actor { body, drift, hands, noise, is_blocked };
            let step = self.step(&mut actor, (seat, &state), (input, frame.tick), loaded);
            (state.body, state.drift, state.hands) = (actor.body, actor.drift, actor.hands);
            self.seats[seat] = Some(state);
            // A revival takes the action key, and is not predicted.
            let worked = step.worked.filter(|_| !state.can_revive);
            let opened = match worked {
                Some(Fixture::Door(id, door)) => self.work(id, door, loaded),
                _ => Vec::new(),
            };

            let Some(cues) = cues.as_deref_mut() else { continue };
            (self.trails[seat].noise, self.trails[seat].is_blocked) =
                (actor.noise, actor.is_blocked);
            self.trails[seat].has_teleported = step.teleported.is_some();
            let kinds = [
                step.teleported.map(|cell| EventKind::Teleported(loaded.level.kind_id_at(cell))),
                step.bumped.then_some(EventKind::Bumped(state.kind)),
                step.footfall.then_some(EventKind::Stepped(state.kind)),
                if let Some(Fixture::Locked(key)) = worked {
                    Some(EventKind::Locked(key))
                } else {
                    None
                },
                step.heard.map(EventKind::from),
            ];
            for what in kinds.into_iter().flatten() {
                cues.predict(what, seat as u8, &state, frame.view_tick);
            }
            opened.into_iter().for_each(|id| cues.predict_opening(id, frame.tick, loaded));
        }
        let terrain = Terrain { grid: &loaded.grid, doors: &self.doors, tick: frame.tick };
        let standing = self.seats.iter().flatten().filter(|seat| !seat.is_dead());
        self.neighbours.tick(terrain, standing.map(|seat| seat.body.position));
    }

    fn step(
        &mut self,
        actor: &mut Actor,
        (seat, state): (usize, &SeatState),
        (input, tick): (Input, Tick),
        loaded: &LoadedLevel,
    ) -> Step {
        let is_hard = |state: &SeatState| loaded.level.kind(state.kind).hard;
        let gait = Gait { hard: is_hard(state), is_ghost: state.ghost, ..Gait::PLAYER };
        let passed = self.passes[seat];
        let beside_us = self.seats.iter().zip(self.passes).filter_map(|(other, team)| {
            let other = other.as_ref().filter(|_| passed.is_none() || team != passed)?;
            (other.entity != state.entity && is_hard(other) && !other.is_dead())
                .then(|| Obstacle::from(other.body.position))
        });
        self.obstacles.clear();
        self.obstacles.extend(self.neighbours.obstacles(passed).chain(beside_us));
        let mut around = self.surroundings(state, loaded);
        around.terrain.tick = tick;
        actor.step(input, gait, &around)
    }

    pub fn surroundings<'a>(
        &'a self,
        state: &SeatState,
        loaded: &'a LoadedLevel,
    ) -> Surroundings<'a, Level> {
        let (level, terrain) = (&*loaded.level, self.terrain(loaded));
        Surroundings { level, terrain, bodies: &self.obstacles, keys: state.keys }
    }
}
