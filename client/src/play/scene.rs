//! From what the client knows to what the renderer draws.

use cub3d_core::{Game, Interpolated, Session};
use cub3d_protocol::level::Rgb;
use cub3d_protocol::{Activity, Entity};
use cub3d_render::{Camera, Posture, Scene, SceneFigure, Subject};

/// One who cannot be hurt yet blinks white.
const BLINKS_PER_SECOND: f64 = 3.0;

/// One serves every seat.
pub fn scene(session: &Session, game: &Game) -> Scene {
    let figures = game.interpolated_entities().map(|interpolated| SceneFigure {
        x: interpolated.x,
        y: interpolated.y,
        subject: subject(session, &interpolated, game.seconds()),
    });
    let effects = game.effects().map(|it| SceneFigure {
        x: it.position.x.cells(),
        y: it.position.y.cells(),
        subject: Subject::Effect {
            picture: it.picture,
            lift: it.lift,
            scale: it.scale,
            glows: it.glows,
        },
    });
    let figures = figures.chain(effects).collect();
    Scene { seconds: game.seconds(), doors: game.doors().collect(), figures, chart: game.chart() }
}

/// None until the seat has a body.
pub fn camera(game: &Game, seat: u8) -> Option<Camera> {
    let (player, eye) = (game.seat(seat)?, game.eye(seat)?);
    Some(Camera {
        fov_degrees: game.level().kind(player.kind).character()?.fov_degrees.into(),
        own_figure: game
            .interpolated_entities()
            .position(|interpolated| interpolated.id == player.entity),
        ..Camera::new(eye.x, eye.y, eye.yaw_degrees)
    })
}

fn subject(session: &Session, interpolated: &Interpolated, now: f64) -> Subject {
    match interpolated.entity {
        Entity::Character(figure) => Subject::CharacterKind {
            kind: figure.kind,
            yaw_degrees: interpolated.yaw_degrees,
            posture: posture(figure.activity),
            seconds: interpolated.seconds,
            colour: figure
                .player
                .and_then(|id| session.players().get(&id))
                .map(|it| it.profile.colour)
                .map(|own| {
                    if figure.protected && (now * BLINKS_PER_SECOND).fract() < 0.5 {
                        Rgb::WHITE
                    } else {
                        own
                    }
                }),
        },
        Entity::Drop(pickup) => Subject::Drop { kind: pickup.kind, item: pickup.item },
        Entity::Door(_) | Entity::Projectile(_) => {
            unreachable!("a sighting is of a character or a drop")
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Cli;
    use crate::play::{Network, Seats};
    use clap::Parser;
    use cub3d_sim::{Input, TICK};
    use std::time::{Duration, Instant};

    #[test]
    fn each_seat_looks_from_its_own_figure_with_the_maps_field_of_view() {
        let folder = tempfile::tempdir().unwrap();
        let map = folder.path().join("duel.cub");
        std::fs::write(&map, "W_FOV 100\n11111\n1E0W1\n11111\n").unwrap();
        let line = ["cub3d".as_ref(), map.as_path(), "--data-dir".as_ref(), folder.path()];
        let flags = Cli::parse_from(line).play;
        let mut connection = Network::start(&flags)
            .unwrap()
            .open(&flags, Seats::new(2, &Default::default()).wishes())
            .unwrap();
        let deadline = Instant::now() + Duration::from_secs(30);
        while connection
            .client
            .session()
            .game()
            .is_none_or(|game| game.interpolated_entities().count() < 2)
        {
            assert!(Instant::now() < deadline, "the seats never saw each other");
            std::thread::sleep(TICK);
            connection.client.advance(TICK, |_, _| Input::default());
        }

        let session = connection.client.session();
        let game = session.game().unwrap();
        for (seat, x, fov_degrees) in [(0, 1.5, 66.0), (1, 3.5, 100.0)] {
            let camera = camera(game, seat).unwrap();
            let figure = scene(session, game).figures[camera.own_figure.unwrap()];
            assert_eq!((camera.x, figure.x, camera.fov_degrees), (x, x, fov_degrees));
            let own = session.players()[&session.player_in(seat).unwrap()].profile.colour;
            assert!(
                matches!(figure.subject, Subject::CharacterKind { colour, .. } if colour == Some(own))
            );
        }
        connection.close();
    }
}
