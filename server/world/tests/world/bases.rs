//! Where flags stand and teams start. Each grid gets a wall all round, so its first cell is (1, 1).

use crate::scenario::*;
use cub3d_protocol::Objective;

const KEYS: &str = "f_TYPE FLAG, b_LIKE blue-flag, r_LIKE red-flag, B_LIKE blue-spawn, \
    R_LIKE red-spawn, Z_LIKE secret-door, L_LIKE red-door";

/// The column of each team's flag, and then that of its first player.
fn columns(ruleset: Ruleset, rows: &str) -> (Vec<i32>, [i32; 2]) {
    let mut world = World::new(setup(ruleset, KEYS, &walled(rows)));
    let starts = [0, 1].map(|team| {
        assert!(world.join(P1, Some(team), None));
        let column = world.seat(P1).unwrap().body.position.cell().x;
        world.leave(P1);
        column
    });
    match world.objective() {
        Objective::Flags(flags) => (flags.iter().map(|it| it.base.cell().x).collect(), starts),
        _ => (Vec::new(), starts),
    }
}

#[test]
fn a_bare_map_gets_flags_at_its_ends_and_spawns_as_far_from_each() {
    assert_eq!(columns(CTF, "000E0000000000000"), (vec![17, 1], [13, 5]));
}

#[test]
fn distance_is_walked_through_locked_doors_and_not_through_secret_ones() {
    let row = format!("000Z0E{}L000", floor(24));
    assert_eq!(columns(CTF, &row).0, [33, 6]);
    assert_eq!(columns(CTF, "EZ000000").0, [8, 1], "a closet is no ground to play on");
    // The far end of the lower row is the nearest as the crow flies.
    assert_eq!(columns(CTF, "0000E0 111110 000000").0, [1, 1]);
}

#[test]
fn what_a_map_places_is_kept_and_the_rest_is_fitted_to_it() {
    assert_eq!(columns(CTF, "0r0E00000W0b0"), (vec![12, 2], [10, 4]));
    assert_eq!(columns(CTF, "0f0R00000B0f0"), (vec![12, 2], [10, 4]));
    assert_eq!(columns(CTF, "00000E0000r00").0, [1, 11]);
    assert_eq!(columns(CTF, "00000000R000000000B00"), (vec![21, 3], [19, 9]));
}

#[test]
fn teams_start_at_their_own_spawns_or_else_at_those_of_no_team() {
    assert_eq!(columns(TEAMS, "R0E0B").1, [5, 1]);
    assert_eq!(columns(TEAMS, "R0E00").1, [3, 1]);
}

#[test]
fn a_huge_map_keeps_its_flags_within_a_walk_and_a_single_cell_will_do() {
    let (flags, _) = columns(CTF, &format!("E{}", floor(3_000)));
    assert_eq!(flags[0].abs_diff(flags[1]), 80);
    assert_eq!(columns(CTF, "E"), (vec![1, 1], [1, 1]));
}
