//! Bots play the built-in maps, by the inputs that a person has.

use cub3d_cub::{Map, Options};
use cub3d_protocol::Winner;
use cub3d_sim::{Fixed, Point, TICKS_PER_SECOND};
use cub3d_tests::trials::{ARENAS, LEVELS, PATIENCE, built_in, elevator};
use cub3d_tests::*;
use cub3d_world::Difficulty;
use std::collections::BTreeMap;

const LONGEST_STAY: u32 = 5 * TICKS_PER_SECOND;
const FRAG_LIMIT: u32 = 10;
const SEEDS: [u64; 2] = [1, 2];

/// The maps of the campaign in turn, from the hub and back to it.
pub fn route() -> Vec<&'static str> {
    [&["hub.cub"][..], &LEVELS, &["ending.cub", "hub.cub"]].concat()
}

#[track_caller]
pub fn travel(arena: &mut Arena, bots: &[Player], (from, to): (&str, &str)) {
    for run in arena.play_level(bots, elevator(&built_in(from), Some(to)), 1) {
        assert!(run.is_finished, "a bot never left {from}: {run:?}");
    }
    for &bot in bots {
        arena.until_in(bot, to);
        arena.until_playing(bot);
    }
}

/// A pair do it in `campaign.rs`.
#[test]
fn a_bot_finishes_the_campaign() {
    let plan = Plan::built_in("maps/hub.cub").with(|it| it.difficulty = Difficulty::Easy);
    let mut arena = plan.simulated(1);
    let bot = arena.join("Bot");
    route().windows(2).for_each(|pair| travel(&mut arena, &[bot], (pair[0], pair[1])));
}

#[test]
fn a_bot_finishes_the_showcase() {
    let plan = Plan::built_in("maps/showcase.cub").with(|it| it.difficulty = Difficulty::Easy);
    let mut arena = plan.simulated(1);
    let bot = arena.join("Bot");
    travel(&mut arena, &[bot], ("showcase.cub", "hub.cub"));
}

#[test]
fn each_level_of_the_campaign_has_four_spawns_three_secrets_a_checkpoint_and_a_par() {
    for name in LEVELS {
        let map = cub3d_cub::load(&built_in(name), &Options::default()).map.unwrap();
        let Map { level, spawns, .. } = map;
        let mut arena = Plan::on(built_in(name)).simulated(1);
        let bot = arena.join("Bot");
        assert!(arena.in_world(bot, |world| world.progress().secrets.of) >= 3, "{name}");
        assert!(level.cells.iter().any(|kind| level.kind(*kind).is_checkpoint), "{name}");
        assert_eq!((spawns.len(), level.par_seconds.is_some()), (4, true), "{name}");
    }
}

#[test]
fn in_the_arenas_no_weapon_has_over_35_percent_of_the_kills_and_each_gun_has_over_5() {
    let mut kills = BTreeMap::new();
    for map in ARENAS {
        let mut arena = Plan::on(built_in(map)).with(|it| it.ruleset = DEATHMATCH).simulated(1);
        let bots = arena.bots(6);
        arena.count_kills(bots[0], 5 * 60 * TICKS_PER_SECOND, &mut kills);
    }
    let total: u32 = kills.values().sum();
    assert!(kills.values().all(|count| 100 * count <= 35 * total), "{kills:?}");
    for gun in ["Pistol", "Scatter gun", "Rotary gun", "Launcher", "Railgun", "Arc gun"] {
        assert!(100 * kills.get(gun).unwrap_or(&0) > 5 * total, "{gun}: {kills:?}");
    }
}

#[test]
fn a_bot_rides_from_the_hub_to_each_other_map_and_back() {
    let mut arena = Plan::built_in("maps/hub.cub").simulated(1);
    let bot = arena.join("Bot");
    for map in ARENAS.into_iter().chain(["bastions.cub", "canal.cub", "holdout.cub", "campus.cub"])
    {
        travel(&mut arena, &[bot], ("hub.cub", map));
        travel(&mut arena, &[bot], (map, "hub.cub"));
    }
}

/// Plays until there is a result. No living bot may stay within a cell of one place for long.
fn play_round(map: &str, mode: Ruleset, seed: u64) -> (Arena, Player) {
    let plan = Plan::built_in(&format!("maps/{map}")).with(|it| match mode.name {
        "coop" => it.time_limit_minutes = Some(1.0),
        _ => (it.ruleset, it.frag_limit) = (mode, Some(FRAG_LIMIT)),
    });
    let mut arena = plan.simulated(seed);
    let bots = arena.bots(8);
    let mut stays = [(Point::default(), 0); 8];
    for tick in 0..PATIENCE {
        for (bot, (place, since)) in bots.iter().zip(&mut stays) {
            let me = arena.me(*bot);
            if me.is_dead() || !place.is_within(Fixed::ONE, me.body.position) {
                (*place, *since) = (me.body.position, tick);
            }
            let cell = place.cell();
            assert!(
                tick - *since <= LONGEST_STAY,
                "stuck at {cell:?} in {mode:?} on {map}, with seed {seed}"
            );
        }
        if arena.session(bots[0]).round().winner.is_some() {
            return (arena, bots[0]);
        }
        arena.run(1);
    }
    panic!("with seed {seed}, {mode:?} on {map} never ended");
}

fn eight_bots_finish_a_round_of_each_mode(map: &str) {
    for seed in SEEDS {
        for mode in [COOP, DEATHMATCH, TEAMS] {
            let (arena, bot) = play_round(map, mode, seed);
            let (round, players) = (arena.session(bot).round(), arena.session(bot).players());
            match (mode.name, round.winner.unwrap()) {
                ("coop", Winner::Nobody) => {}
                ("deathmatch", Winner::Player(id)) => {
                    assert!(players[&id].tally.kills >= FRAG_LIMIT)
                }
                ("teams", Winner::Team(team)) => {
                    assert!(round.team_kills[usize::from(team)] >= FRAG_LIMIT)
                }
                (_, winner) => panic!("{mode:?} on {map} was won by {winner:?}"),
            }
        }
    }
}

#[test]
fn eight_bots_play_the_duel() {
    eight_bots_finish_a_round_of_each_mode("duel.cub");
}

#[test]
fn eight_bots_play_the_foundry() {
    eight_bots_finish_a_round_of_each_mode("foundry.cub");
}

#[test]
fn eight_bots_play_the_concourse() {
    eight_bots_finish_a_round_of_each_mode("concourse.cub");
}
