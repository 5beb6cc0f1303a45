use crate::scenario::*;

fn duel(keys: &str, rows: &str) -> Scenario {
    Scenario::new(&format!("FRIENDLY_FIRE TRUE, {keys}"), rows)
}

#[test]
fn a_weapon_takes_from_its_own_stock_which_has_a_limit_and_rides_along() {
    let keys = "P_AMMO_TYPE cells, P_PICKUP_AMMO 3, P_MAX_AMMO 10, u_LIKE ammo, u_AMMO_TYPE cells";
    let mut game = Scenario::new(keys, "Euu0");
    let stocks = |game: &Scenario| [0, 1].map(|it| game.seat(P1).hands.stock(it));
    game.hold(P1, FIRE, 40);
    assert_eq!((stocks(&game), when!(game, EventKind::Refused(_)).len()), ([20, 0], 1));
    game.hold(P1, WALK, 60);
    assert_eq!((stocks(&game), game.drops().len()), ([20, 10], 1));

    let carried = game.world.leave(P1).unwrap();
    let carried = serde_json::from_str(&serde_json::to_string(&carried).unwrap()).unwrap();
    let mut next = Scenario::new("K_AMMO_TYPE darts, P_AMMO_TYPE cells, P_MAX_AMMO 7", "E0");
    assert!(next.world.join(P2, None, Some(&carried)));
    let place = next.world.level().stocks.iter().position(|it| it.name == "cells").unwrap();
    assert_eq!(next.seat(P2).hands.stock(place as u8), 7);
}

#[test]
fn a_weapon_is_found_with_its_pickup_ammo() {
    let mut game = Scenario::new("r_LIKE scatter-gun, r_PICKUP_AMMO 5", "Er");
    game.hold(P1, WALK, 15);
    assert_eq!(game.seat(P1).hands.ammo, 25);
}

#[test]
fn an_empty_magazine_reloads_by_itself() {
    let mut game = Scenario::new("P_MAGAZINE 2, P_RELOAD 1, AMMO 3", "E0");
    game.hold(P1, FIRE, 100);
    assert_eq!(
        (game.uses_of('P'), when!(game, EventKind::Reloading(_))),
        (vec![1, 13, 85], vec![25])
    );
    assert_eq!(when!(game, EventKind::Refused(_)), [97]);
}

#[test]
fn the_action_key_reloads_with_nothing_else_to_work_and_a_shot_or_a_change_breaks_that_off() {
    let loaded_after = |rows, next: Input| {
        let mut game = Scenario::new("P_MAGAZINE 5, P_RELOAD 1", rows);
        game.press(P1, FIRE);
        game.press(P1, ACTION);
        game.hold(P1, STAND, 20);
        game.press(P1, next);
        game.hold(P1, Input { select: Some(0), ..STAND }, 100);
        game.seat(P1).hands.loaded(game.world.level().item(game.item('P')).handling)
    };
    assert_eq!(loaded_after("E0", STAND), Some(5));
    assert_eq!(loaded_after("ED", STAND), Some(4));
    assert_eq!(loaded_after("E0", FIRE), Some(3));
    assert_eq!(loaded_after("E0", Input { select: Some(1), ..STAND }), Some(4));
}

#[test]
fn a_shot_that_pierces_hurts_each_body_once_until_it_is_spent() {
    for speed in ["", "P_PROJECTILE_SPEED 5"] {
        let mut game = duel(&format!("P_PIERCE 1, {speed}"), "E0WWW");
        game.press(P1, FIRE);
        game.run(100);
        assert_eq!([1, 2, 3].map(|it| game.health(PlayerId(it))), [70, 70, 100], "{speed}");
    }
}

#[test]
fn knockback_and_recoil_push_as_far_as_they_say_and_a_wall_stops_that() {
    for (rows, end) in [("00E0W0000", 7.5), ("00E0W1000", 5.7)] {
        let mut game = duel("P_KNOCKBACK 2, P_RECOIL 1", rows);
        game.press(P1, FIRE);
        (0..60).for_each(|_| game.tick(&[(P1, STAND), (P2, STAND)]));
        assert_near(game.x(P1), 2.5, 0.05);
        assert_near(game.x(P2), end, 0.08);
    }
}

#[test]
fn a_monster_with_more_health_is_pushed_less() {
    let pushed = |health: u32| {
        let keys =
            format!("P_KNOCKBACK 2, t_CONTROLLER AI_DUMB, t_SPEED 0.5, t_MAX_HEALTH {health}");
        let mut game = Scenario::new(&keys, "Et0000");
        game.press(P1, FIRE);
        game.run(30);
        game.range() - 1.0
    };
    assert_near(pushed(100), 1.85, 0.1);
    assert_near(pushed(400), 0.5, 0.05);
}

#[test]
fn a_shot_explodes_where_it_ends_and_hurts_and_pushes_all_round_it() {
    for speed in ["", "P_PROJECTILE_SPEED 20"] {
        let keys = format!("P_BLAST_DAMAGE 80, P_BLAST_RADIUS 2, P_BLAST_PUSH 2, {speed}");
        let mut game = duel(&keys, "E0000 0000W 00000 00000");
        game.press(P1, FIRE);
        (0..90).for_each(|_| game.press(P2, STAND));
        // The wall is hit 1.1 from the second player.
        assert_eq!([P1, P2].map(|it| game.health(it)), [100, 65], "{speed}");
        assert_near(game.seat(P2).body.position.y.cells(), 3.3, 0.05);
        assert_eq!(when!(game, EventKind::Landed(_)).len(), 1);
    }
}

#[test]
fn a_blast_hurts_a_player_who_fired_it_and_not_a_monster_that_did() {
    let mut game = Scenario::new("P_BLAST_DAMAGE 40", "E1");
    game.press(P1, FIRE);
    assert!(game.health(P1) < 100);

    let mut game = Scenario::new("G_BLAST_DAMAGE 40", "eW");
    assert!(game.run_until(300, |game| game.health(P1) < 90));
    assert_eq!(
        when!(game, EventKind::Hurt(_)).len(),
        2,
        "the shot and its blast, both on the player"
    );
}
