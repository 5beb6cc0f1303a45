use super::*;
use cub3d_cub::write_zip;
use serde_json::Value;
use std::collections::BTreeMap;
use std::io::Cursor;

const HEADER: &str =
    "NO ./art/a.xpm\nSO ./art/a.xpm\nWE ./art/a.xpm\nEA ./art/a.xpm\nF 0,0,255\nC 0,255,0\n\n";
const RED: &[u8] = b"/* XPM */\nstatic char *p[] = {\n\"1 1 1 1\",\n\"a c red\",\n\"a\"};\n";
const CLOSED: &str = "11111\n1E001\n11111\n";
const LEAKY: &str = "11111\n1E000\n11111\n";

fn parsed(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

fn room_with(text: &str) -> Room {
    let mut room = Room::new(Project::new("m.cub", None).unwrap());
    room.write("m.cub", text.into());
    room
}

fn zipped(files: &[(&str, &[u8])]) -> Project {
    let files = BTreeMap::from_iter(files.iter().map(|(name, bytes)| (name.to_string(), *bytes)));
    let mut zip = Cursor::new(Vec::new());
    write_zip(&mut zip, &files).unwrap();
    Project::new("p.zip", Some(zip.into_inner())).unwrap()
}

fn codes(room: &mut Room, map: &str, rules: usize) -> Vec<String> {
    let verdict = parsed(&room.judge(map, rules));
    let found = verdict["diagnostics"].as_array().unwrap().iter();
    found.map(|it| it["code"].as_str().unwrap().to_owned()).collect()
}

fn middle_pixel(room: &mut Room) -> Vec<u8> {
    room.draw(9, 9, 0.0).unwrap()[4 * 40..][..4].to_vec()
}

#[test]
fn a_leak_is_marked_and_a_stroke_mends_it() {
    let mut room = room_with(&format!("{HEADER}{LEAKY}"));
    room.add_art("art/a.xpm", RED.into());
    let verdict = parsed(&room.judge("m.cub", 0));
    let leak = &verdict["diagnostics"][0];
    assert_eq!((&leak["cell"], &leak["viewpoint"]), (&json!([4, 1]), &json!([1, 1])));
    assert_eq!(leak["place"], json!({ "line": 9, "column": 5, "length": 1 }));
    assert_eq!(room.cells()[2 * 15..][5..10], [0, 0, 1, 1, 3]);
    assert_eq!(room.paint(&[4, 1], "wall").unwrap(), format!("{HEADER}{CLOSED}"));
}

#[test]
fn each_rule_set_has_its_own_verdict() {
    let mut room = room_with(&format!("{HEADER}111111\n1E0D01\n111111"));
    room.add_art("art/a.xpm", RED.into());
    let counts = [(0, 1), (1, 0), (0, 0)]
        .map(|(errors, warnings)| json!({ "errors": errors, "warnings": warnings }));
    assert_eq!(parsed(&room.judge("m.cub", 0))["counts"], json!(counts));
    assert_eq!(codes(&mut room, "m.cub", 1), ["unknown-symbol"]);
}

#[test]
fn a_picture_goes_where_the_map_seeks_it_and_shows_at_once() {
    let mut room = room_with(&format!("{HEADER}{CLOSED}"));
    assert_eq!(codes(&mut room, "m.cub", 0), ["missing-file"]);
    assert_eq!(room.pack("m.cub"), Ok(None));
    let before = middle_pixel(&mut room);
    assert_eq!(room.add_art("notes.txt", b"hello".into()), None);
    assert_eq!(room.add_art("A.xpm", RED.into()).as_deref(), Some("art/a.xpm"));
    assert!(codes(&mut room, "m.cub", 0).is_empty());
    let after = middle_pixel(&mut room);
    assert!(after != before && after[0] > 100 && after[1..] == [0, 0, 255], "{after:?}");
}

#[test]
fn a_zip_offers_its_best_map_first_and_packs_just_what_that_uses() {
    let (closed, leaky) = (format!("{HEADER}{CLOSED}"), format!("{HEADER}{LEAKY}"));
    let project = zipped(&[
        ("p/art/a.xpm", RED),
        ("p/art/unused.xpm", RED),
        ("p/maps/a-leak.cub", leaky.as_bytes()),
        ("p/maps/bad/b.cub", closed.as_bytes()),
        ("p/maps/keep.cub", closed.as_bytes()),
        ("__MACOSX/p/maps/._keep.cub", b"\0"),
    ]);
    let names = |project: &Project| {
        let maps = parsed(&project.maps().unwrap());
        Vec::from_iter(maps.as_array().unwrap().iter().map(|it| it["name"].clone()))
    };
    assert_eq!(names(&project), ["p/maps/keep.cub", "p/maps/bad/b.cub", "p/maps/a-leak.cub"]);

    // Unfinished work can be taken away too.
    let pack = Project::new("pack.zip", project.pack("p/maps/a-leak.cub").unwrap()).unwrap();
    assert_eq!(names(&pack), ["p/maps/a-leak.cub"]);
    assert!(pack.text("p/art/unused.xpm").is_err());
    assert_eq!(codes(&mut Room::new(pack), "p/maps/a-leak.cub", 0), ["leak"]);
}

#[test]
fn text_comes_out_the_same_however_it_was_saved() {
    let utf16 = "\u{feff}é\r\n1\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for saved in [&utf16, "\u{feff}é\r\n1\r\n".as_bytes(), "é\r1\r".as_bytes()] {
        assert_eq!(zipped(&[("m.cub", saved)]).text("m.cub").as_deref(), Ok("é\n1\n"));
    }
}

#[test]
fn what_is_no_project_is_named_in_the_error() {
    let error = Project::new("p.zip", Some(b"hello".into())).err().unwrap();
    assert!(error.starts_with("cannot open p.zip: it is no zip"), "{error}");
    assert_eq!(zipped(&[("a.xpm", RED)]).maps().unwrap_err(), "p.zip holds no .cub file");
}

#[test]
fn the_camera_walks_through_doors_and_keeps_its_place_until_that_is_walled_up() {
    let mut room = room_with(&format!("{HEADER}111111\n1E0D01\n111111"));
    room.judge("m.cub", 0);
    assert!(!room.stand(0, 0, 0.0));
    room.walk(1.0, 0.0, 0.0, 120);
    for (cell, column) in [([2, 1], 4.0), ([4, 1], 1.0)] {
        let text = room.paint(&cell, "1").unwrap();
        room.write("m.cub", text);
        room.judge("m.cub", 0);
        assert_eq!(room.camera()[0].floor(), column);
    }
}

#[test]
fn the_view_outlasts_a_slip_in_the_text_but_not_a_change_of_map() {
    let mut room = room_with(&format!("{HEADER}{CLOSED}"));
    for (map, text, is_shown) in
        [("m.cub", CLOSED, true), ("m.cub", "", true), ("n.cub", "", false)]
    {
        room.write(map, text.into());
        room.judge(map, 0);
        assert_eq!(room.draw(4, 4, 0.0).is_some(), is_shown, "{map} {text}");
    }
}

#[test]
fn any_beginning_of_a_map_gets_a_verdict_and_a_frame() {
    let text = "L_LIKE elevator\nL_MAP_PATH m.cub\n\n  1111\n111eL\n1E0é1\n11111";
    let mut room = room_with("");
    for (end, _) in text.char_indices() {
        room.write("m.cub", text[..end].into());
        let has_grid = !parsed(&room.judge("m.cub", end % 3))["grid"].is_null();
        assert_eq!(room.paint(&[0, 0], "gunner").is_ok(), has_grid, "{end}");
        room.walk(1.0, 0.0, 5.0, 3);
        room.draw(16, 9, 0.0);
    }
    assert!(room.draw(16, 9, 0.0).is_some());
}

#[test]
fn no_sample_has_a_fault() {
    let samples = parsed(&Room::samples());
    assert!(samples.as_array().unwrap().len() > 5);
    for sample in samples.as_array().unwrap() {
        let mut room = room_with(sample["text"].as_str().unwrap());
        assert!(codes(&mut room, "m.cub", 0).is_empty(), "{}", sample["name"]);
    }
}

#[test]
fn all_in_the_palette_but_floor_and_spawns_has_a_picture() {
    for entry in parsed(&Room::palette()).as_array().unwrap() {
        let name = entry["name"].as_str().unwrap();
        let is_plain = ["floor", "secret-floor", "checkpoint", "hall"].contains(&name)
            || name.split('-').any(|word| word == "spawn");
        assert_eq!(entry["hasPicture"], !is_plain, "{name}");
    }
}

#[test]
fn floor_with_a_picture_of_its_own_is_shown_by_it() {
    let floor = "F assets/art/floors/acid.bmp\na_LIKE teleporter";
    let text = format!("{floor}\n111111\n1E0aa1\n111111\n");
    let source = cub3d_cub::Source::Text { name: "m.cub".into(), text };
    let level = cub3d_cub::load(&source, &Default::default()).map.unwrap().level;
    assert_eq!(['a', '0'].map(|it| pictures::front_of(&level, it).is_some()), [true, false]);
}
