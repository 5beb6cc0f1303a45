//! The HUD with the system's fonts.

use cub3d_hud::Hud;
use cub3d_platform::FontSearch;
use cub3d_render::Canvas;
use std::time::{Duration, Instant};

/// How many columns of pixels a line of text spans.
fn width(hud: &mut Hud, text: &str) -> usize {
    let [blank, written] = ["", text].map(|text| {
        let mut pixels = vec![0; 1280 * 720];
        hud.draw_caption(&mut Canvas::new(&mut pixels, 1280, 720), text, "");
        pixels
    });
    let columns = || (0..blank.len()).filter(|at| blank[*at] != written[*at]).map(|at| at % 1280);
    columns().max().unwrap() - columns().min().unwrap()
}

#[test]
#[ignore = "needs system fonts for Arabic, Hindi, Chinese and Japanese"]
fn the_systems_fonts_draw_arabic_hindi_chinese_and_japanese() {
    let (mut hud, mut search) = (Hud::default(), FontSearch::default());
    let deadline = Instant::now() + Duration::from_secs(60);
    for text in ["مرحبا", "नमस्ते", "你们好", "こんにちはカナ"] {
        width(&mut hud, text);
        let mut missing = hud.take_missing_characters();
        search.ask(missing.clone());
        while !missing.is_empty() {
            assert!(Instant::now() < deadline, "the system has no font for {missing:?}");
            for font in search.found() {
                hud.add_font(font.bytes, font.index);
                width(&mut hud, text);
                missing = hud.take_missing_characters();
            }
            std::thread::yield_now();
        }
    }
    // Two consonants and a virama make one conjunct, and Arabic letters join up.
    assert!(width(&mut hud, "क्ष") * 4 < width(&mut hud, "कष") * 3);
    assert!(width(&mut hud, "ببب") * 4 < width(&mut hud, "ب\u{200C}ب\u{200C}ب") * 3);
}
