//! The debug overlay's graph: a bar for each snapshot, as tall as the wait for it.

use cub3d_core::Stats;
use cub3d_hud::{DebugOverlay, NetSample};
use std::time::Duration;

#[derive(Default)]
pub struct NetGraph {
    /// Oldest first.
    pub samples: Vec<NetSample>,
    seen: Stats,
    wait: Duration,
}

impl NetGraph {
    /// Call once for each frame.
    pub fn record(&mut self, stats: Stats, elapsed: Duration) {
        let seen = std::mem::replace(&mut self.seen, stats);
        let new = |count: fn(&Stats) -> u64| {
            count(&stats).saturating_sub(count(&seen)).min(DebugOverlay::GRAPH_SAMPLES as u64)
        };
        let lost = NetSample { lost: true, ..NetSample::default() };
        self.samples.extend((0..new(|stats| stats.lost_snapshots)).map(|_| lost));
        self.wait += elapsed;
        for index in 0..new(|stats| stats.snapshots) {
            let delay_ms = std::mem::take(&mut self.wait).as_secs_f32() * 1000.0;
            let corrected = index < new(|stats| stats.corrections);
            self.samples.push(NetSample { delay_ms, lost: false, corrected });
        }
        self.samples.drain(..self.samples.len().saturating_sub(DebugOverlay::GRAPH_SAMPLES));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_snapshot_is_a_bar_and_old_bars_go() {
        let mut graph = NetGraph::default();
        let mut frame = |snapshots, lost_snapshots, corrections| {
            let mut stats = Stats::default();
            (stats.snapshots, stats.lost_snapshots, stats.corrections) =
                (snapshots, lost_snapshots, corrections);
            graph.record(stats, Duration::from_millis(125));
            graph
                .samples
                .iter()
                .map(|bar| (bar.delay_ms, bar.lost, bar.corrected))
                .collect::<Vec<_>>()
        };
        frame(1, 0, 0);
        frame(1, 0, 0);
        assert_eq!(
            frame(2, 1, 1),
            [(125.0, false, false), (0.0, true, false), (250.0, false, true)]
        );
        assert_eq!(frame(5000, u64::MAX, 1).len(), DebugOverlay::GRAPH_SAMPLES);
    }
}
