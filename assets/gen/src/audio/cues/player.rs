//! The player's body.

use super::*;

pub fn cues() -> Cues {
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
