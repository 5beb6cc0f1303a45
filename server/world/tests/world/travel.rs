//! Elevators, and what a rider takes along.

use crate::scenario::*;

const LIFT: &str = "L_TYPE ELEVATOR, L_MAP_PATH maps/hub.cub";

#[test]
fn the_action_key_rides_an_elevator_in_reach() {
    let mut game = Scenario::new(LIFT, "E00L");
    game.press(P1, ACTION);
    game.hold(P1, WALK, 60);
    assert_eq!(game.outcomes, []);
    game.press(P1, ACTION);
    let elevator = game.world.level().kind_id_at(Cell::new(4, 1));
    assert_eq!(game.world.outcomes(), [Outcome::Rode { player: P1, elevator }]);
    game.run(1);
    assert_eq!(game.world.outcomes(), []);
}

#[test]
fn an_elevator_needs_a_destination_and_to_be_targetable() {
    for keys in ["L_TYPE ELEVATOR", &format!("{LIFT}, L_TARGETABLE FALSE")] {
        let mut game = Scenario::new(keys, "EL");
        game.press(P1, ACTION);
        assert_eq!(game.outcomes, []);
    }
}

/// Takes P1 to a map with these keys.
fn ride(from: &mut Scenario, keys: &str) -> Scenario {
    let carried = from.world.leave(P1).unwrap();
    assert_eq!(from.world.seat(P1), None);
    let mut to = Scenario::new(keys, "E");
    to.world.leave(P1);
    assert!(to.world.join(P1, None, Some(&carried)));
    to
}

#[test]
fn a_rider_keeps_health_armour_ammo_and_score() {
    let keys = "u_TYPE DROP, u_ITEM C, u_AUTO_USE TRUE, C_TYPE COLLECTIBLE, C_ARMOR 9, C_SCORE 5";
    let mut game = Scenario::in_mode(DEATHMATCH, keys, "Eu0W");
    game.tick(&[(P1, FIRE), (P2, FIRE)]);
    game.hold(P1, WALK, 15);
    let mut game = ride(&mut game, "");
    let seat = game.seat(P1);
    assert_eq!((seat.health, seat.armor, seat.hands.ammo, seat.score), (70, 9, 19, 5));
    assert_eq!(ride(&mut game, "MAX_HEALTH 40").health(P1), 40);
}

#[test]
fn a_rider_keeps_the_items_that_the_new_map_defines_and_gains_its_own() {
    let keys = "A_TYPE ITEM, B_TYPE ITEM, 2_INVENTORY A, 3_INVENTORY B, 4_INVENTORY B";
    let mut game = Scenario::new(keys, "E");
    game.press(P1, Input { select: Some(3), ..STAND });
    let game = ride(&mut game, "B_TYPE ITEM, Z_TYPE ITEM, 5_INVENTORY Z");
    assert_eq!(game.inventory(P1), "PKBB-Z");
    assert_eq!(game.seat(P1).hands.held(), Some(game.item('B')));
}

#[test]
fn a_gun_that_is_new_to_a_rider_comes_loaded() {
    let mut game = Scenario::new("AMMO 0, 0_INVENTORY K", "E");
    assert_eq!(ride(&mut game, "").seat(P1).hands.ammo, 20);
}

#[test]
fn one_who_left_dead_arrives_alive() {
    let mut game = Scenario::in_mode(DEATHMATCH, "P_DAMAGE 100", "E0W");
    game.press(P2, FIRE);
    assert!(game.seat(P1).is_dead());
    assert_eq!(ride(&mut game, "").health(P1), 100);
}

#[test]
fn an_item_does_not_turn_into_one_of_another_type() {
    for (is, inventory) in [("KEY", "PK"), ("COLLECTIBLE", "PK"), ("WEAPON", "PKk")] {
        let mut first = Scenario::new("2_INVENTORY k, k_TYPE WEAPON", "E");
        assert_eq!(ride(&mut first, &format!("k_TYPE {is}")).inventory(P1), inventory, "{is}");
    }
}

#[test]
fn what_is_taken_in_an_arena_stays_there_and_what_was_brought_leaves_again() {
    let keys = "A_TYPE WEAPON, Z_TYPE WEAPON, u_TYPE DROP, u_ITEM Z, u_AUTO_PICKUP TRUE";
    let mut game = Scenario::new(&format!("{keys}, 2_INVENTORY A"), "E");
    let mut arena = Scenario::new(&format!("{keys}, ARENA TRUE"), "Eu");
    arena.world.leave(P1);
    arena.world.join(P1, None, game.world.leave(P1).as_ref());
    arena.hold(P1, Input { trigger: true, ..WALK }, 30);
    // As one does who watches for a while.
    let carried = arena.world.leave(P1);
    arena.world.join(P1, None, carried.as_ref());
    assert_eq!((arena.inventory(P1), arena.seat(P1).hands.ammo), ("PKAZ".into(), 17));
    let game = ride(&mut arena, keys);
    assert_eq!((game.inventory(P1), game.seat(P1).hands.ammo), ("PKA".into(), 20));
}
