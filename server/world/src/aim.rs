//! Whom a shot hits. It is judged against bodies and doors as the shooter saw them.

use crate::World;
use crate::ai::CHARGE;
use crate::state::{Blame, Character, Flight, Index, Thing, traits};
use cub3d_protocol::limits::{MAX_PROJECTILES, MAX_REWIND};
use cub3d_protocol::{EventKind, Projectile};
use cub3d_sim::{
    ASSIST_CONE, Angle, BODY_RADIUS, Body, CHAIN_REACH, Fixed, ItemId, MAX_RANGE, Pattern, Point,
    Tick, Ticks, Tile, cells_along,
};
use std::collections::BTreeMap;

/// How far a body can be from where a shooter saw it.
const MAX_DRIFT: Fixed = Fixed(CHARGE.sprint.0 * MAX_REWIND.0 as i32);

/// `ASSIST_CONE` narrows with distance, and is never wider than this to either side.
const ASSIST_WIDTH: Fixed = Fixed::from_cells(1.25);

/// A fan up to this strays from its middle by less than an eighth of its length.
const NARROW_FAN: Angle = Angle::from_degrees(7.0);

/// A body that was within a weapon's range, and where.
#[derive(Clone, Copy)]
struct Target {
    index: Index,
    position: Point,
    bulk: Fixed,
    draws_aim: bool,
}

/// A projectile that has landed stays this long, so that its event can borrow its exact place.
const LINGER: Ticks = Ticks::from_millis(250);

impl World {
    /// One use of a weapon. `damage` is for each pellet.
    pub(crate) fn fire(
        &mut self,
        (shooter, weapon): (Index, ItemId),
        (damage, range): (i32, Option<Fixed>),
        view_tick: Tick,
    ) {
        let (blame, mut muzzle) = (self.blame(shooter, Some(weapon)), self.character(shooter).body);
        let range = range.unwrap_or(MAX_RANGE).min(MAX_RANGE);
        let shot = &self.level.item(weapon).shot;
        let (pattern, is_projectile) = (shot.pattern, shot.speed.is_some());
        let (pierce, explodes) = (usize::from(shot.pierce), shot.blast.is_some());
        let is_plain = pattern == Pattern::STRAIGHT && !is_projectile && pierce == 0 && !explodes;
        let seeks = shot.chain > 0;
        let may_be_helped = blame.player.is_some() || seeks;
        let targets = |fan| self.targets((blame, damage), muzzle, (range, fan), view_tick);
        let targets = match (may_be_helped, is_projectile) {
            (false, true) => Vec::new(),
            (false, false) => targets(Angle(pattern.spread / 2 + 1)),
            (true, _) if is_plain || is_projectile => targets(Angle(0)),
            // It may be turned toward one body, and then meet others further to that side.
            (true, _) => targets(Angle::WEST),
        };
        let crossed = self.crossed(muzzle, &targets, view_tick).next();
        let is_helped = crossed.is_none() && may_be_helped;
        let assisted = is_helped.then(|| self.first_in_cone(muzzle, &targets, seeks, view_tick));
        let assisted = assisted.flatten();

        if is_plain {
            let hit = crossed.or(assisted);
            return hit
                .into_iter()
                .for_each(|it| self.strike_chain((blame, weapon), it.index, damage));
        }
        muzzle.yaw = assisted.map_or(muzzle.yaw, |it| muzzle.position.bearing(it.position));
        let mut wounds: BTreeMap<Index, i32> = BTreeMap::new();
        for pellet in pattern.aims(muzzle.yaw, view_tick).map(|yaw| Body { yaw, ..muzzle }) {
            if is_projectile {
                self.launch(blame, weapon, pellet, (damage, range));
                continue;
            }
            let hits: Vec<_> = self.crossed(pellet, &targets, view_tick).take(pierce + 1).collect();
            for target in &hits {
                let wound = wounds.entry(target.index).or_default();
                *wound = wound.saturating_add(damage);
            }
            if explodes {
                // It ends as a projectile with no way left to go, so that clients see just where.
                let reach =
                    hits.get(pierce).and_then(|last| pellet.meets(last.position, last.bulk));
                let (position, _) = self.terrain(view_tick).cast(pellet, reach.unwrap_or(range));
                self.launch(blame, weapon, Body { position, ..pellet }, (0, Fixed::ZERO));
            }
        }
        for (victim, damage) in wounds {
            self.strike_chain((blame, weapon), victim, damage);
        }
    }

    /// Strikes the first, and then as many as the weapon leaps to, each the nearest to the last.
    fn strike_chain(&mut self, (by, weapon): (Blame, ItemId), first: Index, damage: i32) {
        let leaps = usize::from(self.level.item(weapon).shot.chain);
        let (things, terrain, mut chain) =
            (&self.state.things, self.terrain(self.state.now), vec![first]);
        while chain.len() <= leaps {
            let from = things.position(chain[chain.len() - 1]);
            let near = (things.living_near(from, CHAIN_REACH))
                .filter(|it| !chain.contains(&it.0) && self.can_hit((by, damage), *it))
                .filter(|(_, it)| terrain.has_line_of_sight(from, it.body.position))
                .map(|(index, it)| (from.distance(it.body.position), index));
            let Some((_, next)) = near.min().filter(|(far, _)| *far <= CHAIN_REACH) else { break };
            chain.push(next);
        }
        for victim in chain {
            if leaps > 0 || damage < 0 {
                self.report(victim, EventKind::Touched(weapon));
            }
            self.strike(by, victim, damage);
        }
    }

    /// Shots pass through those whom they can neither hurt nor heal.
    pub(crate) fn can_hit(
        &self,
        (by, damage): (Blame, i32),
        (index, victim): (Index, &Character),
    ) -> bool {
        let [own, other] = [by.kind, victim.kind].map(|kind| traits(&self.level, kind));
        let is_kin = by.player.is_none() && !own.shots_meet(other, damage < 0);
        let is_spared =
            index == by.entity.index || is_kin || (damage >= 0 && self.is_friend(by, victim));
        self.level.kind(victim.kind).targetable && !is_spared
    }

    /// Nearest first. It may leave out those who were further than `ASSIST_WIDTH` from a fan that
    /// opens this far to either side.
    fn targets(
        &self,
        shot: (Blame, i32),
        Body { position: from, yaw }: Body,
        (range, fan): (Fixed, Angle),
        view_tick: Tick,
    ) -> Vec<Target> {
        let turned = |(ahead, aside): (i64, i64), by: Angle| {
            let (cos, sin) = (i64::from(by.cos().0), i64::from(by.sin().0));
            ((ahead * cos + aside * sin) >> 16, (aside * cos - ahead * sin) >> 16)
        };
        let (margin, is_narrow) = (ASSIST_WIDTH + self.most_bulk, fan.0 < NARROW_FAN.0);
        let is_in_line = |to: Point| {
            let (ahead, aside) = turned(((to.x - from.x).0.into(), (to.y - from.y).0.into()), yaw);
            !is_narrow || turned((ahead, aside.abs()), fan).1 <= margin.0.into()
        };
        let (centre, reach) = match Fixed(range.0 / 2) {
            half if is_narrow => (from.toward(yaw, half), half + Fixed(range.0 / 8) + margin),
            _ => (from, range),
        };
        let (things, is_rewound) = (&self.state.things, view_tick < self.state.now);
        let near = things.near(centre, reach + MAX_DRIFT + self.most_bulk);
        // With no rewinding a marker says where its body is, and a crowd need not be fetched.
        let near = things.living(near.filter(|it| is_rewound || is_in_line(it.position)));
        let near = near.filter(|(_, it)| it.position_at(view_tick).is_some_and(is_in_line));
        let seen = near.filter(|it| self.can_hit(shot, *it)).filter_map(|(index, character)| {
            let (traits, position) =
                (traits(&self.level, character.kind), character.position_at(view_tick)?);
            Some(Target { index, position, bulk: traits.bulk, draws_aim: traits.draws_aim() })
        });
        let by_distance = seen.map(|it| (from.distance(it.position) - it.bulk, it));
        let mut targets: Vec<_> = by_distance.filter(|(far, _)| *far <= range).collect();
        targets.sort_unstable_by_key(|(far, it)| (*far, it.index));
        targets.into_iter().map(|(_, target)| target).collect()
    }

    fn crossed(&self, ray: Body, targets: &[Target], tick: Tick) -> impl Iterator<Item = Target> {
        targets.iter().copied().filter(move |target| {
            let entry = ray.meets(target.position, target.bulk);
            let entry = entry.map(|far| ray.position.toward(ray.yaw, far));
            entry.is_some_and(|entry| self.was_clear(ray.position, entry, tick))
        })
    }

    /// A shot that `seeks` is drawn to players and props too.
    fn first_in_cone(
        &self,
        ray: Body,
        targets: &[Target],
        seeks: bool,
        tick: Tick,
    ) -> Option<Target> {
        targets.iter().copied().find(|target| {
            (target.draws_aim || seeks)
                && ray.has_in_cone(ASSIST_CONE, target.position)
                && self.was_clear(ray.position, target.position, tick)
        })
    }

    fn was_clear(&self, from: Point, to: Point, tick: Tick) -> bool {
        cells_along(from, to).all(|cell| match self.grid.tile(cell) {
            Tile::Door => self.grid.door_at(cell).is_some_and(|door| {
                self.state.doors.state_at(door, tick).is_clear(self.grid.door_timing(door), tick)
            }),
            _ => !self.terrain(tick).blocks_sight(cell),
        })
    }

    // Shots that take time to arrive. They meet bodies and doors as they are, with no rewinding, so
    // that stepping aside in time always works.

    pub(crate) fn launch(
        &mut self,
        by: Blame,
        weapon: ItemId,
        body: Body,
        (damage, range): (i32, Fixed),
    ) {
        if self.state.flying.len() < MAX_PROJECTILES {
            let projectile = Projectile { weapon, body, landed: false };
            let last_moved = self.state.now;
            let flight =
                Flight { projectile, by, damage, range_left: range, last_moved, pierced: 0 };
            self.state.flying.extend(self.state.things.insert(Thing::Projectile(flight.into())));
        }
    }

    pub(crate) fn run_projectiles(&mut self) {
        let mut flying = std::mem::take(&mut self.state.flying);
        flying.retain(|index| self.fly(*index));
        self.state.flying = flying;
    }

    /// False once it is gone.
    fn fly(&mut self, index: Index) -> bool {
        let Some(Thing::Projectile(flight)) = self.state.things.get(index) else { return false };
        let mut flight = **flight;
        let Projectile { weapon, body, landed } = flight.projectile;
        if landed {
            return self.state.now - flight.last_moved < LINGER
                || self.state.things.remove(index).is_none();
        }
        let level = self.level.clone();
        let shot = &level.item(weapon).shot;
        let stride = shot.speed.unwrap_or_default().min(flight.range_left);
        let (mut to, wall) = self.terrain(self.state.now).cast(body, stride);
        let (reach, mut is_stopped) = (body.position.distance(to), wall.is_some());
        // A body that it is passing through was hit on the way in.
        let is_met = |entry: Fixed| entry <= reach && (flight.pierced == 0 || entry > Fixed::ZERO);
        let around = stride + BODY_RADIUS + self.most_bulk;
        let mut met: Vec<_> = (self.state.things.living_near(body.position, around))
            .filter(|it| shot.speed.is_some() && self.can_hit((flight.by, flight.damage), *it))
            .filter_map(|(index, it)| {
                Some((body.meets(it.body.position, level.bulk(it.kind))?, index))
            })
            .filter(|(entry, _)| is_met(*entry))
            .collect();
        met.sort_unstable();
        for (entry, victim) in met {
            let point = body.position.toward(body.yaw, entry);
            let behind = point.toward(body.yaw + Angle::WEST, Fixed::ONE);
            self.hit(flight.by, behind, victim, flight.damage);
            if flight.pierced == shot.pierce {
                (to, is_stopped) = (point, true);
                break;
            }
            flight.pierced += 1;
        }
        (flight.range_left, flight.last_moved) = (flight.range_left - stride, self.state.now);
        let landed = is_stopped || flight.range_left == Fixed::ZERO;
        flight.projectile = Projectile { weapon, body: Body { position: to, ..body }, landed };
        self.state.things.move_projectile(index, flight);
        if landed {
            self.report(index, EventKind::Landed(weapon));
            // A monster does not know to keep clear of its own blast.
            let spared = flight.by.player.is_none().then_some(flight.by.entity);
            shot.blast.iter().for_each(|blast| self.explode(blast, to, flight.by, spared));
        }
        true
    }
}
