//! News that no server sends: it is in how the round has changed since the last frame. So a replay
//! has it too, and teams go by the names that this screen gives them.

use crate::media::Chime;
use crate::scene::profile;
use crate::teams::Teams;
use cub3d_core::Session;
use cub3d_protocol::{FlagState, Objective, PlayerId, Round, Wave};
use cub3d_render::{Rgba, palette};

#[derive(Clone, Debug, PartialEq)]
pub struct Announcement {
    pub text: String,
    pub colour: Rgba,
    pub chime: Chime,
}

/// The most important change, if there are several.
pub fn announce(session: &Session, old: &Round, teams: Teams) -> Option<Announcement> {
    let name = |player| profile(session, player).map_or("Somebody", |it| &it.name);
    change(old, &session.round(), teams, name)
}

fn change<'a>(
    old: &Round,
    new: &Round,
    teams: Teams,
    name: impl Fn(PlayerId) -> &'a str,
) -> Option<Announcement> {
    let (before, after) = match (old.objective, new.objective) {
        (Objective::Flags(before), Objective::Flags(after)) => (before, after),
        (Objective::Wave(before), Objective::Wave(after)) => return wave_change(before, after),
        _ => return None,
    };
    let of_team = |team: usize, text, chime| {
        Some(Announcement { text, colour: Rgba::from(teams.colour(team as u8)).legible(), chime })
    };
    if let Some(team) = (0..2).find(|team| new.captures[*team] > old.captures[*team]) {
        let side = teams.name(team as u8);
        let text = match before[1 - team].state {
            FlagState::Carried(player) => format!("{} scores for {side}", name(player)),
            _ => format!("{side} scores"),
        };
        return of_team(team, text, Chime::Triumph);
    }
    (0..2).find_map(|team| {
        let flag = format!("{} flag", teams.name(team as u8));
        match (before[team].state, after[team].state) {
            (before, after) if before == after => None,
            (_, FlagState::Carried(player)) => {
                of_team(team, format!("{} has the {flag}", name(player)), Chime::Alarm)
            }
            (_, FlagState::Dropped(_)) => {
                of_team(team, format!("The {flag} is dropped"), Chime::Alarm)
            }
            (_, FlagState::Home) => of_team(team, format!("The {flag} is home"), Chime::Relief),
        }
    })
}

fn wave_change(old: Wave, new: Wave) -> Option<Announcement> {
    let (text, colour, chime) = match (old.starts_in_seconds, new.starts_in_seconds) {
        (Some(_), None) => {
            (format!("Wave {} is coming", new.number), palette::WARNING, Chime::Alarm)
        }
        (None, Some(_)) if new.number > old.number => {
            (format!("Wave {} is beaten", old.number), palette::ACCENT, Chime::Relief)
        }
        _ => return None,
    };
    Some(Announcement { text, colour, chime })
}

#[cfg(test)]
mod tests {
    use super::*;
    use cub3d_protocol::Flag;
    use cub3d_sim::Point;

    /// What is said at each step, by a colour-blind screen.
    fn said(rounds: &[Round]) -> Vec<(String, Chime)> {
        let teams = Teams { is_colour_blind: true };
        let changes = rounds.windows(2).filter_map(|it| change(&it[0], &it[1], teams, |_| "Ada"));
        changes.map(|it| (it.text, it.chime)).collect()
    }

    #[test]
    fn a_flag_is_followed_from_its_base_to_its_capture() {
        let base = Point::from_cells(1.0, 1.0);
        let (home, taken) = (FlagState::Home, FlagState::Carried(PlayerId(1)));
        let steps = [
            (home, 0),
            (home, 0),
            (taken, 0),
            (FlagState::Dropped(base), 0),
            (home, 0),
            (taken, 0),
            (home, 1),
        ];
        let rounds = steps.map(|(state, captures)| Round {
            objective: Objective::Flags([home, state].map(|state| Flag { base, state })),
            captures: [captures, 0],
            ..Round::default()
        });
        let expected = [
            ("Ada has the Yellow flag", Chime::Alarm),
            ("The Yellow flag is dropped", Chime::Alarm),
            ("The Yellow flag is home", Chime::Relief),
            ("Ada has the Yellow flag", Chime::Alarm),
            ("Ada scores for Blue", Chime::Triumph),
        ];
        assert_eq!(said(&rounds), expected.map(|(text, chime)| (text.into(), chime)));
    }

    #[test]
    fn a_wave_is_announced_as_it_comes_and_when_it_is_beaten_but_not_when_it_wins() {
        let steps = [(1, Some(2)), (1, Some(1)), (1, None), (2, Some(9)), (2, None), (1, Some(9))];
        let rounds = steps.map(|(number, starts_in_seconds)| Round {
            objective: Objective::Wave(Wave { number, starts_in_seconds, ..Wave::default() }),
            ..Round::default()
        });
        let texts: Vec<_> = said(&rounds).into_iter().map(|(text, _)| text).collect();
        assert_eq!(texts, ["Wave 1 is coming", "Wave 1 is beaten", "Wave 2 is coming"]);
    }
}
