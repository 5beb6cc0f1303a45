//! The two teams' names and colours, as this screen shows them.

use cub3d_protocol::level::Rgb;
use cub3d_render::TEAM_COLOURS;

const BLUE: (&str, Rgb) = ("Blue", TEAM_COLOURS[0]);
const RED: (&str, Rgb) = ("Red", TEAM_COLOURS[1]);
/// To the colour-blind, red can be as dark as the walls. Yellow differs from blue in brightness too.
const YELLOW: (&str, Rgb) = ("Yellow", Rgb(255, 225, 40));

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Teams {
    pub is_colour_blind: bool,
}

impl Teams {
    pub fn name(self, team: u8) -> &'static str {
        self.kit(team).0
    }

    pub fn colour(self, team: u8) -> Rgb {
        self.kit(team).1
    }

    /// What a player wears, to whom the server has given `colour`. Only team games have a team 1.
    pub fn worn(self, team: Option<u8>, colour: Rgb) -> Rgb {
        if team == Some(1) { self.colour(1) } else { colour }
    }

    /// The server's name for a team that this screen calls something else.
    pub fn usual_name(name: &str) -> &str {
        if name.eq_ignore_ascii_case(YELLOW.0) { "red" } else { name }
    }

    fn kit(self, team: u8) -> (&'static str, Rgb) {
        match team {
            0 => BLUE,
            _ if self.is_colour_blind => YELLOW,
            _ => RED,
        }
    }
}
