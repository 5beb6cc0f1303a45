//! A command is judged as its player saw the world, up to 250 ms back.

use crate::scenario::*;

/// P1's input, made `tick_lag` ticks ago while drawing `view_lag` ticks ago.
fn send_late(game: &mut Scenario, input: Input, tick_lag: i32, view_lag: i32) {
    let ago = |lag: i32| Tick((game.now() + 1).saturating_add_signed(-lag));
    game.command(&[Command { player: P1, input, tick: ago(tick_lag), view_tick: ago(view_lag) }]);
}

/// P2 crosses P1's line of fire, and was last in it `ticks_ago`.
fn hits_a_runner(ticks_ago: u32, view_lag: i32) -> bool {
    let mut game = Scenario::in_mode(DEATHMATCH, "", "E000S 00000 00000 00000");
    game.run(60);
    game.hold(P2, SPRINT, 2 + ticks_ago - 1);
    send_late(&mut game, FIRE, 0, view_lag);
    game.health(P2) < 100
}

#[test]
fn a_shot_meets_bodies_where_they_were_drawn() {
    assert!(hits_a_runner(10, 10));
    assert!(!hits_a_runner(10, 9));
}

#[test]
fn a_shot_reaches_no_more_than_15_ticks_back() {
    assert!(hits_a_runner(15, 15));
    assert!(!hits_a_runner(16, 16));
    assert!(!hits_a_runner(16, 50));
}

#[test]
fn a_shot_meets_doors_as_they_were_drawn() {
    let hits = |presses: u32, view_lag| {
        let mut game = Scenario::in_mode(DEATHMATCH, "", "EDW");
        game.run(60);
        for _ in 0..presses {
            game.press(P2, ACTION);
            game.run(4);
        }
        send_late(&mut game, FIRE, 0, view_lag);
        game.health(P2) < 100
    };
    assert!(hits(1, 5) && !hits(1, 6));
    assert!(!hits(2, 5) && hits(2, 6) && hits(2, 10) && !hits(2, 11));
}

#[test]
fn a_shot_misses_one_who_had_not_yet_appeared() {
    let mut game = Scenario::in_mode(DEATHMATCH, "", "E00W");
    game.world.leave(P2);
    game.run(60);
    game.world.join(P2, None, None);
    game.put(P2, 4.5, 1.5, 180.0);
    send_late(&mut game, FIRE, 0, 2);
    assert_eq!(game.health(P2), 100);
    game.hold(P1, FIRE, 12);
    assert_eq!(game.health(P2), 70);
}

#[test]
fn a_door_opens_from_the_tick_of_the_command_within_bounds() {
    for (lag, since) in [(6, 55), (40, 46), (-40, 61)] {
        let mut game = Scenario::new("", "ED0");
        game.run(60);
        send_late(&mut game, ACTION, lag, 0);
        assert_eq!(game.door().since, Tick(since));
    }
}

#[test]
fn a_move_meets_doors_at_the_tick_of_its_command() {
    let mut game = Scenario::new("", "ED0");
    game.put(P1, 1.76, 1.5, 0.0);
    game.press(P1, ACTION);
    game.run(64);
    send_late(&mut game, WALK, 6, 0);
    assert!(game.x(P1) < 1.77);
    send_late(&mut game, WALK, 6, 0);
    assert!(game.x(P1) > 1.77);
}

#[test]
fn a_quick_door_reopens_for_a_late_step_into_it() {
    let mut game = Scenario::new("D_ANIMATION_DELAY 0.05, D_AUTO_CLOSE_DELAY 1000", "ED0");
    game.put(P1, 1.76, 1.5, 0.0);
    game.press(P1, ACTION);
    game.run(70);
    assert_eq!(game.gap(), 0);
    send_late(&mut game, WALK, 12, 0);
    game.run(3);
    assert_eq!(game.gap(), 3);
}

#[test]
fn a_knife_reaches_one_who_was_drawn_in_range_and_has_since_fled() {
    let mut game = Scenario::in_mode(DEATHMATCH, "", "EE000");
    game.run(60);
    game.hold(P2, SPRINT, 14);
    send_late(&mut game, Input { select: Some(1), ..FIRE }, 0, 15);
    assert_eq!(game.health(P2), 75);
}
