//! The recent snapshots: baselines for the next ones, and samples to draw others between.

use cub3d_protocol::Ack;
use cub3d_protocol::limits::MAX_BASELINE_AGE;
use cub3d_protocol::snapshot::Snapshot;
use std::collections::VecDeque;

pub(crate) struct History {
    /// Newest first, and never empty.
    snapshots: VecDeque<Snapshot>,
    pub ack: Ack,
}

impl History {
    pub fn new(first: Snapshot) -> History {
        History { ack: Ack { newest: first.tick, earlier: 0 }, snapshots: [first].into() }
    }

    /// It must be newer than the newest.
    pub fn add(&mut self, snapshot: Snapshot) {
        self.ack = self.ack.and(snapshot.tick);
        let oldest = snapshot.tick - MAX_BASELINE_AGE;
        while self.snapshots.pop_back_if(|old| old.tick < oldest).is_some() {}
        self.snapshots.push_front(snapshot);
    }

    pub fn newest(&self) -> &Snapshot {
        &self.snapshots[0]
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &Snapshot> + Clone {
        self.snapshots.iter()
    }
}
