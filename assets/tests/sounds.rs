//! Each sound format, whole and damaged.

use cub3d_assets::Clip;

/// A quarter of a second of 440 Hz at half volume, in mono at 8 kHz.
const BEEPS: [(&str, &[u8]); 3] = [
    ("FLAC", include_bytes!("beeps/beep.flac")),
    ("MP3", include_bytes!("beeps/beep.mp3")),
    ("Ogg", include_bytes!("beeps/beep.ogg")),
];

/// One beep, under the header that each program writes to a pipe.
const PIPED: [(&str, &[u8]); 5] = [
    ("ffmpeg", include_bytes!("piped/ffmpeg.wav")),
    ("ffmpeg's FLAC", include_bytes!("piped/ffmpeg.flac")),
    ("sox", include_bytes!("piped/sox.wav")),
    ("sox in 24 bits", include_bytes!("piped/sox24.wav")),
    ("arecord", include_bytes!("piped/arecord.wav")),
];

/// A stereo WAV of floats, which claims to hold `claimed` of them.
fn wav(sample_rate: u32, claimed: u32, samples: &[f32]) -> Vec<u8> {
    let tag = |name: &[u8; 4]| u32::from_le_bytes(*name);
    let riff = [tag(b"RIFF"), 36 + 4 * claimed, tag(b"WAVE")];
    let format = [tag(b"fmt "), 16, 2 << 16 | 3, sample_rate, sample_rate * 8, 32 << 16 | 8];
    let header = riff.into_iter().chain(format).chain([tag(b"data"), 4 * claimed]);
    header.chain(samples.iter().map(|sample| sample.to_bits())).flat_map(u32::to_le_bytes).collect()
}

fn refusal(file: &[u8]) -> String {
    Clip::decode(file).unwrap_err().to_string()
}

#[test]
fn each_compressed_format_gives_the_beep() {
    for (format, file) in BEEPS {
        let clip = Clip::decode(file).unwrap();
        assert_eq!((clip.channels, clip.sample_rate), (1, 8000), "{format}");
        assert!((2000..2300).contains(&clip.samples.len()), "{format}: {}", clip.samples.len());
        let tenth_of_a_second = &clip.samples[600..1400];
        let waves = tenth_of_a_second.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0);
        assert!((43..=45).contains(&waves.count()), "{format}");
        let peak = f32::from(*tenth_of_a_second.iter().max().unwrap()) / Clip::FULL_SCALE;
        assert!((peak - 0.5).abs() < 0.06, "{format}: {peak}");
    }
}

#[test]
fn a_wav_gives_its_samples_within_range() {
    let clip = Clip::decode(&wav(44_100, 4, &[0.25, f32::NAN, -9.0, f32::INFINITY])).unwrap();
    assert_eq!(
        clip,
        Clip { channels: 2, sample_rate: 44_100, samples: vec![8192, 0, i16::MIN, i16::MAX] }
    );
}

#[test]
fn a_tiny_file_that_claims_hours_is_refused_for_its_length() {
    let mut flac = BEEPS[0].1.to_vec();
    flac[22..26].copy_from_slice(&1_000_000_000_u32.to_be_bytes());
    assert!(refusal(&flac).contains("over 67 million samples"));
}

#[test]
fn a_sound_that_was_written_to_a_pipe_is_whole() {
    let raw = PIPED[2].1[44..].as_chunks().0;
    let beep: Vec<i16> = raw.iter().map(|bytes| i16::from_le_bytes(*bytes)).collect();
    assert_eq!(beep.len(), 2000);
    for (program, file) in PIPED {
        assert!(Clip::decode(file).expect(program).samples == beep, "{program}");
    }
}

#[test]
fn a_wav_with_any_lengths_that_cannot_be_true_is_whole() {
    let clean = wav(8000, 3000, &[0.5; 3000]);
    for whole in [0, 8, 36, 12_036, 0x7FFF_FFFF, u32::MAX] {
        for data in [0, 12_000, 12_008, 0x7FFF_FFFF, u32::MAX] {
            let mut file = clean.clone();
            file[4..8].copy_from_slice(&whole.to_le_bytes());
            file[40..44].copy_from_slice(&data.to_le_bytes());
            let samples = Clip::decode(&file).ok().map(|clip| clip.samples.len());
            let says_it_is_empty = (whole, data) == (12_036, 0);
            assert_eq!(samples, (!says_it_is_empty).then_some(3000), "{whole}, {data}");
        }
    }
}

#[test]
fn what_follows_the_samples_of_a_wav_is_not_played() {
    let file = [&wav(8000, 2, &[0.5; 2])[..], b"id3 \x08\0\0\0a title."].concat();
    assert_eq!(Clip::decode(&file).unwrap().samples, [16_384; 2]);
}

#[test]
fn a_refusal_names_its_cause() {
    assert!(refusal(b"just some words").contains("not a sound"));
    assert!(refusal(&wav(44_100, 0, &[])).contains("damaged"));
    assert!(refusal(&wav(0, 2, &[0.0; 2])).contains("damaged"));
    assert!(refusal(&wav(5_000_000, 2, &[0.0; 2])).contains("5000000 samples a second"));
}

#[test]
fn a_file_cut_anywhere_is_refused_or_shorter() {
    for (format, file) in BEEPS.into_iter().chain(PIPED) {
        let whole = Clip::decode(file).unwrap().samples.len();
        for length in (0..file.len()).step_by(37) {
            if let Ok(clip) = Clip::decode(&file[..length]) {
                assert!((1..=whole).contains(&clip.samples.len()), "{format} cut at {length}");
            }
        }
    }
}
