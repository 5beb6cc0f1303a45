//! Shows what a tick and perception cost as the map and the crowd grow.
//!
//! `cargo run --release -p cub3d-world --example world_bench`

use cub3d_protocol::limits::SEND_INTERVAL;
use cub3d_protocol::{Mode, PlayerId};
use cub3d_sim::{Angle, Input};
use cub3d_world::{Command, Setup, World};
use std::time::{Duration, Instant};

const TICKS: u32 = 3_600;
/// Players start within this many cells of the north-west corner, whatever the map's size.
const TOWN: usize = 64;

/// The symbol at x, y.
type Pattern = fn(usize, usize) -> char;

const CASES: [(&str, Pattern, usize, u16); 8] = [
    ("rooms", rooms, 200, 16),
    ("rooms", rooms, 632, 16),
    ("rooms", rooms, 2000, 16),
    ("rooms", rooms, 65, 256),
    ("pillars", pillars, 65, 26),
    ("pillars", pillars, 65, 256),
    ("open field", |_, _| '0', 200, 64),
    ("open field", |_, _| '0', 2000, 16),
];

fn rooms(x: usize, y: usize) -> char {
    match (x % 16, y % 16) {
        (0, 8) => 'd',
        (8, 0) => 'D',
        (0, _) | (_, 0) => '1',
        (4, 4) => 'e',
        _ => '0',
    }
}

fn pillars(x: usize, y: usize) -> char {
    if x.is_multiple_of(4) && y.is_multiple_of(4) { '1' } else { '0' }
}

fn main() {
    println!("map          side players  new ms  tick µs  perceive µs per tick  worst tick ms");
    for (name, pattern, side, players) in CASES {
        let setup = setup(pattern, side);
        let started = Instant::now();
        let mut world = World::new(setup);
        let new = started.elapsed().as_secs_f64() * 1e3;
        let [tick, perceive, worst] = play(&mut world, players).map(|it| it.as_secs_f64() * 1e6);
        let worst = worst / 1e3;
        println!("{name:11}{side:6}{players:8}{new:8.1}{tick:9.0}{perceive:22.0}{worst:15.1}");
    }
}

fn setup(pattern: Pattern, side: usize) -> Setup {
    let symbol = |x: usize, y: usize| match (x % 8, y % 8) {
        _ if x.min(y) == 0 || x.max(y) == side - 1 => '1',
        (2, 2) if x.max(y) < TOWN => 'E',
        _ => pattern(x, y),
    };
    let rows: Vec<String> = (0..side).map(|y| (0..side).map(|x| symbol(x, y)).collect()).collect();
    let text = format!("INCLUDE assets/kit/kit.cub\n{}", rows.join("\n"));
    let map = cub3d_cub::load_text(&text).expect("the map is valid");
    let (spawns, placements) = (map.spawns, map.placements);
    Setup {
        level: map.level.into(),
        spawns,
        placements,
        mode: Mode::Deathmatch,
        difficulty: Default::default(),
        seed: 1,
    }
}

/// The mean times for a tick and for its share of perception, and the most for both together.
fn play(world: &mut World, players: u16) -> [Duration; 3] {
    let players: Vec<PlayerId> = (0..players).map(PlayerId).collect();
    players.iter().for_each(|player| assert!(world.join(*player, None, None)));
    let (mut random, mut perceived) = (fastrand::Rng::with_seed(1), Vec::new());
    let [mut ticking, mut perceiving, mut worst] = [Duration::ZERO; 3];
    for _ in 0..TICKS {
        let tick = world.now();
        let command =
            |&player| Command { player, input: wander(&mut random), tick, view_tick: tick };
        let commands: Vec<Command> = players.iter().map(command).collect();
        let started = Instant::now();
        world.tick(&commands);
        let ticked = started.elapsed();
        for player in
            players.iter().filter(|it| (tick.0 + u32::from(it.0)).is_multiple_of(SEND_INTERVAL.0))
        {
            world.perceive(&[*player], &mut perceived);
        }
        let both = started.elapsed();
        (ticking, perceiving, worst) =
            (ticking + ticked, perceiving + both - ticked, worst.max(both));
    }
    [ticking / TICKS, perceiving / TICKS, worst]
}

fn wander(random: &mut fastrand::Rng) -> Input {
    Input {
        forward: Input::FULL,
        turn: Angle(if random.u32(..40) == 0 { random.u16(..) } else { 0 }),
        sprint: true,
        trigger: random.u32(..30) == 0,
        action: random.u32(..30) == 0,
        ..Input::default()
    }
}
