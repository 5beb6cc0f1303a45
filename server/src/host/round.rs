//! Rounds: their limits, their result, and the start of the next.

use super::Host;
use super::party::Party;
use super::roster::batches;
use crate::Settings;
use cub3d_protocol::{Kill, Mode, PlayerId, Round, ServerMessage, Winner};
use cub3d_replay::Remark;
use cub3d_sim::{TICKS_PER_SECOND, Ticks};
use cub3d_world::World;

const RESULT_SHOWN: Ticks = Ticks::from_millis(8_000);
/// Of those between two reports. A kill feed could show no more.
const MAX_REPORTED_KILLS: usize = 16;

pub struct Referee {
    round: Round,
    published: Round,
    time_left: Option<Ticks>,
    unreported: Vec<Kill>,
}

impl Referee {
    pub fn new(settings: &Settings) -> Referee {
        let round = Round { frag_limit: settings.frags_to_win(), ..Round::default() };
        let time_left = settings.round_length();
        Referee { round, published: Round::default(), time_left, unreported: Vec::new() }
    }

    pub fn round(&self) -> Round {
        let seconds_left = self.time_left.map(|left| left.0.div_ceil(TICKS_PER_SECOND));
        Round { seconds_left, ..self.round }
    }

    pub fn is_over(&self) -> bool {
        self.round.winner.is_some()
    }
}

impl Host {
    /// None is a monster.
    pub(super) fn count_kill(
        &mut self,
        killer: Option<PlayerId>,
        victim: Option<PlayerId>,
        culprit: Option<String>,
    ) {
        if self.referee.is_over() {
            return;
        }
        // A projectile can outlast whoever fired it.
        let killer = killer.filter(|killer| self.roster.has(*killer));
        if let Some(victim) = victim {
            self.roster.score(victim, |tally| tally.deaths += 1);
            let killer = killer.filter(|killer| *killer != victim);
            let kill = Kill { killer, culprit: culprit.filter(|_| killer.is_none()), victim };
            self.record_remark(&Remark::Kill(kill.clone()));
            if self.referee.unreported.len() < MAX_REPORTED_KILLS {
                self.referee.unreported.push(kill);
            }
        }
        let Some(killer) = killer else { return };
        let is_earned = match victim {
            Some(victim) => victim != killer && !self.roster.are_team_mates(killer, victim),
            None => self.settings.mode == Mode::Coop,
        };
        if is_earned {
            self.credit(killer);
        }
    }

    fn credit(&mut self, killer: PlayerId) {
        self.roster.score(killer, |tally| tally.kills += 1);
        let (kills, winner) = match (self.settings.mode, self.roster.profile(killer).team) {
            (Mode::Teams, Some(team)) => {
                let kills = &mut self.referee.round.team_kills[usize::from(team)];
                *kills += 1;
                (*kills, Winner::Team(team))
            }
            _ => (self.roster.tally(killer).kills, Winner::Player(killer)),
        };
        if Some(kills) == self.referee.round.frag_limit {
            self.end_round(winner);
        }
    }

    /// One tick.
    pub(super) fn run_clock(&mut self) {
        if self.roster.len() == 0 {
            return self.referee = Referee::new(&self.settings);
        }
        match &mut self.referee.time_left {
            None | Some(Ticks(0)) => {}
            Some(Ticks(1)) if self.referee.round.winner.is_none() => self.end_round(self.leader()),
            Some(left) => {
                left.0 -= 1;
                if left.0 == 0 {
                    self.next_round();
                }
            }
        }
    }

    fn leader(&self) -> Winner {
        let mut standings: Vec<(u32, Winner)> = match self.settings.mode {
            Mode::Coop => Vec::new(),
            Mode::Deathmatch => {
                self.roster.entries().map(|(id, _, it)| (it.kills, Winner::Player(id))).collect()
            }
            Mode::Teams => {
                self.referee.round.team_kills.into_iter().zip((0..).map(Winner::Team)).collect()
            }
        };
        standings.sort_by_key(|(kills, _)| *kills);
        match standings[..] {
            [.., (second, _), (first, _)] if first == second => Winner::Nobody,
            [.., (1.., leader)] => leader,
            _ => Winner::Nobody,
        }
    }

    fn end_round(&mut self, winner: Winner) {
        match winner {
            Winner::Player(id) => {
                tracing::info!(player = self.roster.profile(id).name, "won the round")
            }
            Winner::Team(team) => tracing::info!(team, "won the round"),
            Winner::Nobody => tracing::info!("the round ended with no winner"),
        }
        (self.referee.round.winner, self.referee.time_left) = (Some(winner), Some(RESULT_SHOWN));
    }

    /// The result stays up until the next map has loaded.
    fn next_round(&mut self) {
        match self.rotation.advance(&self.settings.rotation) {
            Some(map) if map != self.rooms.first_map.map.source => self.change_map(map, None),
            _ => self.restart_round(),
        }
    }

    /// In the maps that people are in.
    pub(super) fn restart_round(&mut self) {
        for room in self.rooms.ids() {
            self.rooms[room].attempt(World::restart);
        }
        // Spectators and those between maps have no body to be reset.
        self.parties_mut().0.for_each(Party::start_afresh);
        self.clear_scores();
    }

    pub(super) fn clear_scores(&mut self) {
        self.roster.clear_scores();
        self.referee =
            Referee { published: self.referee.published, ..Referee::new(&self.settings) };
    }

    /// Scores come before the result that they explain.
    pub(super) fn publish_scores(&mut self) {
        let kills = std::mem::take(&mut self.referee.unreported);
        if !kills.is_empty() {
            self.tell_everyone(&ServerMessage::Kills(kills));
        }
        for batch in batches(self.roster.take_changed_tallies()) {
            self.tell_everyone(&batch);
        }
        let round = self.referee.round();
        if std::mem::replace(&mut self.referee.published, round) != round {
            self.tell_everyone(&ServerMessage::Round(round));
        }
    }
}
