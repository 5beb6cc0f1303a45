//! Prints a row of `docs/performance.md`: the tick of a world in which 10,000 monsters are awake.

#![allow(clippy::print_stdout, reason = "a tool for developers")]

use cub3d_cub::{Options, Source};
use cub3d_protocol::{Cheat, PlayerId};
use cub3d_sim::{Angle, Cell, Input};
use cub3d_tests::{COOP, WALK};
use cub3d_world::{Command, Difficulty, Setup, World};
use std::time::Instant;

const MONSTERS: usize = 10_000;
/// A hall of pillars, with a monster in every fourth cell.
const SIDE: i32 = 209;
/// The players stand this far apart, so that every monster has one near enough to keep it awake.
const SPACING: i32 = 52;
const KINDS: [&str; 3] = ["biter", "gunner", "heavy"];
const TICKS: usize = 600;

fn hall() -> String {
    let mut text = String::new();
    text.extend(('a'..).zip(KINDS).map(|(symbol, kind)| {
        // Of one species, they do not thin each other out.
        format!("{symbol}_LIKE {kind}\n{symbol}_SPECIES hive\n")
    }));
    let mut monsters = ('a'..).take(KINDS.len()).cycle().take(MONSTERS);
    for Cell { x, y } in Cell::new(SIDE / 2, SIDE / 2).around(SIDE / 2) {
        text.extend((x == 0).then_some('\n'));
        text.push(match (x % SPACING, y % SPACING) {
            _ if x % (SIDE - 1) == 0 || y % (SIDE - 1) == 0 || (x % 8 == 0 && y % 8 == 0) => '1',
            (26, 26) => 'E',
            _ if x % 2 == 1 && y % 2 == 1 => monsters.next().unwrap_or('0'),
            _ => '0',
        });
    }
    text
}

fn main() {
    let source = Source::Text { name: "hall.cub".into(), text: hall() };
    let mut report = cub3d_cub::load(&source, &Options::default());
    let map = report.map.take().unwrap_or_else(|| panic!("{report}"));
    let players = (0..map.spawns.len() as u16).map(PlayerId);
    let mut world = World::new(Setup {
        level: map.level.into(),
        spawns: map.spawns,
        placements: map.placements,
        wiring: map.wiring,
        ruleset: COOP,
        difficulty: Difficulty::Normal,
        seed: 1,
    });
    for player in players.clone() {
        world.join(player, None, None);
        world.cheat(player, Cheat::Invincible);
    }
    let (input, mut times) = (Input { turn: Angle(300), sprint: true, ..WALK }, Vec::new());
    for _ in 0..TICKS {
        let (tick, view_tick) = (world.now(), world.now());
        let commands = players.clone().map(|player| Command { player, input, tick, view_tick });
        let start = Instant::now();
        world.tick(&Vec::from_iter(commands));
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    let (mean, awake) = (times.iter().sum::<f64>() / TICKS as f64, world.state().awake_count());
    let verdict = if mean <= 5.0 { "met" } else { "**missed**" };
    println!(
        "| {MONSTERS} monsters awake | 5 ms a tick | {mean:.2} ms, with {awake} awake at the end | {verdict} |"
    );
}
