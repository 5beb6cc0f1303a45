//! Walls that stand still.

use super::surface;
use super::trim::{backing, bolt, edging, growth, louvre, plate, posts, wainscot};
use crate::catalogue::Catalogue;
use crate::studio::noise::random;
use crate::studio::paint::*;
use crate::studio::{Model, at, v};

type Wall = (&'static str, fn(&mut Model));

pub fn list(catalogue: &mut Catalogue) {
    let solid: [Wall; 13] = [
        ("panel", panel),
        ("secret", secret),
        ("cabin", cabin),
        ("emblem", emblem),
        ("pipes", pipes),
        ("vent", vent),
        ("brace", brace),
        ("lamp", lamp),
        ("lockers", lockers),
        ("hazard", hazard),
        ("overrun", overrun),
        ("garden", garden),
        ("cargo", cargo),
    ];
    for (name, build) in solid {
        surface(catalogue, &format!("walls/{name}"), move |m| {
            backing(m, 8, IRON.times(0.6));
            build(m);
        });
    }
    surface(catalogue, "walls/glass", glass);
    surface(catalogue, "walls/grille", grille);
    let notices = [
        ("move", ["WASD", "MOVE", "MOUSE", "LOOK"]),
        ("use", ["E", "OPEN", "SHIFT", "RUN"]),
        ("fight", ["CLICK", "FIRE", "1 2 3 4", "WEAPON"]),
        ("match", ["ESC", "HOST A GAME", "T", "CHAT"]),
    ];
    for (name, lines) in notices {
        surface(catalogue, &format!("walls/notice-{name}"), move |m| notice(m, lines));
    }
}

fn panel(m: &mut Model) {
    plate(m, (-32, 20), (64, 68), STEEL);
    plate(m, (32, 20), (64, 68), STEEL.times(0.85));
    plate(m, (0, -35), (128, 28), SLATE);
    m.rod((-70, -17.5, -1), (70, -17.5, -1), 2, COPPER);
    m.frame((-32, 20, 2), (38, 42, 2), 2, STEEL);
    louvre(m, (32, 32), (30, 18), STEEL.times(0.7));
    m.block((24, 4, 2), (14, 6, 0.6), 0, IVORY);
    edging(m);
}

/// A sharp eye tells it from `panel` by its lamp and its scratches.
fn secret(m: &mut Model) {
    panel(m);
    m.block((-32, 20, 2), (6, 6, 3), 1, GREEN);
    m.row(3, (5, -1, 0), |m| m.limb((30, -28, 1.8), (20, -43, 1.8), (0.9, 0.4), CHROME));
}

fn cabin_shell(m: &mut Model) {
    wainscot(m);
    m.block((0, 17, -2), (127, 75, 8), 2.4, IVORY.times(0.85));
    m.block((0, -13, 2), (140, 6, 0.6), 0, ORANGE);
    edging(m);
}

fn cabin(m: &mut Model) {
    cabin_shell(m);
    m.row(2, (60, 0, 0), |m| m.block((-30, 17, 1), (50, 40, 5), 2.4, IVORY.times(0.92)));
    m.block((0, 47, 2), (76, 7, 4), 2, IRON);
    m.block((0, 47, 3.6), (70, 3, 2), 1, WHITE);
}

fn emblem(m: &mut Model) {
    cabin_shell(m);
    m.rod((0, 27, 0), (0, 27, 3), 22, SLATE.times(0.6));
    m.ring((0, 27, 3), 22, 1.6, BRASS);
    m.egg((0, 27, 3), (11, 11, 5), ORANGE);
    m.within(at(0, 27, 6).roll(22).pitch(72), |m| m.ring((0, 0, 0), 18, 1.1, IVORY));
    m.text((0, -3, 2), 8, "KESTREL 7", IRON);
}

fn notice(m: &mut Model, lines: [&str; 4]) {
    backing(m, 8, IRON);
    cabin_shell(m);
    m.block((0, 8, 2), (100, 80, 3), 1, CYAN.times(0.025));
    m.frame((0, 8, 3), (106, 86, 6), 4, SLATE);
    for (y, [key, meaning]) in [(33, [lines[0], lines[1]]), (-4, [lines[2], lines[3]])] {
        m.text((0, y, 4), 12, key, AMBER);
        m.text((0, y - 16, 4), 9, meaning, CYAN);
    }
}

fn pipes(m: &mut Model) {
    m.row(8, (16, 0, 0), |m| m.block((-56, 0, -8), (11, 140, 4), 1.4, SLATE.times(0.6)));
    for (y, radius, paint) in [
        (39, 8.0, STEEL),
        (22, 4.0, COPPER),
        (11, 4.0, COPPER),
        (-11, 12.0, TEAL),
        (-36, 5.0, ORANGE),
    ] {
        m.rod((-70, y, -2), (70, y, -2), radius, paint);
        m.pair(|m| m.rod((41, y, -2), (49, y, -2), radius + 1.8, SLATE));
    }
    m.within(at(-8, -11, 14), |m| {
        m.ring((0, 0, 0), 11, 1.8, CRIMSON);
        m.wheel(5, |m| m.rod((0, 0, 0), (11, 0, 0), 1.2, CRIMSON));
        bolt(m, 0, 0, 1.4);
    });
    m.rod((18, 37, 4), (18, 37, 9), 7, BRASS);
    m.rod((18, 37, 4), (18, 37, 9.4), 5.2, IVORY.times(1.3));
    m.limb((18, 37, 9.6), (21, 40, 9.6), (0.7, 0.5), SHADOW);
    edging(m);
}

fn vent(m: &mut Model) {
    plate(m, (0, 3), (112, 102), SLATE);
    louvre(m, (0, 12), (84, 60), STEEL);
    m.block((0, -30, 2), (84, 9, 1), 0, HAZARD);
    posts(m, STEEL.times(0.7));
    edging(m);
}

fn brace(m: &mut Model) {
    m.row(14, (0, 8, 0), |m| m.block((0, -48, -8), (140, 6.4, 6), 2.4, COPPER.times(0.6)));
    m.pair(|m| m.beam((-60, -50, -1), (60, 56, -1), (13, 7), 1.6, STEEL.times(0.8)));
    m.within(at(0, 3, 3), |m| plate(m, (0, 0), (32, 32), SLATE));
    posts(m, SLATE);
    edging(m);
}

fn lamp(m: &mut Model) {
    m.pair(|m| {
        plate(m, (40, 28), (48, 52), STEEL.times(0.8));
        plate(m, (40, -23), (48, 50), SLATE);
        m.limb((4.4, -32, 0), (4.4, 38, 0), (3.2, 3.2), WHITE.times(1.2));
    });
    m.frame((0, 3, 1), (28, 94, 8), 4, SLATE);
    m.row(3, (0, 24, 0), |m| m.block((0, -21, 4), (24, 2, 2), 0.6, IRON));
    edging(m);
}

fn lockers(m: &mut Model) {
    for (x, label) in [(-48, "1"), (-16, "2"), (16, "3"), (48, "4")] {
        m.block((x, 3, -2), (30, 100, 8), 2, if x == 16 { OLIVE } else { TEAL });
        louvre(m, (x, 38), (20, 18), TEAL.times(0.8));
        m.text((x, 17, 2), 9, label, IVORY);
        m.block((x + 9, -4, 3), (3, 14, 4), 1.2, CHROME);
        m.frame((x, -31, 2), (20, 20, 1.6), 1.6, TEAL);
    }
    edging(m);
}

fn hazard(m: &mut Model) {
    plate(m, (0, 33), (128, 42), SLATE);
    m.row(2, (64, 0, 0), |m| plate(m, (-32, -30), (64, 36), SLATE));
    m.block((0, 0, 0), (140, 22, 8), 1.6, HAZARD);
    m.text((0, 33, 2), 13, "DANGER", IVORY);
    edging(m);
}

fn overrun(m: &mut Model) {
    panel(m);
    growth(m, 1, (8, 14), 58.0, 0.9);
    growth(m, 2, (-32, -36), 30.0, 0.7);
}

fn garden(m: &mut Model) {
    for (shelf, y) in [(0, -44), (1, 8)] {
        m.block((0, y + 41, 0), (104, 3, 4), 1, WHITE);
        for leaf in 0..90 {
            let chance = |salt: i32| random(shelf * 4 + salt, leaf);
            let foot = v(
                f64::from(leaf / 15) * 17.0 - 43.0,
                f64::from(y) + 6.0 + chance(0) * 12.0,
                chance(1) * 6.0 - 6.0,
            );
            let place = at(foot.x, foot.y, foot.z).roll(chance(2) * 150.0 - 75.0).pitch(15);
            m.within(place, |m| m.egg((0, 8, 0), (3, 8, 1.4), LEAF.times(0.5 + chance(3))));
        }
        m.block((0, y + 2, 2), (112, 12, 10), 2.4, IVORY);
    }
    posts(m, IVORY.times(0.8));
    edging(m);
}

fn cargo(m: &mut Model) {
    backing(m, 3, ORANGE.times(0.6));
    m.row(7, (16, 0, 0), |m| m.block((-48, 0, -3), (10, 120, 8), 3, ORANGE.times(0.6)));
    m.frame((0, 0, 0), (132, 132, 10), 10, SLATE);
    m.wheel(4, |m| {
        m.block((55, 55, 2), (19, 19, 10), 2, IRON);
        bolt(m, 55, 55, 7);
    });
    m.block((-22, 34, 1), (44, 17, 3), 1, IVORY.times(0.7));
    m.text((-22, 34, 2.5), 8, "K7 24", IRON);
    m.row(2, (16, 0, 0), |m| m.rod((24, -60, 3), (24, 60, 3), 1.8, STEEL));
    m.block((32, -14, 4), (26, 7, 5), 1.4, IRON);
}

fn glass(m: &mut Model) {
    m.block((0, 0, -2), (140, 140, 1), 0, GLASS);
    m.frame((0, 3, 0), (132, 112, 8), 7, STEEL);
    m.pair(|m| m.row(2, (0, 100, 0), |m| m.block((62, -47, -1), (12, 12, 4), 0, SLATE)));
    edging(m);
}

fn grille(m: &mut Model) {
    m.pair(|m| m.row(15, (16, 0, 0), |m| m.rod((-176, -64, 0), (-48, 64, 0), 1.3, STEEL)));
    m.block((0, -14, 2), (140, 5, 4), 1, HAZARD);
    posts(m, SLATE);
    edging(m);
}
