//! The sound of each event, and the few gestures that they are made of.

mod hive;
mod machines;
mod monsters;
mod pickups;
mod player;
mod station;
mod weapons;

use super::track::Track;
use super::voice::Wave::{Bell, Saw, Sine};
use super::voice::{Voice, Wave, noise, tone};

type Cues = Vec<(&'static str, Track)>;

pub fn all() -> Cues {
    let groups = [
        hive::cues,
        machines::cues,
        monsters::cues,
        pickups::cues,
        player::cues,
        station::cues,
        station::set_pieces,
        weapons::cues,
        weapons::heavy_guns,
    ];
    groups.into_iter().flat_map(|group| group()).collect()
}

fn thump(hz: i32, seconds: f64) -> Voice {
    tone(Sine, hz, hz / 4, seconds).drive(2)
}

fn click(hz: i32) -> Voice {
    noise(0.035).band(hz, hz)
}

fn clang(hz: i32, seconds: f64) -> Voice {
    tone(Bell, hz, hz, seconds)
}

/// A crack, a roar and a thump. The lower `hz` is, the bigger the gun.
fn blast(hz: i32, seconds: f64) -> Vec<Voice> {
    let roar = noise(seconds).low(hz * 30, hz * 2).drive(4);
    vec![noise(0.04).gain(0.9), roar, thump(hz, seconds * 0.55)]
}

/// A throat: a rough buzz through the two resonances of a vowel that closes.
fn cry(from_hz: i32, to_hz: i32, vowel_hz: i32, rasp: f64, seconds: f64) -> Vec<Voice> {
    let buzz = tone(Saw, from_hz, to_hz, seconds).swell(seconds * 0.15).flutter(37, rasp).drive(2);
    let breath = noise(seconds).swell(seconds * 0.1).band(vowel_hz * 3, vowel_hz).gain(rasp + 0.2);
    vec![
        buzz.band(vowel_hz, vowel_hz * 2 / 3),
        buzz.band(vowel_hz * 2, vowel_hz * 3 / 2).gain(0.6),
        breath,
    ]
}

fn chime(notes: &[i32], gap: f64, ring: f64) -> Vec<Voice> {
    let note = |(index, &hz): (i32, &i32)| {
        let start = f64::from(index) * gap;
        [
            tone(Sine, hz, hz, ring).at(start),
            tone(Sine, hz * 2, hz * 2, ring / 2.0).at(start).gain(0.3),
        ]
    };
    (0..).zip(notes).flat_map(note).collect()
}

fn with(mut voices: Vec<Voice>, more: &[Voice]) -> Vec<Voice> {
    voices.extend(more);
    voices
}

fn squelch() -> Voice {
    noise(0.18).band(1500, 300).flutter(50, 0.8)
}

/// A motor that loses its power.
fn wind_down(hz: i32, seconds: f64) -> Voice {
    tone(Saw, hz, hz / 12, seconds).swell(0.03).low(3000, 300).flutter(18, 0.5)
}

/// Lightning: a hiss that is torn to pieces.
fn crackle(hz: i32, seconds: f64) -> Voice {
    noise(seconds).band(hz, hz / 2).flutter(73, 1.0).drive(5)
}

/// A tone that grows until it is cut off.
fn rising(wave: Wave, from_hz: i32, to_hz: i32, seconds: f64) -> Voice {
    tone(wave, from_hz, to_hz, seconds).swell(seconds * 0.92)
}

/// The same voices, later.
fn after(seconds: f64, voices: Vec<Voice>) -> Vec<Voice> {
    voices.into_iter().map(|voice| voice.at(voice.start + seconds)).collect()
}

/// `count` copies of a voice, each `gap` after the last.
fn repeated(voice: Voice, count: i32, gap: f64) -> Vec<Voice> {
    (0..count).map(|copy| voice.at(voice.start + f64::from(copy) * gap)).collect()
}
