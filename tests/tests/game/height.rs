//! Railings and half walls: what they stop, and what a client is told across them. And the light of shots.

use cub3d_core::{AssetCache, Login};
use cub3d_cub::{Options, Source};
use cub3d_protocol::level::Rgb;
use cub3d_sim::Angle;
use cub3d_tests::*;

fn keys(height: f64) -> String {
    format!("INCLUDE assets/kit/kit.cub\nX_LIKE cargo\nX_HEIGHT {height}\n")
}

/// Ann looks along a lane, across a wall of this height, at `beyond`.
fn across(height: f64, beyond: char) -> Plan {
    Plan::new(&format!("{}1111111111\n1E00X000{beyond}1\n1111111111", keys(height)))
}

#[test]
fn a_monster_sees_and_shoots_over_a_railing_and_not_over_a_half_wall() {
    let is_hurt = |height| {
        let mut arena = across(height, 'e').simulated(1);
        let ann = arena.join("Ann");
        arena.run(600);
        arena.me(ann).health < 100
    };
    assert_eq!([0.25, 0.49, 0.5, 0.9].map(is_hurt), [true, true, false, false]);
}

#[test]
fn a_railing_stops_a_body_and_no_shot_and_a_half_wall_stops_both() {
    for (height, is_hit) in [(0.3, true), (0.5, false)] {
        let mut arena = across(height, 'W').with(|it| it.ruleset = DEATHMATCH).simulated(2);
        let [ann, bob] = ["Ann", "Bob"].map(|name| arena.join(name));
        arena.place(ann, 1.5, 1.5, Angle::EAST);
        arena.place(bob, 8.5, 1.5, Angle::WEST);
        arena.act(ann, WALK, 200);
        assert!((3.5..4.0).contains(&arena.me(ann).body.position.x.cells()));
        arena.act(ann, FIRE, 1);
        arena.run(30);
        assert_eq!(arena.me(bob).health < 100, is_hit, "at {height}");
    }
}

#[test]
fn a_client_is_told_of_a_body_behind_a_wall_that_its_head_would_show_over() {
    let is_told = |height| {
        let mut arena = across(height, 'W').with(|it| it.ruleset = DEATHMATCH).simulated(3);
        let [ann, bob] = ["Ann", "Bob"].map(|name| arena.join(name));
        arena.place(ann, 1.5, 1.5, Angle::EAST);
        arena.place(bob, 8.5, 1.5, Angle::WEST);
        arena.run(60);
        arena.interpolated(ann, arena.id(bob)).is_some()
    };
    assert_eq!([0.3, 0.5, 0.99, 1.0, 8.0].map(is_told), [true, true, true, false, false]);
}

#[test]
fn a_half_wall_closes_a_map_and_a_railing_does_not() {
    let loads = |height| {
        let text = format!("{}1111\n1E0X\n1111", keys(height));
        let source = Source::Text { name: "edge.cub".into(), text };
        cub3d_cub::load(&source, &Options::default()).map.is_some()
    };
    assert_eq!([0.49, 0.5].map(loads), [false, true]);
}

#[test]
fn a_shot_and_the_barrel_that_it_bursts_give_light_for_a_moment() {
    let keys = "INCLUDE assets/kit/kit.cub\nP_LIGHT 9,9,9\nP_DAMAGE 500\na_BLAST_LIGHT 200,0,0";
    let mut arena = Plan::new(&format!("{keys}\n111111111\n1E00000a1\n111111111")).simulated(4);
    let ann = arena.connect(Login::named("Ann"), AssetCache::in_memory());
    arena.until_playing(ann);
    let shines = |arena: &mut Arena, x, colour| {
        arena.game(ann).flashes().any(|(at, lamp)| (at.cell().x, lamp.colour) == (x, colour))
    };
    assert_eq!(arena.game(ann).flashes().count(), 0);
    arena.hold(ann, FIRE);
    arena.until("the muzzle flashes", |arena| shines(arena, 1, Rgb(9, 9, 9)));
    arena.hold(ann, IDLE);
    arena.until("the barrel flares", |arena| shines(arena, 7, Rgb(200, 0, 0)));
    assert!(arena.until("it is dark", |arena| arena.game(ann).flashes().count() == 0) < 60);
}
