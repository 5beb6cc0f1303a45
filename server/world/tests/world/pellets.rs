use crate::scenario::*;

const SCATTER: &str = "P_PELLETS 8, P_SPREAD 16, P_DAMAGE 10, MAX_HEALTH 9000, AMMO 999";

/// The mean of fifty shots.
fn damage_at(keys: &str, cells: usize) -> f64 {
    let mut game = Scenario::in_mode(DEATHMATCH, keys, &format!("E{}W", floor(cells - 1)));
    game.hold(P1, FIRE, 50 * 12);
    f64::from(9000 - game.health(P2)) / 50.0
}

#[test]
fn all_pellets_hit_up_close_and_fewer_as_the_fan_outgrows_a_body() {
    assert_eq!(damage_at(SCATTER, 1), 80.0);
    // A body is 7.2° wide at 4, and 2.9° at 10.
    assert_near(damage_at(SCATTER, 4), 80.0 * 7.2 / 16.0, 2.0);
    assert_near(damage_at(SCATTER, 10), 80.0 * 2.9 / 16.0, 2.0);
}

#[test]
fn one_shot_with_a_spread_misses_some_of_the_time() {
    assert_near(damage_at("P_SPREAD 8, MAX_HEALTH 9000, AMMO 99", 10), 30.0 * 2.9 / 8.0, 2.0);
}

#[test]
fn a_fan_hits_each_of_two_victims_once_for_one_use_of_ammunition() {
    let mut game = Scenario::in_mode(DEATHMATCH, SCATTER, "E00W 000W");
    game.put(P1, 1.5, 2.0, 0.0);
    game.put(P2, 4.5, 1.75, 0.0);
    game.put(P3, 4.5, 2.25, 0.0);
    game.press(P1, FIRE);
    assert_eq!((game.health(P2), game.health(P3), game.seat(P1).hands.ammo), (8960, 8960, 998));
    assert_eq!(when!(game, EventKind::Hurt(_)), [1, 1]);
}

#[test]
fn a_near_miss_centres_the_fan_on_a_monster_without_narrowing_it() {
    let mut game = Scenario::new(&format!("{SCATTER}, t_MAX_HEALTH 400"), "E000t");
    game.put(P1, 1.5, 1.5, 12.5);
    game.hold(P1, FIRE, 200);
    let uses_to_kill = when!(game, EventKind::Hit { .. }).len();
    assert!((11..=12).contains(&uses_to_kill), "{uses_to_kill}");
}
