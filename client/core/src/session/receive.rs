//! What each packet from the server does.

use super::{Session, Stage};
use crate::download::Download;
use crate::{Game, News};
use cub3d_protocol::{
    ClientMessage, DisconnectReason, Hello, Malformed, Packet, ServerMessage, Wanted,
};

impl Session {
    pub fn receive(&mut self, packet: Packet) {
        let outcome = match (packet, &self.stage) {
            (_, Stage::Ended(_)) => return,
            (Packet::Disconnect(reason), _) => return self.stage = Stage::Ended(reason),
            (Packet::Reliable(bytes), Stage::Greeting) => self.receive_hello(&bytes),
            (Packet::Reliable(bytes), _) => self.receive_message(&bytes),
            (Packet::Datagram(bytes), _) => self.receive_snapshot(&bytes),
        };
        if let Err(fault) = outcome {
            self.end(DisconnectReason::deliberate(format!("the server sent a {fault}")));
        }
    }

    fn receive_hello(&mut self, bytes: &[u8]) -> Result<(), Malformed> {
        match Hello::mismatch(&Hello::ours(), &Hello::decode(bytes)?) {
            Some(mismatch) => self.end(DisconnectReason::deliberate(mismatch)),
            None => self.stage = Stage::Joining,
        }
        Ok(())
    }

    pub(crate) fn receive_message(&mut self, bytes: &[u8]) -> Result<(), Malformed> {
        match ServerMessage::decode(bytes)? {
            ServerMessage::Seated { seat, player } => {
                self.roster.ours[usize::from(seat)] = Some(player);
            }
            ServerMessage::SeatRefused { seat, reason } => {
                self.login.seats.retain(|info| info.seat != seat);
                self.roster.news.push(News::SeatRefused { seat, reason });
            }
            ServerMessage::Level(offer) => {
                let (download, wanted) = Download::start(offer, &self.assets)?;
                self.stage = Stage::Downloading(Box::new(download));
                self.go_on_downloading(wanted);
            }
            ServerMessage::Chunk(chunk) => {
                let Stage::Downloading(download) = &mut self.stage else {
                    return Err(Malformed("nothing was asked for"));
                };
                let wanted = download.take(&chunk, &self.assets)?;
                self.send(ClientMessage::ChunkTaken);
                self.go_on_downloading(wanted);
            }
            ServerMessage::Profile(player, profile) => self.roster.describe(player, profile),
            ServerMessage::Tallies(tallies) => self.roster.score(tallies),
            ServerMessage::Left(player) => self.roster.remove(player),
            ServerMessage::Notice(text) => self.roster.news.push(News::Notice(text)),
            ServerMessage::Chat { from, text } => self.roster.hear_chat(from, text),
            ServerMessage::Kills(kills) => {
                kills.into_iter().for_each(|it| self.roster.hear_kill(it))
            }
            ServerMessage::Round(round) => self.roster.round = round,
            ServerMessage::Exit(progress) => self.roster.news.push(News::Exit(progress)),
            ServerMessage::Paused(paused) => self.roster.paused = paused,
        }
        Ok(())
    }

    fn go_on_downloading(&mut self, wanted: Option<Wanted>) {
        let Stage::Downloading(download) = &mut self.stage else { return };
        let epoch = download.offer.epoch;
        if let Some(wanted) = wanted {
            self.send(ClientMessage::Fetch { epoch, wanted });
        } else if let Some(loaded) = download.finish() {
            self.stage = Stage::Entering(Box::new(loaded));
            self.send(ClientMessage::Ready(epoch));
        }
    }

    fn receive_snapshot(&mut self, bytes: &[u8]) -> Result<(), Malformed> {
        let first = match &mut self.stage {
            Stage::Playing(game) => return game.receive(bytes, &mut self.stats),
            Stage::Entering(loaded) => loaded.decode(bytes, std::iter::empty())?,
            _ => None,
        };
        if let Some(first) = first
            && let Stage::Entering(loaded) = std::mem::replace(&mut self.stage, Stage::Joining)
        {
            self.stage = Stage::Playing(Box::new(Game::new(*loaded, first, &mut self.stats)));
        }
        Ok(())
    }
}
