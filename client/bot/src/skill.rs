//! How well a bot aims and steers.

use cub3d_sim::{Angle, Body, Input, TICKS_PER_SECOND, Ticks};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Skill {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl std::str::FromStr for Skill {
    type Err = &'static str;
    fn from_str(name: &str) -> Result<Skill, Self::Err> {
        let mut skills = Skill::NAMES.into_iter().zip([Skill::Easy, Skill::Normal, Skill::Hard]);
        skills.find(|it| it.0 == name).map(|it| it.1).ok_or("the skills are easy, normal and hard")
    }
}

impl Skill {
    pub const NAMES: [&str; 3] = ["easy", "normal", "hard"];

    /// The time from seeing a foe to turning on it.
    pub(crate) fn reaction(self) -> Ticks {
        Ticks::from_millis([600, 350, 180][self as usize])
    }

    /// The fastest turn in a tick.
    pub(crate) fn turn(self) -> Angle {
        Angle::from_degrees([200.0, 330.0, 540.0][self as usize] / f64::from(TICKS_PER_SECOND))
    }

    /// How far to either side of a foe its aim wanders, in degrees.
    pub(crate) fn wobble_degrees(self) -> f64 {
        [10.0, 6.0, 2.5][self as usize]
    }
}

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
