//! Capture the flag, as one player is shown it: where the flags are, and what to do about each.

use crate::scene::{body_of, profile};
use crate::teams::Teams;
use cub3d_core::Session;
use cub3d_hud::{Badge, Symbol, Waypoint};
use cub3d_protocol::{Flag, FlagState, Objective, PlayerId};
use cub3d_sim::Point;

/// Each team with its own flag. There are none in another mode.
pub fn all(session: &Session) -> impl Iterator<Item = (u8, Flag)> + use<> {
    let flags = match session.round().objective {
        Objective::Flags(flags) => Some(flags),
        _ => None,
    };
    (0..).zip(flags.into_iter().flatten())
}

pub fn badges(session: &Session, viewer: PlayerId, teams: Teams) -> Option<[Badge; 2]> {
    let badges = all(session).map(|(team, flag)| Badge {
        text: match flag.state {
            FlagState::Home => "Home".into(),
            FlagState::Dropped(_) => "Dropped".into(),
            FlagState::Carried(carrier) if carrier == viewer => "You have it".into(),
            FlagState::Carried(carrier) => {
                profile(session, carrier).map_or("Taken".into(), |it| format!("{} has it", it.name))
            }
        },
        colour: teams.colour(team).into(),
        urgent: flag.state != FlagState::Home,
    });
    badges.collect::<Vec<_>>().try_into().ok()
}

/// What to do next, for as long as the viewer carries a flag.
pub fn errand(session: &Session, viewer: PlayerId) -> Option<&'static str> {
    let (taken, _) = all(session).find(|(_, flag)| flag.state == FlagState::Carried(viewer))?;
    let (_, own) = all(session).find(|(team, _)| *team != taken)?;
    Some(match own.state {
        FlagState::Home => "You have the flag: take it to your base",
        _ => "You have the flag: get your own back to score",
    })
}

/// Both bases and both flags, but for one whose carrier is out of sight.
pub fn waypoints(session: &Session, viewer: PlayerId, teams: Teams) -> Vec<Waypoint> {
    let side = profile(session, viewer).and_then(|it| it.team);
    let is_carrying = errand(session, viewer).is_some();
    let mut waypoints = Vec::new();
    for (team, Flag { base, state }) in all(session) {
        let is_ours = side == Some(team);
        let mut add = |at: Point, symbol, label: Option<&str>| {
            let (colour, label) = (teams.colour(team).into(), label.map(str::to_owned));
            waypoints.push(Waypoint { x: at.x.cells(), y: at.y.cells(), symbol, colour, label });
        };
        let homeward = (is_ours && is_carrying).then_some("Base");
        match state {
            FlagState::Home => {
                add(base, Symbol::Flag, if is_ours { homeward } else { Some("Take") })
            }
            _ => add(base, Symbol::Base, homeward),
        }
        match state {
            FlagState::Dropped(at) => {
                add(at, Symbol::Flag, Some(if is_ours { "Return" } else { "Take" }))
            }
            FlagState::Carried(carrier) if carrier != viewer => {
                if let Some((_, body)) = session.game().and_then(|game| body_of(game, carrier)) {
                    add(
                        body.position(),
                        Symbol::Flag,
                        Some(if is_ours { "Stop" } else { "Escort" }),
                    );
                }
            }
            _ => {}
        }
    }
    waypoints
}
