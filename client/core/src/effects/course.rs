//! Where a shot that lands at once ends, as far as a client can tell.

use super::{BODY_LIFT, Spot, WorldView};
use cub3d_protocol::level::{Controller, Item, ItemEffect, KindId};
use cub3d_protocol::{Activity, Entity, EntityId};
use cub3d_sim::{ASSIST_CONE, Body, Cell, MAX_RANGE, Pattern, Point};

pub struct Course {
    pub end: Point,
    /// What stopped it, unless that was a body or its range.
    pub wall: Option<Cell>,
    is_on_a_body: bool,
}

impl Course {
    /// None for an item that is no weapon.
    pub fn of(item: &Item, (shooter, ray): (EntityId, Body), view: &WorldView) -> Option<Course> {
        let ItemEffect::Weapon { range, damage } = item.effect else { return None };
        let (level, from) = (view.level, ray.position);
        let (end, wall) = view.terrain.cast(ray, range.unwrap_or(MAX_RANGE).min(MAX_RANGE));
        let bodies: Vec<_> = living(view).collect();
        let own =
            bodies.iter().find(|it| it.0 == shooter).and_then(|it| level.kind(it.1).character());
        let monster = own.filter(|it| it.controller != Controller::Player);
        let in_reach = bodies.iter().filter_map(|&(id, kind, at)| {
            let other = level.kind(kind).character().filter(|_| level.kind(kind).targetable)?;
            let is_met = id != shooter && monster.is_none_or(|it| it.shots_meet(other, damage < 0));
            let is_near = from.distance(at) - other.bulk < from.distance(end);
            (is_met && is_near && item.shot.pierce == 0).then_some((other, at))
        });
        let crossed = in_reach.clone().filter_map(|(it, at)| ray.meets(at, it.bulk)).min();
        let assisted = || {
            let drawn = in_reach.filter(|(it, at)| {
                let is_drawn = item.shot.chain > 0 || (monster.is_none() && it.draws_aim());
                is_drawn
                    && item.shot.pattern == Pattern::STRAIGHT
                    && ray.has_in_cone(ASSIST_CONE, *at)
                    && view.terrain.has_line_of_sight(from, *at)
            });
            drawn.map(|(_, at)| at).min_by_key(|at| from.distance(*at))
        };
        Some(match crossed.map(|far| from.toward(ray.yaw, far)).or_else(assisted) {
            Some(end) => Course { end, wall: None, is_on_a_body: true },
            None => Course { end, wall, is_on_a_body: false },
        })
    }

    /// A body is hit below the eyes, so that a shot at oneself shows as a line and not as a dot.
    pub fn end_at(&self, lift: f64) -> Spot {
        Spot::at(self.end, if self.is_on_a_body { BODY_LIFT } else { lift })
    }
}

/// Our own seats too.
fn living(view: &WorldView) -> impl Iterator<Item = (EntityId, KindId, Point)> {
    let others = view.characters().filter(
        |(it, _)| matches!(it.entity, Entity::Character(it) if it.activity != Activity::Dead),
    );
    let seats = view.history.newest().seats.iter().flatten().filter(|it| !it.is_dead());
    let ours = seats.map(|it| (it.entity, it.kind, it.body.position));
    others.map(|(it, kind)| (it.id, kind, it.position())).chain(ours)
}
