use crate::ROOM;
use cub3d_core::Phase;
use cub3d_sim::{Angle, Input};
use cub3d_tests::*;

/// Returns the ticks from the outage's end until a new input has been to the server and back.
fn resume_after_five_seconds(mut arena: Arena) -> u32 {
    let ann = arena.join("Ann");
    arena.drive(ann, crate::moving::wander(1));
    arena.run(60);
    arena.set_faults(ann, OUTAGE);
    arena.run(300);
    assert!(arena.game(ann).silence().as_secs() >= 4);
    arena.set_faults(ann, BAD_LINK);
    arena.hold(ann, Input { select: Some(1), ..IDLE });
    let ticks = arena.until("the player is obeyed", |arena| {
        arena.game(ann).seat(0).unwrap().hands.selected == 1
    });
    assert!(arena.game(ann).silence().as_millis() < 100, "the world is moving again");
    arena.until("the server has it too", |arena| arena.me(ann).hands.selected == 1);
    println!("resumed after {ticks} ticks");
    ticks
}

#[test]
fn play_resumes_within_half_a_second_of_an_outage() {
    for seed in 0..20 {
        let ticks = resume_after_five_seconds(Plan::new(ROOM).link(BAD_LINK).simulated(seed));
        assert!(ticks <= 30, "seed {seed}: {ticks} ticks");
    }
}

#[test]
fn play_resumes_within_half_a_second_of_an_outage_over_quic() {
    let ticks = resume_after_five_seconds(Plan::new(ROOM).link(BAD_LINK).quic());
    assert!(ticks <= 30, "{ticks} ticks");
}

#[test]
#[cfg(target_os = "linux")]
fn play_resumes_within_half_a_second_of_an_outage_behind_a_home_uplink() {
    for queue_ms in [100, 1_000] {
        let arena = Plan::new(ROOM).link(BAD_LINK).behind(&Uplink::new(2.0, queue_ms));
        let ticks = resume_after_five_seconds(arena);
        assert!(ticks <= 30, "{ticks} ticks");
    }
}

#[test]
fn through_a_gap_others_go_on_briefly_and_are_then_held() {
    let mut arena = Plan::new(ROOM).link(SLOW_LINK).simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    arena.place(ann, 8.5, 3.5, Angle::WEST);
    arena.place(bob, 1.5, 2.5, Angle::EAST);
    arena.hold(bob, WALK);
    arena.run(40);
    arena.set_faults(ann, OUTAGE);
    arena.run(30);
    let cub3d_protocol::Entity::Character(last_told) = arena.game(ann).latest().entities[0].entity
    else {
        panic!()
    };
    let beyond =
        arena.interpolated(ann, arena.id(bob)).unwrap().x - last_told.body.position.x.cells();
    assert!((beyond - 0.4).abs() < 0.06, "a tenth of a second's walk, and not {beyond}");
}

#[test]
fn a_frozen_window_recovers_at_once() {
    let mut arena = Plan::new(ROOM).link(SLOW_LINK).simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    arena.set_clock_rate(ann, 0.0);
    arena.act(bob, WALK, 45);
    arena.run(240);
    arena.set_clock_rate(ann, 1.0);
    arena.hold(ann, WALK);
    arena.run(1);
    let (drawn, truth) =
        (arena.interpolated(ann, arena.id(bob)).unwrap(), arena.me(bob).body.position);
    assert!((drawn.x - truth.x.cells()).abs() < 0.02);
    assert!(arena.game(ann).eye(0).unwrap().x > 1.5);
    arena.run(30);
    assert_eq!(arena.session(ann).stats().corrections, 0);
}

#[test]
fn a_changed_address_keeps_the_connection() {
    let mut arena = Plan::new(ROOM).quic();
    let ann = arena.join("Ann");
    let stay = arena.game(ann).level().clone();
    arena.proxy(ann).state().change_address = true;
    arena.act(ann, WALK, 60);
    assert!(std::sync::Arc::ptr_eq(arena.game(ann).level(), &stay));
}

/// A player who has walked, fired and picked something up.
fn veteran(arena: &mut Arena) -> Player {
    let ann = arena.join("Ann");
    arena.act(ann, FIRE, 1);
    arena.act(ann, WALK, 45);
    assert_eq!((arena.me(ann).score, arena.me(ann).hands.ammo), (100, 23));
    ann
}

const TREASURE: &str = "111111\n1E/001\n111111";

#[test]
fn after_a_long_break_the_client_comes_back_to_its_body_by_itself() {
    let mut arena = Plan::new(TREASURE).quic();
    let ann = veteran(&mut arena);
    let before = arena.me(ann);
    arena.set_faults(ann, OUTAGE);
    arena.until("it says that it is trying", |arena| {
        matches!(arena.session(ann).phase(), Phase::Reconnecting(cause) if cause.text.starts_with("lost the connection"))
    });
    arena.set_faults(ann, BAD_LINK);
    arena.until_playing(ann);
    assert_eq!(arena.me(ann), before);
}

#[test]
fn after_a_crash_the_same_key_gets_the_same_body() {
    for mut arena in [Plan::new(TREASURE).simulated(1), Plan::new(TREASURE).quic()] {
        let crashed = veteran(&mut arena);
        let before = arena.me(crashed);
        arena.set_faults(crashed, OUTAGE);
        let again = arena.join_again(crashed, "Ann");
        assert_eq!((arena.me(again), arena.names(again)), (before, vec!["Ann"]));
    }
}

#[test]
fn a_body_waits_for_two_minutes_and_for_nobody_else() {
    for (seconds, score) in [(118, 100), (122, 0)] {
        let mut arena = Plan::new(TREASURE).simulated(1);
        let ann = veteran(&mut arena);
        arena.set_faults(ann, OUTAGE);
        arena.cut(ann);
        let stranger = arena.join("Ann");
        assert_eq!(arena.me(stranger).score, 0);
        arena.run(seconds * 60);
        let again = arena.join_again(ann, "Ann");
        assert_eq!(arena.me(again).score, score);
    }
}

#[test]
fn a_client_that_redials_first_takes_its_own_body_back_at_once() {
    let mut arena = Plan::new(TREASURE).with(|it| it.max_players = 2).simulated(1);
    let ann = veteran(&mut arena);
    let (before, other_window) = (arena.me(ann), arena.join_again(ann, "Twin"));
    arena.cut(other_window);
    arena.redial(ann);
    arena.run(10);
    assert_eq!((arena.me(ann), arena.me(other_window).score), (before, 0));
}
