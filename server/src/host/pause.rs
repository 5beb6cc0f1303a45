//! The one person on a server may stop its time.

use super::guest::Stay;
use super::{Host, PeerId};
use cub3d_protocol::ServerMessage;

#[derive(Default)]
pub struct Pause {
    asker: Option<PeerId>,
    pub is_on: bool,
}

impl Host {
    pub(super) fn ask_for_pause(&mut self, peer: PeerId, wanted: bool) {
        if self.is_alone(peer) {
            self.pause.asker = wanted.then_some(peer);
        }
    }

    /// A pause ends when company comes, or when whoever asked for it goes. It lifts while they
    /// enter a new level, which a client cannot do without a snapshot.
    pub(super) fn tend_pause(&mut self) {
        let holds = |peer: &PeerId| self.guests.contains_key(peer) && self.is_alone(*peer);
        self.pause.asker = self.pause.asker.filter(holds);
        let is_on = self.pause.asker.is_some_and(
            |peer| matches!(&self.guests[&peer].stay, Stay::Playing(feed) if feed.is_flowing()),
        );
        if std::mem::replace(&mut self.pause.is_on, is_on) != is_on {
            self.tell_everyone(&ServerMessage::Paused(is_on));
        }
    }
}
