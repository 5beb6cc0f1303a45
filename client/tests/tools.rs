//! The commands that need no window, run as a user runs them.

use image::RgbImage;
use std::fs;
use std::process::Command;
use tempfile::TempDir;

const FLOOR: [u8; 3] = [10, 200, 30];
const CEILING: [u8; 3] = [40, 50, 220];
const NO: [u8; 3] = [200, 0, 0];
const SO: [u8; 3] = [200, 200, 0];
const WE: [u8; 3] = [0, 200, 200];
const EA: [u8; 3] = [200, 200, 200];

/// A folder to work in, which holds `room.cub`: each wall is of one colour, and the spawns face
/// north, west and south.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        let desk = Desk(TempDir::new().unwrap());
        for (name, colour) in [("no", NO), ("so", SO), ("we", WE), ("ea", EA)] {
            let path = desk.0.path().join(format!("{name}.png"));
            RgbImage::from_pixel(4, 4, colour.into()).save(path).unwrap();
        }
        let header = "NO no.png\nSO so.png\nWE we.png\nEA ea.png\nF 10,200,30\nC 40,50,220\n";
        let grid = "1111111\n1000001\n10N0001\n1000W01\n100S001\n1000001\n1111111";
        desk.write("room.cub", &format!("{header}\n{grid}"));
        desk
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.0.path().join(name)).ok()
    }

    /// Standard output, or the exit status and standard error.
    fn run(&self, line: &str) -> Result<String, (i32, String)> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cub3d"));
        let output = command.args(line.split(' ')).current_dir(&self.0).output().unwrap();
        match output.status.code().unwrap() {
            0 => Ok(String::from_utf8(output.stdout).unwrap()),
            status => Err((status, String::from_utf8(output.stderr).unwrap())),
        }
    }

    #[track_caller]
    fn refuses(&self, line: &str, status: i32, cause: &str) {
        let (found, message) = self.run(line).unwrap_err();
        assert!(found == status && message.contains(cause), "{line}: {found}, {message}");
    }

    fn shot(&self, flags: &str) -> RgbImage {
        self.run(&format!("shot {flags} -o shot.png")).unwrap();
        image::load_from_memory(&self.read("shot.png").unwrap()).unwrap().into_rgb8()
    }
}

#[test]
fn a_shot_is_from_the_first_spawn_unless_told_otherwise() {
    let desk = Desk::new();
    let shot = desk.shot("room.cub --size 160x120 --no-hud");
    assert_eq!(shot.dimensions(), (160, 120));
    assert_eq!([0, 60, 119].map(|y| shot[(80, y)].0), [CEILING, SO, FLOOR]);
    for (yaw, wall) in [(0, WE), (90, NO), (180, EA), (-90, SO)] {
        let shot = desk.shot(&format!("room.cub --size 160x120 --no-hud --at 3.5,3.5,{yaw}"));
        assert_eq!(shot[(80, 60)].0, wall, "at a yaw of {yaw}");
    }
    for (pitch, seen) in [(30, CEILING), (-30, FLOOR)] {
        let shot = desk.shot(&format!("room.cub --size 160x120 --no-hud --pitch {pitch}"));
        assert_eq!(shot[(80, 60)].0, seen, "at a pitch of {pitch}");
    }
}

#[test]
fn the_tools_take_a_zip_or_a_folder_that_has_one_map_to_start_in() {
    let desk = Desk::new();
    let names = ["room.cub", "no.png", "so.png", "we.png", "ea.png"];
    let files = names.map(|name| (format!("room/{name}"), desk.read(name).unwrap()));
    let files = files.iter().map(|(name, bytes)| (name.clone(), &bytes[..])).collect();
    cub3d_cub::write_zip(fs::File::create(desk.0.path().join("a.zip")).unwrap(), &files).unwrap();
    let expected = desk.shot("room.cub --size 320x200");
    assert!(["a.zip", "."].iter().all(|it| desk.shot(&format!("{it} --size 320x200")) == expected));
    desk.write("other.cub", "111\n1N1\n111");
    for line in ["shot . -o a.png", "bench .", "demo ."] {
        desk.refuses(line, 2, "holds 2 maps; name one");
    }
}

#[test]
fn a_shot_has_the_hud_unless_told_otherwise() {
    let desk = Desk::new();
    let is_world = |pixel: &image::Rgb<u8>| [FLOOR, CEILING, NO, SO, WE, EA].contains(&pixel.0);
    assert!(desk.shot("room.cub --size 320x240 --no-hud").pixels().all(is_world));
    assert!(!desk.shot("room.cub --size 320x240").pixels().all(is_world));
}

#[test]
fn further_players_take_the_next_spawns() {
    let shot = Desk::new().shot("room.cub --size 320x240 --no-hud --players 3");
    assert_eq!([(80, 60), (240, 60), (160, 180)].map(|centre| shot[centre].0), [SO, EA, NO]);
}

#[test]
fn a_shot_names_what_is_wrong_and_writes_nothing() {
    let desk = Desk::new();
    desk.write("open.cub", "F 1,2,3\nC 1,2,3\n111\n1N0\n111");
    desk.refuses("shot open.cub -o out.png", 1, "open.cub:4:3");
    desk.refuses("shot absent.cub -o out.png", 1, "absent.cub");
    desk.refuses("shot room.cub -o out.png --at 9,1,0", 1, "outside the map");
    desk.refuses("shot room.cub -o absent/out.png", 1, "cannot write");
    desk.refuses("shot room.cub -o out.png --at 1,NaN,0", 2, "three numbers");
    desk.refuses("shot room.cub -o out.png --pitch 31", 2, "from -30 to 30");
    desk.refuses("shot room.cub -o out.png --size 0x10", 2, "from 1 to 8192");
    desk.refuses("shot room.cub -o out.png --players 5", 2, "--players");
    assert_eq!(desk.read("out.png"), None);
}

#[test]
fn a_tour_has_the_same_hashes_in_any_instructions_but_not_at_any_resolution() {
    let hashes = |flags| {
        let line = format!("bench maps/docks.cub --hashes --frames 3 --size 64x48 {flags}");
        Desk::new().run(line.trim()).unwrap()
    };
    assert_eq!(hashes("--portable"), hashes(""));
    assert_ne!(hashes("--resolution 50"), hashes(""));
}

#[test]
fn a_benchmark_prints_one_object() {
    let printed =
        Desk::new().run("bench maps/docks.cub --json --frames 9 --threads 2 --size 64x48");
    let object: serde_json::Value = serde_json::from_str(&printed.unwrap()).unwrap();
    let number = |field: &str| object[field].as_f64().unwrap();
    assert_eq!(["frames", "width", "height", "threads"].map(number), [9.0, 64.0, 48.0, 2.0]);
    assert!(number("frame_ms_p99") >= number("frame_ms_median"));
    assert!(number("memcpy_ms").is_finite());
}

#[test]
fn a_new_map_can_be_drawn_and_is_never_overwritten() {
    let desk = Desk::new();
    desk.run("new mine/first.cub").unwrap();
    desk.shot("mine/first.cub --size 64x48");
    desk.write("mine/first.cub", "a day's work");
    desk.refuses("new mine/first.cub", 1, "already exists");
    assert_eq!(desk.read("mine/first.cub").unwrap(), b"a day's work");
    desk.refuses("new notes.txt", 1, "end it in .cub");
}

#[test]
fn an_export_is_the_built_in_game() {
    let desk = Desk::new();
    desk.run("export game").unwrap();
    for (path, content) in cub3d_assets::builtin::files() {
        assert!(desk.read(&format!("game/{path}")).unwrap() == content, "{path}");
    }
    assert!(desk.shot("game/maps/hub.cub --size 64x48") == desk.shot("--size 64x48"));
}

#[test]
fn an_export_writes_nothing_if_one_file_is_in_the_way() {
    let desk = Desk::new();
    desk.run("new maps/smol.cub").unwrap();
    let mine = desk.read("maps/smol.cub");
    desk.refuses("export .", 1, "smol.cub already exists");
    assert_eq!((desk.read("maps/smol.cub"), desk.read("assets/kit/kit.cub")), (mine, None));
}

#[test]
fn a_demo_prints_the_scores_and_writes_an_animation_that_moves() {
    use image::AnimationDecoder;
    let desk = Desk::new();
    let printed =
        desk.run("demo room.cub --seconds 1 --size 160x90 --players 2 --name Zoë").unwrap();
    assert!(["coop on room.cub", "  Zoë\n", "  Gasket\n"].iter().all(|it| printed.contains(it)));
    let bytes = std::io::Cursor::new(desk.read("cub3d-demo.gif").unwrap());
    let frames = image::codecs::gif::GifDecoder::new(bytes).unwrap().into_frames();
    let frames = frames.collect_frames().unwrap();
    assert_eq!((frames.len(), frames[0].buffer().dimensions()), (13, (160, 90)));
    assert_ne!(frames[0].buffer(), frames[12].buffer());

    desk.refuses("demo -o absent/demo.gif", 1, "cannot write absent/demo.gif");
    desk.refuses("demo --seconds 601", 2, "at most 600");
    desk.refuses("demo --max-players 1", 1, "the server is full");
}

#[test]
fn the_replay_of_a_demo_has_its_scores() {
    let desk = Desk::new();
    let printed = desk.run("demo room.cub --seconds 1 --size 16x9 --record replays").unwrap();
    let file = fs::read_dir(desk.0.path().join("replays")).unwrap().next().unwrap().unwrap();
    let replay = format!("replay replays/{}", file.file_name().display());
    let scores = desk.run(&format!("{replay} --scores")).unwrap();
    assert!(scores.lines().count() == 5 && printed.contains(&scores), "{scores}");

    desk.refuses(&format!("{replay} --player Nobody"), 1, "nobody called Nobody plays in it");
    desk.refuses("replay room.cub", 1, "cannot play room.cub: it is not a cub3d replay");
    desk.refuses("demo --record room.cub", 1, "cannot keep replays in room.cub");
}

#[test]
fn an_output_replaces_neither_an_input_nor_a_file_of_another_kind() {
    let desk = Desk::new();
    let path = |name: &str| desk.0.path().join(name);
    desk.write("notes.png", "not a picture");
    desk.write("lift.cub", "INCLUDE assets/kit/kit.cub\nL_MAP_PATH room.cub\n\n1111\n1EL1\n1111");
    fs::hard_link(path("so.png"), path("hard.png")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("we.png", path("soft.png")).unwrap();
    for (command, output, cause) in [
        ("shot room.cub", "room.cub", "not a PNG file"),
        ("shot room.cub", "notes.png", "not a PNG file"),
        ("shot room.cub", "./no.png", "room.cub needs it"),
        ("shot lift.cub", "no.png", "room.cub needs it"),
        ("shot room.cub", "hard.png", "room.cub needs it"),
        #[cfg(unix)]
        ("shot room.cub", "soft.png", "room.cub needs it"),
        ("demo room.cub --seconds 0", "room.cub", "not a GIF file"),
        ("demo --seconds 0", "no.png", "not a GIF file"),
    ] {
        let before = desk.read(output);
        desk.refuses(&format!("{command} --size 16x9 -o {output}"), 1, cause);
        assert_eq!(desk.read(output), before, "{command}");
    }
    desk.write("empty.gif", "");
    for _ in 0..2 {
        desk.run("demo --seconds 0 --size 16x9 --players 1 -o empty.gif").unwrap();
    }
}

#[test]
fn a_command_does_its_work_when_nobody_reads_what_it_prints() {
    let desk = Desk::new();
    desk.write("warned.cub", "NO absent.png\n111\n1N1\n111");
    for (line, status) in [
        ("new first.cub", 0),
        ("new first.cub", 1),
        ("export game", 0),
        ("bench warned.cub --frames 1 --size 16x9", 0),
        ("demo warned.cub --seconds 0 --size 16x9 --players 1", 0),
        ("shot absent.cub -o shot.png", 1),
        ("absent.cub --data-dir data", 1),
        ("--write-manuals room.cub", 1),
    ] {
        let gone = || std::io::pipe().unwrap().1;
        let mut command = Command::new(env!("CARGO_BIN_EXE_cub3d"));
        command.args(line.split(' ')).current_dir(&desk.0).stdout(gone()).stderr(gone());
        assert_eq!(command.status().unwrap().code(), Some(status), "{line}");
    }
    assert!(image::load_from_memory(&desk.read("cub3d-demo.gif").unwrap()).is_ok());
}
