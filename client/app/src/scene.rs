//! From what a session knows to what a seat sees: the scene, the camera and the other players.

use crate::flags;
use crate::teams::Teams;
use cub3d_core::{Game, Interpolated, Session};
use cub3d_hud::{ColouredName, NameTag};
use cub3d_protocol::level::Rgb;
use cub3d_protocol::limits::MAX_SEATS;
use cub3d_protocol::{Activity, Entity, FlagState, PlayerId, Profile};
use cub3d_render::{Beam, Camera, Posture, Rgba, Scene, SceneFigure, Subject};
use cub3d_sim::Point;

/// A player who cannot be hurt yet blinks white.
const BLINKS_PER_SECOND: f64 = 3.0;

/// One scene serves every seat.
pub fn scene(session: &Session, game: &Game, teams: Teams) -> Scene {
    let figures = game.interpolated_entities().map(|interpolated| SceneFigure {
        x: interpolated.x,
        y: interpolated.y,
        subject: subject(session, game, &interpolated, teams),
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
    let carried = flags::all(session).filter_map(|(team, flag)| {
        let FlagState::Carried(player) = flag.state else { return None };
        let ((carrier, body), kind) = (body_of(game, player)?, game.level().flag(team)?);
        let subject = Subject::Carried { kind, colour: teams.colour(team), carrier };
        Some(SceneFigure { x: body.x, y: body.y, subject })
    });
    let figures = figures.chain(carried).chain(effects).collect();
    let beams = game.beams().into_iter().map(|it| Beam {
        ends: it.ends.map(|end| [end.x, end.y, end.lift]),
        width: it.width,
        colour: Rgba::from(it.colour).faded(it.opacity),
    });
    let (seconds, chart) = (game.seconds(), Some(game.chart()));
    let mut scene = Scene { seconds, figures, beams: beams.collect(), chart, ..Scene::default() };
    game.openings().for_each(|it| scene.open(game.level(), it.cell, it.openness, it.slid));
    scene
}

/// None until the seat has a body.
pub fn camera(game: &Game, seat: u8) -> Option<Camera> {
    let (player, eye) = (game.seat(seat)?, game.eye(seat)?);
    Some(Camera {
        fov_degrees: game.level().kind(player.kind).character()?.fov_degrees.into(),
        own_figure: game.interpolated_entities().position(|it| it.id == player.entity),
        ..Camera::new(eye.x, eye.y, eye.yaw_degrees)
    })
}

fn subject(session: &Session, game: &Game, interpolated: &Interpolated, teams: Teams) -> Subject {
    match interpolated.entity {
        Entity::Character(figure) => {
            let blinks = figure.protected && (game.seconds() * BLINKS_PER_SECOND).fract() < 0.5;
            let player = figure.player.and_then(|id| profile(session, id));
            Subject::Character {
                kind: figure.kind,
                yaw_degrees: interpolated.yaw_degrees,
                posture: posture(figure.activity),
                seconds: interpolated.seconds,
                colour: player
                    .map(|it| if blinks { Rgb::WHITE } else { teams.worn(it.team, it.colour) }),
            }
        }
        Entity::Drop(pickup) => {
            let team = pickup.kind.and_then(|kind| game.level().kind(kind).team);
            Subject::Drop {
                kind: pickup.kind,
                item: pickup.item,
                colour: team.map(|it| teams.colour(it)),
            }
        }
        Entity::Door(_) | Entity::Projectile(_) => {
            unreachable!("only characters and drops are interpolated")
        }
    }
}

fn posture(activity: Activity) -> Posture {
    match activity {
        Activity::Still => Posture::Still,
        Activity::Walking => Posture::Walking,
        Activity::Using(item) => Posture::Using(item),
        Activity::WindingUp(item) => Posture::WindingUp(item),
        Activity::Hit => Posture::Hit,
        Activity::Dead => Posture::Dead,
    }
}

/// The names over the team-mates who are in plain sight. A spectator sees everyone's.
pub fn name_tags<'a>(
    session: &'a Session,
    game: &'a Game,
    viewer: PlayerId,
    camera: &Camera,
    teams: Teams,
) -> impl Iterator<Item = NameTag<'a>> {
    let eye = Point::from_cells(camera.x, camera.y);
    let team = profile(session, viewer).and_then(|profile| profile.team);
    game.interpolated_entities().filter_map(move |interpolated| {
        let other = profile(session, player_of(&interpolated).filter(|other| *other != viewer)?)?;
        let is_named = session.watching().is_some() || (team.is_some() && other.team == team);
        let name =
            ColouredName { text: &other.name, colour: teams.worn(other.team, other.colour).into() };
        (is_named && game.terrain().has_line_of_sight(eye, interpolated.position()))
            .then_some(NameTag { name, x: interpolated.x, y: interpolated.y })
    })
}

pub fn profile(session: &Session, player: PlayerId) -> Option<&Profile> {
    Some(&session.players().get(&player)?.profile)
}

pub fn can_be_revived(session: &Session, own: &Profile) -> bool {
    let is_beside = |other: &Profile| other.team == own.team && other.map == own.map;
    let revives = session.game().is_some_and(|game| game.mode().revives) && own.team.is_some();
    revives && playing(session).filter(|(_, it)| is_beside(it)).count() > 1
}

/// Whether nobody else plays, on this screen or another, person or bot.
pub fn is_alone(session: &Session) -> bool {
    playing(session).count() <= 1
}

/// Whether a player is on this screen.
pub fn is_ours(session: &Session, player: PlayerId) -> bool {
    (0..MAX_SEATS as u8).any(|seat| session.player_in(seat) == Some(player))
}

/// All who are on other screens, spectators too.
pub fn on_other_screens(session: &Session) -> impl Iterator<Item = (PlayerId, &Profile)> {
    let all = session.players().iter().map(|(id, player)| (*id, &player.profile));
    all.filter(|(id, _)| !is_ours(session, *id))
}

/// A player's body if it is in sight, with its place among the scene's figures.
pub fn body_of(game: &Game, player: PlayerId) -> Option<(usize, Interpolated)> {
    game.interpolated_entities().enumerate().find(|(_, it)| player_of(it) == Some(player))
}

/// The camera of a spectator. None until the followed player's body has been heard of.
pub fn spectator_camera(game: &Game, followed: PlayerId) -> Option<Camera> {
    let (place, body) = body_of(game, followed)?;
    Some(Camera { own_figure: Some(place), ..Camera::new(body.x, body.y, body.yaw_degrees) })
}

/// Whom a spectator would follow after this one.
pub fn next_to_watch(session: &Session) -> Option<PlayerId> {
    let followed = session.watching()?;
    watchable(session).map(|(id, _)| id).min_by_key(|id| (*id <= followed, *id))
}

/// The players on other screens. In teams, they must be on the side of all on this one.
pub fn watchable(session: &Session) -> impl Iterator<Item = (PlayerId, &Profile)> {
    let is_teams = session.game().is_some_and(|game| !game.mode().watches_rivals);
    playing(session).filter(move |(id, other)| {
        (0..MAX_SEATS as u8).filter_map(|seat| session.player_in(seat)).all(|own| {
            own != *id
                && (!is_teams || profile(session, own).is_some_and(|it| it.team == other.team))
        })
    })
}

fn playing(session: &Session) -> impl Iterator<Item = (PlayerId, &Profile)> {
    let all = session.players().iter().map(|(id, player)| (*id, &player.profile));
    all.filter(|(_, profile)| profile.watching.is_none())
}

fn player_of(interpolated: &Interpolated) -> Option<PlayerId> {
    let Entity::Character(figure) = interpolated.entity else { return None };
    figure.player
}
