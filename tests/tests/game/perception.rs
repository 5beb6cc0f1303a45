use cub3d_protocol::EventKind;
use cub3d_protocol::snapshot::Sample;
use cub3d_sim::{Angle, Input, Point};
use cub3d_tests::*;

/// A corner at the left, and a sealed cell behind a thin wall at the right.
const CORNER: &str = "
    1111111111111
    10000000W1E01
    1011111111111
    1011111111111
    1011111111111
    1011111111111
    1011111111111
    1011111111111
    1011111111111
    1N11111111111
    1111111111111";

fn plan() -> Plan {
    Plan::new(CORNER).with(|it| it.ruleset = DEATHMATCH).link(BAD_LINK)
}

/// The viewer sprints at the corner too, from `viewer_x`, so that the two meet there.
fn round_the_corner(mut arena: Arena, viewer_x: f64, viewer_does: Input) {
    let [viewer, enemy, sealed] = ["Viewer", "Enemy", "Sealed"].map(|name| arena.join(name));
    arena.place(sealed, 10.5, 1.5, Angle::EAST);
    arena.place(viewer, viewer_x, 1.5, Angle::WEST);
    arena.place(enemy, 1.5, 9.5, Angle::NORTH);
    let (enemy_id, sealed_id) = (arena.id(enemy), arena.id(sealed));
    arena.until("the enemy is unknown", |arena| {
        arena.interpolated(viewer, enemy_id).is_none()
            && arena.interpolated(viewer, sealed_id).is_none()
    });
    arena.hold(enemy, SPRINT);
    arena.hold(viewer, viewer_does);
    let mut ticks_known_unseen = 0;
    arena.until("the enemy is drawn", |arena| {
        assert_eq!(arena.interpolated(viewer, sealed_id), None);
        let (game, Some(seen)) = (arena.game(viewer), arena.interpolated(viewer, enemy_id)) else {
            return false;
        };
        let eye = game.eye(0).map(|eye| Point::from_cells(eye.x, eye.y)).unwrap();
        // Its picture is half a cell wide.
        let edges =
            [(0.25, 0.0), (0.0, -0.25)].map(|(x, y)| Point::from_cells(seen.x + x, seen.y + y));
        ticks_known_unseen += 1;
        edges.into_iter().any(|edge| game.terrain().has_line_of_sight(eye, edge))
    });
    assert!(ticks_known_unseen > 1, "the enemy popped into view");
}

#[test]
fn an_enemy_rounding_a_corner_is_known_before_it_is_drawn() {
    for seed in 0..20 {
        round_the_corner(plan().simulated(seed), 8.5, IDLE);
        round_the_corner(plan().simulated(seed), 8.5 - seed as f64 / 10.0, SPRINT);
    }
}

#[test]
fn an_enemy_rounding_a_corner_is_known_before_it_is_drawn_over_quic() {
    round_the_corner(plan().quic(), 8.5, IDLE);
    round_the_corner(plan().quic(), 8.5, SPRINT);
}

#[test]
fn a_sound_from_an_unseen_source_gives_only_a_coarse_place() {
    let mut arena = plan().simulated(1);
    let (viewer, sealed) = (arena.join("Viewer"), arena.join("Sealed"));
    arena.place(viewer, 8.5, 1.5, Angle::WEST);
    let heard_from = [10.3, 11.7].map(|x| {
        arena.place(sealed, x, 1.5, Angle::EAST);
        arena.act(sealed, FIRE, 1);
        arena.run(60);
        arena
            .cues(viewer)
            .into_iter()
            .find(|cue| matches!(cue.what, EventKind::Used(_)))
            .unwrap()
            .position
    });
    assert_eq!(heard_from, [Point::from_cells(10.0, 2.0); 2]);
}

/// Six hundred robots, who follow the player.
pub fn swarm() -> String {
    let row = format!("1{}1\n", "f".repeat(30));
    format!(
        "INCLUDE assets/kit/kit.cub\n\n{0}\n1E{1}1\n{2}{0}",
        "1".repeat(32),
        "0".repeat(29),
        row.repeat(20)
    )
}

/// The most ticks for which any of the swarm is out of date.
fn longest_wait(join: fn(&mut Arena, &str) -> Player) -> u32 {
    let mut arena = Plan::new(&swarm()).link(BAD_LINK).simulated(1);
    let ann = join(&mut arena, "Ann");
    assert!(arena.game(ann).interpolated_entities().count() < 600);
    arena.until("all are known", |arena| arena.game(ann).interpolated_entities().count() == 600);
    arena.drive(ann, crate::moving::wander(1));
    // For each entity: what the client has, and for how many ticks that has been out of date.
    let (mut waits, mut longest) = (std::collections::HashMap::new(), 0);
    for _ in 0..600 {
        arena.run(1);
        let truth = arena
            .in_world(ann, |world| world.entities().collect::<std::collections::HashMap<_, _>>());
        for sample in &arena.game(ann).latest().entities {
            let is_stale = Sample::new(sample.id, truth[&sample.id], sample.tick) != *sample;
            let (had, wait) = waits.entry(sample.id).or_insert((sample.entity, 0));
            *wait = if std::mem::replace(had, sample.entity) == sample.entity && is_stale {
                *wait + 1
            } else {
                0
            };
            longest = longest.max(*wait);
        }
    }
    println!("the longest wait was {longest} ticks");
    longest
}

/// The owner has no budget, so only the datagram's size holds anything back.
#[test]
fn a_crowd_too_large_for_one_datagram_arrives_whole_and_keeps_moving() {
    assert!((20..=90).contains(&longest_wait(Arena::join_as_owner)));
}

/// The nearest take most of it, and the other 576 share about 350 changes a second.
#[test]
fn a_crowd_far_too_large_for_the_budget_arrives_whole_and_keeps_moving() {
    assert!((90..=150).contains(&longest_wait(Arena::join)));
}
