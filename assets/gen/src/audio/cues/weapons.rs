//! Weapons, and what their shots hit.

use super::*;

pub fn cues() -> Cues {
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

pub fn heavy_guns() -> Cues {
    // A hollow knock from the tube, and the motor tearing away.
    let launch = [
        thump(170, 0.2).gain(1.4),
        noise(0.05).low(5000, 1500),
        noise(0.14).band(420, 240).drive(6),
        noise(0.6).swell(0.09).band(3200, 500).flutter(47, 0.3).drive(3).gain(0.55),
        noise(0.5).swell(0.05).low(600, 150).drive(4).gain(0.5),
    ];
    let debris = [(0.3, 1900), (0.41, 1200), (0.47, 2600), (0.6, 1500)];
    let burst = [
        blast(120, 0.8),
        vec![thump(75, 0.55).gain(1.3).at(0.03), noise(0.2).band(2600, 700).drive(6)],
        debris.map(|(start, hz)| click(hz).at(start).gain(0.9)).into(),
    ];
    // A whip's crack that dives, and rails that ring after it.
    let rail = [
        noise(0.05).gain(1.2),
        tone(Saw, 5200, 140, 0.2).drive(3),
        thump(130, 0.35).gain(1.2),
        tone(Bell, 1245, 1175, 0.8).swell(0.02).gain(0.25),
        tone(Saw, 311, 147, 0.7).swell(0.02).band(4200, 500).flutter(29, 0.4).gain(0.6),
        tone(Saw, 315, 150, 0.7).band(2800, 350).gain(0.7),
    ];
    let ping = [click(4600).gain(2.0), tone(Bell, 2350, 1900, 0.24).gain(0.7), thump(300, 0.07)];
    // It holds its level, so that four in a second join into one buzz.
    let mains = tone(Saw, 124, 104, 0.27).swell(0.015).drive(4);
    let arc = [
        mains.band(2400, 1100).flutter(31, 0.5),
        mains.low(500, 400).gain(0.45),
        crackle(6000, 0.25).gain(0.6),
        crackle(4200, 0.1).at(0.13).gain(0.4),
    ];
    let fizz = [crackle(7000, 0.17), tone(Saw, 2600, 700, 0.07).flutter(190, 0.9).gain(0.7)];
    vec![
        ("launcher", Track::bang(0.82, launch).middling()),
        ("rocket-burst", Track::bang(0.89, burst.concat()).middling()),
        ("railgun", Track::bang(0.85, rail)),
        ("rail-burst", Track::cue(0.55, ping)),
        ("arc", Track::bang(0.55, arc)),
        ("arc-burst", Track::cue(0.45, fizz)),
    ]
}
