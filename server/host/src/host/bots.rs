//! How many bots of its own a host wants, and where it keeps them.

use super::Host;
use crate::connections::Origin;
use crate::outbox::PeerId;
use crate::worlds::{Instance, Party};
use cub3d_protocol::DisconnectReason;

impl Host {
    pub fn wants_a_bot(&self) -> bool {
        let bots = self.connections.bots().count();
        !self.is_draining && bots < self.bots_wanted() && self.has_vacancy()
    }

    /// Whoever has lost the connection keeps their place. A spectator takes none.
    pub(super) fn bots_wanted(&self) -> usize {
        let others = self.worlds.parties().filter(|(peer, party)| {
            party.watching().is_none() && self.connections.origin(*peer) != Some(Origin::Bot)
        });
        let others = others.flat_map(|(_, party)| party.players());
        let (bots, least) = (usize::from(self.settings.bots), self.settings.min_players.into());
        bots.max(least - others.take(least).count())
    }

    pub(super) fn tend_bots(&mut self) {
        let team = |host: &Host, bot| host.roster.profile(host.players(bot).next()?).team;
        for _ in self.bots_wanted()..self.connections.bots().count() {
            let smaller = Some(self.team_for_a_newcomer());
            let newest = self.connections.bots().max_by_key(|bot| team(self, *bot) != smaller);
            if let Some(bot) = newest {
                self.disconnect(bot, DisconnectReason::deliberate("no longer wanted"));
            }
        }
        if self.settings.ruleset.is_campaign {
            self.bring_bots_along();
        }
    }

    /// The server's own bots leave a map that has no person in it for one that has.
    fn bring_bots_along(&mut self) {
        let instances = || self.worlds.instances().iter();
        let Some(to) = instances().rfind(|it| has_a_person(it, None)) else { return };
        let deserted = instances().filter(|it| !has_a_person(it, None)).flat_map(Instance::peers);
        let strays: Vec<_> =
            deserted.filter(|peer| self.connections.origin(*peer) == Some(Origin::Bot)).collect();
        _ = self.worlds.travel(&strays, to.map().clone(), &self.settings);
    }

    pub(super) fn play_as_bot(&mut self, peer: PeerId) {
        if !self.worlds.party(peer).is_some_and(Party::is_bot) {
            self.worlds.of(peer).set_bot(peer);
            for player in self.players(peer) {
                self.roster.change(player, &mut self.outbox, |profile| profile.is_bot = true);
            }
        }
    }
}

/// Whether a person plays there, besides any on this connection.
pub fn has_a_person(instance: &Instance, besides: Option<PeerId>) -> bool {
    let mut others = instance.parties().filter(|(peer, _)| Some(*peer) != besides);
    others.any(|(_, party)| party.is_playing() && !party.is_bot())
}
