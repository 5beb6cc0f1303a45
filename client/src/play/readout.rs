//! The debug overlay's figures.

use super::frame_times::FrameTimes;
use super::net_graph::NetGraph;
use cub3d_core::{Client, Game};
use cub3d_hud::NetSample;
use cub3d_protocol::level::Form;
use cub3d_protocol::{Entity, SeatState};
use cub3d_render::Camera;
use cub3d_sim::{Fixed, cells_along};
use std::time::Duration;

const TARGET_RANGE: Fixed = Fixed::from_cells(150.0);
const BODY_RADIUS: f64 = 0.25;

#[derive(Default)]
pub struct Readout {
    frames: FrameTimes,
    graph: NetGraph,
}

impl Readout {
    /// `elapsed` runs from one frame's start to the next; `work` leaves out the sleep.
    pub fn record(&mut self, client: &Client, elapsed: Duration, work: Duration, cap: u16) {
        self.frames.record(elapsed, work, cap);
        self.graph.record(client.session().stats(), elapsed);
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
    ) -> Vec<String> {
        let Camera { x, y, fov_degrees, .. } = camera;
        let yaw = camera.yaw_degrees.round().rem_euclid(360.0);
        let (stats, round_trip) =
            (client.session().stats(), client.round_trip().unwrap_or_default());
        let mut lines = self.frames.lines().to_vec();
        lines.extend([
            format!(
                "at {x:.2}, {y:.2}  yaw {yaw:.0}  fov {fov_degrees:.0}  health {}",
                player.health
            ),
            format!("target {}", target(game, player).unwrap_or("none".into())),
            format!("entities {}", game.interpolated_entities().count()),
            format!(
                "round trip {} ms  delay {} ms",
                round_trip.as_millis(),
                game.delay().as_millis()
            ),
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
