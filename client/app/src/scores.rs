//! Who is winning: the scoreboard, the round's clock, and its result.

use crate::scene::profile;
use crate::words;
use cub3d_core::{Player, Session};
use cub3d_hud::{Hud, ScoreRow, Scoreboard, Standing};
use cub3d_protocol::{Mode, PlayerId, Round, Sides, Winner};
use cub3d_render::{Canvas, Rgba, palette};
use std::cmp::Reverse;
use std::collections::BTreeMap;

const TEAMS: [(&str, Rgba); 2] =
    [("Blue", Rgba(60, 140, 255, 255)), ("Red", Rgba(240, 70, 60, 255))];
const LAST_SECONDS: u32 = 30;

type Players = BTreeMap<PlayerId, Player>;

/// The scoreboard, which shows the result once there is one. The rows of `own` stand out.
pub fn draw_board(
    hud: &mut Hud,
    canvas: &mut Canvas,
    session: &Session,
    mode: &Mode,
    own: &[PlayerId],
) {
    let round = session.round();
    let title = match round.winner {
        Some(Winner::Player(id)) => profile(session, id)
            .map_or("The round is over".into(), |it| format!("{} wins", it.name)),
        Some(Winner::Team(team)) => format!("{} team wins", TEAMS[usize::from(team)].0),
        Some(Winner::Nobody) if mode.sides == Sides::Together => "Time is up".into(),
        Some(Winner::Nobody) => "A draw".into(),
        None => mode.title.clone(),
    };
    let [blue, red] = round.team_kills;
    let notes = [
        (mode.sides == Sides::Teams).then(|| format!("Blue {blue} – {red} Red")),
        round.winner.and(round.seconds_left).map(|seconds| format!("Next round in {seconds}")),
    ];
    let note = &joined(notes);
    let (headings, rows) = &table(mode, session.players(), own);
    hud.draw_scoreboard(canvas, &Scoreboard { title: &title, note, headings, rows });
}

/// The board for a terminal, with the names last since their widths vary.
pub fn as_text(session: &Session) -> String {
    let mut players: Vec<_> = session.players().values().collect();
    players.sort_by_key(|player| Reverse((player.tally.kills, player.tally.score)));
    let rows = players.into_iter().map(|Player { profile, tally }| {
        format!("{:5} {:6} {:6}  {}\n", tally.kills, tally.deaths, tally.score, profile.name)
    });
    format!("kills deaths  score  player\n{}", rows.collect::<String>())
}

/// The clock and the leading scores. Draws nothing in a co-op game with no time limit.
pub fn draw_standing(
    hud: &mut Hud,
    canvas: &mut Canvas,
    session: &Session,
    mode: &Mode,
    own: PlayerId,
) {
    let round = session.round();
    let sides = sides(mode, round, session.players(), own);
    if sides.is_some() || round.seconds_left.is_some() {
        let team =
            profile(session, own).and_then(|it| it.team).filter(|_| mode.sides == Sides::Teams);
        let captions = [
            team.map(|team| format!("{} team", TEAMS[usize::from(team)].0)),
            round.frag_limit.map(|kills| format!("First to {kills}")),
        ];
        let standing = Standing {
            clock: &round.seconds_left.map_or("vs".into(), words::clock),
            urgent: round.seconds_left.is_some_and(|seconds| seconds <= LAST_SECONDS),
            sides,
            caption: &joined(captions),
        };
        hud.draw_standing(canvas, &standing);
    }
}

fn joined(phrases: [Option<String>; 2]) -> String {
    phrases.into_iter().flatten().collect::<Vec<_>>().join("  ·  ")
}

/// The two teams, or a player and their best rival.
fn sides(mode: &Mode, round: Round, players: &Players, own: PlayerId) -> Option<[(u32, Rgba); 2]> {
    let side = |player: &Player| (player.tally.kills, player.profile.colour.into());
    match mode.sides {
        Sides::Together => None,
        Sides::Teams => Some([0, 1].map(|team| (round.team_kills[team], TEAMS[team].1))),
        Sides::Alone => {
            let rivals = players.iter().filter(|(id, _)| **id != own).map(|(_, it)| side(it));
            let best = rivals.max_by_key(|(kills, _)| *kills);
            Some([side(players.get(&own)?), best.unwrap_or((0, palette::DIM))])
        }
    }
}

/// The headings and rows, less the columns that would say nothing.
fn table(mode: &Mode, players: &Players, own: &[PlayerId]) -> (Vec<&'static str>, Vec<ScoreRow>) {
    let maps = || players.values().map(|player| &player.profile.map);
    type Column = (&'static str, bool, fn(&Player) -> String);
    let columns: [Column; 7] = [
        ("Player", true, |it| {
            let aside = if it.profile.watching.is_some() { " (spectating)" } else { "" };
            format!("{}{aside}", it.profile.name)
        }),
        ("Team", mode.sides == Sides::Teams, |it| {
            it.profile.team.map_or("", |team| TEAMS[usize::from(team)].0).into()
        }),
        ("Map", maps().min() != maps().max(), |it| words::map(&it.profile.map)),
        ("Kills", true, |it| it.tally.kills.to_string()),
        ("Deaths", true, |it| it.tally.deaths.to_string()),
        ("Score", mode.is_campaign, |it| it.tally.score.to_string()),
        ("Ping", true, |it| it.tally.ping_ms.to_string()),
    ];
    let columns = columns.iter().filter(|(_, is_shown, _)| *is_shown);
    let mut players: Vec<_> = players.iter().collect();
    players.sort_by_key(|(_, Player { profile, tally })| {
        let points = if mode.is_campaign { tally.score } else { tally.kills };
        (profile.team, Reverse(points), Reverse(tally.kills), tally.deaths)
    });
    let rows = players.into_iter().map(|(id, player)| ScoreRow {
        cells: columns.clone().map(|(.., cell)| cell(player)).collect(),
        colour: Some(player.profile.colour),
        highlighted: own.contains(id),
    });
    (columns.clone().map(|(heading, ..)| *heading).collect(), rows.collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use cub3d_protocol::{Profile, Tally};
    use cub3d_world::Ruleset;
    use cub3d_world::modes::{coop, deathmatch, teams};

    fn players(hoarders_map: &str) -> Players {
        let player = |name: &str, map: &str, kills, score| Player {
            profile: Profile {
                is_bot: false,
                watching: None,
                name: name.into(),
                colour: Default::default(),
                team: None,
                map: map.into(),
            },
            tally: Tally { kills, deaths: 1, score, ping_ms: 40 },
        };
        let both = [player("hunter", "hub.cub", 9, 0), player("hoarder", hoarders_map, 2, 500)];
        (0..).map(PlayerId).zip(both).collect()
    }

    #[test]
    fn score_leads_in_co_op_and_kills_in_a_deathmatch() {
        let leader = |mode: Ruleset, map| table(&mode.mode(), &players(map), &[]).1.remove(0).cells;
        assert_eq!(leader(coop::RULESET, "docks.cub"), ["hoarder", "Docks", "2", "1", "500", "40"]);
        assert_eq!(leader(deathmatch::RULESET, "hub.cub"), ["hunter", "9", "1", "40"]);
    }

    #[test]
    fn the_clock_stands_between_a_player_and_their_best_rival_or_between_the_teams() {
        let round = Round { team_kills: [4, 7], ..Round::default() };
        let kills = |mode: Ruleset| {
            Some(sides(&mode.mode(), round, &players(""), PlayerId(1))?.map(|side| side.0))
        };
        assert_eq!(
            [coop::RULESET, deathmatch::RULESET, teams::RULESET].map(kills),
            [None, Some([2, 9]), Some([4, 7])]
        );
    }
}
