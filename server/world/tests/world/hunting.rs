//! How monsters notice players and get to them.

use crate::scenario::*;

/// A noise that hurts nobody.
const SHOUT: Input = Input { select: Some(1), ..FIRE };

/// Whether the first monster walks anywhere while P1 does this for a tenth of a second.
fn stirs(mut game: Scenario, input: Input) -> bool {
    let start = game.monster().body.position;
    game.hold(P1, input, 6);
    game.monster().body.position != start
}

#[test]
fn an_enemy_sees_within_120_degrees_over_distance_plus_one() {
    let sees = |degrees: f64| {
        let mut game = Scenario::new("", "e0000W 000000 000000");
        let (sin, cos) = degrees.to_radians().sin_cos();
        game.put(P1, 1.5 + 4.0 * cos, 1.5 + 4.0 * sin, 0.0);
        stirs(game, STAND)
    };
    assert!(sees(23.5) && !sees(24.5));
}

#[test]
fn an_enemy_does_not_see_through_walls_glass_or_shut_doors_or_behind_it() {
    for rows in ["e010W", "e0g0W", "e0D0W", "E00e0"] {
        assert!(!stirs(Scenario::new("", rows), STAND), "{rows}");
    }
}

#[test]
fn an_enemy_hears_a_sprint_within_5_cells_and_an_item_within_10_through_walls() {
    let hears = |input, distance: f64| {
        let mut game = Scenario::new("", &format!("e01{}W", floor(10)));
        game.put(P1, 1.5 + distance, 1.5, 0.0);
        stirs(game, input)
    };
    let sprint = Input { sprint: true, ..STAND };
    assert!(hears(sprint, 5.0) && !hears(sprint, 5.01));
    assert!(hears(SHOUT, 10.0) && !hears(SHOUT, 10.01));
    assert!(!hears(WALK, 3.0));
}

#[test]
fn an_enemy_walks_to_a_noise_and_does_not_know_where_its_maker_went() {
    let mut game = Scenario::new("", "e1W10 01010 00010");
    game.press(P1, SHOUT);
    game.run(6);
    game.put(P1, 5.5, 3.5, 0.0);
    game.run(400);
    assert_near(game.monster().body.position.distance(Cell::new(3, 1).centre()).cells(), 0.0, 0.25);
}

#[test]
fn an_enemy_goes_to_where_it_last_saw_a_player() {
    let mut game = Scenario::new("", "e000000W010");
    game.run(10);
    game.put(P1, 11.5, 1.5, 0.0);
    game.run(400);
    assert_near(game.monster().body.position.x.cells(), 8.27, 0.03);
}

#[test]
fn a_search_is_at_a_walk_and_is_given_up_after_10_seconds() {
    let mut game = Scenario::new("", &format!("e{}W10", floor(30)));
    game.run(6);
    game.put(P1, 34.5, 1.5, 0.0);
    game.run(1_000);
    assert_near(game.monster().body.position.x.cells(), 1.5 + 10.0 * 4.0 / 1.5, 0.1);
}

#[test]
fn for_a_second_after_a_hit_an_enemy_knows_where_its_attacker_is() {
    let goes_west = |delay| {
        let mut game = Scenario::new("", &format!("0100e{}W10", floor(12)));
        game.press(P1, FIRE);
        game.put(P1, 20.5, 1.5, 0.0);
        game.run(delay);
        game.put(P1, 1.5, 1.5, 0.0);
        game.run(600);
        game.monster().body.position.x.cells() < 4.0
    };
    assert!(goes_west(58) && !goes_west(59));
}

#[test]
fn an_enemy_opens_doors_but_not_secret_or_untargetable_ones() {
    for (keys, opens) in [("", true), ("D_CLOSEABLE FALSE", false), ("D_TARGETABLE FALSE", false)] {
        let mut game = Scenario::new(keys, "e0D00W");
        game.press(P1, SHOUT);
        game.run(600);
        assert_eq!(when!(game, EventKind::DoorOpening(_)).len(), usize::from(opens));
        assert_eq!(game.health(P1) < 100, opens);
    }
}

#[test]
fn a_pack_finds_its_way_past_walls_props_doors_and_each_other() {
    let rows = "e0010000 ec0D0c10 e001c010 111110D0 0W00c010 0c000010";
    for seed in 0..40 {
        let keys = "G_RANGE 1, G_DAMAGE 0, D_AUTO_CLOSE_DELAY 2000";
        let mut game = Scenario::of(Setup { seed, ..setup(COOP, keys, &walled(rows)) });
        game.hold(P1, SHOUT, 1_500);
        for monster in game.monsters() {
            let distance = monster.body.position.distance(game.seat(P1).body.position).cells();
            assert!(distance < 2.0, "with seed {seed}, one is still at {:?}", monster.body);
        }
    }
}

#[test]
fn an_idle_enemy_glances_90_degrees_to_each_side_at_120_degrees_a_second() {
    let mut game = Scenario::new("", "e1W");
    let yaws: Vec<f64> = (0..60_000)
        .map(|_| {
            game.run(1);
            game.monster().body.yaw.signed_degrees()
        })
        .collect();
    let turns = || yaws.windows(2).map(|pair| (pair[1] - pair[0]).abs());
    assert_near(turns().fold(0.0, f64::max), 2.0, 0.01);
    assert_eq!(yaws.iter().copied().fold(0.0, f64::min), -90.0);
    assert_eq!(yaws.iter().copied().fold(0.0, f64::max), 90.0);
    let (rests, glances) = (turns().filter(|it| *it == 0.0).count(), turns().sum::<f64>() / 180.0);
    assert_near(rests as f64 / glances, 100.0, 15.0);
}

#[test]
fn monsters_sleep_beyond_32_cells_until_a_player_nears_or_hits_them() {
    let far = |cells: usize| Scenario::new("", &format!("e{}W", floor(cells - 1)));
    assert!(stirs(far(32), STAND) && !stirs(far(33), STAND));
    assert!(stirs(far(60), FIRE));

    let mut game = far(33);
    game.hold(P1, WALK, 40);
    assert!(stirs(game, STAND));
}

#[test]
fn a_monster_that_is_left_behind_falls_asleep() {
    let mut game = Scenario::new("", &format!("e1W{}", floor(40)));
    game.put(P1, 40.5, 1.5, 0.0);
    game.run(31);
    let asleep = game.monster();
    assert!(!game.run_until(2_000, |game| game.monster() != asleep));
}

#[test]
fn a_follower_sprints_beyond_4_cells_walks_beyond_2_and_never_attacks() {
    let mut game = Scenario::new("e_CONTROLLER AI_DUMB", "E0000e00000000W");
    game.run(15);
    assert_near(game.range(), 4.0, 0.001);
    game.run(16);
    assert_near(game.range(), 4.0 - 16.0 / 22.5, 0.03);
    game.run(300);
    assert_near(game.range(), 1.98, 0.025);
    assert_eq!(game.uses_of('G'), NEVER);
}

#[test]
fn a_character_with_no_controller_stands_still() {
    assert!(!stirs(Scenario::new("", "t00W"), FIRE));
}

#[test]
fn in_a_crowd_that_takes_turns_to_think_a_monster_runs_as_fast_and_attacks() {
    let run = |others: usize| {
        // A pen on each side keeps them all near enough to be awake.
        let (pen, wall) = (format!("{} ", "e".repeat(40)).repeat(others / 80), "1".repeat(40));
        let rows = format!("{pen}{wall} e{}W{} {wall} {pen}", floor(18), floor(20));
        let mut game = Scenario::new("G_RANGE 1", &rows);
        game.run(240);
        let reached = game.monsters()[others / 2].body.position.x.cells();
        game.run(3_000);
        assert!(game.world.state().awake_count() > others * 9 / 10);
        (reached, game.uses_of('G').len() as f64)
    };
    let (reached_alone, attacks_alone) = run(0);
    assert!(reached_alone > 15.0 && attacks_alone > 20.0);
    for (reached, attacks) in [1_200, 2_400].map(run) {
        assert_near(reached, reached_alone, 0.1);
        // When it attacks is left to chance.
        assert_near(attacks / attacks_alone, 1.0, 0.25);
    }
}
