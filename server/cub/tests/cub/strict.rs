//! What the strict rules refuse, on top of the default ones.

use crate::support::*;
use cub3d_cub::{Rules, Source, load_grid};

#[test]
fn each_rule_set_has_its_verdict() {
    for (text, plain, bonus) in [
        (ROOM, "", ""),
        ("\n\n 111\n11N1\n1001\n1111\n\n", "", ""),
        ("1111\n1NS1\n1111", "many-spawns@8:3", "many-spawns@8:3"),
        ("11111\n1N101\n11111", "pocket@8:4", "pocket@8:4"),
        ("11111\n1N 01\n11111", "leak@8:3, pocket@8:4", "leak@8:3, pocket@8:4"),
        ("11111\n1N1 1\n11111", "", ""),
        ("111\t\n1N1\n111", "unknown-symbol@7:4", "unknown-symbol@7:4"),
        (
            "111111\n1NDA*1\n111#o1",
            "unknown-symbol@8:3, unknown-symbol@8:4, unknown-symbol@8:5, unknown-symbol@9:4, unknown-symbol@9:5",
            "",
        ),
        ("1D1\n1N1\n111", "unknown-symbol@7:2", "leak@7:2"),
        ("11111\n1Nd01\n11111", "unknown-symbol@8:3", "pocket@8:4"),
        ("X_TYPE AIR\n1111\n1NX1\n1111", "unknown-key@7:1, unknown-symbol@9:3", ""),
        ("# A note\n111\n1N1\n111", "not-strict@7:1", "not-strict@7:1"),
        ("R 1 1\n111\n1N1\n111", "unknown-key@7:1", "unknown-key@7:1"),
    ] {
        let text = format!("{CLASSIC}{text}");
        assert!(judge(&text, Rules::Default).is_valid(), "{text}");
        assert_eq!(faults(&judge(&text, Rules::Strict)), plain, "{text}");
        assert_eq!(faults(&judge(&text, Rules::StrictBonus)), bonus, "{text}");
    }
}

#[test]
fn a_gap_in_the_wall_does_not_hide_a_space_in_the_floor() {
    let text = format!("{CLASSIC}1111111\n1N00001\n10 0001\n1000001\n1111101");
    assert_eq!(faults(&judge(&text, Rules::Default)), "leak@11:6");
    assert_eq!(faults(&judge(&text, Rules::Strict)), "leak@9:3, leak@11:6");
}

#[test]
fn the_header_must_be_exact() {
    for (from, to, expected) in [
        ("F 1,2,3\n", "", "missing-key"),
        ("F 1", "f 1", "not-strict@5:1"),
        ("1,2,3", "1,2,3 # grey", "not-strict@5:9"),
        ("1,2,3", VENT, "not-strict@5:3"),
        (VENT, "NULL", "not-strict@1:4"),
        (VENT, "lost.xpm", "missing-file@1:4"),
    ] {
        let text = CLASSIC.replace(from, to) + ROOM;
        let report = judge(&text, Rules::Strict);
        assert_eq!(faults(&report), expected);
        assert!(report.to_string().starts_with("Error\n") && report.map.is_none());
        assert!(judge(&text, Rules::Default).is_valid());
    }
}

#[test]
fn a_bare_grid_needs_no_header() {
    let options = options_with(|it| it.rules = Rules::Strict);
    let grid =
        |text: &str| load_grid(&Source::Text { name: "-".into(), text: text.into() }, &options);
    assert_eq!(faults(&grid("\n111\n1N1\n111\n\n")), "");
    assert_eq!(faults(&grid("111\n1N0\n111")), "leak@2:3");
    assert_eq!(faults(&grid("111\n\n1N1\n111")), "blank-in-grid@2:1");
    assert_eq!(faults(&grid("")), "no-grid");
}
