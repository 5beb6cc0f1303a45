use crate::scenario::*;

fn with_spawner(keys: &str, rows: &str) -> Scenario {
    Scenario::new(
        &format!("x_TYPE SPAWNER, s_TYPE SWITCH, s_SIGNAL go, P_DAMAGE 100, {keys}"),
        rows,
    )
}

#[test]
fn a_spawner_brings_its_count_at_its_pace_from_the_start() {
    let mut game =
        with_spawner("x_SPAWNS t, x_SPAWN_COUNT 3, x_SPAWN_DELAY 0.5, x_FACING NORTH", "E000x00");
    game.run(300);
    assert_eq!(when!(game, EventKind::Emerged(_)), [1, 31, 61]);
    let cells: Vec<_> =
        game.monsters().iter().map(|it| (it.body.position.cell().x, it.body.yaw)).collect();
    assert_eq!(cells, [5, 6, 4].map(|x| (x, Angle::NORTH)));
}

#[test]
fn a_signal_starts_it_and_what_it_brings_then_comes_for_the_player_and_counts() {
    let mut game = with_spawner("x_SPAWNS e, x_ON_SIGNAL go, G_RANGE 1", "sW010x 100000");
    game.run(100);
    assert_eq!((game.living(), game.world.progress().monsters.of), (0, 0));
    game.press(P1, ACTION);
    assert!(game.run_until(300, |game| game.range() <= 1.0));
    assert_eq!(game.world.progress().monsters.of, 1);
}

#[test]
fn an_endless_one_keeps_to_its_limit_clears_its_dead_away_and_stops_on_a_signal() {
    let keys = "x_SPAWNS t, x_SPAWN_COUNT 0, x_SPAWN_DELAY 0.1, x_SPAWN_LIMIT 2, x_OFF_SIGNAL go, AMMO 999";
    let mut game = with_spawner(keys, "sWE000x00");
    game.run(300);
    assert_eq!(game.living(), 2);
    game.hold(P2, FIRE, 600);
    assert!(when!(game, EventKind::Died(_)).len() > 30 && game.monsters().len() <= 12);
    game.press(P1, ACTION);
    game.hold(P2, FIRE, 100);
    assert_eq!(game.living(), 0);
}

#[test]
fn a_drop_is_brought_again_only_once_it_has_been_taken() {
    let mut game = with_spawner("x_SPAWNS ammo, x_SPAWN_COUNT 2", "Ex0");
    game.run(300);
    assert_eq!(game.drops().len(), 1);
    game.put(P1, 2.5, 1.5, 0.0);
    game.hold(P1, STAND, 300);
    assert_eq!((game.drops().len(), game.seat(P1).hands.ammo), (0, 44));
}

#[test]
fn the_last_of_a_kind_is_the_last_that_its_spawner_brings_also_after_a_load() {
    let keys = "x_SPAWNS e, x_SPAWN_COUNT 3, x_SPAWN_LIMIT 1, e_SIGNAL done, c_ON_SIGNAL done";
    let fresh = || with_spawner(keys, "cE000x");
    let mut game = fresh();
    game.hold(P1, FIRE, 30);
    game.run(60);
    let mut game = game.reloaded_in(fresh());
    game.run(200);
    assert_eq!((game.living(), game.is_on(1, 1)), (1, false));
    game.hold(P1, FIRE, 200);
    let monsters = game.world.progress().monsters;
    assert_eq!((monsters.found, monsters.of, game.is_on(1, 1)), (3, 3, true));

    game.world.restart();
    game.run(1);
    assert_eq!((game.monsters().len(), game.world.progress().monsters.of), (1, 1));
}
