use crate::scenario::*;

#[test]
fn a_player_walks_four_cells_a_second_and_sprints_six() {
    let mut game = Scenario::new("", "E00000000000");
    game.hold(P1, WALK, 60);
    assert_near(game.x(P1), 5.5, 0.001);
    game.hold(P1, SPRINT, 60);
    assert_near(game.x(P1), 11.5, 0.002);
}

#[test]
fn a_player_with_no_command_does_nothing() {
    let mut game = Scenario::new("", "E000");
    game.press(P1, Input { trigger: true, ..WALK });
    let before = game.seat(P1);
    game.run(30);
    assert_eq!(game.seat(P1), before);
}

#[test]
fn only_what_is_hard_and_alive_is_in_the_way() {
    let gets_past = |keys, rows| {
        let mut game = Scenario::new(keys, rows);
        game.press(P1, FIRE);
        game.hold(P1, WALK, 60);
        game.x(P1) > 4.0
    };
    for rows in ["E0100", "E0c00", "E0t00", "E0D00"] {
        assert!(!gets_past("", rows), "{rows}");
    }
    assert!(gets_past("", "E0W00") && !gets_past("SOLID_TEAM_MATES TRUE", "E0W00"));
    assert!(gets_past("c_HARD FALSE", "E0c00"));
    assert!(gets_past("g_HARD FALSE", "E0g00"));
    assert!(gets_past("t_HARD FALSE", "E0t00"));
    assert!(gets_past("t_MAX_HEALTH 1", "E0t00"));
    assert!(gets_past("E_HARD FALSE", "E0tc0"));
    assert!(!gets_past("E_HARD FALSE", "E0100"));
}

#[test]
fn a_bump_is_reported_once_for_each_collision() {
    let mut game = Scenario::new("", "E");
    game.hold(P1, WALK, 20);
    game.press(P1, STAND);
    game.hold(P1, WALK, 20);
    assert_eq!(when!(game, EventKind::Bumped(_)), [5, 22]);
}

#[test]
fn poses_rank_dead_then_hit_then_using_then_walking() {
    let mut game = Scenario::in_mode(DEATHMATCH, "P_DAMAGE 50", "E00000W 0000000");
    assert_eq!(game.activity(P1), Activity::Still);
    game.press(P1, WALK);
    assert_eq!(game.activity(P1), Activity::Walking);
    game.press(P1, Input { trigger: true, ..WALK });
    assert_eq!(game.activity(P1), Activity::Using(game.item('P')));
    game.press(P2, FIRE);
    game.run(5);
    assert_eq!(game.activity(P1), Activity::Hit);
    game.run(1);
    assert_eq!(game.activity(P1), Activity::Using(game.item('P')));
    game.run(5);
    assert_eq!(game.activity(P1), Activity::Still);
    game.hold(P2, FIRE, 12);
    assert_eq!(game.activity(P1), Activity::Dead);
}

#[test]
fn a_ghost_passes_through_walls_and_stays_in_the_grid() {
    let mut game = Scenario::new("", "E1t");
    game.world.cheat(P1, Cheat::Ghost);
    game.hold(P1, WALK, 120);
    assert_near(game.x(P1), 4.95, 0.05);
    assert!(game.seat(P1).ghost && game.seat(P1).cheated);
    game.world.cheat(P1, Cheat::Ghost);
    assert!(!game.seat(P1).ghost && game.seat(P1).cheated);
}

#[test]
fn a_player_is_placed_only_where_a_body_fits() {
    let mut game = Scenario::new("", "E0cD0");
    let mut fits =
        |x, y| game.world.place(P1, Body { position: Point::from_cells(x, y), yaw: Angle::EAST });
    assert!(fits(2.5, 1.24) && fits(5.5, 1.5));
    for (x, y) in [(2.5, 1.22), (3.3, 1.5), (4.5, 1.5), (5.2, 1.5), (-9.0, 1.5), (900.0, 900.0)] {
        assert!(!fits(x, y), "{x}, {y}");
    }
    assert_eq!(game.x(P1), 5.5);
}

#[test]
fn an_absent_player_is_not_seen_hit_or_in_the_way_and_comes_back_unchanged() {
    let mut game = Scenario::in_mode(DEATHMATCH, "", "E0W00");
    let before = game.seat(P2);
    game.world.set_absent(P2, true);
    assert_eq!(game.world.entity(before.entity), None);
    game.tick(&[(P1, FIRE), (P2, WALK)]);
    game.hold(P1, WALK, 60);
    assert!(game.x(P1) > 4.0);
    game.world.set_absent(P2, false);
    assert_eq!(game.seat(P2), before);
    assert_eq!(game.activity(P2), Activity::Still);
}

#[test]
fn a_step_shows_for_100_ms_and_a_use_for_its_delay_within_100_to_500_ms() {
    let shows_for = |keys, input| {
        let mut game = Scenario::new(keys, "E0");
        game.press(P1, input);
        assert!(game.run_until(100, |game| game.activity(P1) == Activity::Still));
        game.now() - 1
    };
    assert_eq!(shows_for("", WALK), 6);
    assert_eq!(["P_USE_DELAY 0", "", "P_USE_DELAY 9"].map(|it| shows_for(it, FIRE)), [6, 12, 30]);
}
