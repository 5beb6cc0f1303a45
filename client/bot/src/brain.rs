//! Chooses, tick by tick, between fighting, hunting, fetching and exploring.

use crate::Skill;
use crate::fight::{Fight, Weapon};
use crate::route::Roam;
use crate::route::Route;
use crate::route::{Jam, Remedy};
use crate::skill::steer;
use cub3d_core::{Game, Session, Usable};
use cub3d_protocol::level::{Controller, Level};
use cub3d_protocol::{Activity, Entity, EntityId, Figure, PlayerId, SeatState, Sides};
use cub3d_sim::{Cell, Fixed, Input};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::sync::{Arc, Weak};

/// The ticks between two looks for a target.
const LOOK_INTERVAL: u32 = 6;
const SIGHT: Fixed = Fixed::from_cells(20.0);
const HUNT_CELLS: usize = 600;
const LEAVING_STEPS: u32 = 5;

pub struct Brain {
    skill: Skill,
    rng: Pcg32,
    team_mates: Vec<PlayerId>,
    /// What its plans were made for.
    level: Weak<Level>,
    body: EntityId,
    ticks: u32,
    roam: Roam,
    route: Route,
    fetching: bool,
    exit: Option<Cell>,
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
            team_mates: Vec::new(),
            level: Weak::new(),
            body: EntityId::default(),
            roam: Roam::default(),
            route: Route::default(),
            fetching: false,
            exit: None,
            fight: None,
            jam: Jam::default(),
        }
    }

    /// Call this each frame, so that it knows whom not to shoot.
    pub fn read_scoreboard(&mut self, session: &Session, seat: u8) {
        self.team_mates.clear();
        let team = |id: PlayerId| session.players().get(&id)?.profile.team;
        if let Some(ours) = session
            .player_in(seat)
            .and_then(team)
            .filter(|_| session.game().is_some_and(|it| it.mode().sides == Sides::Teams))
        {
            self.team_mates.extend(session.players().keys().filter(|id| team(**id) == Some(ours)));
        }
    }

    /// Left to itself a bot rides no elevator, which would take it from those that it plays with.
    /// Given one's cell, it fights its way there, looking for keys while the way is locked.
    pub fn head_for(&mut self, elevator: Option<Cell>) {
        self.exit = elevator;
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
            (self.route, self.fight) = (Route::default(), None);
        }
        if me.is_dead() {
            return Input { trigger: self.rng.random_range(0..20_u32) == 0, ..Input::default() };
        }
        if self.ticks.is_multiple_of(LOOK_INTERVAL) {
            self.look(game, me);
        }
        let input = self.attack(game, me).or_else(|| self.board(game, seat, me));
        let input = input.or_else(|| self.route.follow(game, seat, me.body, self.skill));
        let mut input = self.get_unstuck(game, me, input.unwrap_or_default());
        // Two who press at once would open a door and shut it again, for ever.
        input.action &= self.rng.random_range(0..6_u32) == 0;
        input.trigger &= !me.hands.trigger_locked;
        input.action |= game.usable(seat) == Some(Usable::TeamMate);
        input
    }

    fn look(&mut self, game: &Game, me: &SeatState) {
        let (here, terrain) = (me.body.position, game.terrain());
        self.roam.visit(here.cell());
        let foes = game.latest().entities.iter().filter_map(|sample| match sample.entity {
            Entity::Character(figure) if self.is_foe(game, sample.id, figure) => {
                Some((sample.id, figure.body.position))
            }
            _ => None,
        });
        let seen = foes
            .filter(|(_, at)| here.is_within(SIGHT, *at) && terrain.has_line_of_sight(here, *at));
        let fighting = self.fight.as_ref().map(|fight| fight.foe);
        let foe = seen.min_by_key(|(id, at)| (Some(*id) != fighting, here.distance(*at)));
        match foe.filter(|_| Weapon::best(game.level(), me).is_some()) {
            Some((id, at)) => {
                self.fight =
                    self.fight.take().filter(|fight| fight.foe == id).or(Some(Fight::new(id)));
                // The bot follows this route if the foe is out of reach, or gets out of sight.
                if self.route.goal().is_none_or(|goal| !goal.centre().is_within(Fixed::ONE, at)) {
                    let hunt =
                        Route::find(game, here.cell(), HUNT_CELLS, &mut self.rng, |cell, _| {
                            cell == at.cell()
                        });
                    (self.route, self.fetching) = (hunt.unwrap_or_default(), false);
                }
            }
            None => {
                self.fight = None;
                if !self.fetching
                    && let Some(route) = self.roam.fetch(game, me, &mut self.rng)
                {
                    (self.route, self.fetching) = (route, true);
                }
            }
        }
        if self.route.goal().is_none() {
            let (from, rng) = (here.cell(), &mut self.rng);
            let out = self.exit.and_then(|exit| Roam::approach(game, from, exit, rng));
            self.route = out.or_else(|| self.roam.explore(game, from, rng)).unwrap_or_default();
            self.fetching = false;
        }
    }

    fn is_foe(&self, game: &Game, id: EntityId, figure: Figure) -> bool {
        let kind = game.level().kind(figure.kind);
        let is_hostile = match figure.player {
            Some(player) => {
                game.mode().sides != Sides::Together && !self.team_mates.contains(&player)
            }
            None => {
                kind.targetable
                    && kind.character().is_some_and(|it| it.controller == Controller::Enemy)
            }
        };
        is_hostile && figure.activity != Activity::Dead && id != self.body
    }

    fn attack(&mut self, game: &Game, me: &SeatState) -> Option<Input> {
        let fight = self.fight.as_mut()?;
        let (foe, weapon) =
            (game.interpolated(fight.foe)?.position(), Weapon::best(game.level(), me)?);
        let is_near = weapon.reaches(me.body.position.distance(foe) - Fixed::ONE);
        (fight.has_reacted(self.skill) && is_near)
            .then(|| fight.attack(me, (foe, weapon), self.skill, &mut self.rng))
    }

    fn board(&self, game: &Game, seat: u8, me: &SeatState) -> Option<Input> {
        let here = me.body.position;
        let exit = self.exit.filter(|exit| exit.neighbours().contains(&here.cell()))?;
        let is_facing_it = game.terrain().cell_in_reach(me.body) == Some(exit);
        Some(Input {
            action: is_facing_it && game.usable(seat) == Some(Usable::Elevator),
            ..steer(me.body, here.bearing(exit.centre()), None, self.skill)
        })
    }

    fn get_unstuck(&mut self, game: &Game, me: &SeatState, input: Input) -> Input {
        let here = me.body.position;
        match self.jam.watch(game, me.body, &mut self.rng) {
            Some(Remedy::GiveUp) => {
                self.route.goal().into_iter().for_each(|goal| self.roam.visit(goal));
                self.route = Route::default();
            }
            Some(Remedy::Leave) => {
                let is_away = |_, steps| steps >= LEAVING_STEPS;
                let away = Route::find(game, here.cell(), HUNT_CELLS, &mut self.rng, is_away);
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
