//! Who is winning: the scoreboard, the round's clock, and its result.

use crate::scene::profile;
use crate::teams::Teams;
use crate::{flags, votes, words};
use cub3d_core::{Game, Player, Session};
use cub3d_hud::{Hud, ScoreRow, Scoreboard, Standing};
use cub3d_protocol::level::CharacterKind;
use cub3d_protocol::{Entity, Figure, Goal, Mode, Objective, PlayerId, Round, Sides, Wave, Winner};
use cub3d_render::{Canvas, Rgba, palette};
use std::cmp::Reverse;
use std::collections::BTreeMap;

const LAST_SECONDS: u32 = 30;
const LAST_SECONDS_OF_A_BREAK: u32 = 5;

type Players = BTreeMap<PlayerId, Player>;

pub struct Scores<'a> {
    session: &'a Session,
    mode: &'a Mode,
    teams: Teams,
}

impl<'a> Scores<'a> {
    pub fn new(session: &'a Session, game: &'a Game, teams: Teams) -> Scores<'a> {
        Scores { session, mode: game.mode(), teams }
    }

    /// The scoreboard, which shows the result once there is one. The rows of `own` stand out.
    /// `hint` says how to choose among the next maps.
    pub fn draw_board(&self, hud: &mut Hud, canvas: &mut Canvas, own: &[PlayerId], hint: &str) {
        let Scores { session, mode, teams } = *self;
        let round = session.round();
        let title = &title(mode, round, session.players(), teams);
        let countdown = round.winner.and(round.seconds_left);
        let note = &countdown.map_or(String::new(), |seconds| format!("Next round in {seconds}"));
        let par = session.game().and_then(|it| it.level().par_seconds).filter(|_| mode.is_campaign);
        let par = par.map(|seconds| format!("Par {}", words::clock(seconds)));
        let summary = &par.unwrap_or_else(|| summary(mode, round, teams));
        let next_maps = &votes::next_maps(session);
        let (headings, rows) = &table(mode, session.players(), own, teams);
        let board = Scoreboard { title, note, summary, headings, rows, next_maps, hint };
        hud.draw_scoreboard(canvas, &board);
    }

    /// The clock and the leading scores. A co-op game with no time limit has a boss's health there.
    pub fn draw_standing(&self, hud: &mut Hud, canvas: &mut Canvas, own: PlayerId) {
        if let Some(standing) = self.standing(own) {
            hud.draw_standing(canvas, &standing);
        } else if let Some((boss, health)) = self.session.game().and_then(wounded_boss) {
            let name = boss.name.as_deref().unwrap_or_default();
            hud.draw_boss(canvas, name, f64::from(health) / 255.0, boss.temper.phases);
        }
        if let Some(errand) = flags::errand(self.session, own) {
            hud.draw_errand(canvas, errand);
        }
    }

    pub fn standing(&self, own: PlayerId) -> Option<Standing> {
        let Scores { session, mode, teams } = *self;
        let round = session.round();
        if let Objective::Wave(wave) = round.objective {
            return Some(wave_standing(wave, round));
        }
        let sides = sides(mode, round, session.players(), own, teams);
        let team =
            profile(session, own).and_then(|it| it.team).filter(|_| mode.sides == Sides::Teams);
        let limit =
            if mode.goal == Goal::Captures { round.capture_limit } else { round.frag_limit };
        (sides.is_some() || round.seconds_left.is_some()).then(|| Standing {
            clock: round.seconds_left.map_or("vs".into(), words::clock),
            urgent: round.seconds_left.is_some_and(|seconds| seconds <= LAST_SECONDS),
            sides,
            caption: joined([
                team.map(|team| format!("{} team", teams.name(team))),
                limit.map(|points| format!("First to {points}")),
            ]),
            flags: flags::badges(session, own, teams),
        })
    }
}

/// Of those in sight, the one that is nearest to its end.
fn wounded_boss(game: &Game) -> Option<(&CharacterKind, u8)> {
    let bosses = game.latest().entities.iter().filter_map(|sample| match sample.entity {
        Entity::Character(Figure { kind, boss_health: health @ 1..=254, .. }) => {
            Some((game.level().kind(kind).character()?, health))
        }
        _ => None,
    });
    bosses.min_by_key(|(_, health)| *health)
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

fn title(mode: &Mode, round: Round, players: &Players, teams: Teams) -> String {
    match (round.winner, round.objective) {
        (None, _) => mode.title.clone(),
        (_, Objective::Wave(wave)) if wave.score > round.best_score => "A new best score".into(),
        (_, Objective::Wave(wave)) => format!("You reached wave {}", wave.number),
        (Some(Winner::Player(id)), _) => players
            .get(&id)
            .map_or("The round is over".into(), |it| format!("{} wins", it.profile.name)),
        (Some(Winner::Team(team)), _) => format!("{} team wins", teams.name(team)),
        (Some(Winner::Nobody), _) if mode.sides == Sides::Together => "Time is up".into(),
        (Some(Winner::Nobody), _) => "A draw".into(),
    }
}

/// What the players have done together.
fn summary(mode: &Mode, round: Round, teams: Teams) -> String {
    if let Objective::Wave(wave) = round.objective {
        let [score, best] = wave_scores(wave, round);
        return joined([Some(format!("Wave {}", wave.number)), score, best]);
    }
    let [first, second] = team_points(mode, round);
    let points = if mode.goal == Goal::Captures { "Captures" } else { "Kills" };
    match mode.sides {
        Sides::Teams => format!("{points}: {} {first} – {second} {}", teams.name(0), teams.name(1)),
        _ => String::new(),
    }
}

fn wave_standing(wave: Wave, round: Round) -> Standing {
    let (clock, left) = match wave.starts_in_seconds {
        Some(seconds) => (format!("Wave {} in {}", wave.number, words::clock(seconds)), None),
        None => (format!("Wave {}", wave.number), Some(wave.monsters_left)),
    };
    let left = left.map(|monsters| format!("{} left", words::count(monsters, "monster")));
    let [score, best] = wave_scores(wave, round);
    Standing {
        clock,
        urgent: wave.starts_in_seconds.is_some_and(|seconds| seconds <= LAST_SECONDS_OF_A_BREAK),
        caption: joined([left, score, best, round.seconds_left.map(words::clock)]),
        ..Standing::default()
    }
}

fn wave_scores(wave: Wave, round: Round) -> [Option<String>; 2] {
    let best = (round.best_score > 0).then(|| format!("Best {}", round.best_score));
    [Some(format!("Score {}", wave.score)), best]
}

pub fn joined<const N: usize>(phrases: [Option<String>; N]) -> String {
    phrases.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn team_points(mode: &Mode, round: Round) -> [u32; 2] {
    if mode.goal == Goal::Captures { round.captures } else { round.team_kills }
}

/// The two teams, or a player and their best rival.
fn sides(
    mode: &Mode,
    round: Round,
    players: &Players,
    own: PlayerId,
    teams: Teams,
) -> Option<[(u32, Rgba); 2]> {
    let side = |player: &Player| (player.tally.kills, player.profile.colour.into());
    match mode.sides {
        Sides::Together => None,
        Sides::Teams => {
            Some([0, 1].map(|team| {
                (team_points(mode, round)[usize::from(team)], teams.colour(team).into())
            }))
        }
        Sides::Alone => {
            let rivals = players.iter().filter(|(id, _)| **id != own).map(|(_, it)| side(it));
            let best = rivals.max_by_key(|(kills, _)| *kills);
            Some([side(players.get(&own)?), best.unwrap_or((0, palette::DIM))])
        }
    }
}

/// The headings and rows, less the columns that would say nothing.
fn table(
    mode: &Mode,
    players: &Players,
    own: &[PlayerId],
    teams: Teams,
) -> (Vec<&'static str>, Vec<ScoreRow>) {
    let maps = || players.values().map(|player| &player.profile.map);
    let ranks_by_score = mode.is_campaign || mode.goal == Goal::Waves;
    type Column<'a> = (&'static str, bool, &'a dyn Fn(&Player) -> String);
    let columns: [Column; 7] = [
        ("Player", true, &|it| {
            let aside = if it.profile.watching.is_some() { " (spectating)" } else { "" };
            format!("{}{aside}", it.profile.name)
        }),
        ("Team", mode.sides == Sides::Teams, &|it| {
            it.profile.team.map_or("", |team| teams.name(team)).into()
        }),
        ("Map", maps().min() != maps().max(), &|it| words::map(&it.profile.map)),
        ("Kills", true, &|it| it.tally.kills.to_string()),
        ("Deaths", true, &|it| it.tally.deaths.to_string()),
        ("Score", ranks_by_score, &|it| it.tally.score.to_string()),
        ("Ping", true, &|it| {
            if it.profile.is_bot { "Bot".into() } else { it.tally.ping_ms.to_string() }
        }),
    ];
    let columns = columns.iter().filter(|(_, is_shown, _)| *is_shown);
    let mut players: Vec<_> = players.iter().collect();
    players.sort_by_key(|(_, Player { profile, tally })| {
        let points = if ranks_by_score { tally.score } else { tally.kills };
        (profile.team, Reverse(points), Reverse(tally.kills), tally.deaths)
    });
    let rows = players.into_iter().map(|(id, player)| ScoreRow {
        cells: columns.clone().map(|(.., cell)| cell(player)).collect(),
        colour: Some(teams.worn(player.profile.team, player.profile.colour)),
        highlighted: own.contains(id),
    });
    (columns.clone().map(|(heading, ..)| *heading).collect(), rows.collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use cub3d_protocol::{Profile, Tally};
    use cub3d_world::Ruleset;
    use cub3d_world::modes::{coop, ctf, deathmatch, survival, teams};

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
        let leader = |mode: Ruleset, map| {
            table(&mode.mode(), &players(map), &[], Teams::default()).1.remove(0).cells
        };
        assert_eq!(leader(coop::RULESET, "docks.cub"), ["hoarder", "Docks", "2", "1", "500", "40"]);
        assert_eq!(leader(deathmatch::RULESET, "hub.cub"), ["hunter", "9", "1", "40"]);
    }

    #[test]
    fn the_clock_stands_between_a_player_and_their_best_rival_or_between_the_teams() {
        let round = Round { team_kills: [4, 7], captures: [2, 1], ..Round::default() };
        let kills = |mode: Ruleset| {
            Some(
                sides(&mode.mode(), round, &players(""), PlayerId(1), Teams::default())?
                    .map(|side| side.0),
            )
        };
        assert_eq!(
            [coop::RULESET, deathmatch::RULESET, teams::RULESET, ctf::RULESET].map(kills),
            [None, Some([2, 9]), Some([4, 7]), Some([2, 1])]
        );
    }

    #[test]
    fn survival_counts_down_to_a_wave_counts_its_monsters_and_ends_against_the_best_score() {
        let wave = Wave { number: 3, monsters_left: 1, starts_in_seconds: None, score: 900 };
        let round = Round { objective: Objective::Wave(wave), best_score: 900, ..Round::default() };
        let shown = [None, Some(4)].map(|starts_in_seconds| {
            let standing = wave_standing(Wave { starts_in_seconds, ..wave }, round);
            format!("{}: {}", standing.clock, standing.caption)
        });
        assert_eq!(
            shown,
            [
                "Wave 3: 1 monster left · Score 900 · Best 900",
                "Wave 3 in 0:04: Score 900 · Best 900"
            ]
        );
        let results = [900, 899].map(|best_score| {
            let round = Round { winner: Some(Winner::Nobody), best_score, ..round };
            title(&survival::RULESET.mode(), round, &players(""), Teams::default())
        });
        assert_eq!(results, ["You reached wave 3", "A new best score"]);
    }
}
