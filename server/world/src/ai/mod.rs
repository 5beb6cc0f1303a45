//! Monsters. A brain's only output is an `Input`, which goes the same way as a player's.

mod crowd;
mod deeds;
mod fight;
mod paths;
mod senses;

pub use deeds::CHARGE;
pub use paths::flood_from;

use crate::World;
use crate::state::{Blame, Character, Class, Deed, Driver, Index, Memory, Mood, Stride, traits};
use crowd::Turns;
use cub3d_protocol::EventKind;
use cub3d_protocol::level::{Controller, Stance, Tactic, Temper};
use cub3d_sim::{Angle, Fixed, Input, Point, TICKS_PER_SECOND, Ticks, Tile};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use senses::Contact;

/// A monster sleeps when it is idle and further than this, on either axis, from every player.
const WAKE_DISTANCE: Fixed = Fixed::from_cells(32.0);

/// How often each player wakes the monsters round about.
const WAKE_INTERVAL: Ticks = Ticks::from_millis(250);

/// How long an enemy knows where its attacker is, after a hit.
const GRUDGE: Ticks = Ticks::from_millis(1_000);

/// How long a hard hit makes it reel, and how long until another can.
const FLINCH: Ticks = Ticks::from_millis(250);
const FLINCH_INTERVAL: Ticks = Ticks::from_millis(900);
/// How long a boss reels at the end of a phase.
const STAGGER: Ticks = Ticks::from_millis(1_200);

/// A follower walks when it is further away than the first, and sprints beyond the second.
const FOLLOW_WALK: Fixed = Fixed::from_cells(2.0);
const FOLLOW_SPRINT: Fixed = Fixed::from_cells(4.0);

/// What a brain has to go on for one tick.
struct Thought<'a> {
    world: &'a World,
    index: Index,
    me: &'a Character,
    temper: &'a Temper,
    /// Those who are present, and where. They are far fewer than the things round about.
    players: &'a [(Index, Point)],
    random: Pcg32,
    /// The time until its next.
    interval: Ticks,
}

impl World {
    pub(crate) fn run_monsters(&mut self) {
        let on_duty =
            self.state.players.values().filter(|index| self.is_turn_of(**index, WAKE_INTERVAL));
        for player in on_duty.copied().collect::<Vec<_>>() {
            self.rouse_monsters_near(player);
        }
        if self.state.awake.is_empty() {
            return;
        }
        let mut awake = std::mem::take(&mut self.state.awake);
        let turns = Turns::among(awake.len());
        let players =
            Vec::from_iter(self.present_bodies().map(|(index, it)| (index, it.body.position)));
        awake.retain(|&monster| {
            !self.is_turn_of(monster, turns.moving) || self.run_monster(monster, &players, turns)
        });
        awake.extend(&self.state.awake);
        self.state.awake = awake;
    }

    pub(crate) fn rouse_monsters_near(&mut self, player: Index) {
        if self.character(player).is_absent() {
            return;
        }
        let near = self.state.things.near_of(
            Class::Monster,
            self.state.things.position(player),
            WAKE_DISTANCE,
        );
        for monster in near.collect::<Vec<_>>() {
            self.rouse(monster);
        }
    }

    /// A monster that lives turns on a player or a rival who has hurt it, and may reel.
    pub(crate) fn react_to_wound(
        &mut self,
        victim: Index,
        by: Blame,
        damage: u32,
        ends_phase: bool,
    ) {
        let (things, now) = (&mut self.state.things, self.state.now);
        let temper = &traits(&self.level, things.character(victim).kind).temper;
        let attacker = things.active(by.entity).map(|it| &traits(&self.level, it.kind).temper);
        let is_rival = !temper.is_boss() && attacker.is_some_and(|it| it.is_rival_of(temper));
        let Some(memory) = things.character_mut(victim).memory_mut() else { return };
        let is_hard = temper.flinch_damage.is_some_and(|least| damage >= least);
        let is_charging = matches!(memory.deed, Some((Deed::Charging(_), _)));
        if ends_phase {
            (memory.deed, memory.has_cried) = (Some((Deed::Reeling, now + STAGGER)), false);
        } else if is_hard && !is_charging && now >= memory.steady_until {
            let until = match memory.deed {
                Some((Deed::Reeling, until)) => until.max(now + FLINCH),
                _ => now + FLINCH,
            };
            (memory.deed, memory.steady_until) =
                (Some((Deed::Reeling, until)), now + FLINCH_INTERVAL);
        }
        if by.player.is_some() || is_rival {
            memory.grudge = Some((by.entity, now + GRUDGE));
            self.rouse(victim);
        }
    }

    pub(crate) fn rouse(&mut self, monster: Index) {
        let character = self.state.things.character_mut(monster);
        if character.is_alive()
            && traits(&self.level, character.kind).controller != Controller::None
            && let Driver::Monster(memory) = &mut character.driver
        {
            memory.awake_until = self.state.now + WAKE_INTERVAL + WAKE_INTERVAL;
            self.state.awake.insert(monster);
        }
    }

    /// False once it is dead or asleep.
    fn run_monster(&mut self, index: Index, players: &[(Index, Point)], turns: Turns) -> bool {
        let (Turns { thinking: interval, moving }, now) = (turns, self.state.now);
        let is_turn = self.is_turn_of(index, interval);
        let character = self.state.things.character_mut(index);
        let is_alive = character.is_alive();
        let Driver::Monster(memory) = &mut character.driver else { return false };
        if !is_alive
            || (self.state.now > memory.awake_until && matches!(memory.mood, Mood::Idle { .. }))
        {
            return false;
        }
        if !is_turn && memory.deed.is_none() {
            let input = memory.stride.into();
            let input = self.shy_of_harm(self.character(index), input, moving);
            self.act(index, (input, moving), now, now);
            return true;
        }
        let mut memory = std::mem::take(memory);
        let random = Pcg32::from_rng(&mut self.state.random);
        let (me, old_deed) = (self.character(index), memory.deed);
        let traits = traits(&self.level, me.kind);
        let mut thought =
            Thought { world: self, index, me, temper: &traits.temper, players, random, interval };
        let input = match traits.controller {
            Controller::Enemy => thought.hunt(&mut memory),
            _ => {
                memory.deed = None;
                thought.follow()
            }
        };
        // A charge can be led into anything.
        let is_charging = matches!(memory.deed, Some((Deed::Charging(_), _)));
        let input = if is_charging { input } else { self.shy_of_harm(me, input, moving) };
        memory.stride = if interval > Ticks(1) { input.into() } else { Stride::default() };
        let warning = match memory.deed.filter(|_| memory.deed != old_deed) {
            Some((Deed::WindingUp(slot), _)) => me.hands.slots[usize::from(slot)],
            _ => None,
        };
        let mood = memory.mood;
        self.state.things.character_mut(index).driver = Driver::Monster(memory);
        warning.into_iter().for_each(|weapon| self.report(index, EventKind::WoundUp(weapon)));
        if let Mood::Fighting { target, seen_at, since } = mood
            && since == self.state.now
            && self.character(target.index).player().is_some()
        {
            self.call_for_help(index, seen_at);
        }
        self.act(index, (input, moving), now, now);
        true
    }

    /// Sends the idle enemies that the caller can see to where it has seen a player.
    fn call_for_help(&mut self, caller: Index, goal: Point) {
        let (things, terrain) = (&self.state.things, self.terrain(self.state.now));
        let traits_of = |index| traits(&self.level, things.character(index).kind);
        let (from, radius) = (things.position(caller), traits_of(caller).temper.call_radius);
        let called = things.near_of(Class::Monster, from, radius).filter(|index| {
            let (traits, at) = (traits_of(*index), things.position(*index));
            traits.controller == Controller::Enemy
                && traits.temper.stance != Stance::Ambush
                && terrain.has_line_of_sight(from, at)
        });
        let until = self.state.now + SEARCH_TIME;
        for index in called.collect::<Vec<_>>() {
            let memory = self.state.things.character_mut(index).memory_mut();
            if let Some(memory) = memory.filter(|it| matches!(it.mood, Mood::Idle { .. })) {
                memory.mood = Mood::Searching { goal, until };
                self.rouse(index);
            }
        }
    }

    /// The input, less a step on to floor that hurts.
    fn shy_of_harm(&self, monster: &Character, input: Input, span: Ticks) -> Input {
        if !self.has_damaging_floor || self.hurts(monster.body.position.cell()) {
            return input;
        }
        let terrain = self.terrain(self.state.now);
        let (next, _) = monster.body.walk(input, self.gait(monster, span), terrain, &[]);
        if self.hurts(next.position.cell()) {
            Input { forward: 0, strafe: 0, ..input }
        } else {
            input
        }
    }

    /// Spreads over the ticks work that each character does once in an interval.
    fn is_turn_of(&self, index: Index, interval: Ticks) -> bool {
        self.state.now.0 % interval.0 == u32::from(index) % interval.0
    }
}

const SEARCH_TIME: Ticks = Ticks::from_millis(10_000);
/// The chance in each idle tick of a glance to the other side.
const GLANCE_PERCENT: u32 = 1;
const TURNING_POINT: Fixed = Fixed::from_cells(0.1);
const GLANCE: Angle = Angle::from_degrees(90.0);
const IDLE_TURN: Angle = Angle::from_degrees(120.0 / TICKS_PER_SECOND as f64);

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
        let (state, here) = (&self.world.state, self.me.body.position);
        let near = self.players.iter().filter(move |(_, at)| at.is_within(WAKE_DISTANCE, here));
        near.map(|(index, _)| (*index, state.things.character(*index)))
            .filter(|(_, player)| player.is_alive())
    }

    /// However far away.
    fn nearest_player(&self) -> Option<Point> {
        let standing = self.world.present_players().filter(|player| player.is_alive());
        standing.map(|player| player.body.position).min_by_key(|at| self.distance_to(*at))
    }

    fn distance_to(&self, point: Point) -> Fixed {
        self.me.body.position.distance(point)
    }

    fn face(&self, point: Point) -> Input {
        Input { turn: self.me.body.position.bearing(point) - self.me.body.yaw, ..Input::default() }
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.random.random_range(0..100_u32) < percent
    }

    // An `ENEMY` fights whom it sees, searches where it last saw or heard somebody, and else idles.

    fn hunt(&mut self, memory: &mut Memory) -> Input {
        memory.mood = self.next_mood(memory);
        let holds_post = self.temper.tactic == Tactic::Snipe && !memory.is_raider;
        let input = match (self.carry_on(memory).or_else(|| self.mend(memory)), memory.mood) {
            (Some(input), _) => input,
            (_, Mood::Idle { .. }) if self.temper.stance == Stance::Patrol => self.patrol(),
            (_, Mood::Idle { .. }) if self.temper.stance == Stance::Ambush => Input::default(),
            (_, Mood::Idle { glance }) => return self.idle(memory, glance),
            (_, Mood::Fighting { target, seen_at, since }) => {
                self.fight(memory, (target, seen_at), since)
            }
            (_, Mood::Searching { goal, .. }) if holds_post => self.face(goal),
            (_, Mood::Searching { goal, .. }) => {
                self.walk_toward(&mut memory.route, goal).unwrap_or_else(|| {
                    memory.mood = Mood::default();
                    Input::default()
                })
            }
        };
        memory.heading = self.me.body.yaw + input.turn;
        input
    }

    fn next_mood(&self, memory: &Memory) -> Mood {
        let now = self.world.state.now;
        let search = |goal| Mood::Searching { goal, until: now + SEARCH_TIME };
        let scent = || self.nearest_player().filter(|_| memory.is_raider).map(Contact::Heard);
        match (self.sense(memory).or_else(scent), memory.mood) {
            (Some(Contact::Seen(target, seen_at)), Mood::Fighting { since, .. }) => {
                Mood::Fighting { target, seen_at, since }
            }
            (Some(Contact::Seen(target, seen_at)), _) => {
                Mood::Fighting { target, seen_at, since: now }
            }
            (Some(Contact::Heard(noise)), _) => search(noise),
            (None, Mood::Fighting { target, seen_at, .. }) => {
                let Some(target) = self.world.state.things.active(target) else {
                    return Mood::default();
                };
                // One who vanishes on a teleporter is followed through it.
                let at = target.body.position;
                let leads_there = |cell| cell != at.cell() && self.world.landing(cell) == at.cell();
                search(if seen_at.cell().around(1).any(leads_there) { at } else { seen_at })
            }
            (None, Mood::Searching { until, .. }) if now >= until => Mood::default(),
            (None, mood) => mood,
        }
    }

    /// Walks straight on, and at the end of its way turns right, or else left, or else back.
    fn patrol(&self) -> Input {
        let (here, quarter) = (self.me.body.position, Angle::SOUTH.0);
        let ahead = Angle((self.me.body.yaw + Angle(quarter / 2)).0 / quarter * quarter);
        let cell_to = |turn: Angle| here.cell().centre().toward(ahead + turn, Fixed::ONE).cell();
        let is_open = |turn: &Angle| self.world.walkway(cell_to(*turn)) == Tile::Floor;
        let turns = [Angle::EAST, Angle::SOUTH, Angle::NORTH, Angle::WEST];
        // It turns in the middle of a cell, so that it clears the corner.
        let is_short =
            !is_open(&Angle::EAST) && !here.is_within(TURNING_POINT, here.cell().centre());
        match turns.into_iter().skip(if self.me.blocked { 1 } else { 0 }).find(is_open) {
            Some(_) if is_short && !self.me.blocked => {
                Input { forward: Input::FULL, ..self.face(here.cell().centre()) }
            }
            Some(turn) => Input { forward: Input::FULL, ..self.face(cell_to(turn).centre()) },
            None => Input::default(),
        }
    }

    fn idle(&mut self, memory: &mut Memory, glance: Angle) -> Input {
        let turn = memory.heading + glance - self.me.body.yaw;
        if turn == Angle(0) && self.chance(GLANCE_PERCENT) {
            let glance = if glance == GLANCE { Angle(0) - GLANCE } else { GLANCE };
            memory.mood = Mood::Idle { glance };
        }
        // A guard looks from side to side by way of its heading, not over its shoulder.
        let turn = if turn == Angle::WEST { glance } else { turn };
        Input { turn: turn.at_most(IDLE_TURN), ..Input::default() }
    }
}
