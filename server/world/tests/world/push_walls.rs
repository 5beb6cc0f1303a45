use crate::scenario::*;

const WALL: &str = "w_TYPE PUSHWALL";

/// How far east the player gets by pushing and walking on.
fn follows_to(keys: &str, rows: &str) -> i32 {
    let mut game = Scenario::new(&format!("{WALL}, {keys}"), rows);
    game.press(P1, ACTION);
    game.hold(P1, WALK, 400);
    game.x(P1) as i32
}

#[test]
fn a_push_wall_slides_its_distance_or_as_far_as_there_is_plain_floor() {
    assert_eq!(follows_to("", "Ew00000"), 3);
    assert_eq!(follows_to("w_SLIDE 4", "Ew00000"), 5);
    assert_eq!(follows_to("w_SLIDE 4", "Ew0c000"), 2);
    assert_eq!(follows_to("", "EwD0000"), 1);
}

#[test]
fn it_takes_its_time_for_each_cell_and_is_pushed_only_once() {
    let mut game = Scenario::new(&format!("{WALL}, w_ANIMATION_DELAY 1"), "Ew00000");
    game.press(P1, ACTION);
    game.hold(P1, WALK, 59);
    assert!(game.x(P1) < 1.77);
    game.hold(P1, WALK, 2);
    assert!(game.x(P1) > 1.77);
    game.hold(P1, Input { action: true, ..WALK }, 400);
    assert_near(game.x(P1), 3.75, 0.05);
}

#[test]
fn it_goes_away_from_whoever_pushes_it_and_a_save_keeps_it_there() {
    let fresh = || Scenario::new(WALL, "000wW");
    let mut game = fresh();
    game.press(P1, ACTION);
    game.run(10);
    let mut loaded = game.reloaded_in(fresh());
    for game in [&mut game, &mut loaded] {
        game.hold(P1, WALK, 200);
        assert_near(game.x(P1), 3.25, 0.05);
    }
    game.world.restart();
    game.hold(P1, WALK, 200);
    assert_near(game.x(P1), 5.25, 0.05);
}

#[test]
fn it_buries_neither_a_body_nor_a_drop() {
    let mut game = Scenario::new(&format!("{WALL}, k_LIKE red-key"), "Ewtk");
    game.press(P1, ACTION);
    game.run(100);
    let places = [game.monster().body.position, game.drops()[0].position];
    assert!(places.iter().all(|it| it.cell().x < 4), "{places:?}");
}

#[test]
fn it_stops_shots_where_it_has_come_to_unless_it_is_low() {
    for (keys, health) in [("", 100), ("w_HEIGHT 0.4", 70)] {
        let mut game = Scenario::new(&format!("{WALL}, FRIENDLY_FIRE TRUE, {keys}"), "Ew000W");
        game.press(P1, ACTION);
        game.hold(P1, WALK, 100);
        game.press(P1, FIRE);
        assert_eq!((game.x(P1) as i32, game.health(P2)), (3, health));
    }
}

#[test]
fn a_secret_one_counts_once() {
    let mut game = Scenario::new(&format!("{WALL}, w_SECRET TRUE"), "Ew00");
    game.hold(P1, ACTION, 5);
    let secrets = game.world.progress().secrets;
    assert_eq!((secrets.found, secrets.of, when!(game, EventKind::FoundSecret)), (1, 1, vec![1]));
}

#[test]
fn a_monster_goes_round_it_and_through_the_gap_that_it_leaves() {
    let mut game = Scenario::new(&format!("{WALL}, G_RANGE 1, G_DAMAGE 0"), "Ew000e 110000");
    game.hold(P1, FIRE, 200);
    assert!(game.range() > 1.9);
    game.press(P1, ACTION);
    game.hold(P1, Input { select: Some(1), ..FIRE }, 600);
    assert!(game.range() < 1.1, "{:?}", game.monster());
}
