//! The bodies that our seats could run into, and where they will be by then.
//!
//! A snapshot says where they were a round trip before the server runs our next input. Each is taken
//! to go on as it was going, until it meets a wall or one of us.

use crate::download::LoadedLevel;
use crate::interpolation::History;
use crate::roster::Roster;
use cub3d_protocol::limits::MAX_UNCONFIRMED_INPUTS;
use cub3d_protocol::{Activity, Entity};
use cub3d_sim::{BODY_SPACING, Fixed, Gait, Obstacle, Point, Terrain, Ticks};

/// A seat waits for the server before it could run into anybody who is further off.
const REACH: Fixed = Fixed(Gait::PLAYER.sprint.0 * MAX_UNCONFIRMED_INPUTS as i32 + BODY_SPACING.0);
/// Nobody is expected to keep a course for longer.
const FORESIGHT: Ticks = Ticks::from_millis(250);

struct Neighbour {
    body: Obstacle,
    team: Option<u8>,
    /// How far it goes in a tick, and for how many more.
    stride: Point,
    strides_left: u32,
}

#[derive(Default)]
pub(crate) struct Neighbours(Vec<Neighbour>);

impl Neighbours {
    pub fn learn(&mut self, history: &History, roster: &Roster, loaded: &LoadedLevel) {
        let snapshot = history.newest();
        let eyes = || snapshot.seats.iter().flatten().map(|seat| seat.body.position);
        self.0.clear();
        self.0.extend(snapshot.entities.iter().filter_map(|sample| {
            let Entity::Character(figure) = sample.entity else { return None };
            let (centre, kind) = (figure.body.position, figure.kind);
            let is_in_the_way = eyes().any(|eye| eye.is_within(REACH, centre))
                && figure.activity != Activity::Dead
                && loaded.level.kind(kind).hard
                && snapshot.seat_of(sample.id).is_none();
            is_in_the_way.then(|| Neighbour {
                body: Obstacle { centre, bulk: loaded.level.bulk(kind) },
                team: figure.player.and_then(|player| roster.team_of(player)),
                stride: history.stride(sample.id).unwrap_or_default(),
                strides_left: FORESIGHT.0,
            })
        }));
    }

    /// All but the members of the team that is passed through.
    pub fn obstacles(&self, passed: Option<u8>) -> impl Iterator<Item = Obstacle> {
        self.0.iter().filter(move |it| passed.is_none() || it.team != passed).map(|it| it.body)
    }

    pub fn tick(&mut self, terrain: Terrain, seats: impl Iterator<Item = Point> + Clone) {
        let walkers = self.0.iter_mut().filter(|it| it.stride != Point::default());
        for Neighbour { body, stride, strides_left, .. } in walkers.filter(|it| it.strides_left > 0)
        {
            let us = seats.clone().map(|centre| Obstacle { centre, bulk: body.bulk });
            (body.centre, _) = body.centre.slide(*stride, true, terrain, us);
            *strides_left -= 1;
        }
    }
}
