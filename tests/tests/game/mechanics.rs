//! Locks, footsteps, impacts and projectiles, as players on a slow link meet them.

use cub3d_core::{AssetCache, Login, Usable};
use cub3d_protocol::EventKind;
use cub3d_sim::{Angle, Input};
use cub3d_tests::*;

fn over_the_kit(text: &str) -> Plan {
    Plan::new(&format!("INCLUDE assets/kit/kit.cub\n{text}")).link(SLOW_LINK)
}

fn with_pictures(arena: &mut Arena, name: &str) -> Player {
    let player = arena.connect(Login::named(name), AssetCache::in_memory());
    arena.until_playing(player)
}

fn count(arena: &mut Arena, player: Player, is: fn(EventKind) -> bool) -> usize {
    arena.run(60);
    arena.cues(player).iter().filter(|cue| is(cue.what)).count()
}

#[test]
fn a_lock_and_its_opening_are_predicted_exactly_and_a_friends_key_serves() {
    let mut arena = over_the_kit("1111111\n1ER0001\n1111111\n1E!0001\n1111111").simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    assert!(matches!(arena.game(ann).usable(0), Some(Usable::Locked(_))));
    arena.act(ann, USE, 1);
    arena.act(ann, WALK, 90);
    assert_eq!(count(&mut arena, ann, |it| matches!(it, EventKind::Locked(_))), 1);
    assert_eq!(count(&mut arena, bob, |it| matches!(it, EventKind::Locked(_))), 0);
    assert_eq!(arena.me(ann).body.position.cell().x, 1);

    arena.act(bob, WALK, 15);
    arena.until("Ann has the key", |it| {
        it.game(ann).usable(0) == Some(Usable::Door { open: false })
    });
    arena.act(ann, USE, 1);
    arena.act(ann, WALK, 120);
    assert_eq!(
        (arena.me(ann).body.position.cell().x, arena.session(ann).stats().corrections),
        (5, 0)
    );
}

#[test]
fn each_footstep_is_heard_once_by_the_walker_and_by_those_nearby_alone() {
    let grid = "11111111111111111\n1E0000011111111W1\n11111111111111111\n111E1111111111111\n11111111111111111";
    let mut arena = over_the_kit(grid).simulated(2);
    let players = ["Walker", "Far", "Near"].map(|name| arena.join(name));
    arena.act(players[0], WALK, 70);
    let steps = players.map(|it| count(&mut arena, it, |it| matches!(it, EventKind::Stepped(_))));
    assert_eq!(steps, [3, 0, 3]);
}

#[test]
fn shooter_and_onlooker_see_a_mark_where_the_shot_met_the_wall_and_none_behind_a_victim() {
    let plan = over_the_kit("11111111\n1E000001\n1E000001\n11111111");
    let mut arena = plan.with(|it| it.ruleset = DEATHMATCH).simulated(3);
    let [ann, bob] = ["Ann", "Bob"].map(|name| with_pictures(&mut arena, name));
    arena.place(ann, 1.5, 1.5, Angle::EAST);
    for (bobs_row, ricochets) in [(2.5, 1), (1.5, 0)] {
        arena.place(bob, 4.5, bobs_row, Angle::EAST);
        arena.run(60);
        arena.act(ann, FIRE, 1);
        for player in [ann, bob] {
            assert_eq!(
                count(&mut arena, player, |it| matches!(it, EventKind::Landed(_))),
                ricochets
            );
            let marks: Vec<_> = arena.game(player).effects().map(|it| it.position).collect();
            let [mark] = marks[..] else { panic!("{marks:?}") };
            assert!((mark.x.cells() - 6.96).abs() < 0.01 && (mark.y.cells() - 1.5).abs() < 0.02);
        }
    }
    assert_eq!(arena.me(bob).health, 75);
}

#[test]
fn a_bolt_that_is_seen_to_miss_does_miss() {
    let health_after_dodging_at = |cells: f64| {
        let keys = "P_PROJECTILE_SPEED 6\nFRIENDLY_FIRE TRUE";
        let mut arena =
            over_the_kit(&format!("{keys}\n1111111111\n1E000000W1\n1000000001\n1111111111"))
                .simulated(4);
        let [ann, bob] = ["Ann", "Bob"].map(|name| arena.join(name));
        arena.run(120);
        arena.act(ann, FIRE, 1);
        arena.until("the bolt looks near", |it| {
            it.game(bob).effects().any(|bolt| 8.5 - bolt.position.x.cells() < cells)
        });
        arena.act(bob, Input { strafe: -Input::FULL, ..IDLE }, 10);
        arena.run(60);
        arena.me(bob).health
    };
    // The bolt flies 0.9 in a round trip, and 0.4 while a body steps out of its way.
    assert_eq!([0.8, 0.3].map(health_after_dodging_at), [100, 75]);
}

#[test]
fn a_secret_door_gets_no_prompt_and_its_finder_alone_is_told() {
    let mut arena = over_the_kit("11111\n1Es01\n1Ed01\n11111").simulated(5);
    let players = ["Ann", "Bob"].map(|name| arena.join(name));
    assert_eq!(players.map(|it| arena.game(it).faces_secret(0)), [true, false]);
    arena.act(players[0], USE, 1);
    assert_eq!(players.map(|it| count(&mut arena, it, |it| it == EventKind::FoundSecret)), [1, 0]);
}
