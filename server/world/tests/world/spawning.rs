use crate::scenario::*;
use cub3d_protocol::limits::{MAX_ENTITIES, MAX_PLAYERS};

/// The columns in which players start, as they join one after another in alternate teams.
fn starts(mode: Ruleset, keys: &str, rows: &str, players: u16) -> Vec<i32> {
    let mut world = World::new(setup(mode, keys, &walled(rows)));
    let start = |number| {
        assert!(world.join(PlayerId(number), Some(number as u8 % 2), None));
        world.seat(PlayerId(number)).unwrap().body.position.cell().x
    };
    (0..players).map(start).collect()
}

#[test]
fn in_co_op_players_take_the_spawns_in_order_each_with_its_own_keys() {
    let mut world = World::new(setup(COOP, "W_AMMO 3", &walled("E0W")));
    assert!(world.join(P1, None, None) && world.join(P2, None, None));
    let (first, second) = (world.seat(P1).unwrap(), world.seat(P2).unwrap());
    assert_eq!((first.body.yaw, first.hands.ammo), (Angle::EAST, 20));
    assert_eq!((second.body.yaw, second.hands.ammo), (Angle::WEST, 3));
    assert!(!world.join(P1, None, None));
}

#[test]
fn then_the_nearest_free_cell_that_can_be_reached() {
    assert_eq!(starts(COOP, "", "01E0t0D0", 4), [3, 4, 6, 8]);
}

#[test]
fn with_no_such_cell_players_share_a_spawn_and_a_secret_stays_one() {
    assert_eq!(starts(COOP, "D_CLOSEABLE FALSE", "ED0", 2), [1, 1]);
}

#[test]
fn outside_co_op_the_spawn_furthest_from_rivals_is_taken() {
    assert_eq!(starts(DEATHMATCH, "", "EE00E000E", 3), [1, 9, 5]);
    assert_eq!(starts(TEAMS, "", "EE00E000E", 3), [1, 9, 2]);
}

#[test]
fn a_deathmatch_on_a_map_with_one_spawn_spreads_out() {
    assert_eq!(starts(DEATHMATCH, "", "E00000000", 3), [1, 9, 5]);
}

#[test]
fn the_fullest_map_has_room_for_every_player() {
    let rows = vec!["t".repeat(300); MAX_ENTITIES / 300].join(" ").replacen('t', "E", 1);
    let mut game = Scenario::new("", &rows);
    assert!((1..MAX_PLAYERS as u16).all(|player| game.world.join(PlayerId(player), None, None)));
    game.world.restart();
    assert_eq!(game.world.entities().count(), MAX_ENTITIES - 1 + MAX_PLAYERS);
}

#[test]
fn a_free_cell_is_looked_for_within_32_of_a_spawn() {
    assert_eq!(starts(COOP, "", &format!("E{}", floor(40)), 34)[32..], [33, 1]);
}

/// P2 has just come to life in P1's sights.
fn at_gunpoint(mode: Ruleset) -> Scenario {
    let mut game = Scenario::in_mode(mode, "FRIENDLY_FIRE TRUE", "E00W");
    game.world.leave(P2);
    assert!(game.world.join(P2, Some(1), None));
    game
}

#[test]
fn outside_co_op_a_new_life_is_protected_for_two_seconds_and_shows_it() {
    for mode in [DEATHMATCH, TEAMS] {
        let mut game = at_gunpoint(mode);
        let shows = |game: &Scenario| matches!(game.world.entity(game.seat(P2).entity), Some(Entity::Character(it)) if it.protected);
        assert!(shows(&game));
        game.hold(P1, FIRE, 130);
        assert_eq!((when!(game, EventKind::Hurt(_)), shows(&game)), (vec![121], false));
    }
    let mut game = at_gunpoint(COOP);
    game.press(P1, FIRE);
    assert_eq!(game.health(P2), 70);
}

#[test]
fn firing_ends_protection_and_respawning_renews_it() {
    let mut game = at_gunpoint(DEATHMATCH);
    game.press(P2, FIRE);
    game.hold(P1, FIRE, 40);
    assert!(game.seat(P2).is_dead());
    game.run(120);
    game.press(P2, FIRE);
    game.hold(P1, FIRE, 60);
    assert_eq!(game.health(P2), 100);
}

#[test]
fn in_survival_a_player_starts_beside_one_who_is_standing() {
    let mut world =
        cub3d_world::World::new(setup(SURVIVAL, "", "11111111111 1E0000000W1 11111111111"));
    let cells = [P1, P2].map(|player| {
        assert!(world.join(player, None, None));
        world.seat(player).unwrap().body.position.cell().x
    });
    assert_eq!(cells, [1, 2]);
}
