//! Each fault is reported once, at its place, and drags no others after it.

use crate::support::*;
use cub3d_cub::Rules;

#[test]
fn a_wrong_header_line_is_pointed_at() {
    for (keys, expected) in [
        ("F 1,2,3", "repeated-key@7:1"),
        ("NO_SPRITE a.png", "repeated-key@7:1"),
        ("  TITLE", "no-value@7:3"),
        ("AMMO lots", "bad-value@7:6"),
        ("FOV inf", "bad-value@7:5"),
        ("MAX_HEALTH 2147483648", "bad-value@7:12"),
        ("X_TYPE WAL\nX_HARD TRUE", "bad-value@7:8"),
        ("0_INVENTORY PK", "bad-value@7:13"),
        ("HUD yes", "bad-flag@7:5"),
        ("N_TYPE WALL", "built-in-symbol@7:1"),
        ("X_TYPE DOOR\nX_DIRECTION EAST", "required-key@7:1"),
        ("hello", "free-text@7:1"),
        ("F220,100,0", "lone-word@7:1"),
        ("ALPHABET BONUS\nhello", "lone-word@8:1"),
        ("RAIN 1", "unknown-key@7:1"),
        ("9_INVENTORY P", "unknown-key@7:1"),
        ("STILL_361_SPRITE a.png", "unknown-key@7:1"),
        ("DAMAGE 3", "ignored-key@7:1"),
        ("X_HARD TRUE", "ignored-key@7:1"),
        ("X_TYPE WALL\nX_AMMO 3", "ignored-key@8:1"),
        ("0_INVENTORY X", "bad-reference@7:13"),
        ("DROP 1", "bad-reference@7:6"),
        ("HIT_SOUND lost.wav", "missing-file@7:11"),
        ("DEFAULT_FONT lost", "missing-file@7:14"),
        ("HIT_SOUND assets/art/walls/vent.bmp", "bad-file@7:11"),
        ("HIT_SPRITE assets/kit/kit.cub", "bad-file@7:12"),
        ("INCLUDE lost.cub", "include@7:9"),
        ("R 1920 1080", ""),
    ] {
        assert_eq!(faults(&classic(&corridor_text(keys, "S"))), expected, "{keys}");
    }
}

#[test]
fn a_colour_has_three_channels_in_range() {
    for colour in ["256,0,0", "-1,0,0", "1,2", "1,2,3,4", "1,,3", "1 2 3", "1,2,3,", "red", "1.5"] {
        let text = CLASSIC.replace("4,5,6", colour) + ROOM;
        assert_eq!(faults(&judge(&text, Rules::Default)), "bad-value@6:3", "{colour}");
    }
}

#[test]
fn a_wrong_grid_is_pointed_at() {
    for (grid, expected) in [
        ("", "no-grid"),
        ("111\n101\n111", "no-spawn@7:1"),
        ("ALPHABET BONUS\n1111\n1NX1\n1111", "unknown-symbol@9:3"),
        ("1111\n1Né1\n1111", "unknown-symbol@8:3"),
        ("X_TYPE ITEM\n1111\n1NX1\n1111", "unknown-symbol@9:3"),
        ("N", "leak@7:1"),
        ("1101\n1N01\n1111", "leak@7:3"),
        ("11 1\n1N01\n1111", "leak@7:3"),
        ("11111\n1N001\n100\n11111", "leak@9:4"),
        ("11111\n1N001\n10001", "leak@9:2"),
        ("11011\n1N001\n11101", "leak@7:3, leak@9:4"),
        ("1_HARD FALSE\n111\n1N1\n111", "leak@8:2"),
        ("111\n1N1\n\n111", "blank-in-grid@9:1"),
        ("111111111111\n1N0000000001\n\n100000000001\n111111111111", "blank-in-grid@9:1"),
        ("This is not a map at all.", "no-grid, free-text@7:1"),
        ("111\n1N1\n111\nTITLE Late", "key-after-grid@10:1"),
        ("111\n1N1\n111\n\n\nTITLE Late", "key-after-grid@12:1"),
        ("111\n1N1\n111\n\nthe end", "free-text@11:1"),
        ("ALPHABET BONUS\n111\n1N1\n111\n\nthe end", "text-after-grid@12:1"),
        (" 1\n1N1\n 1", ""),
        ("11111\n1N101\n11111", ""),
        ("11111\n1N \t1\n11111", ""),
    ] {
        assert_eq!(faults(&classic(grid)), expected, "{grid}");
    }
}

#[test]
fn what_cannot_be_used_draws_a_warning() {
    let door = format!("X_TYPE DOOR\nX_DIRECTION EAST\nX_DOOR_SPRITE {VENT}");
    let elevator = "X_TYPE ELEVATOR\nX_MAP_PATH maps/hub.cub";
    for (keys, symbols, expected) in [
        (door.as_str(), "X", "untargetable@7:8"),
        (&format!("{door}\nX_TARGETABLE FALSE"), "X", ""),
        ("X_TYPE CHARACTER\nX_CONTROLLER ENEMY", "X", "untargetable@7:8"),
        (elevator, "1X", "unreachable-exit@11:4"),
        (elevator, "X1X", ""),
    ] {
        assert_eq!(faults(&classic(&corridor_text(keys, symbols))), expected, "{keys}");
    }
}

#[test]
fn one_run_reports_every_fault_in_the_order_of_the_text() {
    let report = classic("AMMO x\nHIT_SOUND lost.wav\nTITEL A\n\n1101\n1Né1\n1001\n1011");
    let expected =
        "bad-value@7:6, missing-file@8:11, unknown-key@9:1, unknown-symbol@12:3, leak@14:2";
    assert_eq!(faults(&report), expected);
    assert_eq!(report.summary(), "a.cub:7:6: `AMMO` cannot be `x`");
    assert!(report.map.is_none());
}

#[test]
fn an_invalid_maps_elevators_are_followed_too() {
    let mut report = classic("L_TYPE ELEVATOR\nL_MAP_PATH lost.cub\n111\n1NL\n101");
    report.follow_elevators(|_, _| Ok(()));
    assert_eq!(faults(&report), "missing-map@8:12, leak@11:2");
}

#[test]
fn an_empty_file_has_one_fault() {
    assert_eq!(faults(&judge("", cub3d_cub::Rules::Strict)), "no-grid");
}

#[test]
fn an_unknown_key_suggests_the_nearest() {
    for (key, help) in [
        ("TITEL", "did you mean `TITLE`?"),
        ("g_WALKNG_3_SPRITE_LOOP", "did you mean `g_WALKING_3_SPRITE_LOOP`?"),
        ("x_ARMOUR", "did you mean `x_ARMOR`?"),
        ("WEATHERVANE", "delete the line"),
    ] {
        assert_eq!(classic(&format!("{key} 1\n\n{ROOM}")).diagnostics[0].help, help);
    }
}

#[test]
fn a_map_cannot_steer_the_terminal() {
    let report =
        classic("TITLE a\x1b[2J\nB\x1b[31m \u{202e}\x07\nHIT_SOUND \x1b]0;x\n\n111\n1N1\n111");
    assert_eq!(report.diagnostics.len(), 2);
    assert!(!report.to_string().contains(['\x1b', '\x07', '\u{202e}']));
    assert_eq!(valid(report).level.title.unwrap(), "a\u{fffd}[2J");
}

#[test]
fn a_fault_on_a_huge_line_is_shown_briefly_with_its_column() {
    for (spaces, tail) in [(0, 1_000_000), (1_500, 0), (1_000_000, 1_000_000)] {
        let line = format!("AMMO {}x{}", " ".repeat(spaces), "é".repeat(tail));
        let shown = classic(&format!("{line}\n{ROOM}")).to_string();
        assert!(shown.starts_with("error[bad-value]: `AMMO` cannot be `x"), "{shown}");
        assert!(shown.contains(&format!("--> a.cub:7:{}\n", spaces + 6)), "{shown}");
        assert!(shown.len() < 1_000 && shown.contains("help: write a number"), "{shown}");
    }
}

#[test]
fn a_gap_past_the_end_of_its_row_is_shown_at_its_column() {
    let shown = classic("1111111\n1001111\n1111N11\n1\n1111111").to_string();
    assert!(shown.contains("--> a.cub:10:5\n"), "{shown}");
    assert!(shown.contains("10 | 1\n   |     ^\n"), "{shown}");
}
