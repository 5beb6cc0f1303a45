//! How the game itself starts, or says why it cannot. There is never a display.

use std::process::Command;

/// The exit status, and all that was printed.
fn run(flags: &[&str]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("leaky.cub"), "111\n1N0\n111\n").unwrap();
    std::fs::write(folder.path().join("room.cub"), "111\n1N1\n111\n").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_cub3d"));
    command.args(flags).args(["--data-dir", "data"]).current_dir(&folder).env_remove("DISPLAY");
    let output = command.output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), printed)
}

#[track_caller]
fn assert_ends(flags: &[&str], status: i32, words: &str) {
    let (found, printed) = run(flags);
    assert!(found == status && printed.contains(words), "{flags:?} gave {found}: {printed}");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_names_the_demo() {
    assert_ends(&[], 1, "no display to open a window on. `cub3d demo`");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_to_choose_on_it_lists_the_maps() {
    assert_ends(&["."], 2, "Playable:\n  ./room.cub\n\nInvalid:\n  ./leaky.cub");
}

#[test]
fn a_fault_in_the_map_comes_before_the_window() {
    assert_ends(&["leaky.cub"], 1, "leaky.cub:2:3");
    assert_ends(&["absent.cub", "--listen", "127.0.0.1:0"], 1, "absent.cub");
}

#[test]
fn wrong_usage_is_status_2_and_names_the_cause() {
    assert_ends(&["--players", "5"], 2, "1..=4");
    assert_ends(&["--size", "0x9"], 2, "1280x720");
    assert_ends(&["--name", "\u{7}"], 2, "visible character");
    assert_ends(&["--password", &"x".repeat(129)], 2, "128 characters at most");
    assert_ends(&["--listen", "leaky.cub"], 2, "name it before --listen");
    assert_ends(&["--listen", "castle.zip"], 2, "name it before --listen");
    for hosting in ["leaky.cub", "--listen", "--bots=2", "--strict"] {
        assert_ends(&["--connect", "127.0.0.1", hosting], 2, "cannot be used with");
    }
}

#[test]
fn it_has_help_with_examples_and_a_version() {
    assert_ends(&["--help"], 0, "Examples:");
    assert_ends(&["--version"], 0, concat!("cub3d ", env!("CARGO_PKG_VERSION")));
}
