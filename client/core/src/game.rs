//! One stay in one level: our seats a little ahead of the server, and all else a little behind.

use crate::chart::{Atlas, Chart};
use crate::clocks::{Pace, ViewClock};
use crate::cues::Cues;
use crate::download::LoadedLevel;
use crate::effects::{Effects, WorldView};
use crate::interpolation::{Focus, History};
use crate::prediction::Prediction;
use crate::roster::Roster;
use crate::{Beam, Cue, Effect, Eye, Interpolated, Stats};
use cub3d_protocol::level::{Form, KindId, Lamp, Level, Movement};
use cub3d_protocol::limits::{MAX_SEATS, MAX_UNCONFIRMED_INPUTS};
use cub3d_protocol::snapshot::{Delta, Snapshot};
use cub3d_protocol::{Activity, Entity, EntityId, InputFrame, Inputs, Malformed, Mode, SeatState};
use cub3d_sim::{
    Body, Cell, Fixed, Fixture, Input, ItemId, MAX_RANGE, Point, TICK, Terrain, Tick, Ticks,
};
use std::sync::Arc;
use std::time::Duration;

/// A projectile with no update for longer than this is drawn standing still.
const MAX_LEAD: Ticks = Ticks::from_millis(500);
const AURA_CELLS: f32 = 2.5;
/// How far from its newest sample a figure with a lag is looked for, when a shot is fired.
const LAG_REACH: Fixed = Fixed::from_cells(3.0);

/// What the action key would work on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usable {
    Door {
        open: bool,
    },
    /// A door that needs this key.
    Locked(ItemId),
    /// A door or an elevator that waits for a signal.
    Sealed,
    /// A switch, or a prop that can be used.
    Switch,
    PushWall,
    Elevator,
    TeamMate,
}

/// A door or a mechanism that is not shut or off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opening {
    pub cell: Cell,
    /// From 0 to 1.
    pub openness: f64,
    /// How far east and south a push wall has gone.
    pub slid: (f64, f64),
}

pub struct Game {
    loaded: LoadedLevel,
    history: History,
    prediction: Prediction,
    pace: Pace,
    clock: ViewClock,
    cues: Cues,
    effects: Effects,
    pub(crate) chart: Chart,
    /// The newest snapshot since the last frame.
    arrived: Option<Tick>,
    unsent_ticks: u32,
    has_damaging_floor: bool,
}

impl Game {
    pub(crate) fn new(
        loaded: LoadedLevel,
        first: Delta,
        atlas: &mut Atlas,
        roster: &Roster,
        stats: &mut Stats,
    ) -> Game {
        let mut game = Game {
            prediction: Prediction::new(&loaded),
            pace: Pace::new(),
            clock: ViewClock::new(first.tick),
            cues: Cues::new(),
            effects: Effects::default(),
            chart: atlas.take(&loaded.level),
            history: History::new(first),
            has_damaging_floor: loaded.level.has_damaging_floor(),
            loaded,
            arrived: None,
            unsent_ticks: 0,
        };
        game.take_in_newest(roster, stats);
        game
    }

    /// The level's answer, kept, since a bot would ask it of each cell on its way.
    pub fn has_damaging_floor(&self) -> bool {
        self.has_damaging_floor
    }

    pub(crate) fn receive(
        &mut self,
        datagram: &[u8],
        roster: &Roster,
        stats: &mut Stats,
    ) -> Result<(), Malformed> {
        let (newest, baselines) = (self.latest(), self.history.baselines());
        let decoded = Delta::decode(datagram, &self.loaded.context(), newest, baselines)?;
        let Some((delta, baseline)) = decoded else { return Ok(()) };
        if delta.slack == newest.slack {
            stats.lost_snapshots +=
                u64::from(((delta.tick - newest.tick).0 - 1) / newest.interval().0);
        }
        self.arrived = Some(delta.tick);
        self.pace.hear(delta.queued);
        self.history.add(delta, baseline, self.clock.drawn);
        self.clock.interval = self.latest().interval();
        self.take_in_newest(roster, stats);
        Ok(())
    }

    pub(crate) fn focus_on(&mut self, id: Option<EntityId>) {
        self.history.focus = Focus::Only(id);
    }

    /// A replay's next frame.
    pub(crate) fn show(&mut self, delta: Delta, roster: &Roster, stats: &mut Stats) {
        let tick = delta.tick;
        if tick > self.latest().tick {
            self.history.add(delta, tick, self.clock.drawn);
            self.take_in_newest(roster, stats);
        }
    }

    /// Sets both of a replay's clocks, in ticks.
    pub(crate) fn pose_at(&mut self, moment: f64) {
        (self.prediction.tick, self.pace.progress) = (Tick(moment as u32), moment.fract());
        self.clock.drawn = moment;
        self.add_effects();
    }

    fn take_in_newest(&mut self, roster: &Roster, stats: &mut Stats) {
        let snapshot = self.history.newest();
        stats.snapshots += 1;
        stats.corrections +=
            u64::from(self.prediction.reconcile(&self.history, roster, &self.loaded));
        self.cues.hear(snapshot, &self.loaded, stats);
        // A client that has no pictures, such as a bot, is spared the work.
        if !self.loaded.files.is_empty() {
            let terrain = self.prediction.terrain(&self.loaded);
            for seat in snapshot.seats.iter().flatten() {
                self.chart.look(seat.body, &self.loaded.level, terrain);
            }
        }
    }

    /// Runs the ticks that are due. Returns a datagram, if it is time for one.
    pub(crate) fn advance(
        &mut self,
        elapsed: Duration,
        mut input: impl FnMut(&Game, u8) -> Input,
    ) -> Option<Vec<u8>> {
        for _ in 0..self.pace.ticks_due(elapsed) {
            let frame = (self.unconfirmed() < MAX_UNCONFIRMED_INPUTS).then(|| {
                let seats = std::array::from_fn(|seat| {
                    self.prediction.seats[seat].map(|_| input(self, seat as u8))
                });
                // The clock has not moved yet, so this is the frame that the player aimed at.
                let moment = self.moment_shot_at(&seats).unwrap_or(self.clock.drawn);
                let (tick, view_tick) = (self.prediction.tick + Ticks(1), moment.round() as u32);
                InputFrame { tick, view_tick: Tick(view_tick), seats }
            });
            self.prediction.tick(frame, &self.loaded, &mut self.cues);
            self.unsent_ticks += 1;
        }
        self.clock.advance(elapsed.div_duration_f64(TICK), self.arrived.take());
        self.add_effects();
        if self.unsent_ticks < self.clock.interval.0 {
            return None;
        }
        self.unsent_ticks = 0;
        let inputs = Inputs {
            epoch: self.loaded.epoch,
            ack: self.history.ack,
            skipped: self.prediction.confirmed,
            frames: self.prediction.unconfirmed.iter().copied().collect(),
        };
        Some(inputs.encode())
    }

    /// When the first figure in the line of a seat's shot is drawn, so that the server looks for it
    /// there. It differs from the clock only in a crowd.
    fn moment_shot_at(&self, inputs: &[Option<Input>; MAX_SEATS]) -> Option<f64> {
        let seats = self.prediction.seats.iter().zip(inputs).filter(|_| self.history.has_lags());
        let mut muzzles = seats.filter_map(|(seat, input)| {
            let (SeatState { entity, body, hands, .. }, input) = (seat.as_ref()?, input.as_ref()?);
            let muzzle = Body { yaw: body.yaw + input.turn, ..*body };
            (input.trigger && hands.cooldown <= Ticks(1)).then_some((*entity, muzzle))
        });
        let (shooter, muzzle @ Body { position: from, yaw }) = muzzles.next()?;
        let (cos, sin) = (yaw.cos().cells(), yaw.sin().cells());
        let in_line = self.latest().entities.iter().filter_map(|sample| {
            let Entity::Character(figure) = sample.entity else { return None };
            let to = figure.body.position;
            let (east, south) = ((to.x - from.x).cells(), (to.y - from.y).cells());
            let is_near_line = (south * cos - east * sin).abs() < LAG_REACH.cells()
                && east * cos + south * sin > -LAG_REACH.cells();
            (is_near_line && figure.activity != Activity::Dead && sample.id != shooter)
                .then_some(())?;
            let drawn = self.interpolated(sample.id)?;
            Some((muzzle.meets(drawn.position(), self.level().bulk(figure.kind))?, drawn.moment))
        });
        in_line.min_by_key(|(distance, _)| *distance).map(|(_, moment)| moment)
    }

    /// A client that has no pictures, such as a bot, is spared the work.
    fn add_effects(&mut self) {
        let mut effects = std::mem::take(&mut self.effects);
        while let Some(seen) = self.cues.witnessed.take_oldest() {
            if !self.files().is_empty()
                && let Some(landing) = effects.add(seen, &self.view())
            {
                self.cues.waiting.push(landing);
            }
        }
        if !self.files().is_empty() {
            effects
                .add_trails(self.flying().map(|(weapon, it)| (weapon, it.position)), &self.view());
        }
        self.effects = effects;
    }

    fn view(&self) -> WorldView<'_> {
        let (level, history) = (&*self.loaded.level, &self.history);
        WorldView {
            level,
            terrain: self.terrain(),
            history,
            drawn: self.clock.drawn,
            seconds: self.seconds(),
        }
    }

    pub(crate) fn poll_cue(&mut self) -> Option<Cue> {
        self.cues.waiting.take_oldest()
    }

    /// Each stay has an `Arc` of its own, even in the same level.
    pub fn level(&self) -> &Arc<Level> {
        &self.loaded.level
    }

    /// The contents of the level's files, unless the cache is for levels only. A built-in sound that
    /// is late is empty.
    pub fn files(&self) -> &[Arc<[u8]>] {
        &self.loaded.files
    }

    pub fn mode(&self) -> &Mode {
        &self.loaded.mode
    }

    /// The server's last word, with nothing predicted or blended.
    pub fn latest(&self) -> &Snapshot {
        self.history.newest()
    }

    /// How many ticks of input the server has yet to confirm.
    pub fn unconfirmed(&self) -> usize {
        self.prediction.unconfirmed.len()
    }

    /// The seat's predicted state.
    pub fn seat(&self, seat: u8) -> Option<&SeatState> {
        self.prediction.seats.get(usize::from(seat))?.as_ref()
    }

    pub fn eye(&self, seat: u8) -> Option<Eye> {
        self.prediction.eye(seat.into(), self.pace.progress)
    }

    /// The grid and its doors, as the seats meet them.
    pub fn terrain(&self) -> Terrain<'_> {
        self.prediction.terrain(&self.loaded)
    }

    /// How far behind the newest snapshot others are drawn.
    pub fn delay(&self) -> Duration {
        TICK.mul_f64(self.clock.delay())
    }

    /// The time since the last snapshot.
    pub fn silence(&self) -> Duration {
        TICK.mul_f64(self.clock.since_arrival)
    }

    /// They keep the seats' time, so that a door looks open when it can be walked through.
    pub fn openings(&self) -> impl Iterator<Item = Opening> {
        let terrain @ Terrain { grid, doors, tick } = self.terrain();
        let moment = f64::from(tick.0) + self.pace.progress;
        let openings = self.prediction.moved_doors.iter().map(move |&id| {
            let openness = doors[usize::from(id.0)].openness(grid.door_timing(id), moment);
            Opening { cell: grid.door_cell(id), openness, slid: terrain.slid(id, openness) }
        });
        openings.filter(|it| it.openness > 0.0)
    }

    /// Characters and drops. Where there are several seats, their own bodies are among them.
    /// The drops come last, so that loot is drawn over the corpse that it lies on.
    pub fn interpolated_entities(&self) -> impl Iterator<Item = Interpolated> {
        let samples = |drops: bool| {
            self.latest()
                .entities
                .iter()
                .filter(move |it| matches!(it.entity, Entity::Drop(_)) == drops)
        };
        samples(false).chain(samples(true)).filter_map(|sample| self.interpolated(sample.id))
    }

    pub fn interpolated(&self, id: EntityId) -> Option<Interpolated> {
        Interpolated::at(self.clock.drawn, id, &self.history, &self.loaded.grid)
    }

    /// Sparks, marks, explosions and projectiles. The last keep the seats' time, as doors do, so
    /// one that is seen to miss does miss.
    pub fn effects(&self) -> impl Iterator<Item = Effect> {
        let eyes = || self.prediction.seats.iter().flatten().map(|seat| seat.body.position);
        let all = self.effects.at(self.level(), self.seconds()).chain(self.flying().map(|it| it.1));
        all.map(move |it| it.seen_from(eyes()))
    }

    fn flying(&self) -> impl Iterator<Item = (ItemId, Effect)> {
        self.latest().entities.iter().filter_map(|sample| {
            let Entity::Projectile(projectile) = sample.entity else { return None };
            let ahead = (self.prediction.tick - sample.tick).min(MAX_LEAD);
            let ticks = f64::from(ahead.0) + self.pace.progress - 1.0;
            Some((projectile.weapon, Effect::flying(projectile, ticks, &self.view())?))
        })
    }

    pub fn beams(&self) -> Vec<Beam> {
        let eye = |seat| {
            let (state, Eye { x, y, .. }) = (self.seat(seat)?, self.eye(seat)?);
            Some((state.entity, Body { position: Point::from_cells(x, y), ..state.body }))
        };
        self.effects.beams(&self.view(), &Vec::from_iter((0..MAX_SEATS as u8).filter_map(eye)))
    }

    /// The light of shots, projectiles and blasts, and of whoever holds a power.
    pub fn flashes(&self) -> impl Iterator<Item = (Point, Lamp)> {
        let flying = self.flying().filter_map(|(_, it)| Some((it.position, it.light?)));
        let others = self.latest().entities.iter().filter_map(|sample| match sample.entity {
            Entity::Character(it) if self.latest().seat_of(sample.id).is_none() => {
                it.power.and_then(|power| Some((self.interpolated(sample.id)?.position(), power)))
            }
            _ => None,
        });
        let seats = self.prediction.seats.iter().flatten();
        let ours = seats.filter_map(|it| Some((it.body.position, it.power?.0)));
        let auras = others.chain(ours).map(|(position, power)| {
            (position, Lamp { colour: power.colour(), radius: AURA_CELLS, waver: None })
        });
        self.effects.lights(self.seconds()).chain(flying).chain(auras)
    }

    /// The clock that animations run by.
    pub fn seconds(&self) -> f64 {
        self.clock.drawn.max(0.0) * TICK.as_secs_f64()
    }

    /// The level's cells as far as the seats have seen them. The others are void.
    pub fn chart(&self) -> Arc<[KindId]> {
        self.chart.cells.clone()
    }

    /// The place under a seat's crosshair: the first figure in line, or else the wall.
    pub fn aimed_at(&self, seat: u8) -> Option<Point> {
        let state = self.seat(seat)?;
        let (wall, _) = self.terrain().cast(state.body, MAX_RANGE);
        let others = self.interpolated_entities().filter(|it| it.id != state.entity);
        let in_line = others
            .map(|it| it.position())
            .filter(|it| state.body.meets(*it, Fixed::ZERO).is_some());
        in_line.chain([wall]).min_by_key(|place| state.body.position.distance(*place))
    }

    pub fn usable(&self, seat: u8) -> Option<Usable> {
        let state = self.seat(seat).filter(|state| !state.is_dead())?;
        if state.can_revive {
            return Some(Usable::TeamMate);
        }
        let cell = self.cell_in_reach(seat)?;
        let kind = self.level().kind_at(cell);
        let around = self.prediction.surroundings(state, &self.loaded);
        Some(match around.fixture_in_reach(state.body) {
            Some(Fixture::Locked(key)) => Usable::Locked(key),
            Some(Fixture::Elevator(_)) => Usable::Elevator,
            Some(Fixture::Door(..)) if kind.movement() == Some(Movement::Slides) => {
                Usable::PushWall
            }
            Some(Fixture::Door(..)) if around.terrain.grid.gate_at(cell).is_none() => {
                Usable::Switch
            }
            Some(Fixture::Door(_, worked)) => Usable::Door { open: !worked.opening },
            None => {
                let is_a_way = matches!(kind.form, Form::Door(_) | Form::Elevator(_));
                let waits = kind.mechanism().is_some() && !around.terrain.is_on(cell);
                (is_a_way && waits).then_some(Usable::Sealed)?
            }
        })
    }

    /// The cell that the seat's action key would be for.
    pub fn cell_in_reach(&self, seat: u8) -> Option<Cell> {
        let state = self.seat(seat)?;
        Some(self.prediction.surroundings(state, &self.loaded).reach(state.body)?.1)
    }

    /// Whether the seat faces a secret that is still shut, which no prompt should give away.
    pub fn faces_secret(&self, seat: u8) -> bool {
        let is_secret =
            self.cell_in_reach(seat).is_some_and(|it| self.level().kind_at(it).is_secret());
        let usable = self.usable(seat);
        is_secret
            && matches!(
                usable,
                Some(Usable::Door { open: false } | Usable::PushWall | Usable::Sealed)
            )
    }
}
