//! One client's view of one world: its inputs in, and its snapshots out, each coded against the
//! newest that it has acked.

use cub3d_protocol::limits::{
    MAX_BASELINE_AGE, MAX_EVENT_AGE, MAX_OWED, MAX_REWIND, MAX_SEATS, MAX_SNAPSHOT_EVENTS,
    MAX_UNCONFIRMED_INPUTS,
};
use cub3d_protocol::snapshot::{EVENT_NUMBERS, NumberedEvent, Sample, Snapshot};
use cub3d_protocol::{Ack, EntityId, Epoch, Event, EventKind, InputFrame, Inputs, SeatState};
use cub3d_sim::{Grid, Point, Tick, Ticks};
use std::collections::VecDeque;

/// What the world says that a party may know now.
pub struct Perception {
    pub seats: [Option<SeatState>; MAX_SEATS],
    /// The entities, in order of index.
    pub entities: Vec<Sample>,
}

#[derive(Default)]
pub struct Viewer {
    epoch: Epoch,
    inputs: InputQueue,
    events: EventQueue,
    /// Possible baselines, oldest first, each as the client will have it.
    sent: VecDeque<Snapshot>,
    acked: Option<Tick>,
}

impl Viewer {
    pub fn new(epoch: Epoch) -> Viewer {
        Viewer { epoch, ..Viewer::default() }
    }

    pub fn receive(&mut self, &Inputs { ack, skipped, ref frames, .. }: &Inputs) {
        self.inputs.receive(skipped, frames);
        if Some(ack.newest) > self.acked {
            self.acked = Some(ack.newest);
            self.events.confirm(ack);
        }
    }

    pub fn has_acked(&self) -> bool {
        self.acked.is_some()
    }

    pub fn take_inputs(&mut self, now: Tick) -> impl Iterator<Item = InputFrame> + use<> {
        self.inputs.take(now)
    }

    /// `listeners` are the bodies whose senses the client is told of, and where they are.
    pub fn hear(&mut self, events: &[Event], now: Tick, listeners: &[(EntityId, Point)]) {
        events.iter().for_each(|event| self.events.offer(*event, now, listeners));
    }

    pub fn snapshot(
        &mut self,
        Perception { seats, mut entities }: Perception,
        tick: Tick,
        grid: &Grid,
    ) -> Vec<u8> {
        // A lone seat knows its body already. Seats that share a screen draw each other's.
        let mut bodies = seats.iter().flatten().map(|seat| seat.entity);
        if let (Some(own), None) = (bodies.next(), bodies.next())
            && let Ok(place) = entities.binary_search_by_key(&own, |it| it.id)
        {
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

        let oldest = (tick - MAX_BASELINE_AGE).max(self.acked.unwrap_or_default());
        while self.sent.pop_front_if(|sent| sent.tick < oldest).is_some() {}
        let baseline = self.sent.front().filter(|sent| Some(sent.tick) == self.acked);
        let datagram = snapshot.encode(self.epoch, baseline, grid);
        self.sent.push_back(snapshot);
        datagram
    }
}

/// A longer queue of stale inputs is what an outage leaves behind.
const MAX_BACKLOG: usize = 8;

/// A client's inputs, spent no faster than time passes, however fast they come.
///
/// A missing one is never invented. Its tick is owed instead, and made up when it comes, so a
/// late datagram does not leave the queue longer ever after.
#[derive(Default)]
struct InputQueue {
    /// How many frames came before the waiting ones.
    confirmed: u32,
    owed: Ticks,
    waiting: VecDeque<InputFrame>,
    fewest_waiting: Option<u32>,
}

impl InputQueue {
    /// `frames` follow the first `skipped`. What does not fit will be sent again.
    fn receive(&mut self, skipped: u32, frames: &[InputFrame]) {
        let Some(repeats) = (self.confirmed + self.waiting.len() as u32).checked_sub(skipped)
        else {
            return;
        };
        let room = MAX_UNCONFIRMED_INPUTS - self.waiting.len();
        self.waiting.extend(frames.iter().skip(repeats as usize).take(room));
    }

    /// This tick's frame, and one that is owed if it can be spared.
    fn take(&mut self, now: Tick) -> impl Iterator<Item = InputFrame> + use<> {
        self.skip_backlog(now);
        let waiting = self.waiting.len() as u32;
        self.fewest_waiting =
            Some(self.fewest_waiting.map_or(waiting, |fewest| fewest.min(waiting)));
        let makes_up = self.owed > Ticks(0) && waiting > 2;
        if makes_up {
            self.owed.0 -= 1;
        } else if waiting == 0 && self.confirmed > 0 {
            self.owed = Ticks(self.owed.0 + 1).min(MAX_OWED);
        }
        self.pop().into_iter().chain(makes_up.then(|| self.pop()).flatten())
    }

    /// The fewest that were waiting at any tick since the last call.
    fn report_depth(&mut self) -> u32 {
        self.fewest_waiting.take().unwrap_or(0)
    }

    /// Playing a backlog out would keep the player that far behind. Its steps are given up, and
    /// its turns are kept, so that the view does not swing back.
    fn skip_backlog(&mut self, now: Tick) {
        while self.waiting.len() > MAX_BACKLOG
            && now - self.waiting[0].tick > MAX_REWIND
            && let Some(stale) = self.pop()
        {
            for (next, stale) in self.waiting[0].seats.iter_mut().zip(stale.seats) {
                if let Some((next, stale)) = next.as_mut().zip(stale) {
                    (next.turn, next.select) =
                        (stale.turn + next.turn, next.select.or(stale.select));
                }
            }
        }
    }

    fn pop(&mut self) -> Option<InputFrame> {
        self.waiting.pop_front().inspect(|_| self.confirmed += 1)
    }
}

/// Past this many, all are dropped. Past a snapshot's worth unsent, other people's are.
const MAX_WAITING: usize = 512;

struct Waiting {
    event: NumberedEvent,
    sent_in: Option<Tick>,
}

/// The events that one client has yet to confirm. Each is sent once, and again only if its
/// snapshot turns out to be lost.
#[derive(Default)]
struct EventQueue {
    waiting: VecDeque<Waiting>,
    unsent: usize,
    next_number: u16,
}

impl EventQueue {
    /// Keeps the event if it is the client's own, or within earshot of one of its seats.
    fn offer(&mut self, event: Event, tick: Tick, listeners: &[(EntityId, Point)]) {
        let is_own = listeners.iter().any(|(body, _)| event.source == Some(*body));
        // A client predicts its own footsteps, and has no use for word of them.
        if is_own && matches!(event.what, EventKind::Stepped(_)) {
            return;
        }
        let is_heard = || listeners.iter().any(|(_, ear)| event.is_heard_at(*ear));
        let is_wanted = is_own || (self.unsent < MAX_SNAPSHOT_EVENTS && is_heard());
        if is_wanted && self.waiting.len() < MAX_WAITING {
            let event = NumberedEvent { number: self.next_number, tick, event };
            self.waiting.push_back(Waiting { event, sent_in: None });
            self.next_number = (self.next_number + 1) % EVENT_NUMBERS;
            self.unsent += 1;
        }
    }

    fn confirm(&mut self, ack: Ack) {
        self.waiting.retain_mut(|waiting| {
            let settled = waiting.sent_in.take_if(|sent_in| *sent_in <= ack.newest);
            !settled.is_some_and(|sent_in| ack.includes(sent_in))
        });
    }

    /// What the snapshot of this tick should carry.
    fn take(&mut self, now: Tick) -> Vec<NumberedEvent> {
        while self
            .waiting
            .pop_front_if(|waiting| now - waiting.event.tick > MAX_EVENT_AGE)
            .is_some()
        {}
        let mut unsent = self.waiting.iter_mut().filter(|waiting| waiting.sent_in.is_none());
        let sent = unsent.by_ref().take(MAX_SNAPSHOT_EVENTS).map(|waiting| {
            waiting.sent_in = Some(now);
            waiting.event
        });
        let sent = sent.collect();
        self.unsent = unsent.count();
        sent
    }
}
