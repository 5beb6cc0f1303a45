//! The station's own machines, which have turned: servos, bells and horns.

use super::*;

pub fn cues() -> Cues {
    [sniper(), mender(), warden()].into_iter().flatten().collect()
}

fn servo(from_hz: i32, to_hz: i32, seconds: f64) -> Voice {
    tone(Saw, from_hz, to_hz, seconds).swell(seconds * 0.3).band(from_hz * 3, to_hz * 3)
}

fn sniper() -> Cues {
    let pip = |hz: i32| tone(Sine, hz, hz, 0.05).swell(0.006);
    // The pips come ever faster, so that the shot can be timed.
    let pips =
        [0.0, 0.3, 0.54, 0.72, 0.86, 0.96, 1.04, 1.1, 1.15].map(|it| pip(2637).at(it).gain(0.6));
    let whine = [
        tone(Sine, 520, 3100, 1.2).swell(0.04).gain(0.45),
        rising(Sine, 520, 3100, 1.2).gain(0.9),
        rising(Saw, 260, 1550, 1.2).low(1500, 4500).gain(0.3),
    ];
    let shot = [
        noise(0.03).gain(1.5),
        tone(Sine, 4200, 500, 0.11).drive(3),
        thump(260, 0.1),
        noise(0.35).band(3400, 1200).gain(0.7),
    ];
    let legs = [(0.3, 1180), (0.39, 890), (0.45, 1420)].map(|(it, hz)| clang(hz, 0.15).at(it));
    let failing = [tone(Sine, 2637, 200, 0.4).flutter(24, 0.6), crackle(5000, 0.15).gain(0.7)];
    vec![
        (
            "sniper-alert",
            Track::cue(0.5, with(repeated(pip(1976).at(0.2), 2, 0.09), &[servo(400, 820, 0.2)]))
                .middling(),
        ),
        ("sniper-wind-up", Track::cue(0.7, with(pips.into(), &whine)).middling()),
        ("sniper-attack", Track::bang(0.8, shot).middling()),
        (
            "sniper-hit",
            Track::cue(0.5, [clang(1320, 0.14), click(3800), servo(700, 480, 0.1)]).middling(),
        ),
        ("sniper-death", Track::cue(0.62, with(legs.into(), &failing)).middling()),
    ]
}

fn mender() -> Cues {
    let warble = |from: i32, to: i32, seconds| {
        tone(Sine, from, to, seconds).swell(seconds * 0.4).flutter(16, 0.25)
    };
    let bells = |notes: &[i32], gap: f64| -> Vec<Voice> {
        (0..).zip(notes).map(|(index, &hz)| clang(hz, 0.24).at(f64::from(index) * gap)).collect()
    };
    let mending =
        [warble(740, 1480, 0.42), warble(1109, 2217, 0.42).gain(0.6), clang(1480, 0.15).at(0.3)];
    let drop =
        [thump(200, 0.1).at(0.48), click(2800).at(0.48).gain(2.0), warble(740, 150, 0.5).gain(0.4)];
    vec![
        ("mender-alert", Track::cue(0.45, bells(&[1109, 740, 1480], 0.09)).middling()),
        ("mender-attack", Track::cue(0.45, mending).middling()),
        ("mender-hit", Track::cue(0.5, with(bells(&[988, 1047], 0.02), &[click(3000)])).middling()),
        (
            "mender-death",
            Track::cue(0.6, with(bells(&[1480, 1075, 760, 505], 0.1), &drop)).middling(),
        ),
    ]
}

fn warden() -> Cues {
    let horn = |hz: i32, seconds| {
        [hz, hz * 3 / 2].map(|hz| tone(Saw, hz, hz, seconds).swell(0.05).low(1800, 600).drive(5))
    };
    let alert = [horn(82, 0.35).into(), after(0.32, horn(62, 0.8).into()), vec![clang(124, 0.4)]];
    // A latch, then a turbine, with a ratchet's clanks.
    let turbine = [
        thump(150, 0.12),
        rising(Saw, 70, 420, 0.8).low(600, 3600).drive(4),
        tone(Saw, 140, 840, 0.8).swell(0.45).band(700, 2500).gain(0.7),
    ];
    let ratchet = repeated(clang(466, 0.09).gain(0.9), 6, 0.13);
    let cannon = with(blast(110, 0.36), &[clang(196, 0.2).gain(0.8), click(900).at(0.2).gain(2.0)]);
    let piston = noise(0.16).swell(0.03).band(3800, 2400).at(0.14).gain(0.25);
    let stomp = [
        thump(90, 0.7).gain(1.6),
        clang(92, 0.6),
        noise(0.08).low(4000, 800).drive(4),
        noise(0.8).low(420, 60).flutter(15, 0.6).drive(7).gain(0.8),
    ];
    let wreck =
        [wind_down(330, 1.2), crackle(3600, 0.5).at(0.15).gain(0.5), clang(110, 0.6).at(0.95)];
    let death =
        [blast(170, 0.35), after(0.4, blast(130, 0.4)), after(0.9, blast(70, 0.9)), wreck.into()];
    vec![
        ("warden-alert", Track::bang(0.8, alert.concat()).deep()),
        ("warden-wind-up", Track::bang(0.78, with(ratchet, &turbine)).deep()),
        ("warden-attack", Track::bang(0.82, cannon).deep()),
        (
            "warden-hit",
            Track::cue(0.6, [clang(147, 0.25), clang(389, 0.16).gain(0.8), click(1900).gain(2.0)])
                .deep(),
        ),
        ("warden-death", Track::bang(0.89, death.concat()).deep()),
        (
            "warden-step",
            Track::cue(
                0.62,
                [
                    thump(78, 0.26),
                    clang(117, 0.28).gain(0.8),
                    piston,
                    servo(150, 210, 0.18).at(0.1).gain(0.3),
                ],
            )
            .deep(),
        ),
        ("warden-stomp", Track::bang(0.89, stomp).deep()),
    ]
}
