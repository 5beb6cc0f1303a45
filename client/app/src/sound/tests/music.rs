//! Scores, as they come out of the synthesiser and before the limiter could hide anything.

use super::*;
use crate::sound::sequencer::{MAX_TONES, Sequencer};
use cub3d_assets::Score;

const SECOND: usize = 48_000;

fn read(text: &[u8]) -> Arc<Score> {
    Arc::new(Score::read(text).unwrap().unwrap())
}

fn render(score: &Arc<Score>, heat: f32, frames: usize) -> Vec<[f32; 2]> {
    let mut sequencer = Sequencer::new(score.clone(), true);
    let next = |_| {
        assert!(sequencer.tones.len() < MAX_TONES, "notes are being left out");
        sequencer.next(heat).unwrap()
    };
    (0..frames).map(next).collect()
}

fn decibels(samples: impl ExactSizeIterator<Item = f32>) -> f64 {
    let count = samples.len() as f64;
    10.0 * (samples.map(|sample| f64::from(sample * sample)).sum::<f64>() / count).log10()
}

fn loudness(frames: &[[f32; 2]]) -> f64 {
    decibels(frames.iter().map(|frame| frame[0].midpoint(frame[1])))
}

/// Plays a built-in piece once round and over its seam, in a calm and in a fight.
fn judge(name: &str) {
    let score = read(builtin::file(&format!("assets/sound/music-{name}.score")).unwrap());
    let length = (f64::from(score.steps) * score.step_seconds() * SECOND as f64) as usize;
    assert!(length >= 90 * SECOND);
    let [calm, fight] = [0.0, 1.0].map(|heat| {
        let frames = render(&score, heat, length + SECOND);
        let (all, peak) = (loudness(&frames), peak(&frames));
        let width = decibels(frames.iter().map(|it| (it[0] - it[1]) / 2.0)) - all;
        // The sixth difference passes 18 kHz at -4 dB, 12 kHz at -18 dB and 5 kHz at -59 dB.
        let treble = decibels(frames.windows(7).map(|it| {
            let pair = |at: usize| it[at][0] + it[6 - at][0];
            (pair(0) - 6.0 * pair(1) + 15.0 * pair(2) - 20.0 * it[3][0]) / 64.0
        })) - all;
        println!(
            "{name} at {heat}: {all:.1} dB, peak {peak:.2}, width {width:.1}, treble {treble:.1}"
        );
        assert!((-32.0..-18.0).contains(&all) && peak < 0.8 && width > -18.0 && treble > -55.0);
        assert!(frames.chunks_exact(SECOND).skip(1).all(|it| loudness(it) > all - 15.0), "a gap");
        let seam = largest_step(&frames[length - 100..length + 100]);
        assert!(seam <= largest_step(&frames[..length - 100]), "a jump of {seam}");
        all
    });
    assert!(fight > calm + 2.0, "{calm} and {fight} dB");
}

macro_rules! pieces {
    ($($name:ident)*) => {
        $(#[test]
        fn $name() {
            judge(stringify!($name));
        })*

        #[test]
        fn each_built_in_score_is_judged() {
            let scores = builtin::FILES.iter().filter(|file| file.path.ends_with(".score"));
            assert_eq!(scores.count(), [$(stringify!($name)),*].len());
        }
    };
}

pieces!(array boss calm campus fight flags forge gardens hive labs reactor siege tense transit);

#[test]
fn a_note_has_its_pitch_its_time_and_its_side() {
    let score = read(b"SCORE 60\nVOICE a sine pan=-100 release=10\nSECTION 1\na .:4 A4 .:8");
    let frames = render(&score, 0.0, 3 * SECOND);
    let turns =
        |it: &[[f32; 2]]| it.windows(2).filter(|it| it[0][0] < 0.001 && it[1][0] >= 0.001).count();
    let counts: Vec<_> = frames.chunks(SECOND).map(turns).collect();
    assert!(counts[0] == 0 && counts[1].abs_diff(440) <= 1 && counts[2] < 10, "{counts:?}");
    assert!(frames.iter().all(|frame| frame[1].abs() < 1e-6));
}

#[test]
fn no_note_clicks_at_its_start_its_end_or_the_seam() {
    let voice = "VOICE a sine volume=100 sustain=100 attack=4 release=10 detune=5";
    let score = read(format!("SCORE 233\n{voice}\nSECTION 1\na A2:1 . G2 A2").as_bytes());
    // The wave's own largest step is 0.007, and a cut could make one of 0.5.
    let step = largest_step(&render(&score, 0.0, 4 * SECOND));
    assert!((0.005..0.02).contains(&step), "{step}");
}

#[test]
fn the_most_that_a_score_can_ask_stays_finite_and_ends() {
    for wave in ["sine", "saw", "square", "keys", "bell", "noise"] {
        let settings = "volume=100 echo=100 sweep=20000 detune=100 vibrato=100 drop=48 release=10";
        let chord = "B#9+Cb0+".repeat(40);
        let text = format!("SCORE 240\nVOICE a {wave} {settings}\nSECTION 1\na {chord}C4:2 .:14");
        let mut sequencer = Sequencer::new(read(text.as_bytes()), false);
        let frames: Vec<_> = std::iter::from_fn(|| sequencer.next(0.0)).take(9 * SECOND).collect();
        assert!(frames.len() < 8 * SECOND && frames.as_flattened().iter().all(|it| it.is_finite()));
    }
}

#[test]
fn only_a_few_scores_play_as_effects_at_once() {
    let mut rig = Rig::new([]);
    let score = read(b"SCORE 60\nVOICE a sine\nSECTION 1\na A4");
    rig.sounds.bank.audio.insert(FileId(0), Audio::Score(score));
    (0..20).for_each(|_| rig.sounds.play(&sound(&[0]), Emitter::Everywhere, None));
    assert!(rig.sounds.playing.len() == MAX_SCORES && peak(&rig.frames(LENGTH)) > 0.1);
}

#[test]
fn fight_music_takes_over_in_a_second_and_gives_way_after_a_lull() {
    let mut rig = Rig::new([level(0.2), level(0.6)]);
    rig.sounds.play_music(&Sound { looped: true, ..sound(&[0]) }, &sound(&[1]));
    assert_eq!(rig.heard(), [20, 20]);
    rig.sounds.rouse_music();
    let frames = rig.frames(12 * SECOND);
    let levels = [1, 4, 11, 16, 22].map(|halves| (frames[halves * SECOND / 2][0] * 100.0).round());
    assert_eq!(levels, [40.0, 60.0, 60.0, 40.0, 20.0]);
    assert!(largest_step(&frames) < 0.0001);
}
