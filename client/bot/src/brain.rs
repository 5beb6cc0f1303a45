//! Chooses, tick by tick, between fighting, hunting, fetching, its duty and exploring.

use crate::Skill;
use crate::company::Company;
use crate::duty::Duty;
use crate::fight::Fight;
use crate::jam::{Jam, Remedy};
use crate::roam::Roam;
use crate::route::{Footing, Route};
use crate::skill::steer;
use crate::weapon::{Quarry, Weapon};
use cub3d_core::{Game, Session, Usable};
use cub3d_protocol::level::{Controller, Level, Tactic};
use cub3d_protocol::{Activity, Entity, EntityId, Figure, Request, SeatState, Sides};
use cub3d_sim::{Cell, Fixed, Input, Point};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::sync::{Arc, Weak};

/// The ticks between two looks for a target.
const LOOK_INTERVAL: u32 = 6;
const SIGHT: Fixed = Fixed::from_cells(20.0);
const AT_ITS_THROAT: Fixed = Fixed::from_cells(2.5);
/// How many cells a search may look at: for a foe, for a drop, for one on the way, and for a duty.
const HUNT_CELLS: usize = 600;
const FETCH_CELLS: usize = 300;
const DETOUR_CELLS: usize = 24;
const DUTY_CELLS: usize = 65_536;
/// How long it does without a duty to which it has found no way.
const SEARCH_RETRY_TICKS: u32 = 120;
/// How long it waits before it goes after a person, and before it asks again.
const RIDE_DELAY_TICKS: u32 = 60;
const RIDE_RETRY_TICKS: u32 = 300;
const LEAVING_STEPS: u32 = 5;

pub struct Brain {
    skill: Skill,
    rng: Pcg32,
    company: Company,
    /// What its plans were made for.
    level: Weak<Level>,
    body: EntityId,
    ticks: u32,
    duty: Option<Duty>,
    /// The ticks before which it looks for no way to its duty, and asks for no ride.
    next_search: u32,
    next_ride: u32,
    roam: Roam,
    route: Route,
    fetching: bool,
    exit: Option<Cell>,
    /// The switch that it last set out for.
    switch: Option<Cell>,
    fight: Option<Fight>,
    jam: Jam,
}

impl Brain {
    pub fn new(skill: Skill, seed: u64) -> Brain {
        let mut rng = Pcg32::seed_from_u64(seed);
        Brain {
            skill,
            ticks: rng.random_range(0..LOOK_INTERVAL),
            rng,
            company: Company::default(),
            duty: None,
            next_search: 0,
            next_ride: 0,
            level: Weak::new(),
            body: EntityId::default(),
            roam: Roam::default(),
            route: Route::default(),
            fetching: false,
            exit: None,
            switch: None,
            fight: None,
            jam: Jam::default(),
        }
    }

    /// Call this each frame. The bot learns whom it plays with and for what, and in a campaign it
    /// goes after the people who have left its map.
    pub fn confer(&mut self, session: &mut Session, seat: u8) {
        session.play_as_bot();
        self.company.follow(session, seat);
        let is_campaign = session.game().is_some_and(|game| game.mode().is_campaign);
        let is_left_behind = is_campaign && self.exit.is_none() && self.company.people.is_empty();
        match self.company.person_elsewhere.filter(|_| is_left_behind) {
            Some(person) if self.ticks >= self.next_ride => {
                session.request(Request::GoToPlayer(person));
                self.next_ride = self.ticks + RIDE_RETRY_TICKS;
            }
            Some(_) => {}
            None => self.next_ride = self.ticks + RIDE_DELAY_TICKS,
        }
    }

    /// Left to itself a bot rides no elevator, which would take it from those that it plays with.
    /// Given one's cell, it fights its way there, looking for keys and switches while the way is
    /// locked.
    pub fn head_for(&mut self, elevator: Option<Cell>) {
        self.exit = elevator;
    }

    /// The one entity that it needs to see between snapshots. It picks one before it aims.
    pub fn foe(&self) -> Option<EntityId> {
        self.fight.as_ref().map(|fight| fight.foe)
    }

    /// One tick's input.
    pub fn think(&mut self, game: &Game, seat: u8) -> Input {
        let Some(me) = game.seat(seat) else { return Input::default() };
        self.ticks += 1;
        if self.level.as_ptr() != Arc::as_ptr(game.level()) {
            (self.level, self.roam, self.route) =
                (Arc::downgrade(game.level()), Roam::default(), Route::default());
        }
        if std::mem::replace(&mut self.body, me.entity) != me.entity {
            (self.route, self.fight, self.switch) = (Route::default(), None, None);
            self.roam.tried.clear();
            // A death alone takes the map back to a save, where switches and triggers are as they were.
            if game.mode().is_campaign && !has_team_mates(game, me) {
                self.roam = Roam::default();
            }
        }
        if me.is_dead() {
            return Input { trigger: self.rng.random_range(0..20_u32) == 0, ..Input::default() };
        }
        if self.ticks.is_multiple_of(LOOK_INTERVAL) {
            self.look(game, me);
        }
        let attack = self.attack(game, me);
        let input = attack.filter(|_| !self.is_pressed(me)).or_else(|| self.work(game, seat, me));
        let input = input.or_else(|| self.route.follow(game, (seat, me.body), attack, self.skill));
        let input = match input.or(attack) {
            // One that stands at its post is not stuck.
            None if self.duty.is_some() => Input::default(),
            input => self.get_unstuck(game, me, input.unwrap_or_default()),
        };
        let mut input = self.route.keep_dry(game, me.body, input);
        // Two who press at once would open a door and shut it again, for ever.
        input.action &= self.rng.random_range(0..6_u32) == 0;
        input.trigger &= !me.hands.trigger_locked;
        input.action |= me.can_revive;
        input
    }

    fn look(&mut self, game: &Game, me: &SeatState) {
        let here = me.body.position;
        self.roam.visit(game, here.cell());
        self.duty = Duty::of(&self.company, game, here).filter(|_| self.exit.is_none());
        let is_pressed = self.is_pressed(me);
        let foe = self.choose_foe(game, me);
        let fight = self.fight.take();
        self.fight = foe.map(|(id, _)| fight.filter(|it| it.foe == id).unwrap_or(Fight::new(id)));
        match foe {
            // The bot follows this route if the foe is out of reach, or gets out of sight.
            Some((_, at)) if !is_pressed => {
                if self.route.goal().is_none_or(|goal| !goal.centre().is_within(Fixed::ONE, at)) {
                    let is_there = |cell, _| cell == at.cell();
                    let start = (here.cell(), Footing::Dry);
                    let hunt = Route::find(game, start, HUNT_CELLS, &mut self.rng, is_there);
                    (self.route, self.fetching) = (hunt.unwrap_or_default(), false);
                }
            }
            _ if self.fetching && self.route.goal().is_some() => {}
            _ => {
                let is_guest =
                    game.mode().sides == Sides::Together && !self.company.people.is_empty();
                let cells = if is_pressed { DETOUR_CELLS } else { FETCH_CELLS };
                let errand = self.roam.fetch(game, (me, is_guest), cells, &mut self.rng);
                self.fetching = errand.is_some();
                match errand {
                    Some(route) => self.route = route,
                    None if self.attend(game, here) => return,
                    None => {}
                }
            }
        }
        if self.route.goal().is_none() {
            (self.route, self.switch) =
                self.roam.wander(game, here.cell(), self.exit, &mut self.rng);
            self.fetching = false;
        }
    }

    /// Whoever has its flag, or else a monster at its throat, or else one that heals the rest, or
    /// else whom it is fighting, or else the nearest.
    fn choose_foe(&self, game: &Game, me: &SeatState) -> Option<(EntityId, Point)> {
        Weapon::best(game.level(), me, Quarry { distance: SIGHT, bulk: Fixed::ZERO, health: 1 })?;
        let (here, terrain) = (me.body.position, game.terrain());
        let foes = game.latest().entities.iter().filter_map(|sample| match sample.entity {
            Entity::Character(figure) if self.is_foe(game, sample.id, figure) => {
                Some((sample.id, figure.body.position, figure))
            }
            _ => None,
        });
        let fighting = self.foe();
        let near = foes.filter(|(_, at, _)| here.is_within(SIGHT, *at)).map(|(id, at, figure)| {
            let is_thief = figure.player.is_some_and(|it| self.company.is_carrier(it));
            let is_upon_it = figure.player.is_none() && here.is_within(AT_ITS_THROAT, at);
            let traits = game.level().kind(figure.kind).character();
            let mends = traits.is_some_and(|it| it.temper.tactic == Tactic::Mend);
            let [east, south] = [at.x - here.x, at.y - here.y].map(|it| i64::from(it.0));
            let square = east * east + south * south;
            ((!is_thief, !is_upon_it, !mends, Some(id) != fighting, square), id, at)
        });
        // A line of sight costs the most, so it is traced only to one who would be the better foe.
        let mut best = None;
        for foe @ (rank, _, at) in near {
            if best.is_none_or(|(best, _, _)| rank < best) && terrain.has_line_of_sight(here, at) {
                best = Some(foe);
            }
        }
        best.map(|(_, id, at)| (id, at))
    }

    fn is_pressed(&self, me: &SeatState) -> bool {
        self.duty.is_some_and(|duty| duty.is_pressing(me.body.position))
    }

    /// Sets out for its duty, or stays at it. False if it has none, or knows no way there.
    fn attend(&mut self, game: &Game, here: Point) -> bool {
        let Some(duty) = self.duty.filter(|_| self.ticks >= self.next_search) else { return false };
        let is_there = |cell: Cell| duty.is_met_at(cell.centre(), game);
        if matches!(duty, Duty::Keep(..)) && duty.is_met_at(here, game) {
            self.route = Route::default();
        } else if !self.route.goal().is_some_and(is_there) {
            let find = |footing| {
                Route::find(game, (here.cell(), footing), DUTY_CELLS, &mut self.rng, |it, _| {
                    is_there(it)
                })
            };
            match Footing::choices(game).find_map(find) {
                Some(route) => self.route = route,
                None => self.next_search = self.ticks + SEARCH_RETRY_TICKS,
            }
        }
        self.ticks >= self.next_search
    }

    fn is_foe(&self, game: &Game, id: EntityId, figure: Figure) -> bool {
        let kind = game.level().kind(figure.kind);
        let is_hostile = match figure.player {
            Some(player) => game.mode().sides != Sides::Together && !self.company.has(player),
            None => {
                kind.targetable
                    && kind.character().is_some_and(|it| it.controller == Controller::Enemy)
            }
        };
        is_hostile && figure.activity != Activity::Dead && id != self.body
    }

    fn attack(&mut self, game: &Game, me: &SeatState) -> Option<Input> {
        let fight = self.fight.as_mut()?;
        let (level, seen) = (game.level(), game.interpolated(fight.foe)?);
        let Entity::Character(Figure { kind, .. }) = seen.entity else { return None };
        let (foe, bulk, health) = (seen.position(), level.bulk(kind), level.kind(kind).max_health);
        let distance = me.body.position.distance(foe);
        let weapon = Weapon::best(level, me, Quarry { distance, bulk, health })?;
        let is_near = weapon.reaches(distance - bulk - Fixed::ONE);
        (fight.has_reacted(self.skill) && is_near)
            .then(|| fight.attack(me, (foe, bulk, weapon), self.skill, &mut self.rng))
    }

    /// Turns to its exit or its switch and works that, if it stands beside it.
    fn work(&mut self, game: &Game, seat: u8, me: &SeatState) -> Option<Input> {
        let (here, terrain) = (me.body.position, game.terrain());
        if let Some(switch) = self.switch.take_if(|switch| terrain.is_on(*switch)) {
            self.roam.thrown.insert(switch);
            self.route = Route::default();
        }
        let mut walls =
            self.exit.filter(|exit| terrain.is_on(*exit)).into_iter().chain(self.switch);
        let wall = walls.find(|wall| wall.neighbours().contains(&here.cell()))?;
        let is_facing_it = game.cell_in_reach(seat) == Some(wall);
        Some(Input {
            action: is_facing_it
                && matches!(game.usable(seat), Some(Usable::Elevator | Usable::Switch)),
            ..steer(me.body, here.bearing(wall.centre()), None, self.skill)
        })
    }

    fn get_unstuck(&mut self, game: &Game, me: &SeatState, input: Input) -> Input {
        let here = me.body.position;
        match self.jam.watch(game, me.body, &mut self.rng) {
            Some(Remedy::GiveUp) => {
                self.route.goal().into_iter().for_each(|goal| self.roam.visit(game, goal));
                self.route = Route::default();
            }
            Some(Remedy::Leave) => {
                let is_away = |_, steps| steps >= LEAVING_STEPS;
                let start = (here.cell(), Footing::Dry);
                let away = Route::find(game, start, HUNT_CELLS, &mut self.rng, is_away);
                (self.route, self.fetching) = (away.unwrap_or_default(), true);
            }
            None => {}
        }
        let Some(heading) = self.jam.dodge() else { return input };
        let Input { forward, strafe, .. } =
            steer(me.body, me.body.yaw + input.turn, Some(heading), self.skill);
        Input { forward, strafe, ..input }
    }
}

fn has_team_mates(game: &Game, me: &SeatState) -> bool {
    game.latest().entities.iter().any(|sample| {
        sample.id != me.entity
            && matches!(sample.entity, Entity::Character(it) if it.player.is_some())
    })
}
