//! What a host says of itself, to its console, its metrics and the LAN.

use super::{Host, Origin};
use cub3d_protocol::{Hash, Mode, PlayerId, Profile, Round, Tally};
use std::fmt;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Status {
    pub name: String,
    /// The file name of the map that players start in.
    pub map: String,
    pub mode: Mode,
    pub round: Round,
    pub max_players: u16,
    pub has_password: bool,
    pub players: Vec<PlayerStatus>,
    /// The file name of each world's map.
    pub worlds: Vec<String>,
    /// Connections that were turned away after their handshake, since the start.
    pub refusals: u64,
    /// False while a fault in the server keeps everybody out.
    pub is_healthy: bool,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayerStatus {
    pub id: PlayerId,
    pub profile: Profile,
    pub tally: Tally,
    pub key: Hash,
    /// None while the server waits for them to come back.
    pub origin: Option<Origin>,
}

impl Status {
    /// The players who are not bots, with those who may yet come back.
    pub fn people(&self) -> usize {
        self.players.iter().filter(|player| player.origin != Some(Origin::Bot)).count()
    }
}

impl Host {
    pub fn status(&self) -> Status {
        let present = self.guests.values().map(|guest| (&guest.party, Some(guest.origin)));
        let parties = present.chain(self.absent.iter().map(|(party, _)| (party, None)));
        let players = parties.flat_map(|(party, origin)| {
            party.players().map(move |id| PlayerStatus {
                id,
                profile: self.roster.profile(id).clone(),
                tally: self.roster.tally(id),
                key: party.key,
                origin,
            })
        });
        let name_of = |room| self.rooms[room].blueprint.name().to_owned();
        Status {
            name: self.settings.name.clone(),
            map: self.rooms.first_map.name().to_owned(),
            mode: self.settings.mode,
            round: self.referee.round(),
            max_players: self.settings.max_players,
            has_password: !self.settings.password.is_empty(),
            players: players.collect(),
            worlds: self.rooms.ids().into_iter().map(name_of).collect(),
            refusals: self.refusals,
            is_healthy: !self.rooms.is_first_map_broken,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Status { name, map, mode, max_players, players, .. } = self;
        write!(f, "{name}: {mode} on {map}, {} of {max_players} players", players.len())?;
        for PlayerStatus { id, profile, tally, key, origin } in players {
            let Tally { kills, deaths, ping_ms, .. } = tally;
            let Profile { name, map, .. } = profile;
            write!(f, "\n#{} {name:?} in {map}, {kills} kills, {deaths} deaths, ", id.0)?;
            match origin {
                Some(Origin::Bot) => write!(f, "a bot")?,
                Some(origin) => write!(f, "{ping_ms} ms from {origin}, key {key}")?,
                None => write!(f, "away, key {key}")?,
            }
        }
        Ok(())
    }
}
