//! Maps with more in their pictures than a client keeps.

use crate::set::*;
use cub3d_assets::{Picture, builtin};
use cub3d_cub::{LoadReport, Source};
use cub3d_protocol::level::{FileId, Medium};
use cub3d_protocol::limits::MAX_LEVEL_PIXELS_AND_SAMPLES;
use cub3d_render::{Art, ArtError};
use std::fs;

const BLUE: u32 = 0x00_00FF;
const GREEN: u32 = 0x00_FF00;
const RED: u32 = 0xFF_0000;

/// A BMP of one colour, at one bit a pixel.
fn bmp(width: u32, height: u32, colour: u32) -> Vec<u8> {
    let header = [0, 0, 62, 40, width, height, 1 << 16 | 1, 0, 0, 0, 0, 2, 0, colour, colour];
    let rows = vec![0; (width.div_ceil(32) * 4 * height) as usize];
    [b"BM", header.map(u32::to_le_bytes).as_flattened(), &rows].concat()
}

/// A room whose `keys` name the pictures as `0.bmp` and so on. The spawn is two cells from `x`.
fn load(keys: &str, pictures: &[Vec<u8>]) -> LoadReport {
    let folder = tempfile::tempdir().unwrap();
    for (number, picture) in pictures.iter().enumerate() {
        fs::write(folder.path().join(format!("{number}.bmp")), picture).unwrap();
    }
    let grid = "111111\n100001\n1E0x01\n100001\n111111";
    let map = folder.path().join("room.cub");
    fs::write(&map, format!("{keys}\nF 32,32,32\nC 64,64,64\nx_TYPE BILLBOARD\n\n{grid}")).unwrap();
    cub3d_cub::load(&Source::File(map), &cub3d_server::Disk::options())
}

#[test]
fn four_of_the_largest_pictures_are_drawn_and_a_fifth_is_refused_by_both_sides() {
    let pictures = [RED, GREEN, BLUE, 0xFF_FF00, 1].map(|colour| bmp(8192, 8192, colour));
    let walls = "EA 0.bmp\nSO 1.bmp\nWE 2.bmp\nNO 3.bmp\nx_STILL_SPRITE";
    let mut set = Set::of(load(&format!("{walls} NULL"), &pictures).map.unwrap());
    let mut seen = [0.0, 90.0, 180.0, 270.0].map(|yaw| set.from(2.5, 2.5, yaw).middle());
    seen.sort_unstable();
    assert_eq!(String::from_iter(seen), "BGRY");

    assert!(load(&format!("{walls} 4.bmp"), &pictures).summary().ends_with("too much to send"));
    let picture = *set.map.level.files.iter().find(|it| it.medium == Medium::Picture).unwrap();
    set.map.level.files.push(picture);
    set.map.files.push(pictures[4].as_slice().into());
    assert!(matches!(Art::new(&set.map.level, &set.map.files), Err(ArtError::TooMuch(_))));
}

#[test]
fn a_halved_sprite_is_as_large_in_the_world_as_its_file_says() {
    let keys = "EA 0.bmp\nSO 0.bmp\nWE 0.bmp\nNO 0.bmp\nx_STILL_SPRITE 1.bmp";
    let mut set = Set::of(load(keys, &[bmp(1, 1, BLUE), bmp(4608, 4096, RED)]).map.unwrap());
    let picture = set.map.level.files.iter().position(|it| it.size > 2_000_000).unwrap();
    let (picture, scale) = (FileId(picture as u16), 1.0 / 64.0);
    let subject = cub3d_render::Subject::Effect { picture, lift: 0.0, scale, glows: false };
    set.scene.figures = vec![cub3d_render::SceneFigure { x: 1.5, y: 1.5, subject }];
    // 32 walls high, at that scale.
    let frame = set.from(2.5, 1.5, 180.0);
    frame.assert_box('R', seen(-0.28125..0.28125, 1.0), seen(-0.25..0.25, 1.0));
}

#[test]
fn the_built_in_files_take_none_of_the_room_for_four_of_the_largest_pictures() {
    let extent = |(_, bytes): &(String, &[u8])| {
        Picture::measure(bytes).map_or(bytes.len() as u64, |[x, y]| u64::from(x * y))
    };
    let built_in: u64 = builtin::files().iter().map(extent).sum();
    assert!(built_in + 4 * 8192 * 8192 <= MAX_LEVEL_PIXELS_AND_SAMPLES);
}

#[test]
fn a_built_in_file_that_is_no_picture_is_not_sent_as_one() {
    let files = builtin::files();
    let (text, _) =
        files.iter().find(|(it, _)| it.starts_with("assets/art/") && it.ends_with(".cub")).unwrap();
    let keys = format!("EA 0.bmp\nSO 0.bmp\nWE 0.bmp\nNO 0.bmp\nx_STILL_SPRITE {text}");
    let report = load(&keys, &[bmp(1, 1, BLUE)]);
    assert!(report.to_string().contains("not a picture"), "{report}");
    Set::of(report.map.unwrap());
}
