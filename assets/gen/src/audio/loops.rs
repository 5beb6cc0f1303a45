//! Short, quiet loops that a map may name: four chords each, with a bass line or bells over them.

use super::track::Track;
use super::voice::Wave::{Bell, Saw, Sine};
use super::voice::{Voice, noise, tone};

/// Three notes, in semitones above the A at 110 Hz.
type Chord = [i32; 3];

pub fn all() -> Vec<(&'static str, Track)> {
    vec![
        ("music-calm", piece(3.2, [[3, 10, 19], [0, 7, 15], [-4, 3, 12], [-2, 5, 14]], calm)),
        ("music-tense", piece(3.2, [[-7, 0, 8], [-7, 1, 8], [-9, -2, 7], [-11, 1, 5]], tense)),
        ("music-fight", piece(2.8, [[-5, 2, 10], [-5, 3, 10], [-7, 0, 9], [-9, 3, 7]], fight)),
        ("music-labs", piece(3.0, [[0, 7, 14], [0, 8, 15], [-2, 5, 14], [-4, 3, 14]], labs)),
        (
            "music-reactor",
            piece(2.6, [[-10, -3, 5], [-10, -2, 5], [-12, -5, 4], [-9, -3, 6]], reactor),
        ),
        ("music-hive", piece(3.4, [[-8, -2, 5], [-9, -3, 4], [-8, -1, 5], [-11, -5, 2]], hive)),
        ("music-campus", piece(3.0, [[3, 10, 19], [-2, 10, 14], [0, 7, 15], [-4, 8, 12]], campus)),
    ]
}

fn hertz(note: i32) -> f64 {
    110.0 * libm::exp2(f64::from(note) / 12.0)
}

/// `part` gives what plays on each of a bar's sixteen steps.
fn piece(bar_seconds: f64, chords: [Chord; 4], part: fn(Chord, usize) -> Vec<Voice>) -> Track {
    let mut voices = Vec::new();
    for (bar, chord) in chords.into_iter().enumerate() {
        let start = bar as f64 * bar_seconds;
        // Two saws a little apart beat against each other.
        for hz in chord.map(hertz).into_iter().flat_map(|hz| [hz * 0.997, hz * 1.003]) {
            let pad = tone(Saw, hz, hz, bar_seconds * 1.7).swell(bar_seconds * 0.5);
            voices.push(pad.low(900, 350).gain(0.09).at(start));
        }
        for step in 0..16 {
            let time = start + step as f64 * bar_seconds / 16.0;
            voices.extend(part(chord, step).into_iter().map(|voice| voice.at(time)));
        }
    }
    Track::music(bar_seconds * 4.0, voices)
}

fn calm(chord: Chord, step: usize) -> Vec<Voice> {
    let Some(place) = [0, 3, 6, 8, 11, 14].iter().position(|&beat| beat == step) else {
        return Vec::new();
    };
    let hz = hertz(chord[[0, 1, 2, 1, 2, 0][place]] + if place == 5 { 24 } else { 12 });
    vec![tone(Sine, hz, hz, 1.4).gain(0.28), tone(Sine, hz * 2.0, hz * 2.0, 0.4).gain(0.06)]
}

fn bass(note: i32, gain: f64) -> Voice {
    tone(Saw, hertz(note), hertz(note), 0.35).low(900, 120).gain(gain)
}

fn tense(chord: Chord, step: usize) -> Vec<Voice> {
    let bell = hertz(chord[2] + 12);
    match step {
        0 | 1 | 8 | 9 => vec![tone(Sine, 90, 38, 0.3).gain(0.55)],
        3 | 6 | 11 | 14 => vec![bass(chord[0], 0.4)],
        4 => vec![tone(Bell, bell, bell, 2.5).gain(0.16)],
        12 => vec![noise(1.0).swell(0.7).band(700, 2400).gain(0.04)],
        _ => Vec::new(),
    }
}

fn fight(chord: Chord, step: usize) -> Vec<Voice> {
    let note =
        [chord[0], chord[0], chord[0] + 12, chord[0], chord[1], chord[0], chord[2], chord[0]];
    let drum = match step % 8 {
        0 | 3 | 4 => tone(Sine, 130, 38, 0.22).gain(0.7),
        2 | 6 => noise(0.18).band(1800, 1100).gain(0.35),
        _ => noise(0.05).band(4200, 4200).gain(0.14),
    };
    vec![bass(note[step % 8], 0.5), drum]
}

/// Instruments that nobody switched off.
fn labs(chord: Chord, step: usize) -> Vec<Voice> {
    let bleep = |note: i32, gain| tone(Sine, hertz(note + 24), hertz(note + 24), 0.12).gain(gain);
    match step {
        0 | 10 => vec![bass(chord[0] - 12, 0.45)],
        2 | 3 | 7 | 12 | 13 | 15 => {
            vec![bleep(chord[step % 3], 0.14), bleep(chord[step % 3], 0.05).at(0.28)]
        }
        _ => Vec::new(),
    }
}

/// Pumps, steam and a hammer far off.
fn reactor(chord: Chord, step: usize) -> Vec<Voice> {
    let pump = bass(chord[0], if step.is_multiple_of(4) { 0.55 } else { 0.22 });
    match step {
        4 | 12 => vec![pump, tone(Bell, 147, 147, 0.6).gain(0.25)],
        7 | 15 => vec![noise(0.45).swell(0.2).band(3600, 2200).gain(0.1)],
        _ if step.is_multiple_of(2) => vec![pump],
        _ => Vec::new(),
    }
}

/// A heart, slow breath, and something that wails.
fn hive(chord: Chord, step: usize) -> Vec<Voice> {
    let wail = hertz(chord[2] + 12);
    match step {
        0 | 8 => {
            vec![tone(Sine, 75, 32, 0.35).gain(0.7), tone(Sine, 65, 30, 0.3).at(0.26).gain(0.5)]
        }
        2 => vec![noise(2.0).swell(1.0).band(420, 900).flutter(9, 0.5).gain(0.12)],
        10 => vec![tone(Sine, wail * 1.03, wail * 0.94, 1.8).swell(0.6).flutter(6, 0.4).gain(0.1)],
        _ => Vec::new(),
    }
}

/// A plucked arpeggio, and a bird.
fn campus(chord: Chord, step: usize) -> Vec<Voice> {
    let hz = hertz(chord[[0, 1, 2, 1][step / 2 % 4]] + 12);
    let chirp = tone(Sine, 2600, 3400, 0.07).swell(0.02).gain(0.04);
    match step {
        11 if chord[0] >= 0 => vec![chirp, chirp.at(0.11), chirp.at(0.2)],
        _ if step.is_multiple_of(2) => vec![tone(Saw, hz, hz, 0.7).low(2200, 300).gain(0.2)],
        _ => Vec::new(),
    }
}
