//! Prints how the game plays for bots: how hard each level is, and which weapons kill.
//!
//! `balance` prints the tables of `docs/campaign.md`. These try maps that are being edited:
//! `balance level MAP [DIFFICULTY [BOTS]]`, `balance campaign FOLDER [DIFFICULTY]`, and for a mode
//! other than co-op `balance MODE MAP [BOTS]`.

#![allow(clippy::print_stdout, reason = "a tool for developers")]

use cub3d_cub::Source;
use cub3d_protocol::Objective;
use cub3d_sim::TICKS_PER_SECOND;
use cub3d_tests::trials::{ARENAS, LEVELS, PATIENCE, Run, built_in, elevator};
use cub3d_tests::{DEATHMATCH, Plan, Ruleset};
use cub3d_world::Difficulty;
use std::collections::BTreeMap;
use std::error::Error;
use std::ops::RangeInclusive;

const SEEDS: RangeInclusive<u64> = 1..=8;
const MINUTE: u32 = 60 * TICKS_PER_SECOND;

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let word = |place: usize, usual| words.get(place).map_or(usual, String::as_str);
    let map = || std::fs::canonicalize(word(1, "")).map(Source::File);
    match word(0, "") {
        "" => {
            for difficulty in [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard] {
                campaign(LEVELS.map(built_in), difficulty);
            }
            matches(&ARENAS.map(built_in), DEATHMATCH, 6);
        }
        "campaign" => {
            let folder = std::fs::canonicalize(word(1, ""))?;
            campaign(LEVELS.map(|it| Source::File(folder.join(it))), word(2, "normal").parse()?);
        }
        "level" => level(&map()?, word(2, "normal").parse()?, word(3, "1").parse()?),
        mode => matches(&[map()?], mode.parse()?, word(2, "6").parse()?),
    }
    Ok(())
}

/// One bot plays it through for each seed, with what it carries from level to level. Deaths are
/// added up, and the other figures are medians.
fn campaign(maps: [Source; LEVELS.len()], difficulty: Difficulty) {
    let mut runs = LEVELS.map(|_| Vec::new());
    for seed in SEEDS {
        let plan = Plan::on(maps[0].clone()).with(|it| it.difficulty = difficulty);
        let mut arena = plan.simulated(seed);
        let bot = arena.join("Bot");
        for (map, runs) in maps.iter().zip(&mut runs) {
            let run = arena.play_level(&[bot], elevator(map, None), seed).remove(0);
            let is_stuck = !run.is_finished;
            runs.push(run);
            if is_stuck {
                break;
            }
            arena.until_playing(bot);
        }
    }
    println!(
        "\n| On {difficulty} | Finished | Time | Deaths | Lowest health | Harm | Rounds | Rockets | Cells |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- | --- | --- |");
    for (name, runs) in LEVELS.iter().zip(runs).filter(|(_, runs)| !runs.is_empty()) {
        let median = |of: &dyn Fn(&Run) -> u32| {
            let mut all: Vec<_> = runs.iter().map(of).collect();
            all.sort_unstable();
            (all[(all.len() - 1) / 2] + all[all.len() / 2]) / 2
        };
        let [rounds, rockets, cells] = ["", "rockets", "cells"]
            .map(|stock| median(&|it| it.ammo.get(stock).copied().unwrap_or(0)));
        println!(
            "| {} | {} of {} | {} | {} | {} | {} | {rounds} | {rockets} | {cells} |",
            name.trim_end_matches(".cub"),
            runs.iter().filter(|it| it.is_finished).count(),
            runs.len(),
            clock(median(&|it| it.ticks)),
            runs.iter().map(|it| it.deaths.len()).sum::<usize>(),
            median(&|it| it.lowest_health),
            median(&|it| it.harm),
        );
    }
}

fn level(map: &Source, difficulty: Difficulty, count: usize) {
    for seed in SEEDS {
        let mut arena = Plan::on(map.clone()).with(|it| it.difficulty = difficulty).simulated(seed);
        let bots: Vec<_> = (0..count).map(|_| arena.join("Bot")).collect();
        for run in arena.play_level(&bots, elevator(map, None), seed) {
            let Run { is_finished, ticks, deaths, lowest_health, harm, last, ammo, summary } = run;
            let place = last.body.position.cell();
            let end = if is_finished {
                "finished".into()
            } else {
                format!("stuck at {},{}", place.x, place.y)
            };
            let deaths: Vec<_> = deaths.iter().map(|cell| (cell.x, cell.y)).collect();
            let counts = summary.map(|it| [it.monsters, it.secrets].map(|it| (it.found, it.of)));
            println!(
                "seed {seed}: {end} after {}, harm {harm}, lowest health {lowest_health}, ammunition {ammo:?}, kills and secrets {:?}, died at {deaths:?}",
                clock(ticks),
                counts.unwrap_or_default(),
            );
        }
    }
}

/// Prints how each round ends, if it has a goal, and then each weapon's share of all the kills.
fn matches(maps: &[Source], mode: Ruleset, count: usize) {
    let mut kills = BTreeMap::new();
    for (map, seed) in maps.iter().flat_map(|map| SEEDS.map(move |seed| (map, seed))) {
        let plan = Plan::on(map.clone()).with(|it| (it.ruleset, it.capture_limit) = (mode, None));
        let mut arena = plan.simulated(seed);
        let (bot, mut ticks) = (arena.bots(count)[0], 0);
        let has_goal = arena.session(bot).round().objective != Objective::None;
        let length = if has_goal { PATIENCE } else { 5 * MINUTE };
        while ticks < length && arena.session(bot).round().winner.is_none() {
            arena.count_kills(bot, TICKS_PER_SECOND, &mut kills);
            ticks += TICKS_PER_SECOND;
        }
        let round = arena.session(bot).round();
        match round.objective {
            Objective::Flags(_) => println!("captures {:?} after {}", round.captures, clock(ticks)),
            Objective::Wave(wave) => println!("wave {} after {}", wave.number, clock(ticks)),
            Objective::None => {}
        }
    }
    let total: u32 = kills.values().sum();
    println!("\n| Weapon | Share of {total} kills |\n| --- | --- |");
    for (weapon, count) in kills {
        println!("| {weapon} | {:.1}% |", f64::from(100 * count) / f64::from(total));
    }
}

fn clock(ticks: u32) -> String {
    format!("{}:{:02}", ticks / MINUTE, ticks % MINUTE / TICKS_PER_SECOND)
}
