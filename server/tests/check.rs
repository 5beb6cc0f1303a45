//! `cub3d-server check`, run as a user runs it.

use serde_json::{Value, json};
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use tempfile::TempDir;

const HEADER: &str = "NO a.xpm\nSO a.xpm\nWE a.xpm\nEA a.xpm\nF 1,2,3\nC 4,5,6\n\n";
const CLOSED: &str = "11111\n1N001\n10001\n11111\n";
const LEAKY: &str = "11111\n1N001\n10000\n11111\n";

/// A folder of maps, which all use its one picture.
struct Folder(TempDir);

/// Stopped when the test ends, however it ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Folder {
    fn with(maps: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        fs::write(folder.0.path().join("a.xpm"), r#"/* XPM */ "1 1 1 1" "a c red" "a""#).unwrap();
        fs::write(folder.0.path().join("Makefile"), "").unwrap();
        maps.iter().for_each(|(name, text)| folder.save(name, text));
        folder
    }

    fn save(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!("{HEADER}{text}")).unwrap();
    }

    fn start(&self, line: &str) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cub3d-server"));
        command.arg("check").args(line.split_whitespace()).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
    }

    /// The exit status and standard output.
    fn pipe(&self, input: &str, line: &str) -> (i32, String) {
        let mut child = self.start(line);
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
    }

    fn check(&self, line: &str) -> (i32, String) {
        self.pipe("", line)
    }

    fn json(&self, line: &str) -> Vec<Value> {
        let (_, printed) = self.check(&format!("--json {line}"));
        printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[test]
fn an_error_fails_and_a_warning_does_not() {
    let odd = format!("RAIN 1\n{CLOSED}");
    let folder = Folder::with(&[("a.cub", CLOSED), ("odd.cub", &odd), ("b.cub", LEAKY)]);
    assert_eq!(folder.check("a.cub"), (0, "a.cub: valid, 5 by 4\n".into()));
    let (status, printed) = folder.check("odd.cub");
    assert!(status == 0 && printed.ends_with("1 warning\n"), "{printed}");
    let (status, printed) = folder.check("a.cub b.cub");
    assert!(status == 1 && printed.contains("b.cub:10:5"), "{printed}");
    let (status, printed) = folder.check("--strict odd.cub");
    assert!(status == 1 && printed.starts_with("Error\n"), "{printed}");
}

#[test]
fn json_says_what_is_assumed() {
    let rooms = "1111111\n1001001\n1E0D0X1\n1001001\n1111111";
    let folder = Folder::with(&[("a.cub", rooms), ("b.cub", CLOSED)]);
    assert_eq!(folder.json("a.cub")[0]["assumed"], json!({ "D": "door", "X": "prop" }));
    assert_eq!(folder.json("b.cub")[0]["assumed"], json!({}));
}

#[test]
fn the_kits_names_are_listed() {
    let folder = Folder::with(&[]);
    let (code, listed) = folder.check("--kit");
    assert!(code == 0 && listed.lines().any(|line| line.starts_with("gunner ")), "{listed}");
    assert_eq!(folder.json("--kit").len(), listed.lines().count());
}

#[test]
fn json_is_one_line_for_each_map_and_nothing_else() {
    let folder = Folder::with(&[("maps/a.cub", CLOSED), ("maps/b.cub", LEAKY)]);
    let [closed, leaky, absent] = folder.json("maps absent.cub").try_into().unwrap();
    let facts = |map: &Value| json!([map["valid"], map["width"], map["height"]]);
    assert_eq!((facts(&closed), &closed["diagnostics"]), (json!([true, 5, 4]), &json!([])));
    let fault = &leaky["diagnostics"][0];
    let fault = ["severity", "code", "line", "column"].map(|field| &fault[field]);
    assert_eq!(json!(fault), json!(["error", "leak", 10, 5]));
    assert_eq!(
        (facts(&absent), &absent["file"]),
        (json!([false, null, null]), &json!("absent.cub"))
    );
}

#[test]
fn a_folder_is_searched_to_the_bottom_and_summed_up() {
    let maps = [("a.cub", CLOSED), ("deep/er/B.CUB", CLOSED), ("c.cub", LEAKY), ("d.txt", LEAKY)];
    let (status, printed) = Folder::with(&maps).check(".");
    assert!(status == 1 && printed.ends_with("3 maps: 2 valid, 1 invalid\n"), "{printed}");
    assert_eq!(Folder::with(&[]).check("."), (1, String::new()));
}

#[test]
fn a_map_or_a_bare_grid_can_be_piped_in() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.pipe(&format!("{HEADER}{CLOSED}"), "-").0, 0);
    assert_eq!(folder.pipe(CLOSED, "--grid -"), (0, "-: valid, 5 by 4\n".into()));
    let (status, printed) = folder.pipe("11111\n1N101\n11111", "--grid -");
    assert!(status == 1 && printed.contains("error[pocket]"), "{printed}");
}

#[test]
fn no_assets_opens_no_picture() {
    let folder = Folder::with(&[("a.cub", CLOSED)]);
    fs::write(folder.0.path().join("a.xpm"), "not a picture").unwrap();
    assert_eq!(folder.check("--strict a.cub").0, 1);
    assert_eq!(folder.check("--strict --no-assets a.cub").0, 0);
}

#[test]
fn elevators_are_followed_once_even_in_a_circle() {
    let to = |map: &str| format!("L_TYPE ELEVATOR\nL_MAP_PATH {map}\n\n111\n1NL\n111");
    let maps = [("a.cub", &*to("b.cub")), ("b.cub", &to("a.cub")), ("c.cub", &to("gone.cub"))];
    let folder = Folder::with(&maps);
    let both = "a.cub: valid, 3 by 3\nb.cub (by elevator): valid, 3 by 3\n";
    assert_eq!(folder.check("a.cub"), (0, both.into()));
    assert_eq!(folder.json("c.cub")[0]["diagnostics"][0]["code"], "missing-map");
    folder.save("b.cub", LEAKY);
    assert_eq!(folder.json("a.cub")[0]["diagnostics"][0]["code"], "invalid-map");
}

#[test]
fn the_picture_marks_the_leak_and_nothing_else() {
    let folder = Folder::with(&[("b.cub", LEAKY)]);
    assert_eq!(folder.check("--png plan.png b.cub").0, 1);
    let plan = image::open(folder.0.path().join("plan.png")).unwrap().into_rgb8();
    // The picture has a border of one cell.
    let cell = plan.width() / 7;
    let red = plan.enumerate_pixels().filter(|(.., colour)| colour[0] > 200 && colour[1] < 60);
    let mut marked: Vec<_> = red.map(|(x, y, _)| (x / cell - 1, y / cell - 1)).collect();
    marked.dedup();
    assert_eq!(marked, [(4, 2)]);
}

#[test]
fn watching_gives_a_verdict_and_the_grid_on_each_save() {
    let folder = Folder::with(&[("a.cub", CLOSED)]);
    let mut watcher = Running(folder.start("--watch a.cub"));
    let printed = BufReader::new(watcher.0.stdout.take().unwrap());
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        printed.lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
    });
    let wait_for = |text: &str| {
        while !lines.recv_timeout(Duration::from_secs(60)).expect(text).contains(text) {}
    };
    wait_for("1N001");
    wait_for("a.cub: valid, 5 by 4");
    folder.save("a.cub", "1111\n1N00\n1111");
    wait_for("a.cub: invalid, 4 by 3");
    folder.save("a.cub", "111\n1N1\n111");
    wait_for("a.cub: valid, 3 by 3");
}

#[test]
fn wrong_usage_is_status_2() {
    let folder = Folder::with(&[("a.cub", CLOSED), ("b.cub", CLOSED)]);
    for line in ["", "- -", "--watch -", "--png p.png .", "--strict=x a.cub", "--root x a.cub"] {
        assert_eq!(folder.check(line), (2, String::new()), "{line}");
    }
}

#[test]
fn a_file_with_no_grid_is_skipped_in_a_folder_only_if_a_map_there_includes_it() {
    let folder = Folder::with(&[("a.cub", &format!("INCLUDE keys.cub\n{CLOSED}"))]);
    fs::write(folder.0.path().join("keys.cub"), "INCLUDE more.cub\nAMMO 5\n").unwrap();
    fs::write(folder.0.path().join("more.cub"), "FOV 70\n").unwrap();
    let slash = std::path::MAIN_SEPARATOR;
    let verdict = format!(".{slash}a.cub: valid, 5 by 4\n\n1 map: 1 valid, 0 invalid\n");
    assert_eq!(folder.check("."), (0, verdict));
    assert_eq!(folder.check("a.cub keys.cub").0, 1);
    fs::write(folder.0.path().join("stray.cub"), "FOV 70\n").unwrap();
    assert!(folder.check(".").1.ends_with("2 maps: 1 valid, 1 invalid\n"));
}
