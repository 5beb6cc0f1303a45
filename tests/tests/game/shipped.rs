//! Bots play the built-in maps, by the inputs that a person has.

use cub3d_bot::{Brain, Skill};
use cub3d_cub::{Map, Options, Source};
use cub3d_protocol::{SeatState, Winner};
use cub3d_sim::{Cell, Fixed, Point, TICKS_PER_SECOND};
use cub3d_tests::*;
use cub3d_world::Difficulty;

/// Each map in turn, and how many keys it has.
pub const CAMPAIGN: [(&str, usize); 7] = [
    ("hub.cub", 0),
    ("docks.cub", 2),
    ("labs.cub", 3),
    ("reactor.cub", 3),
    ("hive.cub", 3),
    ("ending.cub", 0),
    ("hub.cub", 0),
];
/// In ticks, for one level or one round. A bot needs less than half of it.
pub const PATIENCE: u32 = 15 * 60 * TICKS_PER_SECOND;
const LONGEST_STAY: u32 = 5 * TICKS_PER_SECOND;
const FRAG_LIMIT: u32 = 10;
const SEEDS: [u64; 2] = [1, 2];

fn source(name: &str) -> Source {
    Source::Builtin(format!("maps/{name}"))
}

fn load(name: &str) -> Map {
    cub3d_cub::load(&source(name), &Options::default()).map.unwrap()
}

#[track_caller]
pub fn elevator(from: &str, to: &str) -> Cell {
    let map = load(from);
    let leads_there =
        |kind: &_| map.exit(*kind).is_some_and(|it| it.destination() == Ok(source(to)));
    let index = map.level.cells.iter().position(leads_there).expect("an elevator leads there");
    let width = i32::from(map.level.width);
    Cell::new(index as i32 % width, index as i32 / width)
}

/// Returns the bot as it last was in the map that it left.
fn travel(arena: &mut Arena, bot: Player, (from, to): (&str, &str), seed: u64) -> SeatState {
    let mut brain = Brain::new(Skill::Normal, seed);
    brain.head_for(Some(elevator(from, to)));
    arena.drive(bot, move |game, seat| brain.think(game, seat));
    let mut last = arena.me(bot);
    for _ in 0..PATIENCE {
        arena.run(1);
        if arena.session(bot).game().is_none_or(|game| game.level().name != from) {
            arena.hold(bot, IDLE);
            arena.until_in(bot, to);
            arena.until_playing(bot);
            return last;
        }
        last = arena.me(bot);
    }
    panic!("with seed {seed}, the bot never left {from}: {last:?}");
}

#[test]
fn a_bot_finishes_the_campaign_with_every_key() {
    for seed in SEEDS {
        let plan = Plan::built_in("maps/hub.cub").with(|it| it.difficulty = Difficulty::Easy);
        let mut arena = plan.simulated(seed);
        let bot = arena.join("Bot");
        for (&(from, keys), &(to, _)) in CAMPAIGN.iter().zip(&CAMPAIGN[1..]) {
            let left = travel(&mut arena, bot, (from, to), seed);
            assert_eq!(left.keys.iter().count(), keys, "keys in {from}, with seed {seed}");
        }
    }
}

#[test]
fn a_bot_finishes_the_showcase() {
    let plan = Plan::built_in("maps/showcase.cub").with(|it| it.difficulty = Difficulty::Easy);
    let mut arena = plan.simulated(1);
    let bot = arena.join("Bot");
    travel(&mut arena, bot, ("showcase.cub", "hub.cub"), 1);
}

#[test]
fn each_level_of_the_campaign_has_four_spawns_and_two_secrets() {
    for (name, _) in CAMPAIGN.into_iter().filter(|(_, keys)| *keys > 0) {
        let Map { level, spawns, .. } = load(name);
        let doors = level.cells.iter().filter_map(|kind| level.kind(*kind).door());
        assert!(doors.filter(|door| door.secret).count() >= 2, "{name}");
        assert_eq!(spawns.len(), 4, "{name}");
    }
}

#[test]
fn a_bot_rides_from_the_hub_to_each_other_map_and_back() {
    let mut arena = Plan::built_in("maps/hub.cub").simulated(1);
    let bot = arena.join("Bot");
    for map in ["duel.cub", "foundry.cub", "concourse.cub", "campus.cub"] {
        travel(&mut arena, bot, ("hub.cub", map), 1);
        travel(&mut arena, bot, (map, "hub.cub"), 1);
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
