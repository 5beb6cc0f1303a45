//! Power-ups, and the shot that leaps.

use crate::scenario::*;

/// P1 has just taken the power, and faces P2, who faces P1.
fn holding(power: &str) -> Scenario {
    let keys = format!("u_LIKE {power}, u_POWER_TIME 3, u_RESTOCK_DELAY 40, v_LIKE ammo");
    let mut game = Scenario::in_mode(DEATHMATCH, &keys, "Euv0W");
    game.hold(P1, WALK, 15);
    game
}

#[test]
fn each_power_changes_an_exchange_of_shots_until_its_time_is_up() {
    for (power, expected) in [("overdrive", [70, 25]), ("shield", [90, 70]), ("leech", [85, 70])] {
        let mut game = holding(power);
        game.press(P2, FIRE);
        game.press(P1, FIRE);
        assert_eq!([P1, P2].map(|it| game.health(it)), expected, "{power}");
        assert_eq!(game.seat(P1).power.map(|(_, seconds)| seconds), Some(3));
        game.hold(P2, STAND, 180);
        game.press(P2, FIRE);
        assert_eq!((game.seat(P1).power, game.health(P1)), (None, expected[0] - 30), "{power}");
    }
}

#[test]
fn a_drop_with_its_own_restock_delay_holds_no_other_back() {
    let mut game = holding("shield");
    game.hold(P1, WALK, 30);
    let lying = [29, 2, 10].map(|seconds| {
        game.run(seconds * 60);
        game.drops().len()
    });
    assert_eq!(lying, [0, 1, 2]);
}

#[test]
fn a_chain_leaps_to_the_nearest_in_reach_and_in_sight_so_many_times() {
    let hurt = |leaps: u8, rows| {
        let mut game = Scenario::new(&format!("P_CHAIN {leaps}"), rows);
        game.press(P1, FIRE);
        assert_eq!(when!(game, EventKind::Touched(_)), when!(game, EventKind::Hurt(_)));
        game.monsters().iter().filter(|it| it.activity == Activity::Hit).count()
    };
    assert_eq!([1, 2, 9].map(|leaps| hurt(leaps, "E0t00t0tt000t")), [2, 3, 4]);
    assert_eq!(hurt(9, "E0t1t"), 1);
}

#[test]
fn a_chain_finds_a_rival_whom_another_shot_would_miss() {
    let health = |keys| {
        let mut game = Scenario::in_mode(DEATHMATCH, keys, "E00W 0000");
        game.put(P2, 4.5, 2.1, 0.0);
        game.press(P1, FIRE);
        game.health(P2)
    };
    assert_eq!([health("P_CHAIN 0"), health("P_CHAIN 1")], [100, 70]);
}
