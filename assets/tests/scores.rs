//! Music as text.

use cub3d_assets::{Audio, Mood, Score};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const START: &str = "SCORE 120\nVOICE a saw volume=30 fight\nSECTION 2\n";

fn read(text: &str) -> Score {
    Score::read(text.as_bytes()).unwrap().unwrap()
}

#[test]
fn a_part_repeats_to_the_end_of_its_section_and_a_length_holds_until_the_next() {
    let score = read(&format!("{START}a A4:6 . C#4+Bb3:4 |\nSECTION 1\na C0:16"));
    let mut notes: Vec<_> = score.notes.iter().map(|it| (it.start, it.pitch, it.steps)).collect();
    notes.sort();
    let first = [(0, 69, 6), (12, 58, 4), (12, 61, 4), (16, 69, 6), (28, 58, 4), (28, 61, 4)];
    assert_eq!(notes, [&first[..], &[(32, 12, 16)]].concat());
    let voice = score.instruments[0];
    assert_eq!((score.steps, voice.volume, voice.mood), (48, 30.0, Mood::Fight));
}

#[test]
fn a_score_as_people_type_it_is_the_same() {
    let typed = "\u{feff}# Mine\r\n\r\n score\t120\r\nvoice a SAW Volume=30 FIGHT\r\nSection 2 # verse\r\na c#4";
    assert_eq!(read(typed), read(&format!("{START}a C#4")));
}

#[test]
fn a_fault_is_told_with_its_line() {
    let many_voices: String = (0..32).map(|it| format!("VOICE v{it} saw\n")).collect();
    for (rest, expected) in [
        ("", "line 1 of the score: it has no notes"),
        ("b C4", "line 4 of the score: no VOICE above is called `b`"),
        ("a H4", "`H4` is no note"),
        ("a C4:0", "a length is `0`; give a whole number from 1 to 256"),
        ("a C4:12 | C4:4", "a `|` comes 12 steps into bar 1"),
        ("a C4:5", "the part's 5 steps do not go into the section's 32"),
        ("a", "the part's 0 steps"),
        ("a C4:33", "longer than its section's 32 steps"),
        ("VOICE a sine", "already a voice `a`"),
        ("VOICE b tuba", "`tuba` is not sine"),
        ("VOICE b saw loud\x1b", "`loud?` is no setting"),
        ("VOICE b saw pan=101", "pan is `101`"),
        ("SCORE 90", "write the tempo once"),
        ("SECTION 1023", "over 1024 bars"),
        ("SECTION 1000\na C4+E4:1", "over 30000 notes"),
        (&many_voices, "line 35 of the score: there are over 32 voices"),
        (&" ".repeat(256 << 10), "over 256 KiB"),
    ] {
        let error = Audio::decode(format!("{START}{rest}").as_bytes()).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert!(Audio::decode(b"Scores: 3 to 1").unwrap_err().to_string().starts_with("not a sound"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_lines_are_refused_or_give_notes_within_the_score(
        lines in "(a( ([A-G][#b]?[0-9]|\\.)(:[1248])?){1,2}( \\|)?\n|SECTION [0-9]{1,3}\n){1,4}.?"
    ) {
        if let Ok(score) = Score::read(format!("{START}{lines}").as_bytes()).unwrap() {
            prop_assert!(score.notes.is_sorted_by_key(|note| note.start));
            prop_assert!(score.notes.iter().all(|note| note.start + note.steps <= score.steps));
        }
    }
}
