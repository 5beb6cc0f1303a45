//! The scoreboard: who is winning, and who is where.

use cub3d_core::{Game, Session};
use cub3d_protocol::{Mode, Profile, Tally};
use cub3d_render::{Canvas, Hud, ScoreRow, Scoreboard};
use std::cmp::Reverse;

/// The row of the player in `seat` stands out.
pub fn draw(hud: &mut Hud, canvas: &mut Canvas, session: &Session, game: &Game, seat: u8) {
    let own = session.player_in(seat);
    let players =
        session.players().iter().map(|(id, it)| (&it.profile, it.tally, Some(*id) == own));
    let (title, headings): (_, &[&str]) = match game.mode() {
        Mode::Coop => ("Co-op", &["Player", "Map", "Kills", "Deaths", "Score"]),
        Mode::Deathmatch => ("Deathmatch", &["Player", "Map", "Kills", "Deaths", "Score"]),
        Mode::Teams => ("Teams", &["Player", "Team", "Map", "Kills", "Deaths", "Score"]),
    };
    let rows = &rows(game.mode(), players.collect());
    hud.draw_scoreboard(canvas, &Scoreboard { title, headings, rows });
}

fn rows(mode: Mode, mut players: Vec<(&Profile, Tally, bool)>) -> Vec<ScoreRow> {
    players.sort_by_key(|(profile, tally, _)| {
        let points = if mode == Mode::Coop { tally.score } else { tally.kills };
        (profile.team, Reverse(points), Reverse(tally.kills), tally.deaths)
    });
    let rows = players.into_iter().map(|(profile, tally, highlighted)| {
        let mut cells = vec![profile.name.clone()];
        if mode == Mode::Teams {
            cells
                .push(profile.team.map_or(String::new(), |team| (u16::from(team) + 1).to_string()));
        }
        cells.push(profile.map.trim_end_matches(".cub").to_owned());
        cells.extend([tally.kills, tally.deaths, tally.score].map(|count| count.to_string()));
        ScoreRow { cells, colour: Some(profile.colour), highlighted }
    });
    rows.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn score_leads_in_co_op_and_kills_in_a_deathmatch() {
        let profile = |name: &str| Profile {
            watching: None,
            name: name.into(),
            colour: Default::default(),
            team: None,
            map: "hub.cub".into(),
        };
        let (hunter, hoarder) = (profile("hunter"), profile("hoarder"));
        let players = vec![
            (&hunter, Tally { kills: 9, deaths: 1, score: 0, ping_ms: 0 }, true),
            (&hoarder, Tally { kills: 0, deaths: 2, score: 500, ping_ms: 0 }, false),
        ];
        assert_eq!(rows(Mode::Coop, players.clone())[0].cells, ["hoarder", "hub", "0", "2", "500"]);
        assert_eq!(rows(Mode::Deathmatch, players)[0].cells, ["hunter", "hub", "9", "1", "0"]);
    }
}
