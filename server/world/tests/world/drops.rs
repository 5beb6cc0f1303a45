use crate::scenario::*;

/// `u` is used on touch, `s` is stored, and `r` holds a rifle.
const DROPS: &str = "
    u_TYPE DROP, u_ITEM C, u_AUTO_USE TRUE, s_TYPE DROP, s_ITEM C, s_AUTO_PICKUP TRUE,
    C_TYPE COLLECTIBLE, C_HEALTH 20, C_AMMO 7, C_ARMOR 150, C_SCORE 60000,
    r_TYPE DROP, r_ITEM R, r_AUTO_PICKUP TRUE, R_TYPE WEAPON, R_AMMO_USAGE 3";

fn with_drops(mode: Ruleset, keys: &str, rows: &str) -> Scenario {
    Scenario::in_mode(mode, &format!("{DROPS}, {keys}"), rows)
}

#[test]
fn a_drop_is_touched_within_a_body_s_spacing() {
    let mut game = with_drops(COOP, "", "Eu");
    for (x, left) in [(2.15, 1), (2.16, 0)] {
        game.put(P1, x, 1.5, 0.0);
        game.press(P1, STAND);
        assert_eq!(game.drops().len(), left);
    }
    assert_eq!(when!(game, EventKind::Consumed(_)), [2]);
}

#[test]
fn collectibles_give_health_ammo_armour_and_score_up_to_their_limits() {
    let mut game = with_drops(DEATHMATCH, "u_AUTO_PICKUP TRUE", "EuuW");
    game.press(P2, FIRE);
    for expected in [(90, 27, 150, 60_000), (100, 34, 200, 99_999)] {
        game.hold(P1, WALK, 15);
        let seat = game.seat(P1);
        assert_eq!((seat.health, seat.hands.ammo, seat.armor, seat.score), expected);
    }
    assert_eq!(game.inventory(P1), "PK");
}

#[test]
fn a_stored_collectible_works_once_and_frees_its_slot() {
    let mut game = with_drops(COOP, "", "Es");
    game.hold(P1, WALK, 15);
    assert_eq!((game.inventory(P1).as_str(), game.seat(P1).hands.selected), ("PKC", 0));
    assert_eq!((when!(game, EventKind::Stored(_)).len(), game.seat(P1).hands.ammo), (1, 20));
    game.hold(P1, Input { select: Some(2), ..FIRE }, 10);
    assert_eq!((game.inventory(P1).as_str(), game.seat(P1).hands.ammo), ("PK", 27));
}

#[test]
fn a_weapon_brings_ten_uses_and_a_second_one_only_those() {
    let mut game = with_drops(COOP, "", "Err");
    game.hold(P1, WALK, 30);
    assert_eq!((game.inventory(P1).as_str(), game.seat(P1).hands.ammo), ("PKR", 80));
    assert_eq!(game.drops(), []);
}

#[test]
fn with_nine_slots_full_a_drop_stays() {
    let mut game = with_drops(COOP, "", "Essssssss");
    game.hold(P1, WALK, 130);
    assert_eq!((game.inventory(P1).as_str(), game.drops().len()), ("PKCCCCCCC", 1));
}

#[test]
fn decoration_stays_and_monsters_collect_nothing() {
    let mut game = with_drops(COOP, "x_TYPE DROP, x_ITEM C", "eu000xW");
    game.hold(P1, WALK, 15);
    game.run(200);
    assert!(game.range() < 2.0 && game.drops().len() == 2);
}

#[test]
fn two_who_reach_a_drop_together_get_one_item_between_them() {
    let mut game = with_drops(COOP, "HARD FALSE", "EsW");
    (0..15).for_each(|_| game.tick(&[(P1, WALK), (P2, WALK)]));
    assert_eq!([game.inventory(P1), game.inventory(P2)], ["PKC", "PK"]);
}

#[test]
fn drops_come_back_after_30_seconds_except_in_co_op() {
    for (mode, returned) in [(DEATHMATCH, 1), (TEAMS, 1), (COOP, 0)] {
        let mut game = with_drops(mode, "", "Eu");
        game.hold(P1, WALK, 10);
        game.run(1_799);
        assert_eq!(game.drops().len(), 0);
        game.run(1);
        assert_eq!(game.drops().len(), returned);
    }
}

#[test]
fn an_item_let_go_of_lands_a_cell_ahead_and_brings_no_more_ammo() {
    let mut game = Scenario::in_mode(DEATHMATCH, "", "S 0");
    game.press(P1, Input { trigger: true, ..DROP });
    let (position, item) = (Point::from_cells(1.5, 2.5), Some(game.item('P')));
    assert_eq!(game.drops(), [Pickup { position, kind: None, item }]);
    assert_eq!((game.inventory(P1).as_str(), game.seat(P1).hands.selected), ("-K", 0));
    game.hold(P1, WALK, 15);
    assert_eq!((game.inventory(P1).as_str(), game.seat(P1).hands.ammo), ("PK", 20));
    game.run(2_000);
    assert_eq!(game.drops(), []);
}

#[test]
fn against_a_wall_it_lands_underfoot_and_lies_until_one_steps_on_it_again() {
    let mut game = Scenario::new("", "0E10");
    game.press(P1, DROP);
    game.hold(P1, STAND, 30);
    assert_eq!(game.drops()[0].position, game.seat(P1).body.position);
    game.hold(P1, Input { forward: -Input::FULL, ..STAND }, 10);
    game.hold(P1, WALK, 10);
    assert_eq!(game.inventory(P1), "PK");
}

#[test]
fn the_dead_leave_their_drop_or_their_items_if_the_map_says_so() {
    let loot = |keys| {
        let keys = format!("t_MAX_HEALTH 1, t_0_INVENTORY R, t_4_INVENTORY C, {keys}");
        let mut game = with_drops(COOP, &keys, "E0t");
        game.press(P1, FIRE);
        assert!(game.drops().iter().all(|it| it.position == game.monster().body.position));
        game.hold(P1, WALK, 30);
        (game.inventory(P1), game.seat(P1).hands.ammo)
    };
    assert_eq!(loot("t_DROP u"), ("PK".into(), 19));
    assert_eq!(loot("t_DROP u, t_DROP_ITEMS TRUE"), ("PK".into(), 26));
    assert_eq!(loot("t_DROP_ITEMS TRUE"), ("PKRC".into(), 49));
}

#[test]
fn players_leave_at_most_256_items_lying() {
    let mut game = Scenario::new("", "E00");
    for _ in 0..300 {
        game.press(P1, DROP);
        game.world.leave(P1);
        game.world.join(P1, None, None);
    }
    assert_eq!(game.drops().len(), 256);
}

#[test]
fn short_of_a_prop_it_lands_half_a_cell_ahead() {
    let mut game = Scenario::new("", "Ec");
    game.press(P1, DROP);
    assert_eq!(game.drops()[0].position, Point::from_cells(2.0, 1.5));
}

#[test]
fn a_drop_can_wait_for_one_who_needs_it() {
    let keys = "h_TYPE DROP, h_ITEM H, h_AUTO_USE TRUE, h_ONLY_WHEN_NEEDED TRUE, H_TYPE COLLECTIBLE, H_HEALTH 25";
    let mut game = Scenario::in_mode(DEATHMATCH, keys, "Eh0W");
    game.hold(P1, WALK, 15);
    assert_eq!(game.drops().len(), 1);
    game.tick(&[(P2, FIRE), (P1, STAND)]);
    assert_eq!((game.drops().len(), game.health(P1)), (0, 95));
}

#[test]
fn a_drop_can_put_a_new_weapon_in_the_hand_but_not_a_spare() {
    let keys = "w_TYPE DROP, w_ITEM Q, w_AUTO_PICKUP TRUE, w_AUTO_SELECT TRUE, Q_TYPE WEAPON, Q_AMMO_USAGE 1";
    let mut game = Scenario::new(keys, "Ew0w");
    game.hold(P1, WALK, 15);
    assert_eq!(game.seat(P1).hands.selected, 2);
    game.press(P1, Input { select: Some(0), ..STAND });
    game.hold(P1, WALK, 30);
    assert_eq!((game.seat(P1).hands.selected, game.drops().len()), (0, 0));
}

#[test]
fn negative_amounts_take_away_and_can_kill() {
    let keys = "$_TYPE DROP, $_ITEM C, $_AUTO_USE TRUE, C_TYPE COLLECTIBLE, \
        C_ARMOR 50, C_SCORE 7, x_TYPE DROP, x_ITEM X, x_AUTO_USE TRUE, X_TYPE COLLECTIBLE, \
        X_HEALTH -30, X_AMMO -8, X_ARMOR -20, X_SCORE -5, x_ONLY_WHEN_NEEDED TRUE";
    let mut game = Scenario::new(keys, "E$xxxxx");
    game.hold(P1, WALK, 30);
    let me = game.seat(P1);
    assert_eq!((me.health, me.hands.ammo, me.armor, me.score), (70, 12, 30, 2));
    game.hold(P1, WALK, 60);
    let me = game.seat(P1);
    assert_eq!((me.health, me.hands.ammo, me.armor, me.score), (0, 0, 0, 0));
    assert!(matches!(game.outcomes[..], [Outcome::Killed { victim: Some(P1), .. }]));
    assert_eq!(game.drops().len(), 1);
}

#[test]
fn a_gun_that_is_found_in_a_campaign_goes_to_everybody() {
    for (mode, others) in [(COOP, "PKu"), (TEAMS, "PK")] {
        let mut game = Scenario::in_mode(mode, "u_LIKE P, u_DAMAGE 9", "Eu01W");
        game.hold(P1, WALK, 15);
        assert_eq!([P1, P2].map(|it| game.inventory(it)), ["PKu", others]);
        assert_eq!(game.seat(P2).hands.selected, 0);
    }
}
