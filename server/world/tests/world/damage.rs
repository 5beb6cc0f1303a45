use crate::scenario::*;

const ARMOR: &str = "a_TYPE DROP, a_ITEM A, a_AUTO_USE TRUE, A_TYPE COLLECTIBLE, A_ARMOR 20";

#[test]
fn a_hit_takes_health_and_both_sides_hear_of_it() {
    let mut game = Scenario::in_mode(DEATHMATCH, "", "E0W");
    game.press(P1, FIRE);
    let (shooter, victim) = (game.seat(P1), game.seat(P2));
    assert_eq!((victim.health, shooter.hands.ammo), (70, 19));
    let events = game.world.events().iter().map(|it| (it.what, it.source.unwrap()));
    let expected = [
        (EventKind::Used(game.item('P')), shooter.entity),
        (EventKind::Hurt(victim.kind), victim.entity),
        (EventKind::Struck { from: Angle::WEST }, victim.entity),
        (EventKind::Hit { killed: false }, shooter.entity),
    ];
    assert_eq!(events.collect::<Vec<_>>(), expected);
}

#[test]
fn a_kill_is_reported_once_in_place_of_a_hurt() {
    let mut game = Scenario::new("t_MAX_HEALTH 60", "E0t");
    game.hold(P1, FIRE, 60);
    assert_eq!(when!(game, EventKind::Hurt(_)), [1]);
    assert_eq!(when!(game, EventKind::Died(_)), [13]);
    assert_eq!(when!(game, EventKind::Hit { killed: true }), [13]);
    assert_eq!(
        game.outcomes,
        [Outcome::Killed {
            killer: Some(P1),
            by: game.seat(P1).kind,
            weapon: Some(game.item('P')),
            victim: None
        }]
    );
}

#[test]
fn an_empty_gun_is_refused_and_does_no_harm() {
    let mut game = Scenario::in_mode(DEATHMATCH, "AMMO 1", "E0W");
    game.hold(P1, FIRE, 13);
    assert_eq!((game.health(P2), when!(game, EventKind::Refused(_))), (70, vec![13]));
}

#[test]
fn one_attacker_lands_a_hit_every_100_ms_at_most() {
    let mut game = Scenario::new("P_USE_DELAY 0, P_DAMAGE 1", "E0t");
    game.hold(P1, FIRE, 14);
    assert_eq!(when!(game, EventKind::Hurt(_)), [1, 7, 13]);
}

#[test]
fn two_attackers_hits_both_count() {
    let mut game = Scenario::new("", "E0t0W");
    game.tick(&[(P1, FIRE), (P2, FIRE)]);
    assert_eq!(when!(game, EventKind::Hurt(_)), [1, 1]);
}

#[test]
fn armour_takes_half_of_each_hit_until_it_is_spent() {
    let mut game = Scenario::in_mode(DEATHMATCH, ARMOR, "E00aW");
    game.hold(P2, WALK, 15);
    for expected in [(85, 5), (60, 0), (30, 0)] {
        game.hold(P1, FIRE, 12);
        assert_eq!((game.health(P2), game.seat(P2).armor), expected);
    }
}

#[test]
fn negative_damage_heals_up_to_the_maximum() {
    let mut game = Scenario::in_mode(DEATHMATCH, "K_DAMAGE -20", "EW");
    game.hold(P1, FIRE, 12);
    for expected in [90, 100] {
        game.press(P1, Input { select: Some(1), ..FIRE });
        assert_eq!(game.health(P2), expected);
    }
}

#[test]
fn shots_pass_through_team_mates_unless_the_map_says_otherwise() {
    let healths = |mode, keys| {
        let mut game = Scenario::in_mode(mode, keys, "E00WW");
        game.put(P3, 3.5, 1.5, 0.0);
        game.press(P1, FIRE);
        (game.health(P3), game.health(P2))
    };
    assert_eq!(healths(COOP, ""), (100, 100));
    assert_eq!(healths(TEAMS, ""), (100, 70));
    assert_eq!(healths(TEAMS, "FRIENDLY_FIRE TRUE"), (70, 100));
    assert_eq!(healths(COOP, "FRIENDLY_FIRE TRUE"), (70, 100));
    assert_eq!(healths(DEATHMATCH, ""), (70, 100));
}

#[test]
fn the_invincibility_cheat_refills_health_and_toggles() {
    let mut game = Scenario::in_mode(DEATHMATCH, "", "E0W");
    game.hold(P1, FIRE, 12);
    for expected in [100, 70] {
        game.world.cheat(P2, Cheat::Invincible);
        game.hold(P1, FIRE, 12);
        assert_eq!(game.health(P2), expected);
    }
}

#[test]
fn a_player_learns_which_way_a_hit_came_from() {
    let mut game = Scenario::in_mode(DEATHMATCH, "", "S 0 E");
    game.press(P1, FIRE);
    assert_eq!(game.ticks_of(|it| it == EventKind::Struck { from: Angle::NORTH }), [1]);
}

#[test]
fn negative_damage_heals_a_team_mate() {
    let hurt = "x_TYPE DROP, x_ITEM X, x_AUTO_USE TRUE, X_TYPE COLLECTIBLE, X_HEALTH -50";
    for shot in ["P_PELLETS 1", "P_SPREAD 1", "P_PROJECTILE_SPEED 20"] {
        let mut game = Scenario::new(&format!("{hurt}, P_DAMAGE -20, {shot}"), "E00xW");
        game.hold(P2, WALK, 15);
        game.press(P1, FIRE);
        game.run(30);
        assert_eq!(game.health(P2), 70, "{shot}");
    }
}

#[test]
fn a_kill_names_the_weapon_also_by_way_of_a_projectile_or_a_blast() {
    for (keys, row) in [("", "E0W"), ("P_PROJECTILE_SPEED 9", "E0W"), ("a_LIKE barrel", "E000aW")] {
        let mut game = Scenario::in_mode(DEATHMATCH, &format!("MAX_HEALTH 30, {keys}"), row);
        game.press(P1, FIRE);
        game.hold(P1, Input { select: Some(1), ..STAND }, 60);
        let [Outcome::Killed { weapon, .. }] = game.outcomes[..] else { panic!("{keys}") };
        assert_eq!(weapon, Some(game.item('P')), "{keys}");
    }
}
