use crate::scenario::*;

#[test]
fn a_door_takes_a_second_to_open_and_blocks_until_it_has() {
    let mut game = Scenario::new("", "ED0");
    game.press(P1, ACTION);
    game.hold(P1, WALK, 59);
    assert_eq!(game.gap(), 59);
    assert!(game.x(P1) < 1.77);
    game.press(P1, WALK);
    assert!(game.x(P1) > 1.77);
    assert_eq!(when!(game, EventKind::DoorOpening(_)), [1]);
}

#[test]
fn a_door_is_reached_from_under_two_cells_straight_ahead() {
    let opens = |keys, rows, x, degrees| {
        let mut game = Scenario::new(keys, rows);
        game.put(P1, x, 1.5, degrees);
        game.press(P1, ACTION);
        game.door().opening
    };
    assert!(opens("", "E00D0", 2.01, 0.0));
    assert!(!opens("", "E00D0", 1.99, 0.0));
    assert!(!opens("", "E00D0", 3.5, 180.0));
    assert!(!opens("", "E0gD0", 2.5, 0.0));
    assert!(opens("", "E0eD0", 2.5, 0.0));
    assert!(!opens("D_TARGETABLE FALSE", "E00D0", 3.5, 0.0));
}

#[test]
fn a_second_press_reverses_a_door_and_it_is_heard_when_fully_shut() {
    let mut game = Scenario::new("", "ED0");
    game.press(P1, ACTION);
    game.run(19);
    game.press(P1, ACTION);
    assert_eq!(game.gap(), 20);
    game.run(100);
    assert_eq!(when!(game, EventKind::DoorShut(_)), [41]);
}

#[test]
fn a_door_closes_by_itself_without_its_value_changing() {
    let mut game = Scenario::new("D_ANIMATION_DELAY 0.5, D_AUTO_CLOSE_DELAY 2000", "ED0");
    game.press(P1, ACTION);
    let opened = game.door();
    game.run(120);
    assert_eq!(game.gap(), 30);
    game.run(200);
    assert_eq!(when!(game, EventKind::DoorShut(_)), [151]);
    assert_eq!(game.door(), opened);
}

#[test]
fn a_door_stays_open_while_somebody_is_in_it() {
    let mut game = Scenario::new("D_AUTO_CLOSE_DELAY 2000", "ED0");
    game.press(P1, ACTION);
    game.run(60);
    game.put(P1, 1.8, 1.5, 0.0);
    assert!(!game.run_until(600, |game| game.gap() < 60));
    assert_eq!(when!(game, EventKind::DoorOpening(_)), [1]);
    game.put(P1, 1.7, 1.5, 0.0);
    assert!(game.run_until(180, |game| game.gap() == 0));
}

#[test]
fn a_door_shuts_on_the_dead_and_opens_for_the_living() {
    let mut game = Scenario::new("FRIENDLY_FIRE TRUE, P_DAMAGE 100", "EDW");
    game.press(P1, ACTION);
    game.run(60);
    game.put(P2, 2.5, 1.5, 0.0);
    game.put(P1, 1.25, 1.5, 0.0);
    game.press(P1, ACTION);
    assert!(!game.run_until(60, |game| game.gap() < 60));
    game.press(P1, FIRE);
    game.press(P1, ACTION);
    assert!(game.run_until(60, |game| game.gap() == 0));
}

#[test]
fn a_door_that_shut_on_an_absent_player_opens_at_their_return() {
    let mut game = Scenario::new("D_AUTO_CLOSE_DELAY 2000", "ED0");
    game.press(P1, ACTION);
    game.run(60);
    game.put(P1, 2.5, 1.5, 0.0);
    game.world.set_absent(P1, true);
    game.run(300);
    assert_eq!(game.gap(), 0);
    game.world.set_absent(P1, false);
    game.run(61);
    assert_eq!(game.gap(), 60);
}

#[test]
fn a_secret_door_never_closes() {
    let mut game = Scenario::new("D_CLOSEABLE FALSE, D_AUTO_CLOSE_DELAY 2000", "ED0");
    game.press(P1, ACTION);
    let opened = game.door();
    game.hold(P1, ACTION, 301);
    assert_eq!((game.door(), game.gap()), (opened, 60));
}

#[test]
fn a_shut_door_stops_a_shot_and_an_opening_one_does_not() {
    let mut game = Scenario::in_mode(DEATHMATCH, "", "ED0W");
    game.press(P1, FIRE);
    game.hold(P1, STAND, 20);
    assert_eq!((game.health(P2), game.gap()), (100, 0));
    game.press(P1, Input { trigger: true, ..ACTION });
    assert_eq!(game.health(P2), 70);
}
