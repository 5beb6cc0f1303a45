//! The sound of each event.

use super::track::Track;
use super::voice::Wave::{Bell, Saw, Sine};
use super::voice::{Voice, noise, tone};

type Cues = Vec<(&'static str, Track)>;

pub fn all() -> Cues {
    [weapons(), pickups(), station(), player(), monsters()].into_iter().flatten().collect()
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

fn weapons() -> Cues {
    let pump = [
        click(1500).at(0.42),
        noise(0.1).swell(0.05).band(900, 1600).at(0.44).gain(0.3),
        click(2400).at(0.57),
    ];
    let ricochet = |hz: i32, seconds| {
        let whine = tone(Sine, hz, hz * 4 / 9, seconds).flutter(70, 0.2).gain(0.3);
        Track::cue(0.35, [click(hz * 7 / 8), whine])
    };
    let swish = noise(0.22).swell(0.08).band(700, 4200);
    let zap = tone(Saw, 900, 70, 0.45).low(5000, 400).flutter(45, 0.5).drive(3);
    vec![
        ("pistol", Track::bang(0.75, with(blast(240, 0.28), &[click(3200).at(0.09).gain(0.4)]))),
        ("scatter", Track::bang(0.85, with(blast(140, 0.6), &pump))),
        ("rapid", Track::bang(0.6, with(blast(310, 0.14), &[clang(820, 0.06).gain(0.4)]))),
        (
            "blade",
            Track::cue(
                0.5,
                [swish, tone(Saw, 190, 120, 0.25).swell(0.08).low(1500, 500).gain(0.25)],
            ),
        ),
        (
            "empty",
            Track::cue(0.35, [click(2600), click(1500).at(0.07), clang(1200, 0.05).gain(0.2)]),
        ),
        ("plasma", Track::bang(0.75, [zap, thump(150, 0.3), noise(0.4).band(4000, 900).gain(0.5)])),
        (
            "explosion",
            Track::bang(
                0.89,
                with(blast(90, 1.1), &[noise(1.2).low(300, 60).drive(6).flutter(13, 0.4)]),
            ),
        ),
        (
            "reload",
            Track::cue(
                0.45,
                [click(1500), click(900).at(0.16), thump(240, 0.08).at(0.3), click(2400).at(0.32)],
            ),
        ),
        ("blade-wall", Track::cue(0.4, [click(3600), clang(1750, 0.22).gain(0.6)])),
        ("barrel-hit", Track::cue(0.5, [click(1400), clang(175, 0.3), clang(410, 0.14).gain(0.4)])),
        (
            "bolt-burst",
            Track::cue(0.55, [thump(200, 0.14), noise(0.3).band(5200, 1400).flutter(60, 0.7)]),
        ),
        (
            "fireball-burst",
            Track::cue(0.45, [thump(120, 0.16), noise(0.26).low(2200, 240).drive(3)]),
        ),
        ("ricochet-1", ricochet(3400, 0.2)),
        ("ricochet-2", ricochet(2500, 0.13)),
        ("ricochet-3", ricochet(4300, 0.06)),
    ]
}

fn pickups() -> Cues {
    let hiss = noise(0.2).swell(0.03).band(5000, 3000).gain(0.3);
    let charge = tone(Saw, 110, 440, 0.35).swell(0.2).low(500, 3000).gain(0.6);
    let rack =
        [click(1100), thump(220, 0.1), click(2000).at(0.13), clang(520, 0.2).at(0.13).gain(0.5)];
    vec![
        ("health", Track::cue(0.45, with(chime(&[523, 659, 784], 0.07, 0.25), &[hiss]))),
        (
            "ammo",
            Track::cue(
                0.45,
                [click(1800), click(2700).at(0.06), clang(1400, 0.12).at(0.1).gain(0.3)],
            ),
        ),
        ("armor", Track::cue(0.5, [clang(260, 0.25), charge, click(1200).at(0.3)])),
        ("treasure", Track::cue(0.45, chime(&[1047, 1319, 1568, 2093], 0.055, 0.3))),
        ("master-core", Track::cue(0.5, chime(&[523, 784, 1047, 1319, 1568, 2093], 0.07, 0.4))),
        ("key", Track::cue(0.45, chime(&[880, 587, 1175], 0.1, 0.2))),
        ("weapon", Track::cue(0.6, with(chime(&[196, 294], 0.13, 0.3), &rack))),
    ]
}

fn station() -> Cues {
    let motor = |from, to, seconds| {
        tone(Saw, from, to, seconds).swell(0.12).low(700, 900).flutter(24, 0.2).gain(0.5)
    };
    let air = noise(0.45).swell(0.03).band(5500, 2200).gain(0.5);
    let grind = noise(1.1).swell(0.2).low(350, 220).flutter(11, 0.5).drive(4);
    let buzz = tone(Saw, 140, 140, 0.14).swell(0.01).low(1400, 1400);
    vec![
        (
            "door-open",
            Track::cue(0.5, [click(900), thump(130, 0.12).gain(0.6), air, motor(70, 120, 0.6)]),
        ),
        (
            "door-close",
            Track::cue(
                0.55,
                [thump(120, 0.25), clang(240, 0.3).gain(0.8), click(900).gain(4.0), air.gain(0.1)],
            ),
        ),
        ("door-locked", Track::cue(0.4, [buzz, buzz.at(0.17)])),
        (
            "door-unlock",
            Track::cue(
                0.55,
                with(
                    chime(&[660, 990], 0.08, 0.12),
                    &[clang(190, 0.25).at(0.16), air.at(0.2), motor(55, 95, 0.6).at(0.2)],
                ),
            ),
        ),
        (
            "switch-on",
            Track::cue(
                0.55,
                with(chime(&[660, 880], 0.07, 0.12), &[click(1100).gain(3.0), thump(170, 0.1)]),
            ),
        ),
        ("switch-off", Track::cue(0.4, [click(800).gain(3.0), thump(130, 0.1)])),
        (
            "trigger",
            Track::cue(0.4, [click(700).gain(2.0), thump(110, 0.12), click(1500).at(0.09)]),
        ),
        ("wall-move", Track::cue(0.55, [thump(90, 0.2), grind, motor(45, 60, 1.0)])),
        (
            "teleport",
            Track::cue(
                0.5,
                [tone(Sine, 1800, 220, 0.45).swell(0.03).flutter(40, 0.6), air.gain(0.4)],
            ),
        ),
        ("secret", Track::cue(0.55, with(chime(&[392, 466, 587, 784], 0.16, 0.5), &[grind]))),
        ("elevator", Track::cue(0.5, with(chime(&[784, 622], 0.25, 0.6), &[motor(50, 110, 0.9)]))),
    ]
}

fn player() -> Cues {
    let step = |hz: i32| {
        Track::cue(
            0.25,
            [
                thump(hz, 0.08).gain(0.4),
                click(hz * 8).gain(2.0),
                click(hz * 13).at(0.03),
                clang(hz * 4, 0.1).gain(0.15),
            ],
        )
    };
    let hurt =
        |hz: i32| Track::cue(0.6, with(cry(hz, hz * 2 / 3, 640, 0.15, 0.22), &[thump(160, 0.1)]));
    let collapse = [thump(110, 0.25).at(0.55), clang(210, 0.25).at(0.57).gain(0.5)];
    vec![
        ("step-1", step(130)),
        ("step-2", step(150)),
        ("step-3", step(115)),
        (
            "bump",
            Track::cue(0.25, [thump(140, 0.12).gain(0.5), noise(0.1).low(1400, 300).gain(2.0)]),
        ),
        (
            "respawn",
            Track::cue(
                0.45,
                [
                    tone(Sine, 180, 1400, 0.4).swell(0.15).flutter(28, 0.5),
                    noise(0.4).swell(0.2).band(1500, 6000).gain(0.4),
                ],
            ),
        ),
        ("player-hit-1", hurt(150)),
        ("player-hit-2", hurt(178)),
        ("player-death", Track::cue(0.7, with(cry(190, 70, 760, 0.25, 0.75), &collapse))),
    ]
}

fn monsters() -> Cues {
    let squelch = noise(0.18).band(1500, 300).flutter(50, 0.8);
    let bleep = |hz: i32, start| {
        tone(Saw, hz, hz, 0.11).swell(0.01).band(1300, 900).flutter(60, 0.5).at(start)
    };
    let wind_down = |hz: i32, seconds| {
        tone(Saw, hz, hz / 12, seconds).swell(0.03).low(3000, 300).flutter(18, 0.5)
    };
    let snap = [click(2200).at(0.14).gain(2.0), thump(260, 0.08).at(0.14)];
    vec![
        ("biter-step", Track::cue(0.25, [click(3400), click(2600).at(0.05), click(3900).at(0.11)])),
        ("gunner-step", Track::cue(0.25, [click(1700), clang(720, 0.1).gain(0.4)])),
        ("heavy-step", Track::cue(0.45, [thump(95, 0.2), clang(160, 0.18).gain(0.5), click(700)])),
        ("boss-step", Track::cue(0.55, [thump(70, 0.28), click(500).gain(2.0), squelch.gain(0.4)])),
        ("biter-alert", Track::cue(0.6, cry(420, 680, 1500, 0.6, 0.45))),
        ("biter-attack", Track::cue(0.6, with(cry(200, 320, 900, 0.7, 0.16), &snap))),
        ("biter-hit", Track::cue(0.55, with(cry(800, 560, 1700, 0.3, 0.14), &[squelch]))),
        (
            "biter-death",
            Track::cue(0.65, with(cry(760, 150, 1400, 0.6, 0.55), &[squelch.at(0.42)])),
        ),
        ("gunner-alert", Track::cue(0.55, [bleep(220, 0.0), bleep(165, 0.12), bleep(330, 0.24)])),
        (
            "gunner-attack",
            Track::bang(0.65, with(blast(200, 0.22), &[tone(Saw, 2200, 300, 0.16).gain(0.7)])),
        ),
        (
            "gunner-hit",
            Track::cue(0.55, [clang(610, 0.18), click(2400), bleep(140, 0.02).gain(0.5)]),
        ),
        (
            "gunner-death",
            Track::cue(
                0.65,
                [wind_down(700, 0.6), squelch, clang(330, 0.3).at(0.45), thump(130, 0.2).at(0.5)],
            ),
        ),
        ("heavy-alert", Track::cue(0.7, cry(70, 95, 420, 0.5, 0.7))),
        ("heavy-hit", Track::cue(0.6, [clang(230, 0.28), thump(140, 0.12), click(1300)])),
        (
            "heavy-death",
            Track::cue(
                0.8,
                with(
                    cry(110, 40, 460, 0.6, 0.8),
                    &[thump(90, 0.4).at(0.55), clang(140, 0.4).at(0.55)],
                ),
            ),
        ),
        (
            "boss-alert",
            Track::cue(0.85, [cry(52, 78, 360, 0.7, 1.2), cry(240, 150, 1100, 0.5, 1.0)].concat()),
        ),
        ("boss-attack", Track::bang(0.75, with(blast(160, 0.2), &[clang(300, 0.1).gain(0.6)]))),
        ("boss-hit", Track::cue(0.65, with(cry(120, 80, 520, 0.6, 0.25), &[squelch]))),
        (
            "boss-death",
            Track::bang(
                0.89,
                [cry(260, 36, 800, 0.7, 1.5), blast(80, 1.6), vec![wind_down(500, 1.4)]].concat(),
            ),
        ),
    ]
}
