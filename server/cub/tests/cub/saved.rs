//! A map gives the same level however an editor or a person writes it.

use crate::support::*;

const CLASSIC_MAP: &str = "NO art/é.xpm\nSO art/é.xpm\nWE art/é.xpm\nEA art/é.xpm\n\
    F 10,20,30\nC 40,50,60\n\n 1111\n11N01\n10011\n1111\n";
const EXTENDED_MAP: &str = "INCLUDE assets/kit/kit.cub\nTITLE Café\nF 10,20,30\nX_TYPE DOOR\n\
    X_DIRECTION EAST\nX_TARGETABLE TRUE\nX_DOOR_SPRITE art/é.xpm\nX_CHECKPOINT TRUE\nARENA TRUE\n\
    A_TYPE FLAG\nA_TEAM RED\n\n 11111\n1NXAe*1\n 11111\n";

fn forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let (header, grid) = text.split_once("\n\n").unwrap();
    let each_key = |change: fn(&str, &str) -> String| {
        let lines = header.lines().map(|line| line.split_once(' ').unwrap());
        lines.map(|(key, value)| change(key, value) + "\n").collect::<String>() + "\n" + grid
    };
    let marked = format!("\u{feff}{text}");
    let lower_case = |key: &str, value: &str| {
        let key = key.to_lowercase().replace("x_", "X_").replace("a_", "A_");
        format!(
            "{key} {}",
            value.replace("TRUE", "true").replace("EAST", "East").replace("RED", "red")
        )
    };
    vec![
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("UTF-16 LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16 BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("a byte-order mark", marked.into()),
        ("a Latin-1 comment", [b"# d\xe9j\xe0 vu\n", text.as_bytes()].concat()),
        ("trailing comments", each_key(|key, value| format!("{key} {value} # né")).into()),
        ("tabs", each_key(|key, value| format!("\t{key}\t\t{value}\t")).into()),
        ("no-break spaces", each_key(|key, value| format!("{key}\u{a0}{value}")).into()),
        ("trailing spaces", text.replace('\n', "  \n").into()),
        ("backslashes", text.replace('/', "\\").into()),
        ("lower case", each_key(lower_case).into()),
        ("spaces round commas", text.replace(',', " , ").into()),
        ("no last newline", text.trim_end().into()),
        ("blank lines at the end", format!("{text}\n \n\t\n").into()),
        ("no blank line", format!("{header}\n{grid}").into()),
        ("a comment above the grid", format!("{header}\n\n# The grid\n{grid}").into()),
    ]
}

#[test]
fn every_form_gives_the_clean_files_level() {
    let folder = Folder::new();
    folder.write("art/é.xpm", xpm(1, "red"));
    for text in [CLASSIC_MAP, EXTENDED_MAP] {
        let clean = valid(folder.load("a.cub", text));
        for (form, bytes) in forms(text) {
            let report = folder.load("a.cub", bytes);
            assert_eq!(faults(&report), "", "{form}");
            let map = valid(report);
            assert!(map.level == clean.level, "{form}");
            assert_eq!((&map.spawns, &map.placements), (&clean.spawns, &clean.placements));
        }
    }
}

#[test]
fn lines_that_end_in_cr_alone_are_named_as_the_cause() {
    let report = Folder::new().load("a.cub", CLASSIC_MAP.replace('\n', "\r"));
    assert!(report.summary().contains("end in CR alone"), "{report}");
    let report = Folder::new().load("a.cub", "AAA\rA>A\rAAA\r");
    assert!(report.summary().contains("end in CR alone"), "{report}");
}

#[test]
fn a_map_is_named_cub() {
    let folder = Folder::new();
    for (name, valid) in [("a.CUB", true), ("a.cub.txt", false), ("cub", false), (".cub", false)] {
        assert_eq!(folder.load(name, ROOM).is_valid(), valid, "{name}");
    }
}
