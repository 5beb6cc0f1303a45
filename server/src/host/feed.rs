//! The datagrams of one stay in one world: inputs in, snapshots out.

use super::event_queue::EventQueue;
use super::input_queue::InputQueue;
use super::party::Party;
use cub3d_protocol::limits::MAX_BASELINE_AGE;
use cub3d_protocol::snapshot::{Sample, Snapshot};
use cub3d_protocol::{Entity, EntityId, Epoch, Inputs};
use cub3d_sim::Tick;
use cub3d_world::World;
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

    /// `perceived` is scratch space.
    pub fn snapshot(
        &mut self,
        (party, epoch): (&Party, Epoch),
        world: &mut World,
        perceived: &mut Vec<(EntityId, Entity)>,
    ) -> Vec<u8> {
        let (tick, players) = (world.now(), party.eyes().collect::<Vec<_>>());
        let seats = party.seats.each_ref().map(|seat| world.seat(seat.as_ref()?.player));
        world.perceive(&players, perceived);
        // A lone seat knows its body already. Seats that share a screen draw each other's.
        let own =
            seats.iter().flatten().next().filter(|_| players.len() == 1).map(|seat| seat.entity);
        perceived.retain(|(id, _)| Some(*id) != own);
        let mut snapshot = Snapshot {
            tick,
            confirmed: self.inputs.confirmed,
            queued: self.inputs.report_depth(),
            owed: self.inputs.owed,
            seats,
            entities: perceived.iter().map(|&(id, entity)| Sample::new(id, entity, tick)).collect(),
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
