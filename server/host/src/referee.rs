//! The round: its clock, its kills and captures, and its winner, as the mode's `Ruleset` has them.

use crate::outbox::{Outbox, PeerId};
use crate::roster::Roster;
use crate::settings::Settings;
use cub3d_protocol::{Goal, Kill, Objective, PlayerId, Round, ServerMessage, Sides, Winner};
use cub3d_sim::{TICKS_PER_SECOND, Ticks};
use cub3d_world::{Ruleset, Victim};

const RESULT_SHOWN: Ticks = Ticks::from_millis(8_000);

#[derive(Default)]
pub struct Referee {
    ruleset: Ruleset,
    round: Round,
    published: Round,
    time_left: Option<Ticks>,
    played: Ticks,
    unreported: Vec<Kill>,
    /// The one person on a server may stop its time.
    pause_asker: Option<PeerId>,
    is_paused: bool,
}

impl Referee {
    pub fn start_round(&mut self, settings: &Settings, best_score: u32) {
        let &Settings { ruleset, frag_limit, capture_limit, time_limit_minutes, .. } = settings;
        let limit = |usual: Option<u32>, chosen: Option<u32>| {
            usual.map(|usual| chosen.unwrap_or(usual)).filter(|limit| *limit > 0)
        };
        let minutes = time_limit_minutes.unwrap_or(ruleset.time_limit_minutes.into());
        let ticks = (minutes * 60.0 * f64::from(TICKS_PER_SECOND)).ceil() as u32;
        self.round = Round {
            frag_limit: limit(ruleset.frag_limit, frag_limit),
            capture_limit: limit(ruleset.capture_limit, capture_limit),
            best_score,
            ..Round::default()
        };
        self.played = Ticks(0);
        (self.ruleset, self.time_left) = (ruleset, (ticks > 0).then_some(Ticks(ticks)));
        self.unreported.clear();
    }

    pub fn round(&self) -> Round {
        let seconds_left = self.time_left.map(|left| left.0.div_ceil(TICKS_PER_SECOND));
        Round { seconds_left, ..self.round }
    }

    pub fn is_over(&self) -> bool {
        self.round.winner.is_some()
    }

    pub fn seconds_played(&self) -> u32 {
        self.played.seconds().round() as u32
    }

    /// The result goes on showing how the round ended.
    pub fn set_objective(&mut self, objective: Objective) {
        if !self.is_over() {
            self.round.objective = objective;
        }
    }

    pub fn count_capture(&mut self, team: u8, roster: &Roster) {
        if !self.is_over() {
            self.round.captures[usize::from(team)] += 1;
            if self.round.capture_limit == Some(self.round.captures[usize::from(team)]) {
                self.end_round(Winner::Team(team), roster);
            }
        }
    }

    pub fn count_overrun(&mut self, roster: &Roster) {
        if !self.is_over() {
            self.end_round(Winner::Nobody, roster);
        }
    }

    /// No killer means a monster, which the map may name as the `culprit`. Returns the line for
    /// the kill feed.
    pub fn count_kill(
        &mut self,
        (killer, victim): (Option<PlayerId>, Option<PlayerId>),
        (culprit, weapon): (Option<String>, Option<String>),
        roster: &mut Roster,
    ) -> Option<Kill> {
        if self.is_over() {
            return None;
        }
        // A projectile can outlast whoever fired it.
        let killer = killer.filter(|killer| roster.has(*killer));
        if let Some(killer) = killer {
            let frags = (self.ruleset.frags_for)(match victim {
                None => Victim::Monster,
                Some(victim) if victim == killer => Victim::Oneself,
                Some(victim) if roster.are_team_mates(killer, victim) => Victim::TeamMate,
                Some(_) => Victim::Rival,
            });
            self.credit(killer, frags, roster);
        }
        let (victim, killer) = (victim?, killer.filter(|_| killer != victim));
        roster.score(victim, |tally| tally.deaths += 1);
        let kill = Kill { killer, culprit: culprit.filter(|_| killer.is_none()), weapon, victim };
        self.unreported.push(kill.clone());
        Some(kill)
    }

    fn credit(&mut self, killer: PlayerId, frags: i32, roster: &mut Roster) {
        roster.score(killer, |tally| tally.kills = tally.kills.saturating_add_signed(frags));
        if let (Sides::Teams, Some(team)) = (self.ruleset.sides, roster.profile(killer).team) {
            let kills = &mut self.round.team_kills[usize::from(team)];
            *kills = kills.saturating_add_signed(frags);
        }
        if let Some(limit) = self.round.frag_limit
            && let Some(&(_, winner)) = self.standings(roster).iter().find(|it| it.0 >= limit)
        {
            self.end_round(winner, roster);
        }
    }

    /// True when the result has been shown long enough, and the next round is due.
    pub fn tick(&mut self, roster: &Roster) -> bool {
        self.played.0 += u32::from(!self.is_over());
        match &mut self.time_left {
            None | Some(Ticks(0)) => return false,
            Some(Ticks(1)) if self.round.winner.is_none() => {
                self.end_round(self.leader(roster), roster)
            }
            Some(left) => left.0 -= 1,
        }
        self.time_left == Some(Ticks(0))
    }

    /// The kills, or the captures, of each side that can win.
    fn standings(&self, roster: &Roster) -> Vec<(u32, Winner)> {
        match self.ruleset.sides {
            Sides::Together => vec![(roster.players().map(|it| it.2.kills).sum(), Winner::Nobody)],
            Sides::Alone => {
                roster.players().map(|(id, _, it)| (it.kills, Winner::Player(id))).collect()
            }
            Sides::Teams if self.ruleset.goal == Goal::Captures => {
                self.round.captures.into_iter().zip((0..).map(Winner::Team)).collect()
            }
            Sides::Teams => {
                self.round.team_kills.into_iter().zip((0..).map(Winner::Team)).collect()
            }
        }
    }

    fn leader(&self, roster: &Roster) -> Winner {
        let mut standings = self.standings(roster);
        standings.sort_by_key(|(kills, _)| *kills);
        match standings[..] {
            [.., (second, _), (first, _)] if first == second => Winner::Nobody,
            [.., (1.., leader)] => leader,
            _ => Winner::Nobody,
        }
    }

    fn end_round(&mut self, winner: Winner, roster: &Roster) {
        match winner {
            Winner::Player(id) => tracing::info!(player = roster.profile(id).name, "won the round"),
            Winner::Team(team) => tracing::info!(team, "won the round"),
            Winner::Nobody => tracing::info!("the round ended with no winner"),
        }
        (self.round.winner, self.time_left) = (Some(winner), Some(RESULT_SHOWN));
    }

    /// Those since the last call.
    pub fn take_kills(&mut self) -> Vec<Kill> {
        std::mem::take(&mut self.unreported)
    }

    /// Whether the round is over, and nobody has been told.
    pub fn has_a_new_result(&self) -> bool {
        self.is_over() && self.published.winner.is_none()
    }

    pub fn publish(&mut self, outbox: &mut Outbox) {
        let round = self.round();
        if std::mem::replace(&mut self.published, round) != round {
            outbox.broadcast(&ServerMessage::Round(round));
        }
    }

    /// Tells a newcomer how the round stands.
    pub fn introduce(&self, peer: PeerId, outbox: &mut Outbox) {
        outbox.tell(peer, &ServerMessage::Round(self.round()));
        if self.is_paused {
            outbox.tell(peer, &ServerMessage::Paused(true));
        }
    }

    pub fn set_pause_asker(&mut self, asker: Option<PeerId>) {
        self.pause_asker = asker;
    }

    /// Returns whether the game is paused. A pause ends when its asker is no longer alone. It lifts
    /// while they enter a level, which a client cannot do without a snapshot.
    pub fn tend_pause(
        &mut self,
        is_alone: impl Fn(PeerId) -> bool,
        has_a_snapshot: impl Fn(PeerId) -> bool,
        outbox: &mut Outbox,
    ) -> bool {
        self.pause_asker = self.pause_asker.filter(|asker| is_alone(*asker));
        let is_paused = self.pause_asker.is_some_and(has_a_snapshot);
        if std::mem::replace(&mut self.is_paused, is_paused) != is_paused {
            outbox.broadcast(&ServerMessage::Paused(is_paused));
        }
        is_paused
    }
}
