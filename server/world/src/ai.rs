//! Monsters. A brain's only output is an `Input`, which goes the same way as a player's.

use crate::World;
use crate::difficulty::Tuning;
use crate::state::{Character, Class, Driver, Index, Memory, Mood, Navigation, traits};
use cub3d_protocol::EntityId;
use cub3d_protocol::level::{Controller, ItemEffect};
use cub3d_sim::{
    Angle, Cell, EIGHT_WAYS, Fixed, Flood, Input, MAX_RANGE, Point, TICKS_PER_SECOND, Tick, Ticks,
    Tile, cells_along,
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// A monster sleeps when it is idle and further than this, on either axis, from every player.
const WAKE_DISTANCE: Fixed = Fixed::from_cells(32.0);

/// How often each player wakes the monsters round about.
const WAKE_INTERVAL: Ticks = Ticks::from_millis(250);

/// How long an enemy knows where its attacker is, after a hit.
const GRUDGE: Ticks = Ticks::from_millis(1_000);

/// A follower walks when it is further away than the first, and sprints beyond the second.
const FOLLOW_WALK: Fixed = Fixed::from_cells(2.0);
const FOLLOW_SPRINT: Fixed = Fixed::from_cells(4.0);

/// What a brain has to go on for one tick.
struct Thought<'a> {
    world: &'a World,
    index: Index,
    me: &'a Character,
    random: Pcg32,
}

impl World {
    pub(crate) fn run_monsters(&mut self) {
        let on_duty =
            self.state.players.values().filter(|index| self.is_turn_of(**index, WAKE_INTERVAL));
        for player in on_duty.copied().collect::<Vec<_>>() {
            self.rouse_monsters_near(player);
        }
        let mut awake = std::mem::take(&mut self.state.awake);
        awake.retain(|monster| self.run_monster(*monster));
        self.state.awake.append(&mut awake);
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

    pub(crate) fn provoke(&mut self, victim: Index, attacker: EntityId) {
        if let Driver::Monster(memory) = &mut self.state.things.character_mut(victim).driver {
            memory.grudge = Some((attacker, self.state.now + GRUDGE));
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
    fn run_monster(&mut self, index: Index) -> bool {
        let character = self.state.things.character_mut(index);
        let is_alive = character.is_alive();
        let Driver::Monster(memory) = &mut character.driver else { return false };
        if !is_alive
            || (self.state.now > memory.awake_until && matches!(memory.mood, Mood::Idle { .. }))
        {
            return false;
        }
        let mut memory = std::mem::take(memory);
        let random = Pcg32::from_rng(&mut self.state.random);
        let mut thought = Thought { world: self, index, me: self.character(index), random };
        let input = match traits(&self.level, thought.me.kind).controller {
            Controller::Enemy => thought.hunt(&mut memory),
            _ => thought.follow(),
        };
        let input = thought.shy_of_harm(input);
        self.state.things.character_mut(index).driver = Driver::Monster(memory);
        self.act(index, input, self.state.now, self.state.now);
        true
    }

    /// Spreads over the ticks work that each character does once in an interval.
    fn is_turn_of(&self, index: Index, interval: Ticks) -> bool {
        self.state.now.0 % interval.0 == u32::from(index) % interval.0
    }
}

const SEARCH_TIME: Ticks = Ticks::from_millis(10_000);
/// The chance in each idle tick of a glance to the other side.
const GLANCE_PERCENT: u32 = 1;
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

    /// The input, less a step on to floor that hurts.
    fn shy_of_harm(&self, input: Input) -> Input {
        let (world, body) = (self.world, self.me.body);
        let here = body.position.cell();
        if !world.has_damaging_floor || world.hurts(here) {
            return input;
        }
        let (next, _) = body.walk(input, world.gait(self.me), world.terrain(world.state.now), &[]);
        if world.hurts(next.position.cell()) {
            Input { forward: 0, strafe: 0, ..input }
        } else {
            input
        }
    }

    fn players_near(&self) -> impl Iterator<Item = (Index, &Character)> {
        let things = &self.world.state.things;
        (things.near_of(Class::Player, self.me.body.position, WAKE_DISTANCE))
            .map(|index| (index, things.character(index)))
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
        let input = match memory.mood {
            Mood::Idle { glance } => return self.idle(memory, glance),
            Mood::Fighting { seen_at, since, .. } => self.fight(memory, seen_at, since),
            Mood::Searching { goal, .. } => {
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

// What an enemy knows of players. Unless it is one of a wave, it knows nothing of one that it
// neither sees nor hears.

const VIEW_CONE: Angle = Angle::from_degrees(120.0);

/// How far sounds carry, through walls too.
const SPRINT_EARSHOT: Fixed = Fixed::from_cells(5.0);
const ITEM_EARSHOT: Fixed = Fixed::from_cells(10.0);

/// How often an enemy that has nobody in sight looks for somebody.
const LOOK_INTERVAL: Ticks = Ticks::from_millis(100);

enum Contact {
    Seen(EntityId, Point),
    Heard(Point),
}

impl Thought<'_> {
    fn sense(&self, memory: &Memory) -> Option<Contact> {
        let (things, now) = (&self.world.state.things, self.world.state.now);
        let locate = |id| Some(self.turn_to(id, things.active(id)?.body.position));
        let attacker =
            memory.grudge.filter(|(_, until)| now < *until).and_then(|(id, _)| locate(id));
        if let Some(Contact::Seen(..)) = attacker {
            return attacker;
        }
        if let Mood::Fighting { target, .. } = memory.mood
            && let Some(seen @ Contact::Seen(..)) = locate(target)
        {
            return Some(seen);
        }
        if attacker.is_some() || !self.world.is_turn_of(self.index, LOOK_INTERVAL) {
            return attacker;
        }
        self.players_near()
            .filter_map(|(index, player)| {
                let (at, is_heard) = (player.body.position, self.hears(player));
                if !is_heard && !self.me.body.has_in_cone(VIEW_CONE, at) {
                    return None;
                }
                let contact = self.turn_to(things.id(index), at);
                let is_unseen = matches!(contact, Contact::Heard(_));
                (is_heard || !is_unseen).then(|| ((is_unseen, self.distance_to(at)), contact))
            })
            .min_by_key(|(rank, _)| *rank)
            .map(|(_, contact)| contact)
    }

    /// What it would make of a player by looking that way.
    fn turn_to(&self, player: EntityId, at: Point) -> Contact {
        match self.world.terrain(self.world.state.now).has_line_of_sight(self.me.body.position, at)
        {
            true => Contact::Seen(player, at),
            false => Contact::Heard(at),
        }
    }

    fn hears(&self, character: &Character) -> bool {
        let carries = |made: Option<Tick>, earshot| {
            made.is_some_and(|made| self.world.state.now - made < LOOK_INTERVAL)
                && self.distance_to(character.body.position) <= earshot
        };
        character.player().is_some_and(|player| {
            carries(player.last_sprint, SPRINT_EARSHOT) || carries(player.last_use, ITEM_EARSHOT)
        })
    }
}

// What an enemy does with a player in sight.

/// How far to one side of its target an attack that is aimed wide goes.
const MISS_BY: Fixed = Fixed::from_cells(0.5);

/// How far from its `OPTIMAL_PROXIMITY` it is content to stand.
const SLACK: Fixed = Fixed::from_cells(1.5);

const SIDESTEP_INTERVAL: Ticks = Ticks::from_millis(2_500);

impl Thought<'_> {
    fn fight(&mut self, memory: &mut Memory, target: Point, since: Tick) -> Input {
        let (hands, facing) = (self.me.hands, self.face(target));
        let has_cry = hands.slots[0].is_some() && hands.slots[1].is_some();
        if has_cry && !std::mem::replace(&mut memory.has_cried, true) {
            return Input { trigger: true, ..facing };
        }
        if hands.cooldown > Ticks(0) {
            return facing;
        }
        let slot = u8::from(hands.slots[1].is_some());
        let weapon = hands.slots[usize::from(slot)].map(|item| self.world.level.item(item));
        let range = match weapon.map(|weapon| weapon.effect) {
            Some(ItemEffect::Weapon { range: Some(range), .. }) => range,
            _ => MAX_RANGE,
        };
        let (distance, now) = (self.distance_to(target), self.world.state.now);
        let &Tuning { reaction, attack_percent, miss_percent, .. } = &self.world.tuning;
        if now - since >= reaction && distance <= range && self.chance(attack_percent) {
            let beside = target.toward(self.me.body.yaw + facing.turn + Angle::SOUTH, MISS_BY);
            let aim = if self.chance(miss_percent) { self.face(beside) } else { facing };
            return Input { select: Some(slot), trigger: true, ..aim };
        }

        let proximity = traits(&self.world.level, self.me.kind).optimal_proximity;
        let furthest = (proximity + SLACK).min(range);
        if distance > furthest {
            let charge = self.walk_toward(&mut memory.route, target);
            Input { sprint: true, ..charge.unwrap_or(facing) }
        } else if distance < (proximity - SLACK).min(furthest - SLACK) {
            Input { forward: -Input::FULL, ..facing }
        } else if now - since.max(memory.last_sidestep) >= SIDESTEP_INTERVAL {
            memory.last_sidestep = now;
            Input { strafe: self.either_side(), ..facing }
        } else {
            facing
        }
    }
}

// Getting somewhere: straight while that works, and else by a path, through doors.

/// How near counts as being there.
const ARRIVAL: Fixed = Fixed::from_cells(0.25);

/// The least time between one monster's searches for a path.
const PLAN_INTERVAL: Ticks = Ticks::from_millis(500);

/// How long it sidles along something that is in its way.
const DODGE_TIME: Ticks = Ticks::from_millis(250);

impl Thought<'_> {
    /// Gives none if the monster is as near as it can get.
    fn walk_toward(&mut self, route: &mut Navigation, goal: Point) -> Option<Input> {
        let (here, now) = (self.me.body.position, self.world.state.now);
        if self.distance_to(goal) <= ARRIVAL {
            return None;
        }
        let is_floor = |cell| self.world.walkway(cell) == Tile::Floor;
        let is_plain = cells_along(here, goal).all(|cell| cell == goal.cell() || is_floor(cell));
        let mut waypoint = goal;
        if is_plain && self.world.grid.tile(goal.cell()) != Tile::Door {
            route.goal = None;
        } else {
            let is_astray = |next: &Cell| !here.is_within(Fixed::from_cells(1.5), next.centre());
            // Where walls move, a path does not stay true.
            let is_stale = !self.world.mechanisms.is_empty() && now >= route.next_plan;
            if is_stale
                || route.goal != Some(goal.cell())
                || route.path.last().is_some_and(is_astray)
            {
                if now >= route.next_plan {
                    self.plan(route, goal.cell());
                } else if route.goal.is_none() || route.path.is_empty() {
                    return Some(self.advance(route, goal));
                }
            }
            route.path.pop_if(|next| here.is_within(ARRIVAL, next.centre()));
            let next = *route.path.last()?;
            if let Some(input) = self.open_door(next) {
                return Some(input);
            }
            waypoint = next.centre();
        }
        Some(self.advance(route, waypoint))
    }

    fn either_side(&mut self) -> i8 {
        if self.random.random() { Input::FULL } else { -Input::FULL }
    }

    fn plan(&self, route: &mut Navigation, goal: Cell) {
        let start = self.me.body.position.cell();
        // A path can end on a teleporter, which is as good as the cell that it leads to.
        let landing = |cell| if cell == start { cell } else { self.world.landing(cell) };
        let remoteness =
            |cell| (landing(cell).x - goal.x).pow(2) + (landing(cell).y - goal.y).pow(2);
        let can_step = |from: Cell, to: Cell| {
            let is_last = || landing(to) != to && (from.x == to.x || from.y == to.y);
            landing(from) == from && (self.world.can_step(from, to) || is_last())
        };
        let (mut flood, mut best) = (flood_from(start), start);
        while landing(best) != goal
            && let Some(cell) = flood.next(can_step)
        {
            best = std::cmp::min_by_key(best, cell, |cell| remoteness(*cell));
        }
        route.goal = Some(goal);
        route.path = flood.path_back(best).collect();
        route.next_plan = self.world.state.now + PLAN_INTERVAL;
    }

    /// What to do if a door stands in the next cell and is not yet open.
    fn open_door(&self, cell: Cell) -> Option<Input> {
        let terrain = self.world.terrain(self.world.state.now);
        if terrain.grid.tile(cell) != Tile::Door || terrain.is_door_fully_open(cell) {
            return None;
        }
        let is_facing_it = terrain.cell_in_reach(self.me.body) == Some(cell);
        let facing = self.face(cell.centre());
        let action = terrain.blocks_sight(cell) && is_facing_it && facing.turn.0 == 0;
        (is_facing_it || facing.turn.0 != 0).then_some(Input { action, ..facing })
    }

    fn advance(&mut self, route: &mut Navigation, waypoint: Point) -> Input {
        let now = self.world.state.now;
        if self.me.blocked && now >= route.dodge.1 {
            route.dodge = (self.either_side(), now + DODGE_TIME);
        }
        let strafe = if now < route.dodge.1 { route.dodge.0 } else { 0 };
        Input { forward: Input::FULL, strafe, ..self.face(waypoint) }
    }
}

/// A search keeps this near its start, so it costs no more on a larger map.
const RADIUS: i32 = 32;

pub fn flood_from(start: Cell) -> Flood<8> {
    let side = 2 * RADIUS + 1;
    let mut flood = Flood::new(start.offset(-RADIUS, -RADIUS), side, side, EIGHT_WAYS);
    flood.start_at(start);
    flood
}

impl World {
    pub(crate) fn can_step(&self, from: Cell, to: Cell) -> bool {
        let is_floor = |cell| matches!(self.walkway(cell), Tile::Floor | Tile::Curtain);
        if from.x != to.x && from.y != to.y {
            return [to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)]
                .into_iter()
                .all(is_floor);
        }
        is_floor(to)
            || (self.grid.tile(to) == Tile::Door && self.is_way_through(to))
            || (self.hurts(from) && self.hurts(to))
    }

    /// The cell's tile now. Floor that hurts or teleports is in the way, as a railing is.
    fn walkway(&self, cell: Cell) -> Tile {
        match self.terrain(self.state.now).tile(cell) {
            Tile::Floor if self.hurts(cell) || self.landing(cell) != cell => Tile::Railing,
            tile => tile,
        }
    }

    /// A door that is secret or never closes is no way through until a player has opened it.
    fn is_way_through(&self, cell: Cell) -> bool {
        let World { grid, state, level, .. } = self;
        grid.door_at(cell).is_some_and(|door| {
            let is_plain = grid.door_timing(door).closeable && !self.is_secret(door);
            state.doors.is_ajar(door)
                || (is_plain && level.kind_at(cell).targetable && !self.is_locked(cell))
        })
    }
}
