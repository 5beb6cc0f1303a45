//! Each sound format, whole and damaged.

use cub3d_assets::Clip;

/// A quarter of a second of 440 Hz at half volume, in mono at 8 kHz.
const BEEPS: [(&str, &[u8]); 3] = [
    ("FLAC", include_bytes!("beeps/beep.flac")),
    ("MP3", include_bytes!("beeps/beep.mp3")),
    ("Ogg", include_bytes!("beeps/beep.ogg")),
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
        let waves = tenth_of_a_second.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0);
        assert!((43..=45).contains(&waves.count()), "{format}");
        let peak = tenth_of_a_second.iter().copied().fold(0.0, f32::max);
        assert!((peak - 0.5).abs() < 0.06, "{format}: {peak}");
    }
}

#[test]
fn a_wav_gives_its_samples_within_range() {
    let clip = Clip::decode(&wav(44_100, 4, &[0.25, f32::NAN, -9.0, f32::INFINITY])).unwrap();
    assert_eq!(
        clip,
        Clip { channels: 2, sample_rate: 44_100, samples: vec![0.25, 0.0, -1.0, 1.0] }
    );
}

#[test]
fn a_tiny_file_that_claims_hours_is_refused_for_its_length() {
    assert!(refusal(&wav(44_100, 1_000_000_000, &[0.0; 4096])).contains("over 256 MiB"));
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
    for (format, file) in BEEPS {
        let whole = Clip::decode(file).unwrap().samples.len();
        for length in (0..file.len()).step_by(37) {
            if let Ok(clip) = Clip::decode(&file[..length]) {
                assert!((1..=whole).contains(&clip.samples.len()), "{format} cut at {length}");
            }
        }
    }
}
