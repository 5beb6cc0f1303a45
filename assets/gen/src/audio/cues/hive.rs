//! The hive's own creatures: throats, wings and chitin.

use super::*;

pub fn cues() -> Cues {
    [mite(), stalker(), ram(), queen()].into_iter().flatten().collect()
}

/// Quiet and brief, since they come in swarms.
fn mite() -> Cues {
    let wings = |from: i32, to: i32, seconds| {
        tone(Saw, from, to, seconds).swell(seconds * 0.25).band(2600, 3000).flutter(26, 0.35)
    };
    let pop = [tone(Sine, 1100, 200, 0.05), noise(0.09).band(3000, 900).flutter(80, 0.8)];
    vec![
        ("mite-alert", Track::cue(0.3, [wings(380, 560, 0.3), wings(397, 590, 0.3)]).middling()),
        (
            "mite-attack",
            Track::cue(0.35, [wings(520, 900, 0.1), click(4200).at(0.08).gain(2.0)]).middling(),
        ),
        (
            "mite-hit",
            Track::cue(0.3, [tone(Sine, 2900, 2100, 0.07).flutter(90, 0.5), click(3000)])
                .middling(),
        ),
        (
            "mite-death",
            Track::cue(0.38, with(pop.into(), &[wings(700, 170, 0.2).gain(0.7)])).middling(),
        ),
    ]
}

fn stalker() -> Cues {
    let hiss = |from: i32, to: i32, seconds| {
        noise(seconds).swell(seconds * 0.25).band(from, to).flutter(31, 0.3)
    };
    let rattle = |count, gap| repeated(click(2300).gain(1.6), count, gap);
    let scythe = noise(0.11).swell(0.07).band(1200, 6000);
    let slashes = with(repeated(scythe, 2, 0.12), &[clang(2100, 0.1).at(0.2).gain(0.25)]);
    let shriek =
        |from, to, seconds| with(cry(from, to, 2500, 0.45, seconds), &[click(1700).gain(3.0)]);
    let death =
        [shriek(1500, 420, 0.4), vec![hiss(5000, 1500, 0.55)], after(0.35, rattle(3, 0.08))];
    vec![
        (
            "stalker-alert",
            Track::cue(0.55, with(rattle(5, 0.04), &[hiss(3200, 5600, 0.45).at(0.1)])).middling(),
        ),
        ("stalker-attack", Track::cue(0.6, slashes).middling()),
        ("stalker-hit", Track::cue(0.5, shriek(1350, 1050, 0.13)).middling()),
        ("stalker-death", Track::cue(0.62, death.concat()).middling()),
        (
            "stalker-step",
            Track::cue(0.2, [click(5000), click(1900).at(0.035).gain(0.6)]).middling(),
        ),
    ]
}

fn ram() -> Cues {
    let snort = noise(0.12).swell(0.02).band(1100, 500).flutter(55, 0.8).drive(4);
    let bellow = |from, to, seconds| {
        with(
            cry(from, to, 520, 0.3, seconds),
            &[tone(Saw, from, to, seconds).swell(seconds * 0.2).low(300, 300).gain(0.6)],
        )
    };
    // Two snorts, and a bellow that is loudest as it charges.
    let wind_up = [
        rising(Saw, 80, 190, 0.44).band(400, 900).flutter(33, 0.3).drive(5).at(0.26),
        tone(Saw, 80, 190, 0.44).swell(0.25).low(500, 900).drive(2).at(0.26).gain(0.7),
    ];
    let crash =
        [thump(120, 0.3).gain(1.4), noise(0.2).low(2600, 300).drive(5), click(800).gain(3.0)];
    let fall = [thump(85, 0.3).at(0.55).gain(1.5), noise(0.2).low(900, 150).drive(3).at(0.55)];
    let hooves = [thump(105, 0.12), click(600).gain(2.5), thump(90, 0.1).at(0.08).gain(0.7)];
    vec![
        ("ram-alert", Track::cue(0.72, with(after(0.1, bellow(118, 84, 0.5)), &[snort])).deep()),
        ("ram-wind-up", Track::bang(0.8, with(repeated(snort, 2, 0.15), &wind_up)).deep()),
        ("ram-attack", Track::bang(0.82, crash).deep()),
        ("ram-hit", Track::cue(0.6, with(bellow(140, 95, 0.18), &[thump(170, 0.08)])).deep()),
        ("ram-death", Track::cue(0.8, with(bellow(165, 44, 0.7), &fall)).deep()),
        ("ram-step", Track::cue(0.45, hooves).deep()),
    ]
}

fn queen() -> Cues {
    // Three throats: a growl, and two screams a tritone apart.
    let voice = |from: i32, to: i32, seconds| {
        let scream = |share: i32| cry(from * share / 10, to * share / 10, 1700, 0.22, seconds);
        [scream(10), scream(14), cry(from / 9, to / 9, 380, 0.6, seconds)].concat()
    };
    let jaws = repeated(click(1300).gain(3.0), 5, 0.05);
    // A gurgle that climbs her throat, under a scream that climbs with it.
    let wind_up = [
        noise(0.8).swell(0.55).band(250, 2200).flutter(17, 0.9).drive(3),
        rising(Saw, 330, 990, 0.8).band(900, 2600).flutter(17, 0.3).drive(2),
        tone(Saw, 58, 116, 0.8).swell(0.3).low(500, 900).flutter(17, 0.4).gain(0.6),
    ];
    let spit =
        [thump(190, 0.15), noise(0.32).swell(0.03).band(700, 3600).flutter(42, 0.8).drive(3)];
    let burst = [
        thump(70, 0.5).at(1.3).gain(2.5),
        noise(0.5).low(2000, 120).flutter(23, 0.8).drive(4).at(1.3),
    ];
    let death = [voice(620, 880, 0.5), after(0.35, voice(820, 170, 1.15)), burst.into()];
    let step = [
        thump(62, 0.26),
        click(1100).gain(2.0),
        click(800).at(0.07).gain(2.0),
        click(1400).at(0.12),
    ];
    let bubble = |hz: i32, start| tone(Sine, hz, hz * 2, 0.05).at(start).gain(0.4);
    let acid = [
        squelch().gain(2.0),
        noise(0.3).swell(0.05).band(5200, 4200).gain(0.4),
        bubble(420, 0.08),
        bubble(610, 0.15),
        bubble(500, 0.23),
    ];
    vec![
        (
            "queen-alert",
            Track::bang(0.85, [jaws.clone(), after(0.15, voice(440, 640, 1.1))].concat()).deep(),
        ),
        ("queen-wind-up", Track::bang(0.8, with(jaws, &wind_up)).deep()),
        ("queen-attack", Track::bang(0.75, with(cry(150, 90, 700, 0.7, 0.2), &spit)).deep()),
        ("queen-hit", Track::cue(0.65, with(voice(700, 520, 0.22), &[squelch()])).deep()),
        ("queen-death", Track::bang(0.89, death.concat()).deep()),
        ("queen-step", Track::cue(0.55, step).deep()),
        ("spit-burst", Track::cue(0.5, acid).middling()),
    ]
}
