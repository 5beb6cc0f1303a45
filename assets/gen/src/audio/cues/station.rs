//! The station's doors, switches and alarms.

use super::*;

pub fn cues() -> Cues {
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

pub fn set_pieces() -> Cues {
    let horn = |hz: i32| tone(Saw, hz, hz * 4 / 3, 0.62).swell(0.1);
    let klaxon = [horn(311).band(900, 1500), horn(370).low(2400, 2400).gain(0.5)];
    let quake = noise(2.42).swell(0.6).low(190, 70).flutter(7, 0.5).drive(9);
    let groan = |hz: i32, start| {
        tone(Saw, hz, hz * 3 / 4, 1.1)
            .swell(0.4)
            .band(520, 300)
            .flutter(21, 0.3)
            .at(start)
            .gain(0.5)
    };
    let rumble = [
        quake,
        tone(Sine, 52, 38, 2.4).swell(0.7).drive(2).gain(0.4),
        groan(87, 0.3),
        groan(65, 1.15),
        thump(100, 0.5).gain(0.7),
        thump(80, 0.6).at(1.2).gain(0.7),
        clang(131, 0.7).at(1.2).gain(0.4),
    ];
    let radio =
        [click(1800).gain(2.0), noise(0.13).swell(0.01).band(2300, 1900).drive(5).gain(0.7)];
    let breaker = |start| vec![thump(140, 0.2).at(start), click(1000).at(start).gain(3.0)];
    let dying = [
        tone(Saw, 120, 24, 1.42).swell(0.03).low(1600, 120).drive(2).gain(0.6),
        tone(Sine, 1500, 70, 1.4).swell(0.03).gain(0.3),
        crackle(3500, 0.2).gain(0.4),
    ];
    let waking = [
        tone(Saw, 28, 120, 1.1).swell(0.9).low(150, 1500).drive(2).gain(0.5),
        tone(Sine, 90, 1320, 1.05).swell(0.85).gain(0.22),
        tone(Saw, 120, 120, 0.47).swell(0.05).low(1200, 500).at(0.95).gain(0.5),
    ];
    let lit = after(1.0, chime(&[660, 990], 0.1, 0.3));
    vec![
        ("alarm", Track::cue(0.7, klaxon.map(|it| repeated(it, 3, 0.65)).concat()).deep()),
        ("rumble", Track::bang(0.8, rumble).deep()),
        (
            "radio",
            Track::cue(0.4, with(after(0.14, chime(&[1568, 2093], 0.06, 0.09)), &radio)).middling(),
        ),
        ("power-down", Track::cue(0.7, with(breaker(0.0), &dying)).deep()),
        (
            "power-on",
            Track::cue(0.7, [breaker(0.0), breaker(0.95), waking.into(), lit].concat()).deep(),
        ),
    ]
}
