//! What an enemy does with a foe in sight: when it attacks, and how each tactic moves in between.

use super::Thought;
use super::deeds::CHARGE_REACH;
use crate::difficulty::Tuning;
use crate::players::is_enemy;
use crate::state::{Character, Deed, Memory, Mood, traits};
use cub3d_protocol::EntityId;
use cub3d_protocol::level::{Item, ItemEffect, Tactic};
use cub3d_sim::{Angle, Fixed, Input, MAX_RANGE, Point, Tick, Ticks, Tile, cells_along};
use rand::seq::IteratorRandom;

/// How far to one side of its target an attack that is aimed wide goes.
const MISS_BY: Fixed = Fixed::from_cells(0.5);

/// How far from its `OPTIMAL_PROXIMITY` it is content to stand.
const SLACK: Fixed = Fixed::from_cells(1.5);

const SIDESTEP_INTERVAL: Ticks = Ticks::from_millis(2_500);
/// The chance in each tick that one that circles turns back.
const REVERSE_PERCENT: u32 = 1;

/// A flanker that is within this angle of its foe's gaze runs this far off the straight line, until
/// it is near enough to pounce.
const GAZE: Angle = Angle::from_degrees(45.0);
const FLANK: Angle = Angle::from_degrees(62.0);
const POUNCE: Fixed = Fixed::from_cells(2.5);

/// How long each leg of a zigzag takes.
const ZIGZAG: Ticks = Ticks::from_millis(400);

/// How far a mender looks for the wounded.
const WARD: Fixed = Fixed::from_cells(12.0);

impl<'a> Thought<'a> {
    pub(super) fn fight(
        &mut self,
        memory: &mut Memory,
        (foe, at): (EntityId, Point),
        since: Tick,
    ) -> Input {
        let (hands, facing) = (self.me.hands, self.face(at));
        let is_ready = hands.cooldown == Ticks(0);
        let has_cry = hands.slots[0].is_some() && hands.slots[1].is_some();
        if has_cry && is_ready && !std::mem::replace(&mut memory.has_cried, true) {
            memory.goes_left = self.index.is_multiple_of(2);
            return Input { select: Some(0), trigger: true, ..facing };
        }
        if let Some(attack) = is_ready.then(|| self.attack(memory, at, since)).flatten() {
            return attack;
        }
        let is_posing = self.me.using.is_some_and(|(_, until)| self.world.state.now < until);
        match self.temper.tactic {
            Tactic::Hunt | Tactic::Charge if !is_ready => facing,
            Tactic::Hunt | Tactic::Charge => self.close_in(memory, at, since),
            Tactic::Flank | Tactic::Swarm if !is_ready && self.distance_to(at) < POUNCE => {
                Input { forward: -Input::FULL, sprint: true, ..self.circle(memory, facing) }
            }
            Tactic::Flank => self.flank(memory, (foe, at)),
            Tactic::Swarm => self.zigzag(memory, at),
            Tactic::Skirmish | Tactic::Snipe | Tactic::Mend if is_posing => facing,
            Tactic::Skirmish | Tactic::Snipe | Tactic::Mend => self.skirmish(memory, at),
        }
    }

    /// None if this is not the moment.
    fn attack(&mut self, memory: &mut Memory, at: Point, since: Tick) -> Option<Input> {
        let &Tuning { reaction, attack_percent, miss_percent, .. } = &self.world.tuning;
        let (now, facing) = (self.world.state.now, self.face(at));
        let phases_over = self.me.phases_over(&self.world.level);
        if now - since < reaction || self.temper.tactic == Tactic::Mend {
            return None;
        }
        let in_reach: Vec<u8> = self.arsenal().filter(|slot| self.is_in_reach(*slot, at)).collect();
        let eagerness = u32::from(1 + phases_over) * self.interval.0;
        if in_reach.is_empty() || !self.chance(attack_percent * eagerness) {
            return None;
        }
        let slot = match in_reach[..] {
            [only] => only,
            _ => in_reach.into_iter().choose(&mut self.random)?,
        };
        let wind_up = self.weapon(slot).map_or(Ticks(0), |it| it.wind_up);
        if wind_up > Ticks(0) || self.temper.tactic == Tactic::Charge {
            memory.deed = Some((Deed::WindingUp(slot), now + wind_up));
            return Some(facing);
        }
        let beside = at.toward(self.me.body.yaw + facing.turn + Angle::SOUTH, MISS_BY);
        let aim = if self.chance(miss_percent) { self.face(beside) } else { facing };
        Some(Input { select: Some(slot), trigger: true, ..aim })
    }

    /// The slots that it attacks with. Each of a boss's phases brings one more, up to its last.
    fn arsenal(&self) -> std::ops::RangeInclusive<u8> {
        let slots = self.me.hands.slots;
        let first = u8::from(slots[1].is_some());
        if !self.temper.is_boss() {
            return first..=first;
        }
        let last = slots[1..].iter().take_while(|slot| slot.is_some()).count() as u8;
        let phases_to_come = self.temper.phases - 1 - self.me.phases_over(&self.world.level);
        first..=last.saturating_sub(phases_to_come).max(first)
    }

    pub(super) fn weapon(&self, slot: u8) -> Option<&'a Item> {
        self.me.hands.slots[usize::from(slot)].map(|item| self.world.level.item(item))
    }

    /// A blast adds most of its radius.
    pub(super) fn range(&self, slot: u8) -> Fixed {
        let Some(Item { effect: ItemEffect::Weapon { range: Some(range), .. }, shot, .. }) =
            self.weapon(slot)
        else {
            return MAX_RANGE;
        };
        let splash = shot.blast.as_ref().map_or(0, |blast| blast.radius.0 * 3 / 4);
        (*range).min(MAX_RANGE) + Fixed(splash)
    }

    fn is_in_reach(&self, slot: u8, at: Point) -> bool {
        if self.temper.tactic != Tactic::Charge {
            return self.distance_to(at) <= self.range(slot);
        }
        let terrain = self.world.terrain(self.world.state.now);
        let is_open = |cell| matches!(terrain.tile(cell), Tile::Floor | Tile::Door);
        self.distance_to(at) <= CHARGE_REACH && cells_along(self.me.body.position, at).all(is_open)
    }

    /// The least and the greatest distance at which it is content.
    fn comfort(&self) -> (Fixed, Fixed) {
        let proximity = traits(&self.world.level, self.me.kind).optimal_proximity;
        let range = self.arsenal().map(|slot| self.range(slot)).max().unwrap_or(MAX_RANGE);
        let furthest = match self.temper.tactic {
            Tactic::Snipe => range,
            Tactic::Mend => proximity + SLACK,
            _ => (proximity + SLACK).min(range),
        };
        ((proximity - SLACK).min(furthest - SLACK), furthest)
    }

    fn run_at(&mut self, memory: &mut Memory, at: Point) -> Input {
        let way = self.walk_toward(&mut memory.route, at);
        Input { sprint: true, ..way.unwrap_or(self.face(at)) }
    }

    fn close_in(&mut self, memory: &mut Memory, at: Point, since: Tick) -> Input {
        let ((nearest, furthest), distance) = (self.comfort(), self.distance_to(at));
        let (now, facing) = (self.world.state.now, self.face(at));
        if distance > furthest {
            self.run_at(memory, at)
        } else if distance < nearest {
            Input { forward: -Input::FULL, ..facing }
        } else if now - since.max(memory.last_sidestep) >= SIDESTEP_INTERVAL {
            memory.last_sidestep = now;
            Input { strafe: self.either_side(), ..facing }
        } else {
            facing
        }
    }

    fn skirmish(&mut self, memory: &mut Memory, at: Point) -> Input {
        let ((nearest, furthest), distance) = (self.comfort(), self.distance_to(at));
        if distance > furthest {
            return self.run_at(memory, at);
        }
        let forward = if distance < nearest { -Input::FULL } else { 0 };
        Input { forward, ..self.circle(memory, self.face(at)) }
    }

    /// Adds a step to its side, which it changes now and then, and when something is in the way.
    fn circle(&mut self, memory: &mut Memory, facing: Input) -> Input {
        let side = if memory.goes_left { Angle::NORTH } else { Angle::SOUTH };
        let heading = self.me.body.yaw + facing.turn + side;
        memory.goes_left ^= !self.has_room_toward(heading) || self.chance(REVERSE_PERCENT);
        Input { strafe: if memory.goes_left { -Input::FULL } else { Input::FULL }, ..facing }
    }

    fn has_room_toward(&self, heading: Angle) -> bool {
        let beyond = self.me.body.position.toward(heading, Fixed::from_cells(0.7));
        self.world.walkway(beyond.cell()) == Tile::Floor
    }

    fn flank(&mut self, memory: &mut Memory, (foe, at): (EntityId, Point)) -> Input {
        let (here, bearing) = (self.me.body.position, self.me.body.position.bearing(at));
        let off_gaze = self.world.state.things.active(foe).map(|it| at.bearing(here) - it.body.yaw);
        let is_watched = off_gaze.is_some_and(|angle| angle.at_most(GAZE) == angle);
        if is_watched && self.distance_to(at) > POUNCE && !self.me.blocked {
            for goes_left in [memory.goes_left, !memory.goes_left] {
                let heading = if goes_left { bearing - FLANK } else { bearing + FLANK };
                if self.has_room_toward(heading) {
                    memory.goes_left = goes_left;
                    let turn = heading - self.me.body.yaw;
                    return Input { forward: Input::FULL, sprint: true, turn, ..Input::default() };
                }
            }
        }
        if self.distance_to(at) > self.comfort().1 {
            self.run_at(memory, at)
        } else {
            self.face(at)
        }
    }

    fn zigzag(&mut self, memory: &mut Memory, at: Point) -> Input {
        if self.distance_to(at) <= self.comfort().1 {
            return self.circle(memory, self.face(at));
        }
        let straight = self.run_at(memory, at);
        if memory.route.goal.is_some() || straight.strafe != 0 {
            return straight;
        }
        // Each is out of step with its neighbours.
        let leg = (self.world.state.now.0 + 7 * u32::from(self.index)) / ZIGZAG.0;
        Input { strafe: if leg.is_multiple_of(2) { Input::FULL } else { -Input::FULL }, ..straight }
    }

    /// What a mender that is awake does for the nearest of the wounded. Menders pass each other over,
    /// or two could not be killed.
    pub(super) fn mend(&mut self, memory: &mut Memory) -> Option<Input> {
        if self.temper.tactic != Tactic::Mend || matches!(memory.mood, Mood::Idle { .. }) {
            return None;
        }
        let (world, here) = (self.world, self.me.body.position);
        let needs_it = |it: &Character| {
            is_enemy(&world.level, it.kind)
                && it.health < world.level.kind(it.kind).max_health
                && traits(&world.level, it.kind).temper.tactic != Tactic::Mend
                && world.terrain(world.state.now).has_line_of_sight(here, it.body.position)
        };
        let wounded = world.state.things.living_near(here, WARD).filter(|(_, it)| needs_it(it));
        let at = wounded.map(|(_, it)| it.body.position).min_by_key(|at| here.distance(*at))?;
        let slot = *self.arsenal().start();
        Some(match self.is_in_reach(slot, at) {
            true => Input { select: Some(slot), trigger: true, ..self.face(at) },
            false => self.run_at(memory, at),
        })
    }
}
