//! The debug overlay's figures and graph.

use cub3d_core::{Client, Game, Session, Stats};
use cub3d_hud::{DebugOverlay, NetSample};
use cub3d_protocol::level::Form;
use cub3d_protocol::{Entity, SeatState};
use cub3d_render::Camera;
use cub3d_sim::{Fixed, cells_along};
use std::time::Duration;

const TARGET_RANGE: Fixed = Fixed::from_cells(150.0);
const BODY_RADIUS: f64 = 0.25;

#[derive(Default)]
pub struct DebugStats {
    /// How long the last frame took, less its sleep.
    pub work: Duration,
    frames: FrameTimes,
    graph: NetGraph,
}

impl DebugStats {
    pub fn record(&mut self, session: &Session, elapsed: Duration, cap: u16) {
        self.frames.record(elapsed, self.work, cap);
        self.graph.record(session.stats(), elapsed);
    }

    pub fn graph(&self) -> &[NetSample] {
        &self.graph.samples
    }

    pub fn lines(
        &self,
        client: &Client,
        game: &Game,
        player: &SeatState,
        camera: &Camera,
        world_scale: f64,
    ) -> Vec<String> {
        let Camera { x, y, fov_degrees, .. } = camera;
        let (yaw, health) = (camera.yaw_degrees.round().rem_euclid(360.0), player.health);
        // A browser does not tell its own measure, so there it is the server's.
        let session = client.session();
        let told = || Some(session.players().get(&session.player_in(0)?)?.tally.ping_ms.into());
        let measured = client.round_trip().filter(|it| !it.is_zero()).map(|it| it.as_millis());
        let round_trip = measured.or_else(told).unwrap_or(0);
        let (stats, delay) = (session.stats(), game.delay().as_millis());
        let mut lines = self.frames.lines.to_vec();
        lines.extend([
            format!("resolution {:.0}%", world_scale * 100.0),
            format!("at {x:.2}, {y:.2}  yaw {yaw:.0}  fov {fov_degrees:.0}  health {health}"),
            format!("target {}", target(game, player).unwrap_or("none".into())),
            format!("entities {}", game.interpolated_entities().count()),
            format!("round trip {round_trip} ms  delay {delay} ms"),
            format!("snapshots {}  lost {}", stats.snapshots, stats.lost_snapshots),
            format!("corrections {}", stats.corrections),
        ]);
        lines
    }
}

/// What is under the crosshair, by its symbol in the map.
fn target(game: &Game, player: &SeatState) -> Option<String> {
    let (level, from, yaw) = (game.level(), player.body.position, player.body.yaw);
    let (sin, cos) = yaw.degrees().to_radians().sin_cos();
    let locate = |x: f64, y: f64| {
        let (east, south) = (x - from.x.cells(), y - from.y.cells());
        (east * cos + south * sin, south * cos - east * sin)
    };
    let cell = cells_along(from, from.toward(yaw, TARGET_RANGE))
        .find(|cell| level.kind_at(*cell).form != Form::Floor)
        .map(|cell| (level.kind_id_at(cell), cell.centre().x.cells(), cell.centre().y.cells()));
    let figures = game.interpolated_entities().filter_map(|interpolated| {
        let (ahead, aside) = locate(interpolated.x, interpolated.y);
        let kind = match interpolated.entity {
            Entity::Character(figure) if interpolated.id != player.entity => figure.kind,
            Entity::Drop(pickup) => pickup.kind?,
            _ => return None,
        };
        (ahead > 0.0 && aside.abs() < BODY_RADIUS).then_some((kind, interpolated.x, interpolated.y))
    });
    let nearest =
        figures.chain(cell).min_by(|a, b| locate(a.1, a.2).0.total_cmp(&locate(b.1, b.2).0));
    let (kind, x, y) = nearest.map(|(kind, x, y)| (level.kind(kind), x, y))?;
    let form = match kind.form {
        Form::Void | Form::Floor => return None,
        Form::Wall(_) => "wall",
        Form::Door(_) => "door",
        Form::Elevator(_) => "elevator",
        Form::Billboard(_) => "billboard",
        Form::Drop(_) => "drop",
        Form::Character(_) => "character",
    };
    Some(format!("{form} {} at {x:.2}, {y:.2}", kind.symbol))
}

const SAMPLE: Duration = Duration::from_millis(250);

/// How long frames take, summed up four times a second so that the figures can be read.
#[derive(Default)]
struct FrameTimes {
    frames: u32,
    elapsed: Duration,
    work: Duration,
    worst: Duration,
    /// The lowest and highest rate of any sample.
    range: Option<(f64, f64)>,
    lines: [String; 2],
}

impl FrameTimes {
    fn record(&mut self, elapsed: Duration, work: Duration, cap: u16) {
        self.frames += 1;
        self.elapsed += elapsed;
        self.work += work;
        self.worst = self.worst.max(work);
        if self.elapsed < SAMPLE {
            return;
        }
        let rate = f64::from(self.frames) / self.elapsed.as_secs_f64();
        let (low, high) =
            self.range.map_or((rate, rate), |(low, high)| (low.min(rate), high.max(rate)));
        let [mean, worst] =
            [self.work / self.frames, self.worst].map(|time| time.as_secs_f64() * 1000.0);
        let lines = [
            match crate::IS_IN_BROWSER {
                true => format!("{rate:.0} fps  low {low:.0}  high {high:.0}"),
                false => format!("{rate:.0} fps  low {low:.0}  high {high:.0}  cap {cap}"),
            },
            format!("frame {mean:.1} ms  worst {worst:.1} ms"),
        ];
        *self = FrameTimes { range: Some((low, high)), lines, ..FrameTimes::default() };
    }
}

/// A bar for each snapshot, as tall as the wait for it.
#[derive(Default)]
struct NetGraph {
    /// Oldest first.
    samples: Vec<NetSample>,
    seen: Stats,
    wait: Duration,
}

impl NetGraph {
    fn record(&mut self, stats: Stats, elapsed: Duration) {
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
