//! XPM and XPM42, scores, and the repair of a WAV's header. Libraries read the other formats.

use crate::{Target, assert_printable};
use cub3d_assets::{Audio, Picture, Score};

pub const PICTURE: Target = Target { name: "picture", check: check_picture, seeds: picture_seeds };
pub const SOUND: Target = Target { name: "sound", check: check_sound, seeds: sound_seeds };

pub const XPM: &str = r#"/* XPM */ static char *a[] = {"4 4 3 1", "  c None", "r c #F00", "g c green",
"rg r", "grrg", /* a remark */ "r gr", "ggrr"};"#;
pub const SCORE: &str = "SCORE 120\nVOICE a saw volume=9\nSECTION 2\na C4 D4\n";

fn check_picture(input: &[u8]) -> bool {
    let picture = Picture::decode(input).inspect_err(|it| assert_printable(&it.to_string()));
    let Ok(Picture { width, height, pixels, .. }) = picture else { return false };
    assert!(!pixels.is_empty() && pixels.len() == (width * height) as usize);
    true
}

fn picture_seeds() -> Vec<Vec<u8>> {
    vec![XPM.into(), "!XPM42\n1 2 2 1 c\na #FF0000FF\nb #11223344\na\nb\n".into()]
}

fn check_sound(input: &[u8]) -> bool {
    match Audio::decode(input) {
        Ok(Audio::Score(score)) => {
            assert!((1..=Score::MAX_NOTES).contains(&score.notes.len()));
            for note in &score.notes {
                assert!(note.start + note.steps <= score.steps);
                assert!(usize::from(note.instrument) < score.instruments.len());
            }
        }
        Ok(Audio::Clip(clip)) => {
            let frames = clip.samples.chunks_exact(clip.channels.into());
            assert!(frames.len() > 0 && frames.remainder().is_empty());
        }
        Err(fault) => {
            assert_printable(&fault.to_string());
            return false;
        }
    }
    true
}

fn sound_seeds() -> Vec<Vec<u8>> {
    let file = |path| cub3d_assets::builtin::file(path).expect("it is built in");
    let cut_short = &file("assets/sound/bump.wav")[..200];
    vec![SCORE.into(), file("assets/sound/music-calm.score").into(), cut_short.into()]
}
