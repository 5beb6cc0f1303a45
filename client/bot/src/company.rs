//! Whom a bot plays with, as the scoreboard has it.

use cub3d_core::{Game, Session};
use cub3d_protocol::{Activity, Entity, FlagState, Objective, PlayerId, Profile};
use cub3d_sim::Point;

#[derive(Default)]
pub struct Company {
    pub me: Option<PlayerId>,
    pub team: Option<u8>,
    /// The others of its side who play in its map, in order.
    pub people: Vec<PlayerId>,
    pub bots: Vec<PlayerId>,
    /// A person of its side who plays in another map.
    pub person_elsewhere: Option<PlayerId>,
    pub objective: Objective,
    roster_revision: u64,
}

impl Company {
    pub fn follow(&mut self, session: &Session, seat: u8) {
        let roster_revision = session.roster_revision();
        if self.roster_revision != roster_revision {
            *self = Company { roster_revision, ..Company::read(session, seat) };
        }
        if self.team.is_some() {
            self.objective = session.round().objective;
        }
    }

    fn read(session: &Session, seat: u8) -> Company {
        let me = session.player_in(seat);
        let own = me.and_then(|me| session.players().get(&me)).map(|it| &it.profile);
        let Some(&Profile { team: Some(team), ref map, .. }) = own else {
            return Company::default();
        };
        let mut company = Company { me, team: Some(team), ..Company::default() };
        for (&id, profile) in session.players().iter().map(|(id, it)| (id, &it.profile)) {
            match (profile.is_bot, profile.map == *map) {
                _ if Some(id) == me || profile.team != Some(team) || profile.watching.is_some() => {
                }
                (true, true) => company.bots.push(id),
                (false, true) => company.people.push(id),
                (false, false) => _ = company.person_elsewhere.get_or_insert(id),
                (true, false) => {}
            }
        }
        company
    }

    pub fn has(&self, player: PlayerId) -> bool {
        [&self.people, &self.bots].iter().any(|side| side.binary_search(&player).is_ok())
    }

    pub fn is_carrier(&self, player: PlayerId) -> bool {
        let Objective::Flags(flags) = self.objective else { return false };
        flags.iter().any(|flag| flag.state == FlagState::Carried(player))
    }

    /// Its place among the bots of its side, from 0.
    pub fn rank(&self) -> usize {
        self.bots.partition_point(|bot| Some(*bot) < self.me)
    }
}

#[derive(Clone, Copy)]
pub struct Sighting {
    pub player: PlayerId,
    pub at: Point,
    pub is_alive: bool,
}

/// The players that it is told of, which is all of its own side.
pub fn sightings(game: &Game) -> impl Iterator<Item = Sighting> {
    game.latest().entities.iter().filter_map(|sample| {
        let Entity::Character(figure) = sample.entity else { return None };
        let is_alive = figure.activity != Activity::Dead;
        Some(Sighting { player: figure.player?, at: figure.body.position, is_alive })
    })
}
