//! The samples that reach the speaker.

mod acoustics;
mod music;

use super::*;
use cub3d_assets::Clip;
use rand::SeedableRng;
use rand_pcg::Pcg32;
use std::sync::Arc;

/// Each test clip holds one level for this many of the speaker's frames.
const LENGTH: usize = 1000;
/// The limiter is at most this far ahead of the speaker.
const LOOK_AHEAD: usize = 128;
const FACING_EAST: Ears = Ears { x: 0.0, y: 0.0, yaw_degrees: 0.0 };

struct Rig {
    sounds: Sounds,
    mix: Box<dyn Source>,
}

fn level(level: f32) -> Clip {
    Clip { channels: 1, sample_rate: 48_000, samples: stored(&[level; LENGTH]) }
}

fn stored(levels: &[f32]) -> Vec<i16> {
    levels.iter().map(|level| (level * Clip::FULL_SCALE).round() as i16).collect()
}

fn sound(files: &[u16]) -> Sound {
    Sound { files: files.iter().copied().map(FileId).collect(), volume: 1.0, looped: false }
}

fn peak(frames: &[[f32; 2]]) -> f32 {
    frames.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn largest_step(frames: &[[f32; 2]]) -> f32 {
    frames.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs()).fold(0.0, f32::max)
}

impl Rig {
    fn new(clips: impl IntoIterator<Item = Clip>) -> Rig {
        let (mut sounds, mix) = Sounds::new(Pcg32::seed_from_u64(1));
        let audio =
            (0..).map(FileId).zip(clips.into_iter().map(Arc::new).map(Audio::Clip)).collect();
        sounds.change_map(SoundBank { audio, late: Vec::new() });
        sounds.listen([FACING_EAST].into_iter(), None);
        Rig { sounds, mix: Box::new(mix) }
    }

    fn frames(&mut self, count: usize) -> Vec<[f32; 2]> {
        (0..count).map(|_| [(); 2].map(|()| self.mix.next().unwrap())).collect()
    }

    /// Left and right in hundredths, half way through a clip. Plays on past its end.
    fn heard(&mut self) -> [i32; 2] {
        self.frames(LENGTH + LOOK_AHEAD)[LENGTH / 2].map(|sample| (sample * 100.0).round() as i32)
    }

    fn hear(&mut self, sound: &Sound, emitter: Emitter) -> [i32; 2] {
        self.sounds.play(sound, emitter, None);
        self.heard()
    }
}

#[test]
fn a_sound_is_louder_in_the_nearer_ear() {
    let mut rig = Rig::new([level(1.0)]);
    assert_eq!(rig.hear(&sound(&[0]), Emitter::At(0.0, 2.0)), [20, 100], "south is to the right");
    assert_eq!(rig.hear(&sound(&[0]), Emitter::At(0.0, -2.0)), [100, 20]);
    assert_eq!(rig.hear(&sound(&[0]), Emitter::At(2.0, 0.0)), [100, 100]);
    assert_eq!(rig.hear(&sound(&[0]), Emitter::At(0.0, 0.0)), [100, 100]);
}

#[test]
fn a_playing_sound_follows_a_turning_head() {
    let mut rig = Rig::new([level(1.0)]);
    rig.sounds.play(&sound(&[0]), Emitter::At(2.0, 0.0), None);
    rig.sounds.listen([Ears { yaw_degrees: 90.0, ..FACING_EAST }].into_iter(), None);
    assert_eq!(rig.heard(), [100, 20]);
}

#[test]
fn a_sound_fades_with_distance_from_the_nearest_seat() {
    let mut rig = Rig::new([level(1.0)]);
    let heard = [2.0, 10.0, 20.0, 32.0].map(|x| rig.hear(&sound(&[0]), Emitter::At(x, 0.0))[0]);
    assert_eq!(heard, [100, 37, 12, 0]);
    rig.sounds.listen([FACING_EAST, Ears { x: 40.0, ..FACING_EAST }].into_iter(), None);
    assert_eq!(rig.hear(&sound(&[0]), Emitter::At(50.0, 0.0)), [37, 37]);
}

#[test]
fn volume_scales_a_sound_within_0_and_1() {
    let mut rig = Rig::new([level(0.8)]);
    let at = |volume| rig.hear(&Sound { volume, ..sound(&[0]) }, Emitter::Everywhere)[0];
    assert_eq!([0.25, 7.0, -1.0, f32::NAN].map(at), [20, 80, 0, 0]);
}

#[test]
fn music_keeps_its_stereo_and_an_effect_does_not() {
    let mut rig =
        Rig::new([Clip { channels: 2, samples: stored(&[0.6, 0.2]).repeat(LENGTH), ..level(0.0) }]);
    assert_eq!(rig.hear(&sound(&[0]), Emitter::Everywhere), [60, 20]);
    assert_eq!(rig.hear(&sound(&[0]), Emitter::At(1.0, 0.0)), [40, 40]);
}

#[test]
fn a_clip_lasts_as_long_at_any_sample_rate() {
    let mut rig = Rig::new([Clip { sample_rate: 12_000, ..level(0.5) }]);
    rig.sounds.play(&sound(&[0]), Emitter::Everywhere, None);
    assert_eq!(rig.frames(9 * LENGTH).iter().filter(|frame| frame[0] == 0.5).count(), 4 * LENGTH);
}

#[test]
fn a_loop_repeats_with_no_gap_and_no_second_copy_until_the_map_changes() {
    let mut rig = Rig::new([Clip { samples: stored(&[0.125, 0.25, 0.375]), ..level(0.0) }]);
    let music = Sound { looped: true, ..sound(&[0]) };
    rig.sounds.play(&music, Emitter::Everywhere, None);
    rig.sounds.play(&music, Emitter::Everywhere, None);
    assert_eq!(rig.frames(3000), [[0.125; 2], [0.25; 2], [0.375; 2]].repeat(1000));
    rig.sounds.change_map(SoundBank::default());
    assert_eq!(rig.heard(), [0, 0]);
}

#[test]
fn a_list_plays_one_of_its_files_at_random() {
    let mut rig = Rig::new([0.1, 0.2, 0.4].map(level));
    let picks: Vec<i32> =
        (0..90).map(|_| rig.hear(&sound(&[0, 1, 2]), Emitter::Everywhere)[0]).collect();
    let counts = [10, 20, 40].map(|file| picks.iter().filter(|pick| **pick == file).count());
    assert!(counts.iter().all(|count| *count > 15) && counts.iter().sum::<usize>() == 90);
    assert!(picks.windows(2).any(|pair| pair[0] == pair[1]), "they are not taken in turn");
    assert_eq!(rig.hear(&sound(&[]), Emitter::Everywhere), [0, 0]);
}

#[test]
fn fifty_copies_overlap_at_most() {
    let mut rig = Rig::new([level(0.01), level(0.2)]);
    (0..80).for_each(|_| rig.sounds.play(&sound(&[0]), Emitter::Everywhere, None));
    assert_eq!(rig.hear(&sound(&[1]), Emitter::Everywhere), [70, 70]);
    assert_eq!(rig.hear(&sound(&[0]), Emitter::Everywhere), [1, 1]);
}

#[test]
fn a_refusal_is_not_heard_again_until_it_has_finished() {
    let mut rig = Rig::new([level(0.3)]);
    for _ in 0..2 {
        (0..3)
            .for_each(|_| rig.sounds.play_unless_playing(&sound(&[0]), Emitter::Everywhere, None));
        assert_eq!(rig.heard(), [30, 30]);
    }
}

#[test]
fn a_loud_mix_is_turned_down_and_not_clipped() {
    let wave: Vec<f32> =
        (0..LENGTH).map(|n| (n as f32 * std::f32::consts::TAU / 100.0).sin()).collect();
    let mut rig = Rig::new([Clip { samples: stored(&wave), ..level(0.0) }, level(0.5)]);
    (0..20).for_each(|_| rig.sounds.play(&sound(&[0]), Emitter::Everywhere, None));
    let frames = rig.frames(LENGTH);
    assert!(frames.iter().all(|frame| frame[0].abs() <= 1.0));
    let mut after_the_first_crest = frames.iter().zip(&wave).skip(25);
    assert!(after_the_first_crest.all(|(frame, pure)| (frame[0] - pure).abs() < 0.08));
    rig.frames(96_000);
    assert_eq!(rig.hear(&sound(&[1]), Emitter::Everywhere), [50, 50]);
}

#[test]
fn a_sudden_loud_sound_has_no_flattened_crest() {
    let wave: Vec<f32> = (0..LENGTH).map(|n| (n as f32 / 8.0).sin()).collect();
    let mut rig = Rig::new([Clip { samples: stored(&wave), ..level(0.0) }]);
    rig.frames(300);
    (0..20).for_each(|_| rig.sounds.play(&sound(&[0]), Emitter::Everywhere, None));
    let frames = rig.frames(LENGTH);
    let start = frames.iter().position(|frame| frame[0] != 0.0).unwrap() - 1;
    assert!(frames[start..].iter().zip(&wave).all(|(frame, pure)| (frame[0] - pure).abs() < 0.02));
}

#[test]
fn with_no_speaker_nothing_piles_up() {
    let Rig { mut sounds, mix } = Rig::new([level(0.5)]);
    drop(mix);
    sounds.play(&Sound { looped: true, ..sound(&[0]) }, Emitter::Everywhere, None);
    sounds.listen([FACING_EAST].into_iter(), None);
    assert!(sounds.playing.is_empty());
}
