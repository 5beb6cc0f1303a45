//! The events that one client has yet to confirm. Each is sent once, and again only if its
//! snapshot turns out to be lost.

use super::priority::Eye;
use super::scene::Scene;
use cub3d_protocol::limits::{MAX_EVENT_AGE, MAX_SNAPSHOT_EVENTS};
use cub3d_protocol::snapshot::{EVENT_NUMBERS, NumberedEvent};
use cub3d_protocol::{Ack, Event, EventKind};
use cub3d_sim::Tick;
use std::collections::VecDeque;

/// Past this many, all are dropped. Past a snapshot's worth unsent, other people's are.
const MAX_WAITING: usize = 512;
/// Other people's in a snapshot that is short of room. It is more than an ear can tell apart.
const MAX_IN_A_CROWD: usize = 5;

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
    /// Keeps those after `since` that are the client's own, and the nearest within earshot.
    pub fn hear(&mut self, scene: &Scene, since: Tick, eyes: &[Eye], is_short: bool) {
        let (mut own, mut heard) = (Vec::new(), Vec::new());
        for (place, (tick, event)) in scene.events_after(since).enumerate() {
            if eyes.iter().any(|eye| event.source.is_some_and(|it| it.index == eye.id.index)) {
                // A client predicts its own footsteps, and has no use for word of them.
                if !matches!(event.what, EventKind::Stepped(_)) {
                    own.push((place, *tick, event));
                }
            } else if let Some(rank) = eyes.iter().filter_map(|it| rank(event, it, scene)).min() {
                heard.push((rank, place, *tick, event));
            }
        }
        let most = if is_short { MAX_IN_A_CROWD } else { MAX_SNAPSHOT_EVENTS };
        let most = most.saturating_sub(self.unsent);
        if heard.len() > most {
            heard.select_nth_unstable_by_key(most, |&(rank, place, ..)| (rank, place));
        }
        own.extend(heard.into_iter().take(most).map(|(_, place, tick, it)| (place, tick, it)));
        own.sort_unstable_by_key(|(place, ..)| *place);
        for (_, tick, &event) in own.into_iter().take(MAX_WAITING - self.waiting.len()) {
            let event = NumberedEvent { number: self.next_number, tick, event };
            self.waiting.push_back(Waiting { event, sent_in: None });
            self.next_number = (self.next_number + 1) % EVENT_NUMBERS;
        }
    }

    pub fn confirm(&mut self, ack: Ack) {
        self.waiting.retain_mut(|waiting| {
            let settled = waiting.sent_in.take_if(|sent_in| *sent_in <= ack.newest);
            !settled.is_some_and(|sent_in| ack.includes(sent_in))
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

/// The least first, or none if it is out of earshot.
fn rank(event: &Event, eye: &Eye, scene: &Scene) -> Option<i32> {
    let is_aimed = || Some(scene.subject(event.source?.index)?.aims_at(eye));
    event.is_heard_at(eye.position).then(|| match event.what {
        EventKind::Announced(_) => -1,
        EventKind::Used(_) | EventKind::WoundUp(_) if is_aimed() == Some(true) => 0,
        _ => {
            let (from, to) = (eye.position, event.position);
            (to.x - from.x).abs().max((to.y - from.y).abs()).0
        }
    })
}
