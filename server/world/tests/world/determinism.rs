use crate::scenario::*;
use cub3d_protocol::snapshot::Sample;
use cub3d_sim::Tile;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::collections::HashSet;
use std::mem::discriminant;

const TEN_MINUTES: u32 = 10 * 60 * 60;
const PLAYERS: u16 = 8;

const KEYS: &str = "
    G_DAMAGE 10, e_OPTIMAL_PROXIMITY 2, e_DROP_ITEMS TRUE, DROP_ITEMS TRUE, AMMO 8,
    D_AUTO_CLOSE_DELAY 3000, f_TYPE CHARACTER, f_CONTROLLER AI_DUMB,
    u_TYPE DROP, u_ITEM C, u_AUTO_USE TRUE, C_TYPE COLLECTIBLE, C_HEALTH 20, C_ARMOR 20,
    G_PROJECTILE_SPEED 8, G_PELLETS 2, G_SPREAD 10, P_SPREAD 4, STEP_SOUND assets/sound/step-1.wav,
    t_BLAST_DAMAGE 60";

const ROWS: &str = "
    E00010000e010u0W
    0c00D00c000D0000
    00u0g0000001e000
    1D1110e00u011D11
    000tD0000t000f00
    Ne0u10c0e001u00e";

fn world(mode: Ruleset, seed: u64) -> World {
    let mut world = World::new(Setup { seed, ..setup(mode, KEYS, &walled(ROWS)) });
    (0..PLAYERS).for_each(|it| assert!(world.join(PlayerId(it), Some(it as u8 % 2), None)));
    world
}

fn mash(random: &mut Pcg32, player: u16, now: Tick) -> Command {
    let mut one_in = |odds: u32| random.random_range(0..odds) == 0;
    let (turns, sprint, trigger) = (one_in(20), one_in(3), one_in(20));
    let (action, drop, selects) = (one_in(30), one_in(900), one_in(200));
    let input = Input {
        forward: Input::FULL,
        strafe: random.random_range(-Input::FULL..=Input::FULL),
        turn: Angle(if turns { random.random::<u16>() } else { 0 }),
        select: selects.then(|| random.random_range(0..3)),
        sprint,
        trigger,
        action,
        drop,
    };
    let mut lately = || now - Ticks(random.random_range(0..20_u32));
    Command { player: PlayerId(player), input, tick: lately(), view_tick: lately() }
}

/// The first tick at which the two differ, and how many kinds of event there were until then.
fn race(mut first: World, mut second: World) -> (Option<u32>, usize) {
    let mut random = Pcg32::seed_from_u64(7);
    let mut kinds = HashSet::new();
    let difference = (1..=TEN_MINUTES).find(|tick| {
        let commands: Vec<_> = (0..PLAYERS).map(|it| mash(&mut random, it, first.now())).collect();
        for world in [&mut first, &mut second] {
            world.tick(&commands);
            // Fresh monsters, once the last are dead.
            if tick % 3_600 == 0 {
                world.restart();
            }
        }
        // Only one is watched, which must make no difference.
        first.perceive(&[P1]);
        kinds.extend(first.events().iter().map(|event| discriminant(&event.what)));
        !first.entities().eq(second.entities())
            || (first.events(), first.outcomes()) != (second.events(), second.outcomes())
            || (0..PLAYERS).map(PlayerId).any(|it| first.seat(it) != second.seat(it))
    });
    (difference, kinds.len())
}

#[test]
fn the_same_seed_and_inputs_give_the_same_ten_minutes_with_many_kinds_of_event() {
    for mode in [COOP, TEAMS] {
        assert_eq!(race(world(mode, 1), world(mode, 1)), (None, 14), "{mode:?}");
    }
}

#[test]
fn another_seed_gives_another_game() {
    assert!(race(world(COOP, 1), world(COOP, 2)).0.is_some());
}

#[test]
fn as_players_come_go_and_cheat_nothing_panics_and_no_monster_enters_a_wall() {
    for (seed, &mode) in (1..).zip(modes::ALL) {
        let mut world =
            World::new(Setup { difficulty: Difficulty::Hard, seed, ..shipped("docks", mode) });
        let mut random = Pcg32::seed_from_u64(seed);
        for _ in 0..TEN_MINUTES / 2 {
            let player = PlayerId(random.random_range(0..PLAYERS));
            match random.random_range(0..3_000_u32) {
                0 => world.restart(),
                1..10 => drop(world.leave(player)),
                10..20 => _ = world.cheat(player, Cheat::Ghost),
                20..50 => world.set_absent(player, random.random_range(0..3_u32) == 0),
                50..100 => drop(world.join(player, Some(player.0 as u8 % 2), None)),
                100..103 => world.set_team(player, random.random_range(0..2)),
                _ => {}
            }
            let now = world.now();
            world.tick(&(0..PLAYERS).map(|it| mash(&mut random, it, now)).collect::<Vec<_>>());
            for Sample { id, entity, .. } in world.perceive(&[player]) {
                if let Entity::Character(Figure { body, player: None, .. }) = entity {
                    assert_ne!(world.grid().tile(body.position.cell()), Tile::Solid, "{id:?}");
                }
            }
        }
    }
}

fn shipped(name: &str, ruleset: Ruleset) -> Setup {
    setup_of(ruleset, &cub3d_cub::Source::Builtin(format!("maps/{name}.cub")))
}

/// A shipped map after 10,000 ticks of four players mashing their keys.
fn played(name: &str, ruleset: Ruleset) -> World {
    let mut world = World::new(shipped(name, ruleset));
    (0..4).for_each(|it| assert!(world.join(PlayerId(it), Some(it as u8 % 2), None)));
    play(&mut world, 10_000);
    world
}

fn play(world: &mut World, ticks: u32) {
    let mut random = Pcg32::seed_from_u64(7);
    for _ in 0..ticks {
        world.tick(&[0, 1, 2, 3].map(|it| mash(&mut random, it, world.now())));
    }
}

/// A hash changes only with a rule or with its map, and the commit says why.
#[test]
fn each_shipped_map_plays_to_its_golden_hash() {
    let files = cub3d_assets::builtin::files();
    let maps =
        files.iter().filter_map(|(path, _)| path.strip_prefix("maps/")?.strip_suffix(".cub"));
    let mut lines = Vec::new();
    for map in maps {
        for &ruleset in modes::ALL {
            lines.push(format!("{map} {} {}", ruleset.name, played(map, ruleset).state().hash()));
        }
    }
    lines.sort();
    let lines = lines.join("\n");
    assert!(lines.lines().eq(include_str!("golden.txt").lines()), "the hashes are now:\n{lines}");
}

#[test]
fn a_state_that_is_stored_and_restored_has_the_same_future() {
    let mut first = played("docks", COOP);
    let mut second = played("docks", COOP);
    let stored = serde_json::to_string(first.state()).unwrap();
    play(&mut second, 500);
    assert_ne!(first.state().hash(), second.state().hash());
    second.restore(serde_json::from_str(&stored).unwrap());
    [&mut first, &mut second].into_iter().for_each(|world| play(world, 1_000));
    assert!(first.state() == second.state());
}
