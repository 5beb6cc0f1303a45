//! Each limit admits what is at it, and refuses what is past it.

use crate::support::*;
use cub3d_cub::limits::{MAX_DIAGNOSTICS_PER_CODE, MAX_INCLUDE_DEPTH, MAX_PATHS, MAX_TEXT_BYTES};
use cub3d_cub::{Severity, Source, load};
use cub3d_protocol::limits::{MAX_ENTITIES, MAX_GRID_SIDE, MAX_LEVEL_FILE_BYTES};
use cub3d_server::Disk;
use std::fs::File;

#[test]
fn the_grid() {
    let wide =
        |width, rows| classic(&format!("{}\n1N1{}", "1".repeat(width), "\n111".repeat(rows)));
    assert_eq!(faults(&wide(MAX_GRID_SIDE, 254)), "");
    assert_eq!(faults(&wide(MAX_GRID_SIDE, 255)), "limit@7:1");
    assert_eq!(faults(&wide(MAX_GRID_SIDE + 1, 1)), "limit@7:1");
}

#[test]
fn entities() {
    let wall = "1".repeat(1002);
    let full = format!("1{}1\n", "N".repeat(1000)).repeat(MAX_ENTITIES / 1000);
    assert_eq!(faults(&classic(&format!("{wall}\n{full}{wall}"))), "");
    assert_eq!(faults(&classic(&format!("{wall}\n{full}{wall}N"))), "limit@7:1, leak@68:1003");
}

#[test]
fn large_files_are_refused_unread() {
    let folder = Folder::new();
    let hollow = |name, size| File::create(folder.path(name)).unwrap().set_len(size).unwrap();
    hollow("big.cub", MAX_TEXT_BYTES as u64 + 1);
    hollow("big.png", MAX_LEVEL_FILE_BYTES + 1);
    assert_eq!(faults(&load(&Source::File(folder.path("big.cub")), &Disk::options())), "limit");
    assert_eq!(
        faults(&folder.load("m.cub", format!("{CLASSIC}HIT_SPRITE big.png\n{ROOM}"))),
        "limit@7:12"
    );
    assert!(Source::from_reader("-", std::io::repeat(b'1')).is_err());
}

#[test]
fn includes_nest_only_so_deep_and_cannot_multiply() {
    let folder = Folder::new();
    let chain = |depth, copies| {
        for at in 0..depth {
            folder.write(&format!("{at}.cub"), format!("INCLUDE {}.cub\n", at + 1).repeat(copies));
        }
        folder.write(&format!("{depth}.cub"), CLASSIC);
        folder.load("m.cub", format!("INCLUDE 0.cub\n{ROOM}"))
    };
    assert_eq!(faults(&chain(MAX_INCLUDE_DEPTH - 1, 1)), "");
    assert!(chain(MAX_INCLUDE_DEPTH, 1).summary().ends_with("too many includes"));
    assert!(chain(MAX_INCLUDE_DEPTH - 1, 100).summary().ends_with("too many includes"));
}

#[test]
fn paths_and_frames() {
    let paths: Vec<String> = (0..=MAX_PATHS).map(|number| format!("{number}.png")).collect();
    let report = classic(&format!("HIT_SPRITE {}\n{ROOM}", paths.join(":")));
    assert!(report.summary().ends_with("too much to send"));
    // One line, multiplied by the 360 directions that it fills.
    let report = classic(&format!("HIT_360_SPRITE {}\n{ROOM}", vec![VENT; 3000].join(":")));
    assert!(report.summary().ends_with("too many frames"));
}

#[test]
fn a_flood_of_diagnostics_is_counted() {
    let report = classic(&format!("{}{ROOM}", "RAIN 1\n".repeat(MAX_DIAGNOSTICS_PER_CODE + 7)));
    assert_eq!(report.diagnostics.len(), MAX_DIAGNOSTICS_PER_CODE);
    assert_eq!(report.count(Severity::Warning), MAX_DIAGNOSTICS_PER_CODE + 7);
    assert!(report.to_string().contains("warning[unknown-key]: and 7 more"));
}
