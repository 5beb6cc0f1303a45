//! What leaves a weapon, and the blast of a character that explodes.

use super::{Builder, Keys};
use cub3d_protocol::level::{Blast, Shot};
use cub3d_sim::{Angle, Fixed, Pattern, TICKS_PER_SECOND};

const DEFAULT_BLAST_CELLS: f64 = 2.5;

impl Builder<'_> {
    pub(super) fn shot(&mut self, keys: &Keys) -> Shot {
        let speed = keys.number("PROJECTILE_SPEED").map(per_tick);
        let projectile = self.sprite(keys, "PROJECTILE_SPRITE");
        Shot {
            pattern: Pattern {
                pellets: keys.number("PELLETS").unwrap_or(1.0) as u8,
                spread: Angle::from_degrees(keys.number("SPREAD").unwrap_or(0.0)).0,
            },
            speed,
            projectile: projectile
                .or_else(|| speed.map(|_| self.placeholder()))
                .unwrap_or_default(),
            impact: self.sprite(keys, "IMPACT_SPRITE").unwrap_or_default(),
            impact_sound: self.sound(keys, "IMPACT_SOUND"),
            mark: self.sprite(keys, "MARK_SPRITE").unwrap_or_default(),
        }
    }

    pub(super) fn blast(&mut self, keys: &Keys) -> Option<Blast> {
        Some(Blast {
            damage: keys.number("BLAST_DAMAGE")?.max(0.0) as u32,
            radius: Fixed::from_cells(keys.number("BLAST_RADIUS").unwrap_or(DEFAULT_BLAST_CELLS)),
            sprite: self.sprite(keys, "BLAST_SPRITE").unwrap_or_default(),
        })
    }
}

pub fn per_tick(cells_per_second: f64) -> Fixed {
    Fixed(Fixed::from_cells(cells_per_second).0 / TICKS_PER_SECOND as i32)
}
