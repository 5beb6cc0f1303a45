//! The events that one client has yet to confirm. Each is sent once, and again only if its
//! snapshot turns out to be lost.

use cub3d_protocol::limits::{MAX_EVENT_AGE, MAX_SNAPSHOT_EVENTS};
use cub3d_protocol::snapshot::{EVENT_NUMBERS, NumberedEvent};
use cub3d_protocol::{Event, Happening, Receipt};
use cub3d_sim::{Point, Tick};
use std::collections::VecDeque;

/// Past this many, all are dropped. Past a snapshot's worth unsent, other people's are.
const MAX_WAITING: usize = 512;

struct Waiting {
    event: NumberedEvent,
    sent_in: Option<Tick>,
}

#[derive(Default)]
pub struct EventQueue {
    waiting: VecDeque<Waiting>,
    unsent: usize,
    next_number: u16,
}

impl EventQueue {
    /// Keeps the event if it is the client's own, or within earshot of one of its seats.
    pub fn offer(&mut self, event: Event, tick: Tick, is_own: bool, ears: &[Point]) {
        // A client predicts its own footsteps, and has no use for word of them.
        if is_own && matches!(event.happening, Happening::Stepped(_)) {
            return;
        }
        let is_heard = || ears.iter().any(|ear| event.is_heard_at(*ear));
        let is_wanted = is_own || (self.unsent < MAX_SNAPSHOT_EVENTS && is_heard());
        if is_wanted && self.waiting.len() < MAX_WAITING {
            let event = NumberedEvent { number: self.next_number, tick, event };
            self.waiting.push_back(Waiting { event, sent_in: None });
            self.next_number = (self.next_number + 1) % EVENT_NUMBERS;
            self.unsent += 1;
        }
    }

    pub fn confirm(&mut self, receipt: Receipt) {
        self.waiting.retain_mut(|waiting| {
            let settled = waiting.sent_in.take_if(|sent_in| *sent_in <= receipt.newest);
            !settled.is_some_and(|sent_in| receipt.includes(sent_in))
        });
    }

    /// What the snapshot of this tick should carry.
    pub fn take(&mut self, now: Tick) -> Vec<NumberedEvent> {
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
