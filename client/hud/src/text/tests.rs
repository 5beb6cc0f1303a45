use super::glyph::Glyph;
use super::*;

const SIZE: i32 = 16;
const WHITE: Rgba = Rgba(255, 255, 255, 255);
const WIDTH: usize = 400;
/// Where `drawn` puts the left edge and the top of the capitals.
const AT: i32 = 50;

/// DejaVu has Arabic and Hebrew, and no Chinese.
fn with_fallback() -> Typeface {
    let mut typeface = Typeface::default();
    typeface.shaper.add_font(dejavu::sans::regular().to_vec(), 0);
    typeface
}

fn drawn(typeface: &mut Typeface, text: &str, size: i32) -> Vec<u32> {
    let mut pixels = vec![0; WIDTH * 150];
    typeface.draw(
        &mut Canvas::new(&mut pixels, WIDTH, 150),
        (AT, AT),
        text,
        TextStyle::new(size, WHITE),
    );
    pixels
}

/// The first and the last row that has any ink, from the top of the capitals.
fn inked_rows(pixels: &[u32]) -> [i32; 2] {
    let ends = [pixels.iter().position(|it| *it != 0), pixels.iter().rposition(|it| *it != 0)];
    ends.map(|at| (at.unwrap() / WIDTH) as i32 - AT)
}

/// The character that each glyph stands for, from left to right.
fn visual(text: &str) -> String {
    let glyphs = with_fallback().shaper.shape(text);
    glyphs.iter().flat_map(|it| text[it.cluster..].chars().next()).collect()
}

fn lines<'a>(typeface: &mut Typeface, mut rest: &'a str, like: &str) -> Vec<&'a str> {
    let (width, mut lines) = (typeface.width(like, SIZE), Vec::new());
    while !rest.is_empty() {
        let line;
        (line, rest) = typeface.wrap(rest, SIZE, width);
        lines.push(line);
    }
    lines
}

#[test]
fn latin_greek_and_cyrillic_need_no_other_font() {
    let mut typeface = Typeface::default();
    let alphabets =
        ['!'..='~', 'À'..='ı', 'Ĵ'..='ž', 'Ạ'..='ỹ', 'Α'..='Ρ', 'ά'..='ώ', 'Ѐ'..='џ', '←'..='↓'];
    let lacking = drawn(&mut Typeface::default(), "中", SIZE);
    for letter in alphabets.into_iter().flatten().chain("ҐґӘәҚқ…×·•°–—".chars()) {
        let pixels = drawn(&mut typeface, &letter.to_string(), SIZE);
        assert!(pixels != lacking && pixels.iter().any(|it| *it != 0), "{letter}");
    }
    assert_eq!(typeface.shaper.missing, [].into());
    assert!(drawn(&mut typeface, "e\u{301}и\u{306}", SIZE) == drawn(&mut typeface, "éй", SIZE));
}

#[test]
fn capitals_fill_their_size_and_their_stems_are_whole_pixels() {
    for size in 7..=60 {
        let pixels = drawn(&mut Typeface::default(), "HELT", size);
        // Hinting fits the small letters to whole pixels first, which can move a capital's top.
        let [top, bottom] = inked_rows(&pixels);
        assert!(top.abs() <= 1 && bottom == size - 1, "size {size}: rows {top} to {bottom}");
        let stems = drawn(&mut Typeface::default(), "HHН", size);
        assert!(stems.iter().all(|it| matches!(it, 0 | 0xFF_FFFF)), "size {size} is blurred");
    }
}

#[test]
fn a_missing_character_is_a_box_and_is_reported_once_until_its_font_comes() {
    let mut typeface = Typeface::default();
    let boxes = drawn(&mut typeface, "a\u{200D}\t שם", SIZE);
    assert!(boxes != drawn(&mut typeface, "a", SIZE));
    assert_eq!(std::mem::take(&mut typeface.shaper.missing), ['ש', 'ם'].into());
    typeface.shaper.add_font(b"no font".to_vec(), 0);
    typeface.shaper.add_font(dejavu::sans::regular().to_vec(), 0);
    assert!(drawn(&mut typeface, "a\u{200D}\t שם", SIZE) != boxes);
    assert_eq!(typeface.shaper.missing, [].into());

    drawn(&mut typeface, "中", SIZE);
    assert_eq!(std::mem::take(&mut typeface.shaper.missing), ['中'].into());
    drawn(&mut typeface, "中", SIZE + 1);
    assert_eq!(typeface.shaper.missing, [].into());
}

#[test]
fn arabic_letters_join() {
    let mut shaper = with_fallback().shaper;
    let mut glyphs = |text| shaper.shape(text).iter().map(|it| it.glyph).collect::<Vec<Glyph>>();
    // Unicode also has a character for each joined form: final, medial and initial.
    assert!(glyphs("ببب") == glyphs("\u{FE91}\u{FE92}\u{FE90}"));
    assert!(!glyphs("ببب").contains(&glyphs("ب")[0]));
    assert_eq!(glyphs("لا").len(), 1);
}

#[test]
fn a_line_runs_the_way_of_most_of_its_letters() {
    assert_eq!(visual("אבג 12 דה!"), "!הד 12 גבא");
    assert_eq!(visual("אבגד Bo"), "Bo דגבא");
    assert_eq!(visual("אבג joined"), "גבא joined");
}

#[test]
fn the_caret_follows_the_direction_of_the_text() {
    let mut typeface = with_fallback();
    let [a, ab, gimel, whole] = ["a", "ab", "ג", "אבג"].map(|it| typeface.width(it, SIZE));
    assert_eq!([0, 1, 2].map(|index| typeface.caret("ab", SIZE, index)), [0, a, ab]);
    assert_eq!([0, 4, 6].map(|index| typeface.caret("אבג", SIZE, index)), [whole, gimel, 0]);
    assert_eq!(typeface.caret("", SIZE, 0), 0);
}

#[test]
fn lines_break_between_words_and_in_chinese_between_characters() {
    let typeface = &mut with_fallback();
    assert_eq!(
        lines(typeface, "раз два  три\n\nab  \nc", "раз два"),
        ["раз два", "три", "", "ab  ", "c"]
    );
    assert_eq!(lines(typeface, "abcdefg", "abc"), ["abc", "def", "g"]);
    assert_eq!(lines(typeface, "שלום עולם", "שלום עו"), ["שלום", "עולם"]);
    // A full stop may not start a line.
    assert_eq!(lines(typeface, "你好世界。再见", "你好世界"), ["你好世", "界。再见"]);
    assert_eq!(lines(typeface, "q\u{301}q\u{301}", ""), ["q\u{301}"; 2]);
}

#[test]
fn a_cut_line_fits_and_keeps_each_letter_with_its_marks() {
    let typeface = &mut with_fallback();
    let room = typeface.width("abc", SIZE);
    assert_eq!(typeface.ellipsize("abc", SIZE, room), "abc");
    assert_eq!(typeface.ellipsize("aq\u{301}cd", SIZE, room), "aq\u{301}…");
    for room in SIZE..150 {
        let cut = typeface.ellipsize("مستشفيات الشمس", SIZE, room);
        assert!(typeface.width(&cut, SIZE) <= room, "{cut} in {room}");
    }
}

#[test]
fn stacked_marks_and_controls_stay_on_their_line() {
    let stacked = format!("q{}", "\u{301}\u{323}".repeat(2000));
    let harakat = format!("ب{}", "\u{64E}\u{650}".repeat(100));
    for text in [&stacked, &harakat, "\u{202E}abc\u{2067}\u{2029}\n\0אב\u{202C}\u{202C}"] {
        let [top, bottom] = inked_rows(&drawn(&mut with_fallback(), text, SIZE));
        assert!(top >= -SIZE / 2 - 1 && bottom <= SIZE * 3 / 2, "rows {top} to {bottom}");
    }
}

#[test]
fn every_cache_keeps_to_its_limit() {
    let mut typeface = with_fallback();
    let characters: Vec<char> = ('!'..'\u{A000}').collect();
    for (index, line) in (0..).zip(characters.chunks(100)) {
        drawn(&mut typeface, &line.iter().collect::<String>(), 40 + index % 50);
        // The slack is for the last glyph or line to be added.
        assert!(typeface.glyphs.pixels <= glyph::MAX_CACHED_PIXELS + 100_000);
        assert!(typeface.shaper.cached_bytes <= shape::MAX_CACHED_BYTES + MAX_LINE_BYTES);
    }
    assert_eq!(typeface.shaper.missing.len(), shape::MAX_MISSING);
    assert_eq!(typeface.shaper.shape(&"é".repeat(100_000)).len(), MAX_LINE_BYTES / 2);
}

#[test]
fn a_lettering_draws_the_words_that_no_font_has_in_the_order_that_they_are_seen() {
    struct Scribe(std::sync::mpsc::Sender<String>);
    impl glyph::Lettering for Scribe {
        fn width(&self, word: &str) -> f32 {
            word.chars().count() as f32 * glyph::CAPITAL_HEIGHT
        }
        fn draw(&self, word: &str, _: f32) -> cub3d_render::Mask {
            self.0.send(word.to_owned()).unwrap();
            cub3d_render::Mask::new(Rect::new(0, -1, 1, 1), &[255])
        }
    }
    let ((scribe, drawn), mut typeface) = (std::sync::mpsc::channel(), Typeface::default());
    typeface.shaper.lettering = Some(Box::new(Scribe(scribe)));
    let (mut pixels, style) = (vec![0; 400 * 20], TextStyle::new(10, Rgba(255, 255, 255, 255)));
    typeface.draw(&mut Canvas::new(&mut pixels, 400, 20), (0, 5), "well met 你好 שלום עולם", style);
    assert_eq!(Vec::from_iter(drawn.try_iter()), ["你", "好", "עולם", "שלום"]);
    assert_eq!((typeface.width("你好", 10), typeface.wrap("你好你", 10, 25).0), (20, "你好"));
    assert!(typeface.shaper.missing.is_empty());
}
