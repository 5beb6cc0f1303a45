//! From what the client knows to what the renderer draws.

use cub3d_core::{Game, Session, Sighting};
use cub3d_protocol::{Activity, Entity};
use cub3d_render::{Camera, Figure, Posture, Scene, Subject};

/// One serves every seat.
pub fn scene(session: &Session, game: &Game) -> Scene {
    let figures = game.sightings().map(|sighting| Figure {
        x: sighting.x,
        y: sighting.y,
        subject: subject(session, &sighting),
    });
    Scene { seconds: game.seconds(), doors: game.doors().collect(), figures: figures.collect() }
}

/// None until the seat has a body.
pub fn camera(game: &Game, seat: u8) -> Option<Camera> {
    let (player, eye) = (game.seat(seat)?, game.eye(seat)?);
    Some(Camera {
        fov_degrees: game.level().kind(player.kind).character()?.fov_degrees.into(),
        own_figure: game.sightings().position(|sighting| sighting.id == player.entity),
        ..Camera::new(eye.x, eye.y, eye.yaw_degrees)
    })
}

fn subject(session: &Session, sighting: &Sighting) -> Subject {
    match sighting.entity {
        Entity::Character(figure) => Subject::Character {
            kind: figure.kind,
            yaw_degrees: sighting.yaw_degrees,
            posture: posture(figure.activity),
            seconds: sighting.seconds,
            colour: figure
                .player
                .and_then(|id| session.players().get(&id))
                .map(|it| it.profile.colour),
        },
        Entity::Drop(pickup) => Subject::Drop { kind: pickup.kind, item: pickup.item },
        Entity::Door(_) => unreachable!("a sighting is of a character or a drop"),
    }
}

fn posture(activity: Activity) -> Posture {
    match activity {
        Activity::Still => Posture::Still,
        Activity::Walking => Posture::Walking,
        Activity::Using(item) => Posture::Using(item),
        Activity::Hit => Posture::Hit,
        Activity::Dead => Posture::Dead,
    }
}
