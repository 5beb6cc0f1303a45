use crate::scenario::*;

const BACK: Input = Input { forward: -Input::FULL, ..STAND };
const PAIR: &str = "T_TYPE TELEPORTER";
const ACID: &str = "a_TYPE AIR, a_DAMAGE 10";

#[test]
fn a_trigger_notices_a_player_once_unless_it_repeats() {
    for (once, times) in [("TRUE", 1), ("FALSE", 2)] {
        let mut game =
            Scenario::new(&format!("x_TYPE TRIGGER, x_MESSAGE Hi, x_ONCE {once}"), "Exxx0");
        game.hold(P1, WALK, 70);
        game.hold(P1, BACK, 70);
        assert_eq!(game.messages().len(), times);
    }
}

#[test]
fn a_trigger_takes_no_notice_of_a_monster_or_before_it_is_armed() {
    let keys = "x_TYPE TRIGGER, x_MESSAGE Hi, G_RANGE 1";
    let mut game = Scenario::new(keys, "E0x0e");
    game.hold(P1, Input { select: Some(1), ..FIRE }, 200);
    assert!(game.monster().body.position.cell().x < 3 && game.messages().is_empty());

    let mut game =
        Scenario::new(&format!("{keys}, x_ON_SIGNAL go, y_TYPE TRIGGER, y_SIGNAL go"), "Exy");
    game.hold(P1, WALK, 40);
    assert_eq!(game.messages(), []);
    game.hold(P1, BACK, 40);
    assert_eq!(game.messages(), [None]);
}

#[test]
fn each_patch_of_a_secret_trigger_counts_once_also_after_a_load() {
    let fresh = || Scenario::new("x_TYPE TRIGGER, x_SECRET TRUE, x_ONCE FALSE", "Exx0x");
    let mut game = fresh();
    game.hold(P1, WALK, 45);
    let mut game = game.reloaded_in(fresh());
    assert_eq!((game.world.progress().secrets.found, game.world.progress().secrets.of), (1, 2));
    game.hold(P1, WALK, 80);
    assert_eq!(
        (game.world.progress().secrets.found, when!(game, EventKind::FoundSecret).len()),
        (2, 1)
    );
}

#[test]
fn a_teleporter_leads_to_its_end_and_faces_the_way_that_that_does() {
    for (facing, yaw) in [("", Angle::EAST), ("y_FACING WEST", Angle::WEST)] {
        let mut game = Scenario::new(&format!("{PAIR}, T_TO y, y_TYPE AIR, {facing}"), "ET10y0");
        game.hold(P1, WALK, 8);
        assert_eq!(game.seat(P1).body, Body { position: Cell::new(5, 1).centre(), yaw });
        assert_eq!(when!(game, EventKind::Teleported(_)), [8]);
    }
}

#[test]
fn arriving_on_a_teleporter_sends_nobody_on_and_stepping_back_on_to_it_does() {
    let mut game = Scenario::new(PAIR, "ET1TT0");
    game.hold(P1, WALK, 60);
    assert_eq!(game.x(P1) as i32, 6);
    game.hold(P1, BACK, 20);
    assert!(game.x(P1) < 3.0);
    assert_eq!(when!(game, EventKind::Teleported(_)).len(), 2);
}

#[test]
fn a_teleporter_that_hears_a_signal_works_only_after_it() {
    let keys = format!("{PAIR}, T_ON_SIGNAL go, x_TYPE TRIGGER, x_SIGNAL go");
    let mut game = Scenario::new(&keys, "ETx10T");
    game.hold(P1, WALK, 40);
    assert_eq!(game.x(P1) as i32, 3);
    game.hold(P1, BACK, 15);
    assert!(game.x(P1) > 5.0);
}

#[test]
fn two_who_meet_at_an_end_can_walk_apart() {
    let mut game = Scenario::new(&format!("{PAIR}, T_TO W"), "ET10W0");
    game.hold(P1, WALK, 8);
    assert_eq!(game.x(P1), game.x(P2));
    (0..30).for_each(|_| game.tick(&[(P1, BACK), (P2, WALK)]));
    assert_eq!([P1, P2].map(|it| game.x(it) as i32), [6, 4]);
}

#[test]
fn the_far_side_is_told_of_from_a_few_steps_before_a_teleporter() {
    let mut game = Scenario::new(PAIR, "E00000T1T0t");
    let sees_it = |game: &mut Scenario| game.world.perceive(&[P1]).len() == 2;
    assert!(!sees_it(&mut game));
    game.put(P1, 4.5, 1.5, 0.0);
    assert!(sees_it(&mut game));
}

#[test]
fn a_monster_follows_its_target_through_a_teleporter() {
    let mut game = Scenario::new(&format!("{PAIR}, G_RANGE 1"), "e000ET1T0000000000000");
    game.run(20);
    game.hold(P1, WALK, 60);
    assert!(game.run_until(600, |game| game.monster().body.position.cell().x > 8));
}

#[test]
fn floor_takes_its_damage_each_second_whatever_the_armour() {
    let mut game = Scenario::new(&format!("{ACID}, u_LIKE armour"), "Eua");
    game.hold(P1, WALK, 60);
    let health = game.health(P1);
    game.run(120);
    assert_eq!((health - game.health(P1), game.seat(P1).armor), (20, 25));
    assert_eq!(game.ticks_of(|it| matches!(it, EventKind::Struck { .. })), NEVER);
    game.run(600);
    assert!(matches!(game.outcomes[0], Outcome::Killed { victim: Some(P1), .. }));
}

#[test]
fn floor_that_a_signal_turns_off_hurts_no_more() {
    let keys = format!("{ACID}, a_OFF_SIGNAL go, s_TYPE SWITCH, s_SIGNAL go");
    let mut game = Scenario::new(&keys, "Eas");
    game.hold(P1, WALK, 60);
    game.press(P1, ACTION);
    let health = game.health(P1);
    game.run(120);
    assert!(health < 100 && game.health(P1) == health);
}

#[test]
fn a_monster_goes_round_floor_that_hurts_or_stays_behind_it() {
    for (rows, arrives) in [("e0a0W 00a00 00000", true), ("e0a0W 00a00 00a00", false)] {
        let mut game = Scenario::new(&format!("{ACID}, G_RANGE 1, G_DAMAGE 0"), rows);
        assert_eq!(game.run_until(600, |game| game.range() <= 1.0), arrives, "{rows}");
        assert_eq!(game.ticks_of(|it| it == EventKind::Hurt(game.monster().kind)), NEVER);
    }
}

#[test]
fn no_flag_is_put_on_a_teleporter_or_on_floor_that_hurts() {
    let game = Scenario::in_mode(CTF, &format!("{ACID}, {PAIR}"), "Taa0E000000aaT");
    let flags: Vec<i32> = game.drops().iter().map(|it| it.position.cell().x).collect();
    assert!(flags.len() == 2 && flags.iter().all(|x| (4..=11).contains(x)), "{flags:?}");
}
