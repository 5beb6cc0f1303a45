//! The datagrams of one stay in one world: inputs in, snapshots out.

use super::event_queue::EventQueue;
use super::input_queue::InputQueue;
use super::party::Party;
use cub3d_protocol::limits::MAX_BASELINE_AGE;
use cub3d_protocol::snapshot::Snapshot;
use cub3d_protocol::{Epoch, Inputs};
use cub3d_sim::Tick;
use cub3d_world::Lookout;
use std::collections::VecDeque;

#[derive(Default)]
pub struct Feed {
    pub inputs: InputQueue,
    pub events: EventQueue,
    /// Oldest first, each as the client will have it.
    sent: VecDeque<Snapshot>,
    /// The newest that the client has had.
    received: Option<Tick>,
}

impl Feed {
    pub fn receive(&mut self, Inputs { receipt, skipped, frames, .. }: Inputs) {
        self.inputs.receive(skipped, &frames);
        if Some(receipt.newest) > self.received {
            self.received = Some(receipt.newest);
            self.events.confirm(receipt);
        }
    }

    /// Whether the client has confirmed any snapshot.
    pub fn is_flowing(&self) -> bool {
        self.received.is_some()
    }

    pub fn snapshot(&mut self, party: &Party, epoch: Epoch, lookout: &mut Lookout) -> Vec<u8> {
        let players: Vec<_> = party.eyes().collect();
        let mut entities = lookout.perceive(&players);
        let (world, tick) = (lookout.world(), lookout.world().now());
        let seats = party.seats.each_ref().map(|seat| world.seat(seat.as_ref()?.player));
        // A lone seat knows its body already. Seats that share a screen draw each other's.
        let own =
            seats.iter().flatten().next().filter(|_| players.len() == 1).map(|seat| seat.entity);
        if let Some(Ok(place)) = own.map(|own| entities.binary_search_by_key(&own, |it| it.id)) {
            entities.remove(place);
        }
        let mut snapshot = Snapshot {
            tick,
            confirmed: self.inputs.confirmed,
            queued: self.inputs.report_depth(),
            owed: self.inputs.owed,
            seats,
            entities,
            events: self.events.take(tick),
        };

        let oldest = (tick - MAX_BASELINE_AGE).max(self.received.unwrap_or_default());
        while self.sent.pop_front_if(|sent| sent.tick < oldest).is_some() {}
        let baseline = self.sent.front().filter(|sent| Some(sent.tick) == self.received);
        let datagram = snapshot.encode(epoch, baseline, world.grid());
        self.sent.push_back(snapshot);
        datagram
    }
}
