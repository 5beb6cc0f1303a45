//! Prediction in company. `--nocapture` prints the figures of `docs/performance.md`.

use cub3d_sim::{Angle, TICKS_PER_SECOND};
use cub3d_tests::*;
use cub3d_transport::Faults;

const LINK: Faults = Faults { latency_ms: 100, ..SLOW_LINK };
const CORRIDOR: &str = "INCLUDE assets/kit/kit.cub

    1111111111111111111111
    1E0E00E0E00W0W00W0W001
    1111111111111111111111";

/// The percentage of snapshots that correct a bot, over a minute.
fn corrected(plan: Plan, mode: Ruleset, count: usize) -> f64 {
    let mut arena = plan.with(|it| it.ruleset = mode).link(LINK).simulated(1);
    let bots = arena.bots(count);
    arena.run(60 * TICKS_PER_SECOND);
    let stats = || bots.iter().map(|bot| arena.session(*bot).stats());
    let corrections: u64 = stats().map(|it| it.corrections).sum();
    100.0 * corrections as f64 / stats().map(|it| it.snapshots).sum::<u64>() as f64
}

#[test]
fn few_snapshots_correct_bots_in_company() {
    for (mode, most) in [(COOP, 2.0), (DEATHMATCH, 5.0)] {
        let docks = corrected(Plan::built_in("maps/docks.cub"), mode, 4);
        let corridor = corrected(Plan::new(CORRIDOR), mode, 8);
        println!("{}: {docks:.2}% in the docks, {corridor:.2}% in a corridor", mode.name);
        assert!(docks < most && corridor < most);
    }
}

#[test]
fn a_client_knows_whom_it_passes_through() {
    let solid = "SOLID_TEAM_MATES TRUE";
    for (mode, key, passes) in [(COOP, "", true), (COOP, solid, false), (TEAMS, "", false)] {
        let map = format!("{key}\n\n11111111\n1E0W0001\n11111111");
        let mut arena = Plan::new(&map).with(|it| it.ruleset = mode).link(LINK).simulated(1);
        let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
        arena.place(bob, 3.5, 1.5, Angle::WEST);
        arena.place(ann, 1.5, 1.5, Angle::EAST);
        arena.run(30);
        let before = arena.session(ann).stats().corrections;
        arena.act(ann, WALK, 60);
        assert_eq!(arena.me(ann).body.position.x.cells() > 3.5, passes, "{} {key}", mode.name);
        assert_eq!(arena.session(ann).stats().corrections, before);
    }
}

#[test]
fn running_close_behind_a_rival_is_not_held_up_where_they_were() {
    let map = format!("{0}\n1EE{1}1\n{0}", "1".repeat(44), "0".repeat(40));
    let mut arena = Plan::new(&map).with(|it| it.ruleset = DEATHMATCH).link(LINK).simulated(1);
    let (ann, bob) = (arena.join("Ann"), arena.join("Bob"));
    arena.place(bob, 2.2, 1.5, Angle::EAST);
    arena.place(ann, 1.5, 1.5, Angle::EAST);
    [ann, bob].into_iter().for_each(|it| arena.hold(it, SPRINT));
    arena.run(60);
    let before = arena.session(ann).stats().corrections;
    arena.run(240);
    assert_eq!(arena.session(ann).stats().corrections, before);
    let gap = arena.me(bob).body.position.distance(arena.me(ann).body.position).cells();
    assert!(gap < 1.0, "{gap}");
}
