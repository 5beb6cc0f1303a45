//! Each picture format, whole and damaged.

use cub3d_assets::Picture;
use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::io::Cursor;

const RED: u32 = 0xFFFF_0000;
const BLUE: u32 = 0xFF00_00FF;
const CLEAR: u32 = 0;

fn pixels(file: impl AsRef<[u8]>) -> Vec<u32> {
    let picture = Picture::decode(file.as_ref()).unwrap();
    assert_eq!(Picture::measure(file.as_ref()).unwrap(), [picture.width, picture.height]);
    picture.pixels
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    Picture::decode(file.as_ref()).unwrap_err().to_string()
}

fn xpm(strings: &[&str]) -> String {
    format!("/* XPM */\nstatic char *art[] = {{\n\"{}\"\n}};\n", strings.join("\",\n\""))
}

fn encoded(image: impl Into<image::DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// An uncompressed 32-bit BMP. A negative height stores the top row first.
fn bmp(width: i32, height: i32, stored: &[u32]) -> Vec<u8> {
    let header = [0, 0, 54, 40, width as u32, height as u32, 32 << 16 | 1, 0, 0, 0, 0, 0, 0];
    let words = header.iter().chain(stored).flat_map(|word| word.to_le_bytes());
    b"BM".iter().copied().chain(words).collect()
}

#[test]
fn an_uncompressed_bmp_keeps_its_alpha_either_way_up() {
    assert_eq!(pixels(bmp(1, 2, &[0x8011_2233, 0x0044_5566])), [0x0044_5566, 0x8011_2233]);
    assert_eq!(pixels(bmp(1, -2, &[0x8011_2233, 0x0044_5566])), [0x8011_2233, 0x0044_5566]);
}

#[test]
fn a_bmp_whose_alpha_is_0_throughout_is_opaque() {
    assert_eq!(pixels(bmp(2, 1, &[0x00FF_0000, 0x0000_00FF])), [RED, BLUE]);
    let masked = RgbaImage::from_pixel(1, 1, Rgba([255, 0, 0, 0]));
    assert_eq!(pixels(encoded(masked, ImageFormat::Bmp)), [RED]);
}

#[test]
fn bmp_and_png_keep_partial_alpha() {
    for format in [ImageFormat::Bmp, ImageFormat::Png] {
        let image = RgbaImage::from_pixel(1, 1, Rgba([1, 2, 3, 4]));
        assert_eq!(pixels(encoded(image, format)), [0x0401_0203]);
    }
}

#[test]
fn formats_with_no_alpha_are_opaque() {
    for format in [ImageFormat::Bmp, ImageFormat::Png, ImageFormat::Jpeg] {
        let image = RgbImage::from_pixel(3, 2, Rgb([128, 128, 128]));
        assert_eq!(pixels(encoded(image, format)), [0xFF80_8080; 6], "{format:?}");
    }
}

#[test]
fn a_photograph_is_turned_as_its_camera_said() {
    // Four flat blocks of a JPEG's own size, each 16 wide and 8 high.
    let quarters = RgbImage::from_fn(32, 16, |x, y| Rgb([(x / 16 + y / 8 * 2) as u8 * 80; 3]));
    let jpeg = encoded(quarters, ImageFormat::Jpeg);
    for (orientation, width, corners) in [
        (1, 32, [0, 1, 2, 3]),
        (2, 32, [1, 0, 3, 2]),
        (3, 32, [3, 2, 1, 0]),
        (4, 32, [2, 3, 0, 1]),
        (5, 16, [0, 2, 1, 3]),
        (6, 16, [2, 0, 3, 1]),
        (7, 16, [3, 1, 2, 0]),
        (8, 16, [1, 3, 0, 2]),
        (99, 32, [0, 1, 2, 3]),
    ] {
        let exif = b"\xFF\xE1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        let file = [&jpeg[..2], exif, &[orientation, 0, 0, 0, 0, 0, 0], &jpeg[2..]].concat();
        let picture = Picture::decode(&file).unwrap();
        let quarter = |at: usize| ((picture.pixels[at] & 0xFF) + 40) / 80;
        let found = [0, width - 1, 512 - width, 511].map(quarter);
        assert_eq!((picture.width as usize, found), (width, corners), "{orientation}");
    }
}

#[test]
fn every_way_to_write_an_xpm_colour() {
    for (definition, expected) in [
        ("c #F80", 0xFFFF_8800),
        ("c #12aB56", 0xFF12_AB56),
        ("c #80123456", 0x8012_3456),
        ("c #FFFFFFFF", 0xFFFF_FFFF),
        ("c #123456789", 0xFF12_4578),
        ("c #12FF34FF56FF", 0xFF12_3456),
        ("c None", CLEAR),
        ("c none s mask", CLEAR),
        ("c red", RED),
        ("c Light Sky Blue", 0xFF87_CEFA),
        ("c gray33", 0xFF54_5454),
        ("c grey100", 0xFFFF_FFFF),
        ("c DarkOliveGreen3", 0xFFA2_CD5A),
        ("s edge m white\tc blue", BLUE),
        ("m black", 0xFF00_0000),
        ("c ##FFFFFFFFFF", CLEAR),
        ("c octarine", CLEAR),
        ("", CLEAR),
    ] {
        let file = xpm(&["1 1 1 1", &format!("c {definition}"), "c"]);
        assert_eq!(pixels(file), [expected], "{definition}");
    }
}

#[test]
fn an_xpm_code_has_one_to_four_characters() {
    for length in 1..=4 {
        let (red, blue) = (" ".repeat(length), format!("{:>length$}", "\\"));
        let colours = [format!("{red} c red"), format!("{blue}\tc blue")];
        let file = xpm(&[&format!("2 1 2 {length}"), &colours[0], &colours[1], &(blue + &red)]);
        assert_eq!(pixels(file), [BLUE, RED]);
    }
    assert!(refusal(xpm(&["1 1 1 5", "aaaaa c red", "aaaaa"])).contains("5 characters"));
}

#[test]
fn an_xpm_may_miscount_its_colours() {
    for header in ["2 1 1 1", "2 1 4000000000 1"] {
        assert_eq!(pixels(xpm(&[header, "r c red", "b c blue", "rb"])), [RED, BLUE]);
    }
}

#[test]
fn ragged_rows_and_unknown_codes_are_cut_or_clear() {
    let file = xpm(&["2 3 1 1", "r c red", "r", "rrrr", "?r"]);
    assert_eq!(pixels(file), [RED, CLEAR, RED, RED, CLEAR, RED]);
}

#[test]
fn comments_hide_strings_and_strings_hide_comments() {
    let file = "/* XPM */\r\n/* \"9 9 9 9\" */ static char *a[] = { // \"8 8 8 8\"\r\n\
        \"2 1 2 2 XPMEXT\",\r\n\"/* c red\",\r\n\"// c blue\",\r\n/* pixels */\r\n\"/*//\",\r\n\
        \"XPMEXT author me\", \"XPMENDEXT\"};";
    assert_eq!(pixels(file), [RED, BLUE]);
}

#[test]
fn xpm42_writes_alpha_last() {
    let file = "!XPM42\r\n2 2 2 1 c\r\n  #11223344\r\n\" #FF0000FF\r\n\" \r\n  \r\n\r\n";
    assert_eq!(pixels(file), [RED, 0x4411_2233, 0x4411_2233, 0x4411_2233]);
}

#[test]
fn blank_lines_and_line_endings_do_not_shift_an_xpm42() {
    let file = "!XPM42\n1 2 2 1 c\na #FF0000FF\nb #11223344\na\nb\n";
    for ending in ["\n", "\r", "\r\n", "\n\n", "\n   \n"] {
        assert_eq!(pixels(file.replace('\n', ending)), [RED, 0x4411_2233], "{ending:?}");
    }
}

#[test]
fn a_tiny_file_that_claims_a_huge_size_is_refused_for_its_size() {
    assert!(refusal(bmp(60_000, 8000, &[])).contains("60000 x 8000"));
    assert!(refusal(xpm(&["4000000000 2 1 1"])).contains("4000000000 x 2"));
    assert!(refusal("!XPM42\n1 8193 1 1 c\n").contains("1 x 8193"));
    assert!(refusal(xpm(&["0 0 1 1"])).contains("0 x 0"));
}

#[test]
fn the_limit_is_8192_a_side() {
    for format in [ImageFormat::Bmp, ImageFormat::Png, ImageFormat::Jpeg] {
        assert_eq!(pixels(encoded(RgbImage::new(8192, 1), format)).len(), 8192);
        assert!(refusal(encoded(RgbImage::new(1, 8193), format)).contains("1 to 8192"));
    }
}

#[test]
fn a_refusal_names_its_cause() {
    assert!(refusal("").contains("not a picture"));
    assert!(refusal("<html lang=\"en\">").contains("not a picture"));
    assert!(refusal(xpm(&["wide tall"])).contains("width, height"));
    assert!(refusal(xpm(&["8192 8192 1 1", "r c red"])).contains("cut short"));
    assert!(refusal(bmp(4, 4, &[RED])).contains("damaged"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_is_refused_or_whole(changes: [(prop::sample::Index, u8); 2]) {
        let xpm = xpm(&["2 2 2 1", "r c #F00", "b c sky blue", "rb", "br"]).into_bytes();
        let xpm42 = b"!XPM42\n2 1 1 1 c\nr #FF0000FF\nrr\n".to_vec();
        for mut file in [xpm, xpm42, bmp(2, 2, &[RED; 4])] {
            changes.iter().for_each(|(place, byte)| *place.get_mut(&mut file) = *byte);
            if let Ok(picture) = Picture::decode(&file) {
                prop_assert!(!picture.pixels.is_empty());
                prop_assert_eq!(picture.pixels.len() as u32, picture.width * picture.height);
            }
        }
    }
}

#[test]
fn a_thumbnail_is_filled_by_what_is_not_clear_and_keeps_its_shape() {
    let mut picture = Picture { width: 300, height: 300, pixels: vec![0; 300 * 300] };
    assert!(picture.thumbnail().iter().all(|byte| *byte == 0));
    picture.pixels[307..309].fill(0xFF10_2030);
    let (thumbnail, side) = (picture.thumbnail(), Picture::THUMBNAIL_SIDE as usize);
    for (y, row) in thumbnail.chunks(4 * side).enumerate() {
        let is_inside = (side / 4..side * 3 / 4).contains(&y);
        assert_eq!(row, if is_inside { [0x10, 0x20, 0x30, 0xFF] } else { [0; 4] }.repeat(side));
    }
}
