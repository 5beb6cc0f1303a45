//! Turns where a bot wants to look and go into what a player would press.

use crate::Skill;
use cub3d_sim::{Angle, Body, Input};

/// Turns toward `facing`, and walks along `heading` whichever way it faces meanwhile.
pub fn steer(body: Body, facing: Angle, heading: Option<Angle>, skill: Skill) -> Input {
    let turn = (facing - body.yaw).at_most(skill.turn());
    let aside = heading.map(|heading| heading - (body.yaw + turn));
    Input {
        turn,
        forward: aside.map_or(0, |aside| Input::axis(aside.cos().cells())),
        strafe: aside.map_or(0, |aside| Input::axis(aside.sin().cells())),
        ..Input::default()
    }
}
