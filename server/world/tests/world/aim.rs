use crate::scenario::*;

/// Whether a shot due east hits what is `ahead` and `aside` of the shooter.
fn hits(keys: &str, target: char, ahead: f64, aside: f64) -> bool {
    let row = floor(110);
    let rows = format!("E{row} {row}{target} 0{row}");
    let mut game = Scenario::in_mode(DEATHMATCH, keys, &rows);
    game.put(P1, 111.5 - ahead, 2.5 - aside, 0.0);
    game.press(P1, FIRE);
    when!(game, EventKind::Hit { .. }) == [1]
}

#[test]
fn to_a_shot_a_player_is_half_a_cell_wide() {
    for side in [1.0, -1.0] {
        assert!(hits("", 'W', 5.0, 0.24 * side));
        assert!(!hits("", 'W', 5.0, 0.26 * side));
    }
}

#[test]
fn a_near_miss_hits_a_monster_within_66_degrees_over_distance_plus_one() {
    let hits_at = |distance: f64, degrees: f64| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        hits("", 't', distance * cos, distance * sin)
    };
    assert!(hits_at(1.0, 32.5) && !hits_at(1.0, 33.5));
    assert!(hits_at(10.0, -5.9) && !hits_at(10.0, -6.1));
}

#[test]
fn a_shot_carries_its_range_and_never_more_than_100_cells() {
    assert!(hits("P_RANGE 3", 't', 3.0, 0.0) && !hits("P_RANGE 3", 't', 3.01, 0.0));
    assert!(hits("", 't', 100.0, 0.0) && !hits("", 't', 100.01, 0.0));
}

#[test]
fn only_the_targetable_are_hit() {
    assert!(!hits("t_TARGETABLE FALSE", 't', 2.0, 0.0));
}

/// What each monster is doing after one shot.
fn after_a_shot(rows: &str) -> Vec<Activity> {
    let mut game = Scenario::new("", rows);
    game.press(P1, FIRE);
    game.monsters().iter().map(|monster| monster.activity).collect()
}

#[test]
fn the_nearest_in_line_is_hit_and_nobody_behind() {
    assert_eq!(after_a_shot("tE0t0t"), [Activity::Still, Activity::Hit, Activity::Still]);
}

#[test]
fn a_body_in_line_comes_before_a_nearer_one_in_the_cone() {
    let (near, far) = (floor(20), floor(25));
    assert_eq!(after_a_shot(&format!("E{far}0 0{near}t00000")), [Activity::Hit]);
    let both = after_a_shot(&format!("E{far}t 0{near}t00000"));
    assert_eq!(both, [Activity::Hit, Activity::Still]);
}

#[test]
fn walls_and_glass_stop_a_shot_and_props_do_not() {
    assert_eq!(after_a_shot("E1t"), [Activity::Still]);
    assert_eq!(after_a_shot("Egt"), [Activity::Still]);
    assert_eq!(after_a_shot("Ect"), [Activity::Hit]);
}

#[test]
fn the_edge_of_a_body_that_shows_round_a_corner_can_be_hit() {
    let mut game = Scenario::in_mode(DEATHMATCH, "", "E000W 00010");
    game.put(P1, 1.5, 1.95, 0.0);
    game.put(P2, 5.3, 2.15, 0.0);
    game.press(P1, FIRE);
    assert_eq!(game.health(P2), 70);
}
