//! Monsters. A brain's only output is an `Input`, which goes the same way as a player's.

mod enemy;
mod fight;
mod route;
mod senses;

use crate::World;
use crate::character::{Character, Driver, traits};
use crate::things::{Class, Index};
use cub3d_protocol::EntityId;
use cub3d_protocol::level::Controller;
use cub3d_sim::{Angle, Fixed, Input, Point, Tick, Ticks};
use enemy::Mood;
use route::Route;

/// A monster sleeps when it is idle and further than this, on either axis, from every player.
const WAKE_DISTANCE: Fixed = Fixed::from_cells(32.0);

/// How often each player wakes the monsters round about.
const WAKE_INTERVAL: Ticks = Ticks::from_millis(250);

/// For this long after a hit, an enemy knows where its attacker is.
const GRUDGE: Ticks = Ticks::from_millis(1_000);

/// A follower walks when it is further away than the first, and sprints beyond the second.
const FOLLOW_WALK: Fixed = Fixed::from_cells(2.0);
const FOLLOW_SPRINT: Fixed = Fixed::from_cells(4.0);

#[derive(Default)]
pub struct Brain {
    awake_until: Tick,
    mood: Mood,
    /// Its last attacker, and until when.
    grudge: Option<(EntityId, Tick)>,
    /// The way that it faced when it last had something to do.
    heading: Angle,
    has_cried: bool,
    last_sidestep: Tick,
    route: Route,
}

impl Brain {
    pub fn facing(heading: Angle) -> Brain {
        Brain { heading, ..Brain::default() }
    }
}

/// What a brain has to go on for one tick.
struct Thought<'a> {
    world: &'a World,
    index: Index,
    me: &'a Character,
    random: fastrand::Rng,
}

impl World {
    pub(crate) fn run_monsters(&mut self) {
        let on_duty = self.players.values().filter(|index| self.is_turn_of(**index, WAKE_INTERVAL));
        for player in on_duty.copied().collect::<Vec<_>>() {
            self.rouse_monsters_near(player);
        }
        let mut awake = std::mem::take(&mut self.awake);
        awake.retain(|monster| self.run_monster(*monster));
        self.awake.append(&mut awake);
    }

    pub(crate) fn rouse_monsters_near(&mut self, player: Index) {
        if self.things.character(player).is_absent() {
            return;
        }
        let near = self.things.near_of(Class::Monster, self.things.position(player), WAKE_DISTANCE);
        for monster in near.collect::<Vec<_>>() {
            self.rouse(monster);
        }
    }

    pub(crate) fn provoke(&mut self, victim: Index, attacker: EntityId) {
        if let Driver::Monster(brain) = &mut self.things.character_mut(victim).driver {
            brain.grudge = Some((attacker, self.now + GRUDGE));
            self.rouse(victim);
        }
    }

    fn rouse(&mut self, monster: Index) {
        let character = self.things.character_mut(monster);
        if character.is_alive()
            && traits(&self.level, character.kind).controller != Controller::None
            && let Driver::Monster(brain) = &mut character.driver
        {
            brain.awake_until = self.now + WAKE_INTERVAL + WAKE_INTERVAL;
            self.awake.insert(monster);
        }
    }

    /// False once it is dead or asleep.
    fn run_monster(&mut self, index: Index) -> bool {
        let character = self.things.character_mut(index);
        let is_alive = character.is_alive();
        let Driver::Monster(brain) = &mut character.driver else { return false };
        if !is_alive || (self.now > brain.awake_until && matches!(brain.mood, Mood::Idle { .. })) {
            return false;
        }
        let mut brain = std::mem::take(brain);
        let random = self.random.fork();
        let mut thought = Thought { world: self, index, me: self.things.character(index), random };
        let input = match traits(&self.level, thought.me.kind).controller {
            Controller::Enemy => thought.hunt(&mut brain),
            _ => thought.follow(),
        };
        self.things.character_mut(index).driver = Driver::Monster(brain);
        self.act(index, input, self.now, self.now);
        true
    }

    /// Spreads over the ticks work that each character does once in an interval.
    fn is_turn_of(&self, index: Index, interval: Ticks) -> bool {
        self.now.0 % interval.0 == u32::from(index) % interval.0
    }
}

impl Thought<'_> {
    /// All of `AI_DUMB`.
    fn follow(&self) -> Input {
        let leader = self.players_near().min_by_key(|(_, it)| self.distance_to(it.body.position));
        let Some(goal) = leader.map(|(_, it)| it.body.position) else { return Input::default() };
        Input {
            forward: if self.distance_to(goal) > FOLLOW_WALK { Input::FULL } else { 0 },
            sprint: self.distance_to(goal) > FOLLOW_SPRINT,
            ..self.face(goal)
        }
    }

    fn players_near(&self) -> impl Iterator<Item = (Index, &Character)> {
        let things = &self.world.things;
        (things.near_of(Class::Player, self.me.body.position, WAKE_DISTANCE))
            .map(|index| (index, things.character(index)))
            .filter(|(_, player)| player.is_alive())
    }

    fn distance_to(&self, point: Point) -> Fixed {
        self.me.body.position.distance(point)
    }

    fn face(&self, point: Point) -> Input {
        Input { turn: self.me.body.position.bearing(point) - self.me.body.yaw, ..Input::default() }
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.random.u32(..100) < percent
    }
}
