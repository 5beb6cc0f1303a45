use crate::ROOM;
use cub3d_sim::{Angle, Input};
use cub3d_tests::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// Changes course a few times a second, and so meets every wall at every angle.
pub fn wander(seed: u64) -> impl FnMut(&cub3d_core::Game, u8) -> Input {
    let (mut rng, mut input) = (Pcg32::seed_from_u64(seed), IDLE);
    move |_, _| {
        if rng.random_range(0..20_u32) == 0 {
            let (strafe, turn) =
                (rng.random_range(-31..=31), Angle(rng.random_range(-300..300) as u16));
            input = Input { strafe, turn, sprint: rng.random::<bool>(), ..WALK };
        }
        input
    }
}

#[test]
fn a_player_moves_on_the_frame_of_the_key_press() {
    let mut arena = Plan::new(ROOM).link(SLOW_LINK).simulated(1);
    let ann = arena.join("Ann");
    arena.run(120);
    let before = arena.game(ann).eye(0).unwrap();
    arena.hold(ann, WALK);
    arena.run(1);
    assert!(arena.game(ann).eye(0).unwrap().x > before.x);
    assert_eq!(arena.me(ann).body.position.x.cells(), before.x, "the server has not heard yet");
}

#[test]
fn a_minute_of_walking_and_sliding_alone_brings_no_correction() {
    for seed in 0..5 {
        let mut arena = Plan::new(ROOM).link(SLOW_LINK).simulated(seed);
        let (ann, mut sliding) = (arena.join("Ann"), 0);
        arena.drive(ann, wander(seed));
        for _ in 0..3_600 {
            arena.run(1);
            sliding += u32::from(!(1.3..4.7).contains(&arena.me(ann).body.position.y.cells()));
        }
        let stats = arena.session(ann).stats();
        assert!(
            sliding > 300 && stats.snapshots > 1_790,
            "{sliding} ticks along a wall, {stats:?}"
        );
        assert_eq!(stats.corrections, 0, "seed {seed}");
    }
}

#[test]
fn walking_through_an_opening_door_brings_no_correction() {
    for (seed, link) in [(1, SLOW_LINK), (2, SLOW_LINK), (3, BAD_LINK), (4, BAD_LINK)] {
        let mut arena = Plan::new("11111111\n1E0D0001\n11111111").link(link).simulated(seed);
        let ann = arena.join("Ann");
        arena.run(60);
        let mut ticks = 0;
        arena.drive(ann, move |_, _| {
            ticks += 1;
            Input { action: ticks == 10, ..SPRINT }
        });
        arena.until("Ann is through", |arena| arena.me(ann).body.position.x.cells() > 6.0);
        assert_eq!(arena.session(ann).stats().corrections, 0, "seed {seed}");
    }
}

#[test]
fn a_correction_is_eased_and_a_teleport_is_not() {
    let mut arena = Plan::new(ROOM).simulated(1);
    let ann = arena.join("Ann");
    arena.place(ann, 2.0, 1.5, Angle::EAST);
    assert!((1.5..1.7).contains(&arena.game(ann).eye(0).unwrap().x));
    arena.until("the camera has caught up", |arena| arena.game(ann).eye(0).unwrap().x > 1.999);
    arena.place(ann, 7.0, 1.5, Angle::EAST);
    assert_eq!(arena.game(ann).eye(0).unwrap().x, 7.0);
}

#[test]
fn others_are_drawn_smoothly_on_a_bad_link() {
    let corridor = format!("{0}\n1E{1}1\n1E{1}1\n{0}", "1".repeat(43), "0".repeat(40));
    let mut arena = Plan::new(&corridor).link(BAD_LINK).simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    // A walker on a bad link really does step unevenly, and is drawn so.
    arena.set_faults(bob, SLOW_LINK);
    arena.run(300);
    arena.hold(bob, WALK);
    arena.run(60);
    let mut drawn = Vec::new();
    for _ in 0..400 {
        arena.run(1);
        drawn.push(arena.interpolated(ann, arena.id(bob)).unwrap().x);
    }
    let is_even = |pair: &&[f64]| (pair[1] - pair[0] - 4.0 / 60.0).abs() < 0.02;
    let even = drawn.windows(2).filter(is_even).count();
    assert!(even >= 360, "{even} of 399 steps were even");
}
