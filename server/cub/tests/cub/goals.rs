//! Flags, teams and slots, and what a map gains for the goal that it is loaded for.

use crate::support::*;
use cub3d_cub::Map;
use cub3d_protocol::Goal;
use cub3d_protocol::level::Form;

const FLAGS: &str = "f_TYPE FLAG\nr_TYPE FLAG\nr_TEAM RED\nb_LIKE blue-flag";

fn loaded_for(goal: Goal, keys: &str, symbols: &str) -> Map {
    let text = format!("{CLASSIC}{}", corridor_text(keys, symbols));
    let report = load_with(&text, &options_with(|it| it.goal = goal));
    assert_eq!(faults(&report), "");
    valid(report)
}

/// The column of each team's flag.
fn columns(map: &Map) -> [Option<i32>; 2] {
    [0, 1].map(|team| {
        let kind = map.level.flag(team)?;
        Some(map.placements.iter().find(|it| it.kind == kind)?.cell.x)
    })
}

#[test]
fn flags_go_to_the_teams_that_they_name_and_the_others_fill_the_gaps() {
    assert_eq!(columns(&corridor(FLAGS, "rb")), [Some(3), Some(2)]);
    assert_eq!(columns(&corridor(FLAGS, "fb")), [Some(3), Some(2)]);
    assert_eq!(columns(&corridor(FLAGS, "ff")), [Some(2), Some(3)]);
    assert_eq!(columns(&corridor(FLAGS, "r")), [None, Some(2)]);
}

#[test]
fn a_flag_has_its_own_picture_or_the_kits() {
    let map = corridor(&format!("{FLAGS}\nr_STILL_SPRITE {VENT}"), "rb");
    for (symbol, path) in [('r', VENT), ('b', "assets/art/pickups/flag-1.bmp")] {
        let Form::Drop(flag) = &kind(&map, symbol).form else { panic!() };
        assert!(shows(&map, &flag.look.still.views[0], path));
    }
}

#[test]
fn misuse_is_reported_where_it_is_written() {
    for (keys, symbols, fault) in [
        (FLAGS, "rr", "unused-flag@13:4"),
        (FLAGS, "fbr", "unused-flag@13:3"),
        (FLAGS, "r1b", "unused-flag@13:5"),
        (FLAGS, "r1Eb", "unused-flag@13:6"),
        ("f_TYPE FLAG\nf_TEAM GREEN", "f", "bad-value@8:8"),
        ("w_TYPE WALL\nw_TEAM RED", "", "ignored-key@8:1"),
        ("TEAM RED", "", "ignored-key@7:1"),
        ("w_LIKE pistol\nw_SLOT 0", "", "bad-value@8:8"),
        ("w_LIKE medkit\nw_SLOT 3", "", "ignored-key@8:1"),
        ("w_TYPE WALL\nw_CHECKPOINT TRUE", "", "ignored-key@8:1"),
    ] {
        assert_eq!(faults(&classic(&corridor_text(keys, symbols))), fault, "{keys} {symbols}");
    }
}

#[test]
fn another_projects_lines_that_start_like_these_keys_do_no_harm() {
    for line in ["TEAM ada and bob", "Team 42", "ARENA ./a.xpm", "SLOT 12", "CHECKPOINT 3,4"] {
        assert!(classic(&corridor_text(line, "")).is_valid(), "{line}");
    }
}

#[test]
fn a_map_gains_flags_or_waves_only_when_it_is_loaded_for_them() {
    let gains = |goal| {
        let level = loaded_for(goal, "", "").level;
        (level.flag(0).and(level.flag(1)).is_some(), level.waves.is_some())
    };
    let goals = [Goal::Kills, Goal::Captures, Goal::Waves];
    assert_eq!(goals.map(gains), [(false, false), (true, false), (false, true)]);
}

#[test]
fn waves_are_the_kits_whatever_a_map_does_with_its_symbols_and_names() {
    let keys = "b_TYPE WALL\nH_TYPE WALL\ngunner_TYPE WALL\nF_TYPE WALL\nheavy_MAX_HEALTH 7";
    let level = loaded_for(Goal::Waves, keys, "bHF").level;
    let kit = level.waves.unwrap();
    assert_eq!(kit.monsters.map(|it| level.kind(it).max_health), [50, 75, 7, 1_500]);
    assert!(kit.supplies.iter().all(|it| matches!(level.kind(*it).form, Form::Drop(_))));
}
