//! How much of a round trip was spent in a queue. Times are in seconds.

use std::collections::VecDeque;

/// The base is forgotten after once or twice this many bursts, since paths change.
const MEMORY: u32 = 400;
/// Jitter is the median of this many steps, and is not trusted with under a quarter of them.
const STEPS: usize = 32;
/// The least of many round trips lies about this far below the rest.
const CHANCE_IN_JITTERS: f64 = 3.5;
/// Timers are no finer than this.
const GRAIN: f64 = 0.001;
const PACKET_BYTES: f64 = 1_200.0;

/// How long a burst of some size took to be acknowledged.
#[derive(Clone, Copy)]
pub(crate) struct Timing {
    pub bytes: f64,
    pub round_trip: f64,
}

#[derive(Default)]
pub(crate) struct Delay {
    /// The least round trip of late, and of the stretch before.
    bases: [Option<f64>; 2],
    bursts: u32,
    last: Option<Timing>,
    /// How much the round trips of like bursts differed, from one to the next.
    steps: VecDeque<f64>,
    jitter: f64,
}

impl Delay {
    pub fn time_packet(&mut self, round_trip: f64) {
        self.bases[0] = Some(self.bases[0].map_or(round_trip, |base| base.min(round_trip)));
    }

    /// Call this at the first acknowledgement of each burst.
    pub fn time_burst(&mut self, new: Timing) {
        self.bursts += 1;
        if self.bursts.is_multiple_of(MEMORY) {
            self.bases = [None, self.bases[0]];
        }
        let is_alike = |last: &Timing| (last.bytes / new.bytes - 1.0).abs() < 0.2;
        let Some(last) = self.last.replace(new).filter(is_alike) else { return };
        self.steps.truncate(STEPS - 1);
        self.steps.push_front(new.round_trip - last.round_trip);
        // A queue that grows steadily is no jitter.
        let trend = median(self.steps.iter().copied());
        self.jitter = median(self.steps.iter().map(|step| (step - trend).abs()));
    }

    pub fn knows_jitter(&self) -> bool {
        self.steps.len() >= STEPS / 4
    }

    /// How far above the base a round trip may be with no queue.
    pub fn chance(&self) -> f64 {
        CHANCE_IN_JITTERS * (self.jitter - GRAIN).max(0.0)
    }

    pub fn queue_in(&self, round_trip: f64) -> f64 {
        let base = self.bases.into_iter().flatten().reduce(f64::min);
        base.map_or(0.0, |base| (round_trip - base - self.chance()).max(0.0))
    }

    /// How long these bytes waited behind others, if the path has this rate.
    pub fn backlog(&self, Timing { bytes, round_trip }: Timing, rate: f64) -> f64 {
        self.queue_in(round_trip) - bytes / rate
    }

    /// The least that the path carries, in bytes a second. One packet's time may be in the base.
    pub fn speed(&self, Timing { bytes, round_trip }: Timing) -> f64 {
        (bytes - PACKET_BYTES).max(0.0) / (self.queue_in(round_trip) + GRAIN)
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut sorted: Vec<_> = values.collect();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() - 1) / 2]
}
