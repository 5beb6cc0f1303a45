//! The biter, the gunner, the heavy and the boss.

use super::*;

pub fn cues() -> Cues {
    let squelch = squelch();
    let bleep = |hz: i32, start| {
        tone(Saw, hz, hz, 0.11).swell(0.01).band(1300, 900).flutter(60, 0.5).at(start)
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
