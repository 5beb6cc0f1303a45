//! One client's view of one world: its inputs in, and its snapshots out.

use super::budget::Budget;
use super::events::EventQueue;
use super::inputs::InputQueue;
use super::known::{Carried, Known};
use super::priority::Eye;
use super::scene::Scene;
use crate::connections::Origin;
use cub3d_protocol::limits::{MAX_BASELINE_AGE, MAX_DATAGRAM_BYTES, MAX_SEATS};
use cub3d_protocol::snapshot::{Baseline, Change, Delta, NumberedEvent};
use cub3d_protocol::{Epoch, Event, InputFrame, Inputs, PlayerId, SeatState};
use cub3d_sim::{Tick, Ticks};
use cub3d_world::{Indices, Interest};
use std::collections::VecDeque;

/// What these usually take. The budget is charged what they really did.
const SEAT_BYTES: usize = 14;
const EVENT_BYTES: usize = 4;
/// One of the server's own bots knows of no more players, so that its memory does not grow with them.
const MAX_PLAYERS_KNOWN_TO_A_BOT: usize = 32;

pub struct Viewer {
    epoch: Epoch,
    origin: Origin,
    inputs: InputQueue,
    events: EventQueue,
    known: Known,
    budget: Budget,
    /// The snapshots that are yet to be settled, oldest first.
    in_flight: VecDeque<Sent>,
    baseline: Option<Baseline>,
    acked: Option<Tick>,
    last_snapshot: Tick,
}

struct Sent {
    baseline: Baseline,
    carried: Vec<Carried>,
    is_acked: bool,
}

/// What a client's players may know now.
#[derive(Default)]
pub struct Perception {
    seats: [Option<SeatState>; MAX_SEATS],
    eyes: Vec<Eye>,
    pub seen: Indices,
}

/// What is the same for all the snapshots of a tick.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub slack: Ticks,
    /// All that everybody has ever been sent.
    pub broadcast_bytes: u64,
}

impl Viewer {
    pub fn new(epoch: Epoch, origin: Origin, is_owner: bool, now: Tick) -> Viewer {
        Viewer {
            epoch,
            origin,
            inputs: InputQueue::default(),
            events: EventQueue::default(),
            known: Known::default(),
            budget: Budget::new(origin, is_owner),
            in_flight: VecDeque::new(),
            baseline: None,
            acked: None,
            last_snapshot: now,
        }
    }

    pub fn receive(&mut self, &Inputs { ack, skipped, ref frames, .. }: &Inputs) {
        self.inputs.receive(skipped, frames);
        if Some(ack.newest) > self.acked {
            self.acked = Some(ack.newest);
            self.events.confirm(ack);
            for sent in self.in_flight.iter_mut().take_while(|it| it.baseline.tick <= ack.newest) {
                sent.is_acked |= ack.includes(sent.baseline.tick);
            }
        }
    }

    pub fn has_acked(&self) -> bool {
        self.acked.is_some()
    }

    pub fn take_inputs(&mut self, now: Tick) -> impl Iterator<Item = InputFrame> + use<> {
        self.inputs.take(now)
    }

    /// `eyes` are the players whose senses the client is told of.
    pub fn perceive(
        &self,
        seated: [Option<PlayerId>; MAX_SEATS],
        eyes: &[PlayerId],
        interest: &Interest,
    ) -> Perception {
        let (world, mut seen) = (interest.world(), interest.find(eyes));
        if let (Origin::Bot, &[bot]) = (self.origin, eyes) {
            interest.keep_nearest_players(&mut seen, bot, MAX_PLAYERS_KNOWN_TO_A_BOT);
        }
        let seats = seated.map(|player| world.seat(player?));
        // A lone seat knows its body already. Seats that share a screen draw each other's.
        let mut bodies = seats.iter().flatten();
        if let (Some(own), None) = (bodies.next(), bodies.next()) {
            seen.remove(own.entity.index);
        }
        let eyes = eyes.iter().filter_map(|player| {
            let own = seated.iter().position(|it| *it == Some(*player)).map(|seat| seats[seat]);
            own.unwrap_or_else(|| world.seat(*player)).map(|it| Eye::new(it.entity, it.body))
        });
        Perception { eyes: eyes.collect(), seats, seen }
    }

    /// The scene must have sampled all that is seen.
    pub fn snapshot(
        &mut self,
        Perception { seats, ref eyes, seen }: Perception,
        (scene, interest): (&Scene, &Interest),
        Conditions { slack, broadcast_bytes }: Conditions,
    ) -> Vec<u8> {
        let tick = interest.world().now();
        let is_too_old = |sent: &Baseline| tick - sent.tick > MAX_BASELINE_AGE;
        let is_settled =
            |it: &mut Sent| Some(it.baseline.tick) <= self.acked || is_too_old(&it.baseline);
        while let Some(Sent { baseline, carried, is_acked }) =
            self.in_flight.pop_front_if(is_settled)
        {
            self.known.settle(baseline.tick, &carried, is_acked);
            if is_acked {
                self.baseline = Some(baseline);
            }
        }
        self.baseline.take_if(|it| is_too_old(it));

        let room = self.budget.earn(eyes.len(), broadcast_bytes);
        let since = std::mem::replace(&mut self.last_snapshot, tick);
        self.events.hear(scene, since, eyes, room.is_short());
        let events = self.events.take(tick);
        let room = room.less(eyes.len() * SEAT_BYTES + events.len() * EVENT_BYTES);
        self.known.look(seen, tick);
        let mut choice = self.known.choose(scene, eyes, interest.terrain(), room);

        let (confirmed, owed) = (self.inputs.confirmed, self.inputs.owed);
        let queued = self.inputs.report_depth();
        let mut delta = Delta { tick, confirmed, queued, owed, slack, seats, ..Delta::default() };
        let datagram = loop {
            delta.is_complete = choice.is_complete();
            delta.changes = choice.changes.iter().map(|(_, change)| *change).collect();
            delta.changes.sort_unstable_by_key(Change::index);
            delta.events = events.iter().map(|it| self.as_known(*it, &delta, scene)).collect();
            let datagram = delta.encode(self.epoch, self.baseline.as_ref());
            // The choice was made by usual sizes.
            if datagram.len() <= MAX_DATAGRAM_BYTES || choice.changes.is_empty() {
                break datagram;
            }
            choice.changes.truncate(choice.changes.len() * 15 / 16);
        };
        self.budget.spend(datagram.len());
        let (baseline, carried) = (delta.baseline(), self.known.send(&choice, scene, tick));
        self.in_flight.push_back(Sent { baseline, carried, is_acked: false });
        datagram
    }

    /// The event, with no source unless the client will know it.
    fn as_known(&self, numbered: NumberedEvent, delta: &Delta, scene: &Scene) -> NumberedEvent {
        let source = numbered.event.source.filter(|&id| {
            delta.seats.iter().flatten().any(|seat| seat.entity == id)
                || self.known.will_have(id, delta, scene)
        });
        NumberedEvent { event: Event { source, ..numbered.event }, ..numbered }
    }
}
