//! What all the snapshots of one world are made from. Each entity is sampled once for all of them.

use super::priority::Subject;
use cub3d_protocol::Event;
use cub3d_sim::{Tick, Ticks};
use cub3d_world::{Indices, Interest};
use std::collections::VecDeque;

/// A client that has been silent this long gets fewer snapshots, until it is heard again.
pub const SILENCE: Ticks = Ticks::from_millis(1_000);
pub const SILENT_SEND_INTERVAL: Ticks = Ticks(10);

#[derive(Default)]
pub struct Scene {
    /// By index. One that nobody has in view is left as it was.
    subjects: Vec<Option<Subject>>,
    /// When each last changed, side by side, since every viewer reads them all.
    changed: Vec<Tick>,
    /// Oldest first, for as long as any client can go without a snapshot.
    events: VecDeque<(Tick, Event)>,
}

impl Scene {
    pub fn hear(&mut self, events: &[Event], now: Tick) {
        while self.events.pop_front_if(|(tick, _)| now - *tick > SILENT_SEND_INTERVAL).is_some() {}
        self.events.extend(events.iter().map(|event| (now, *event)));
    }

    pub fn events_after(&self, tick: Tick) -> impl Iterator<Item = &(Tick, Event)> {
        self.events.range(self.events.partition_point(|(when, _)| *when <= tick)..)
    }

    pub fn sample(&mut self, seen: &Indices, interest: &Interest) {
        let grid = interest.world().grid();
        for sample in seen.iter().filter_map(|index| interest.sample(index)) {
            let index = usize::from(sample.id.index);
            if self.subjects.len() <= index {
                self.subjects.resize_with(index + 1, || None);
                self.changed.resize(index + 1, Tick(0));
            }
            let subject = self.subjects[index].get_or_insert_with(|| Subject::new(sample));
            subject.update(sample, grid);
            self.changed[index] = subject.record.changed;
        }
    }

    /// It must have been sampled at some time.
    #[inline]
    pub fn changed(&self, index: u16) -> Tick {
        self.changed[usize::from(index)]
    }

    #[inline]
    pub fn subject(&self, index: u16) -> Option<&Subject> {
        self.subjects.get(usize::from(index))?.as_ref()
    }
}
