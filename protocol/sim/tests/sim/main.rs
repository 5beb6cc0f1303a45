//! The rules that both sides compute.

mod doors;
mod hands;
mod movement;
mod rays;
mod shots;

use cub3d_sim::{DoorTiming, Grid, Ticks, Tile};
use proptest::test_runner::{Config, RngSeed};

const TIMING: DoorTiming = DoorTiming { travel: Ticks(30), auto_close: None, closeable: true };

/// `#` is a wall, `~` a curtain, `o` a prop and `D` a door. Whitespace separates the rows.
fn grid(rows: &str) -> Grid {
    let tile = |symbol| match symbol {
        '#' => Tile::Solid,
        '~' => Tile::Curtain,
        'o' => Tile::Prop,
        'D' => Tile::Door,
        _ => Tile::Floor,
    };
    let width = rows.split_whitespace().next().unwrap().len() as u16;
    Grid::new(width, rows.split_whitespace().flat_map(str::chars).map(tile).collect(), |_| TIMING)
}

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
