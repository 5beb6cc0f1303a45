//! Whom a shot hits. It is judged against bodies and doors as the shooter saw them.

use crate::World;
use crate::character::Character;
use crate::things::Index;
use cub3d_protocol::limits::MAX_REWIND;
use cub3d_sim::{Angle, Body, Fixed, Gait, Point, Tick, Tile, cells_along};

/// No shot goes further.
pub const MAX_RANGE: Fixed = Fixed::from_cells(100.0);

/// To a shot, a body is a disc half a cell wide.
const BODY_RADIUS: Fixed = Fixed::from_cells(0.25);

/// A shot that crosses no body hits a monster in this cone.
const ASSIST_CONE: Angle = Angle::from_degrees(66.0);

/// How far a body can be from where a shooter saw it.
const MAX_DRIFT: Fixed = Fixed(Gait::PLAYER.sprint.0 * MAX_REWIND.0 as i32);

impl World {
    pub(crate) fn trace_shot(
        &self,
        shooter: Index,
        muzzle: Body,
        range: Option<Fixed>,
        view_tick: Tick,
    ) -> Option<Index> {
        let (from, range) = (muzzle.position, range.unwrap_or(MAX_RANGE).min(MAX_RANGE));
        let (cos, sin) = (i64::from(muzzle.yaw.cos().0), i64::from(muzzle.yaw.sin().0));
        let attacker = self.things.character(shooter);
        let mut candidates = Vec::new();
        for (index, character) in self.things.living_near(from, range + MAX_DRIFT) {
            let Some(at) = character.position_at(view_tick) else { continue };
            let (east, south) = (i64::from((at.x - from.x).0), i64::from((at.y - from.y).0));
            let (ahead, aside) =
                ((east * cos + south * sin) >> 16, (south * cos - east * sin) >> 16);
            if ahead < 0 || index == shooter || !self.can_hit(attacker, character) {
                continue;
            }
            let half_chord_squared = i64::from(BODY_RADIUS.0).pow(2) - aside.pow(2);
            let (is_assisted, impact) = if half_chord_squared >= 0 {
                let entry = (ahead - half_chord_squared.isqrt()).max(0);
                (false, from.toward(muzzle.yaw, Fixed(entry as i32)))
            } else if character.player().is_none() && is_in_cone(muzzle, ASSIST_CONE, at) {
                (true, at)
            } else {
                continue;
            };
            if from.distance(at) <= range {
                candidates.push(((is_assisted, from.distance(at), index), impact));
            }
        }
        candidates.sort_unstable_by_key(|(rank, _)| *rank);
        let hit = candidates.iter().find(|(_, impact)| self.was_clear(from, *impact, view_tick));
        hit.map(|((.., index), _)| *index)
    }

    /// Shots pass through those whom they cannot hurt.
    fn can_hit(&self, attacker: &Character, victim: &Character) -> bool {
        let are_monsters = attacker.player().is_none() && victim.player().is_none();
        let is_spared = attacker.is_team_mate_of(victim) && !self.level.friendly_fire;
        self.level.kind(victim.kind).targetable && !are_monsters && !is_spared
    }

    fn was_clear(&self, from: Point, to: Point, tick: Tick) -> bool {
        cells_along(from, to).all(|cell| match self.grid.tile(cell) {
            Tile::Door => self.grid.door_at(cell).is_some_and(|door| {
                self.doors.state_at(door, tick).is_clear(self.grid.door_timing(door), tick)
            }),
            _ => !self.terrain(tick).blocks_sight(cell),
        })
    }
}

/// Whether `target` is no more than `cone / (distance + 1)` to either side of straight ahead.
pub fn is_in_cone(eye: Body, cone: Angle, target: Point) -> bool {
    let off_centre = (eye.position.bearing(target) - eye.yaw).0 as i16;
    let divisor = eye.position.distance(target) + Fixed::ONE;
    i64::from(off_centre).abs() * i64::from(divisor.0) <= i64::from(cone.0) << 16
}
