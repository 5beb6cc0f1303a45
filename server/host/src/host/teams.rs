//! Who is on which of two teams. Only those who play count, and the two stay within one.

use super::Host;
use crate::outbox::PeerId;
use crate::roster::TEAM_NAMES;
use crate::worlds::Party;
use cub3d_protocol::{FlagState, Objective, PlayerId, Sides};
use cub3d_sim::{Tick, Ticks};
use std::collections::BTreeMap;

/// A switch is a new life, so it waits until the player is alive and has been unhurt this long.
const CALM_BEFORE_SWITCHING: Ticks = Ticks::from_millis(5_000);
const SWITCH_INTERVAL: Ticks = Ticks::from_millis(10_000);
/// A wish to switch that cannot be granted is kept this long.
const WISH_KEPT: Ticks = Ticks::from_millis(60_000);

#[derive(Default)]
pub struct Teams {
    /// When each player last joined, or came back to play.
    arrivals: BTreeMap<PlayerId, Tick>,
    /// When each player who has asked for the other team did so.
    wishes: BTreeMap<PlayerId, Tick>,
    /// When each player who has lately switched did so.
    switches: BTreeMap<PlayerId, Tick>,
}

impl Teams {
    pub fn note_arrival(&mut self, player: PlayerId, now: Tick) {
        self.arrivals.insert(player, now);
        self.wishes.remove(&player);
    }
}

impl Host {
    /// Spectators, and those who have lost the connection, are left out.
    fn line_up(&self) -> [Vec<PlayerId>; 2] {
        let playing = self.worlds.parties().map(|(_, party)| party).filter(|it| it.is_playing());
        let (blue, red) = playing.flat_map(Party::players).partition(|it| self.team_of(*it) == 0);
        [blue, red]
    }

    fn team_of(&self, player: PlayerId) -> usize {
        self.roster.profile(player).team.unwrap_or(0).into()
    }

    /// The smaller, or else the one with fewer people.
    pub(super) fn team_for_a_newcomer(&self) -> u8 {
        let is_person = |player: &&PlayerId| !self.roster.profile(**player).is_bot;
        let [blue, red] = self.line_up().map(|it| (it.len(), it.iter().filter(is_person).count()));
        (red < blue).into()
    }

    pub(super) fn ask_for_team(
        &mut self,
        peer: PeerId,
        player: PlayerId,
        team: u8,
    ) -> Result<(), &'static str> {
        if self.settings.ruleset.sides != Sides::Teams {
            return Err("There are no teams to choose from in this mode");
        } else if self.roster.profile(player).watching.is_some() {
            return Err("Stop watching first, and then choose a team");
        } else if self.team_of(player) == usize::from(team) {
            self.teams.wishes.remove(&player);
            return Err("You stay on that team");
        }
        self.teams.wishes.insert(player, self.now);
        self.grant_wish(player).unwrap_or_else(|wait| self.outbox.notify(peer, wait));
        Ok(())
    }

    /// An error says what the wish waits for.
    fn grant_wish(&mut self, player: PlayerId) -> Result<(), &'static str> {
        self.check_may_switch(player)?;
        let (line_up, team) = (self.line_up(), self.team_of(player));
        let (ours, theirs) = (&line_up[team], &line_up[1 - team]);
        if ours.len() <= theirs.len() {
            let mut willing: Vec<_> =
                theirs.iter().copied().filter(|it| self.teams.wishes.contains_key(it)).collect();
            willing.retain(|other| self.check_may_switch(*other).is_ok());
            let bot = self.first_to_move(theirs).filter(|it| self.roster.profile(*it).is_bot);
            let partner = willing.first().copied().or(bot).ok_or(
                "That would make the teams uneven. You will change sides if, within a minute, \
                 there is room or somebody there asks to change too",
            )?;
            self.switch(partner);
        }
        self.switch(player);
        Ok(())
    }

    fn check_may_switch(&mut self, player: PlayerId) -> Result<(), &'static str> {
        if self.teams.switches.contains_key(&player) {
            return Err("You have just changed sides; you will change again in a few seconds");
        }
        let is_fighting = self
            .with_world_of(player, |it| it.is_dead_or_hurt_within(CALM_BEFORE_SWITCHING, player));
        match is_fighting {
            Some(true) => Err("You will change sides once you are alive and out of the fight"),
            _ => Ok(()),
        }
    }

    pub(super) fn tend_teams(&mut self) {
        let (now, has_teams) = (self.now, self.settings.ruleset.sides == Sides::Teams);
        let is_playing = |player| self.worlds.party_of(player).is_some_and(|it| it.1.is_playing());
        self.teams.wishes.retain(|it, at| has_teams && now - *at < WISH_KEPT && is_playing(*it));
        self.teams.switches.retain(|_, at| now - *at < SWITCH_INTERVAL);
        if !has_teams {
            return;
        }
        for player in self.teams.wishes.keys().copied().collect::<Vec<_>>() {
            if self.teams.wishes.contains_key(&player) {
                _ = self.grant_wish(player);
            }
        }
        let [blue, red] = self.line_up();
        if blue.len().abs_diff(red.len()) > 1
            && let Some(player) =
                self.first_to_move(if blue.len() > red.len() { &blue } else { &red })
        {
            self.switch(player);
            if let Some((peer, _)) = self.worlds.party_of(player) {
                self.outbox.notify(peer, "You were moved, to keep the teams even");
            }
        }
    }

    /// A bot, or else whoever came last. One who has a flag goes after the others of their kind.
    fn first_to_move(&self, team: &[PlayerId]) -> Option<PlayerId> {
        let objective = self.referee.round().objective;
        let has_a_flag = |player| {
            let carried = FlagState::Carried(player);
            matches!(objective, Objective::Flags(flags) if flags.iter().any(|it| it.state == carried))
        };
        team.iter().copied().max_by_key(|player| {
            let is_bot = self.roster.profile(*player).is_bot;
            (is_bot, !has_a_flag(*player), self.teams.arrivals.get(player))
        })
    }

    fn switch(&mut self, player: PlayerId) {
        let team = 1 - self.team_of(player);
        self.teams.wishes.remove(&player);
        self.teams.switches.insert(player, self.now);
        self.roster.set_team(player, team as u8, &mut self.outbox);
        self.with_world_of(player, |world| world.set_team(player, team as u8));
        let (player, team) = (&self.roster.profile(player).name, TEAM_NAMES[team]);
        tracing::info!(player, team, "changed teams");
    }
}
