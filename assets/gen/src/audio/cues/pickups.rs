//! Taking things.

use super::*;

pub fn cues() -> Cues {
    let hiss = noise(0.2).swell(0.03).band(5000, 3000).gain(0.3);
    let charge = tone(Saw, 110, 440, 0.35).swell(0.2).low(500, 3000).gain(0.6);
    let rack =
        [click(1100), thump(220, 0.1), click(2000).at(0.13), clang(520, 0.2).at(0.13).gain(0.5)];
    let power_chord = [110, 165, 220]
        .map(|hz| tone(Saw, hz, hz, 0.55).low(4000, 700).drive(5).at(0.18).gain(0.6));
    let rev = [rising(Saw, 55, 220, 0.2).low(600, 3000).drive(3), thump(160, 0.25).at(0.18)];
    let dome = [392, 494, 587, 784]
        .map(|hz| tone(Sine, hz, hz, 0.7).swell(0.12).flutter(hz / 20, 0.15).gain(0.3));
    let draught = [
        noise(0.3).swell(0.25).band(400, 2600).flutter(22, 0.8),
        rising(Sine, 233, 622, 0.32).flutter(14, 0.6).gain(0.4),
        thump(150, 0.14).at(0.33),
        thump(120, 0.18).at(0.5),
    ];
    vec![
        ("overdrive", Track::bang(0.65, with(power_chord.into(), &rev)).middling()),
        (
            "shield",
            Track::cue(0.6, with(dome.into(), &[clang(784, 0.5), clang(196, 0.3)])).middling(),
        ),
        (
            "leech",
            Track::cue(0.6, with(after(0.33, chime(&[622, 932], 0.17, 0.2)), &draught)).deep(),
        ),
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
