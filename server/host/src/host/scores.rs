//! Routes kills and scores to the clients.
//!
//! All of them to everybody would grow with the square of the players. So in a crowd everybody is told
//! of a few at a time, and each player of their own.

use super::Host;
use crate::connections::Origin;
use cub3d_protocol::ServerMessage;

/// More players than this are a crowd.
const CROWD: usize = 32;
/// The most kills that one message reports. A kill feed could show no more.
const MAX_KILLS: usize = 16;
/// The kills and the tallies that a crowd is told of, at every second call.
const CROWD_SHARE: (usize, usize) = (4, 16);

impl Host {
    /// Scores go out before the result that they explain.
    pub(super) fn publish_scores(&mut self, is_second_call: bool) {
        let (most_kills, most_tallies) = match self.roster.count() > CROWD {
            false => (MAX_KILLS, usize::MAX),
            true if is_second_call => CROWD_SHARE,
            true => (0, 0),
        };
        let mut kills = self.referee.take_kills();
        let private = kills.split_off(most_kills.min(kills.len()));
        if !kills.is_empty() {
            self.outbox.broadcast(&ServerMessage::Kills(kills));
        }
        let most_tallies = if self.referee.has_a_new_result() { usize::MAX } else { most_tallies };
        self.roster.publish_tallies(most_tallies, &mut self.outbox);
        let is_remote = |peer| matches!(self.connections.origin(peer), Some(Origin::Network(_)));
        for (peer, party) in self.worlds.parties().filter(|(peer, _)| is_remote(*peer)) {
            let own = private.iter().filter(|kill| {
                party.has(kill.victim) || kill.killer.is_some_and(|killer| party.has(killer))
            });
            let own: Vec<_> = own.take(MAX_KILLS).cloned().collect();
            if !own.is_empty() {
                self.outbox.tell(peer, &ServerMessage::Kills(own));
            }
            party.players().for_each(|it| self.roster.tell_own_tally(it, peer, &mut self.outbox));
        }
        self.referee.publish(&mut self.outbox);
    }
}
