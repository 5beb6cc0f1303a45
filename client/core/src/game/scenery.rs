//! What there is to draw at this moment.

use super::Game;
use crate::chart::Chart;
use crate::{Effect, Interpolated};
use cub3d_protocol::level::KindId;
use cub3d_protocol::{Entity, EntityId};
use cub3d_sim::{Cell, TICK, Terrain, Ticks};
use std::sync::Arc;

/// With no word of a projectile for longer than this, it is drawn standing still.
const MAX_LEAD: Ticks = Ticks::from_millis(500);

impl Game {
    /// The doors that are not shut, with their openness. They keep the seats' time, so that one
    /// looks open when it can be walked through.
    pub fn doors(&self) -> impl Iterator<Item = (Cell, f64)> {
        let Terrain { grid, doors, tick } = self.terrain();
        let moment = f64::from(tick.0) + self.pace.progress;
        let openness = self.prediction.moved_doors.iter().map(move |&id| {
            (grid.door_cell(id), doors[usize::from(id.0)].openness(grid.door_timing(id), moment))
        });
        openness.filter(|(_, openness)| *openness > 0.0)
    }

    /// Characters and drops. Where there are several seats, their own bodies are among them.
    /// The drops come last, so that loot is drawn over the corpse that it lies on.
    pub fn interpolated_entities(&self) -> impl Iterator<Item = Interpolated> {
        let samples = |drops: bool| {
            self.latest()
                .entities
                .iter()
                .filter(move |it| matches!(it.entity, Entity::Drop(_)) == drops)
        };
        samples(false).chain(samples(true)).filter_map(|sample| self.interpolated(sample.id))
    }

    pub fn interpolated(&self, id: EntityId) -> Option<Interpolated> {
        Interpolated::at(self.clock.drawn, id, &self.history, &self.loaded.grid)
    }

    /// Sparks, marks, explosions and projectiles. The last keep the seats' time, as doors do, so
    /// one that is seen to miss does miss.
    pub fn effects(&self) -> impl Iterator<Item = Effect> {
        let flying = self.latest().entities.iter().filter_map(|sample| {
            let ahead = (self.prediction.tick - sample.tick).min(MAX_LEAD);
            Effect::flying(sample.entity, f64::from(ahead.0) + self.pace.progress - 1.0, self)
        });
        let eyes = || self.prediction.seats.iter().flatten().map(|seat| seat.body.position);
        self.effects
            .at(self.level(), self.seconds())
            .chain(flying)
            .map(move |it| it.seen_from(eyes()))
    }

    /// The clock that animations run by.
    pub fn seconds(&self) -> f64 {
        self.clock.drawn.max(0.0) * TICK.as_secs_f64()
    }

    /// The level's cells as the minimap may show them, if it has secrets to keep.
    pub fn chart(&self) -> Option<Arc<[KindId]>> {
        self.chart.as_ref().map(Chart::cells)
    }
}
