//! Times a host's ticks in a crowd, with recorded inputs and no sockets, and prints a line of JSON.
//!
//! `crowd PLAYERS SIDE THREADS [SECONDS [ROUNDS]]` has that many bots fight in a hall of that side.

#![allow(clippy::print_stdout, reason = "a tool for developers")]

use cub3d_cub::Source;
use cub3d_server::Config;
use cub3d_sim::TICKS_PER_SECOND;
use cub3d_tests::crowd::{Crowd, wire_bytes};
use cub3d_tests::{DEATHMATCH, hall_of_pillars};
use std::error::Error;
use std::time::Instant;

/// The bots join, and then spread out and start to fight, before anything is timed.
const WARM_UP_SECONDS: usize = 4;

/// As in the server.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Result<Vec<usize>, _> = std::env::args().skip(1).map(|it| it.parse()).collect();
    let numbers = numbers?;
    let [players, side, threads, ref rest @ ..] = numbers[..] else {
        return Err("usage: crowd PLAYERS SIDE THREADS [SECONDS [ROUNDS]]".into());
    };
    let [seconds, rounds] = [(0, 10), (1, 1)].map(|(at, usual)| *rest.get(at).unwrap_or(&usual));
    let [warm_up, timed] = [WARM_UP_SECONDS, seconds].map(|it| it * TICKS_PER_SECOND as usize);
    let map = Source::Text { name: "hall.cub".into(), text: hall_of_pillars(side) };
    let mut config = Config::default();
    (config.game.ruleset, config.game.max_players) = (DEATHMATCH, players.try_into()?);
    (config.game.frag_limit, config.game.seed) = (Some(0), 1);

    let (crowd, mut sizes) = (|| Crowd::new(&map, &config, players, threads), Vec::new());
    let recording =
        crowd().record((warm_up + timed) as u32, |_, _| {}, |sent| sizes.push(wire_bytes(sent)));
    let down = sizes[warm_up..].iter().sum::<usize>() as f64 / (1_000 * players * seconds) as f64;
    for _ in 0..rounds {
        let (mut crowd, mut times) = (crowd(), Vec::new());
        for (received, size) in recording.iter().cloned().zip(&sizes) {
            let start = Instant::now();
            let sent = crowd.tick(received);
            times.push(start.elapsed().as_secs_f64() * 1_000.0);
            assert_eq!(wire_bytes(&sent), *size, "the game has left its recording");
        }
        let times = &mut times[warm_up..];
        times.sort_by(f64::total_cmp);
        let mean = times.iter().sum::<f64>() / timed as f64;
        let [median, slow] = [50, 99].map(|percent| times[timed * percent / 100]);
        let deaths: u32 = crowd.host.status().players.iter().map(|it| it.tally.deaths).sum();
        println!(
            r#"{{"mean_ms":{mean:.2},"median_ms":{median:.2},"p99_ms":{slow:.2},"down_kb":{down:.2},"deaths":{deaths}}}"#
        );
    }
    Ok(())
}
