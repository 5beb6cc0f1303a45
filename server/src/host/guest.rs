//! A connection that has joined, and what it may send.

use super::allowance::Allowance;
use super::chat::ChatLimit;
use super::feed::Feed;
use super::party::Party;
use super::upload::{ChunksOut, Upload};
use super::{Host, Origin, PeerId};
use cub3d_protocol::{ClientMessage, Epoch, Goodbye, Inputs, Malformed, Packet};
use cub3d_sim::Tick;

pub struct Guest {
    pub party: Party,
    pub origin: Origin,
    pub epoch: Epoch,
    pub stay: Stay,
    pub chunks_out: ChunksOut,
    pub last_heard: Tick,
    /// When it last asked for a map that was not in play.
    pub last_load: Option<Tick>,
    pub chat_limit: ChatLimit,
    allowance: Allowance,
}

/// A guest gets files or snapshots, never both, so a download cannot delay its snapshots.
pub enum Stay {
    Arriving(Upload),
    Playing(Box<Feed>),
}

impl Guest {
    pub fn new(party: Party, origin: Origin, now: Tick) -> Guest {
        Guest {
            party,
            origin,
            epoch: Epoch::default(),
            stay: Stay::Arriving(Upload::default()),
            chunks_out: ChunksOut::default(),
            last_heard: now,
            last_load: None,
            chat_limit: ChatLimit::default(),
            allowance: Allowance::new(now),
        }
    }
}

impl Host {
    pub(super) fn guest(&mut self, peer: PeerId) -> &mut Guest {
        self.guests.get_mut(&peer).expect("the peer is a guest")
    }

    pub(super) fn receive_from_guest(
        &mut self,
        peer: PeerId,
        packet: Packet,
    ) -> Result<(), Goodbye> {
        let (now, guest) = (self.now, self.guest(peer));
        match packet {
            Packet::Datagram(bytes) => {
                guest.allowance.spend_on_datagram(now)?;
                let inputs = Inputs::decode(&bytes)?;
                if let (Stay::Playing(feed), true) = (&mut guest.stay, inputs.epoch == guest.epoch)
                {
                    feed.receive(inputs);
                }
                Ok(())
            }
            Packet::Reliable(bytes) => {
                let message = ClientMessage::decode(&bytes)?;
                guest.allowance.spend_on(&message, now)?;
                self.answer(peer, message)
            }
            Packet::Goodbye(goodbye) => Err(goodbye),
        }
    }

    fn answer(&mut self, peer: PeerId, message: ClientMessage) -> Result<(), Goodbye> {
        let guest = self.guests.get_mut(&peer).expect("the peer is a guest");
        match (message, &mut guest.stay) {
            // These were on their way when the level changed.
            (ClientMessage::Fetch { epoch, .. } | ClientMessage::Ready(epoch), _)
                if epoch != guest.epoch => {}
            (ClientMessage::Fetch { wanted, .. }, Stay::Arriving(upload)) => {
                upload.request(wanted, &self.rooms[guest.party.room].blueprint)?;
            }
            (ClientMessage::ChunkTaken, _) => guest.chunks_out.take_one()?,
            (ClientMessage::Ready(_), Stay::Arriving(_)) => {
                guest.stay = Stay::Playing(Box::default());
                self.enter_world(peer)?;
            }
            (ClientMessage::AddSeat(wish), _) => {
                self.add_seat(peer, &wish);
                self.enter_world(peer)?;
            }
            (ClientMessage::RemoveSeat(seat), _) => self.remove_seat(peer, seat),
            (ClientMessage::Request(request), _) => self.consider(peer, request),
            (ClientMessage::Restyle(wish), _) => self.restyle(peer, &wish),
            (ClientMessage::Say { seat, text }, _) => self.hear_chat(peer, seat, text),
            _ => return Err(Malformed("it comes out of turn").into()),
        }
        Ok(())
    }
}
