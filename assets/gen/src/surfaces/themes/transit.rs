//! The tram station: glazed teal and cream, and signs that shine in the dark.

use super::{both_ways, built, grain, pictures, wall_and_secret};
use crate::catalogue::Catalogue;
use crate::studio::mosaic::{bricks, shards};
use crate::studio::noise::{clouds, random};
use crate::studio::paint::*;
use crate::studio::{Model, Picture, at, ramp, v};
use crate::surfaces::trim::{backing, bolt, louvre};

const GLAZE: u32 = 0x14847C;
const CREAM: u32 = 0xE4D4A4;
const COACH: Paint = Paint::metal(0xC82C34);
const ROOF: Paint = Paint::metal(CREAM);
const PINK: Paint = Paint::lamp(0xFF50B0);
const WINDOW: Paint = Paint::lamp(0xFFDC90);

pub fn list(catalogue: &mut Catalogue) {
    wall_and_secret(catalogue, "metro", metro);
    both_ways(catalogue, "track", track);
    both_ways(catalogue, "platform-edge", || platform().with(platform_edge));
    pictures(
        catalogue,
        &[
            ("walls/teal-tiles", || glazed(|_| GLAZE)),
            ("walls/poster-visit", || metro().with(poster_visit)),
            ("walls/poster-soda", || metro().with(poster_soda)),
            ("walls/route-map", || metro().with(route_map)),
            ("walls/tram-sign", || glazed(|_| 0x10383C).with(sign)),
            ("walls/tram", || built(tram_side)),
            ("walls/tram-door", || built(tram_door)),
            ("walls/tram-front", || built(tram_front)),
            ("walls/tunnel", || built(tunnel)),
            ("floors/platform", platform),
            ("ceilings/vault", || glazed(|_| 0x1C4848).with(tube_light)),
        ],
    );
}

/// `glaze` colours each course, from 0 at the foot to 11.
fn glazed(glaze: fn(i32) -> u32) -> Picture {
    Picture::embossed(0.35, |p| {
        let tile = bricks(p, (6, 12), 0.5);
        let fired = colour(glaze(((p.y + 64.0) * 12.0 / 128.0) as i32)) * (0.75 + 0.4 * tile.luck);
        let grime = 1.0 - 0.45 * ramp(0.45, 0.8, clouds(p, 4.0, 4));
        let face = colour(0x38403C).mix(fired, ramp(0.1, 1.0, tile.inset));
        (face * grime, ramp(0.0, 2.4, tile.inset) * 1.2)
    })
}

fn metro() -> Picture {
    glazed(|course| match course {
        0 => 0x183438,
        1..=3 | 11 => GLAZE,
        4 => 0xC88428,
        _ => CREAM,
    })
}

fn light_box(m: &mut Model, width: i32, ground: u32) {
    m.block((0, 4, 0), (width - 4, 92, 2), 0, Paint::lamp(ground));
    m.frame((0, 4, 2), (width, 96, 6), 3, IRON);
}

fn poster_visit(m: &mut Model) {
    light_box(m, 78, 0x242870);
    for star in 0..24 {
        let (x, y) = (random(1, star) * 66.0 - 33.0, random(2, star) * 60.0 - 14.0);
        m.ball((x, y, 1), 0.7, WHITE);
    }
    m.egg((0, 18, 2), (19, 19, 9), Paint::lamp(0xFF9040));
    m.within(at(0, 18, 4).roll(20).pitch(-74), |m| m.ring((0, 0, 0), 30, 1.6, WINDOW));
    m.text((0, -17, 2), 9, "VISIT", WHITE);
    m.text((0, -31, 2), 9, "KESTREL", CYAN);
}

fn poster_soda(m: &mut Model) {
    light_box(m, 78, 0xD82878);
    m.rod((0, 16, 0), (0, 16, 1.4), 28, Paint::lamp(0xFFC838));
    m.within(at(0, 14, 6).roll(-16), |m| {
        m.limb((0, -14, 0), (0, 6, 0), (9, 9), Paint::lamp(0x18A8A0));
        m.cone((0, 8, 0), (0, 28, 0), (7, 3), Paint::lamp(0x18A8A0));
        m.block((0, -4, 9), (17, 10, 1), 0, WHITE);
        m.block((0, 28, 2), (8, 4, 6), 1, RED);
    });
    m.text((0, -28, 2), 12, "COMET", WHITE);
}

fn route_map(m: &mut Model) {
    light_box(m, 118, 0x101C28);
    m.text((0, 40, 2), 8, "TRAM LINES", WHITE);
    for (lamp, stops) in [
        (PINK, [(-46, 22), (-20, 22), (0, 2), (24, 2), (46, 24)]),
        (CYAN, [(-46, -10), (-12, -10), (0, 2), (0, 24), (24, 24)]),
        (AMBER, [(-40, -30), (-10, -30), (24, 2), (24, -26), (46, -26)]),
    ] {
        for (&(x, y), &(to_x, to_y)) in stops.iter().zip(&stops[1..]) {
            m.beam((x, y, 2), (to_x, to_y, 2), (3.4, 1), 0, lamp);
        }
        stops.iter().for_each(|&(x, y)| m.egg((x, y, 3), (3.6, 3.6, 1), WHITE));
    }
}

fn sign(m: &mut Model) {
    m.within(at(0, 0, 0).roll(45), |m| {
        m.block((0, 0, 0), (78, 78, 2), 0, PINK.times(0.1));
        m.frame((0, 0, 2), (84, 84, 5), 6, PINK.times(1.3));
    });
    m.text((0, 0, 3), 17, "TRAM", WHITE.times(1.2));
    m.pair(|m| m.rod((61, -70, 2), (61, 70, 2), 2.4, CYAN));
}

fn coachwork(m: &mut Model) {
    backing(m, 8, SHADOW);
    m.block((0, 22, -2), (140, 66, 8), 2, ROOF);
    m.block((0, -29, -1), (140, 42, 10), 4, COACH);
    m.block((0, 58, -1), (140, 15, 12), 5, COACH);
    m.rod((-70, -10, 4), (70, -10, 4), 1.6, CHROME);
}

fn tram_window(m: &mut Model, x: i32, width: i32) {
    m.block((x, 21, 3), (width - 3, 41, 2), 0, WINDOW.times(0.9));
    m.block((x, 32, 4), (width - 3, 1.4, 1), 0, IRON);
    m.frame((x, 21, 4), (width, 44, 4), 3, RUBBER);
}

fn tram_side(m: &mut Model) {
    coachwork(m);
    m.pair(|m| {
        tram_window(m, 32, 54);
        m.row(2, (22, 0, 0), |m| m.block((21, 6, 3.6), (17, 13, 2), 1, Paint::lamp(0x98502C)));
        m.rod((34, -52, -8), (34, -52, -3), 12, STEEL);
    });
    m.block((0, -30, 4), (140, 4, 0.6), 0, ROOF);
}

fn tram_door(m: &mut Model) {
    coachwork(m);
    m.block((0, -3, 1), (86, 106, 9), 2, RUBBER);
    m.pair(|m| {
        m.block((20, -3, 3), (38, 100, 8), 2, CHROME);
        m.within(at(0, 0, 4), |m| tram_window(m, 20, 26));
        m.block((20, -30, 7), (38, 6, 0.6), 0, COACH);
        m.ball((52, 4, 3), 3, AMBER);
    });
    m.block((0, -57, 4), (90, 6, 8), 1, HAZARD);
}

fn tram_front(m: &mut Model) {
    coachwork(m);
    m.pair(|m| {
        tram_window(m, 28, 53);
        m.limb((20, 0, 7), (34, 22, 7), (0.8, 0.8), IRON);
        m.ring((40, -28, 5), 10, 2.2, CHROME);
        m.egg((40, -28, 5), (9, 9, 4), WHITE.times(1.5));
    });
    m.block((0, 55, 5), (64, 15, 3), 1, SHADOW);
    m.text((0, 55, 7), 9, "7 DOCKS", AMBER);
    louvre(m, (0, -28), (40, 24), CHROME);
    m.block((0, -53, 4), (120, 10, 10), 3, HAZARD);
}

fn tunnel(m: &mut Model) {
    let iron = Paint::metal(0x40504C);
    backing(m, 8, iron.times(0.6));
    m.row(5, (0, 32, 0), |m| m.block((0, -64, -6), (140, 5, 7), 1, iron));
    m.row(3, (64, 0, 0), |m| {
        m.block((-64, 0, -2), (17, 140, 14), 3, iron.times(1.3));
        m.block((-64, 0, 5), (1.2, 140, 0.6), 0, SHADOW);
        m.row(4, (0, 32, 0), |m| m.row(2, (9, 0, 0), |m| bolt(m, -68.5, -48, 5)));
    });
    for (y, paint) in [(-12, RUBBER), (-19, ORANGE.times(0.6)), (-26, TEAL)] {
        m.pair(|m| m.hose([v(0, y, 8), v(32, y - 9, 8), v(64, y, 8)], (2.0, 2.0), paint));
    }
    m.block((32, 16, -4), (18, 11, 6), 2, IRON);
    m.block((32, 16, -1), (13, 6, 3), 1.4, AMBER);
}

fn platform() -> Picture {
    Picture::embossed(0.1, |p| {
        let slab = bricks(p, (2, 2), 0.0);
        let inlay = ramp(10.5, 9.5, 64.0 - slab.offset.x.abs() - slab.offset.y.abs());
        let stone = colour(0x7C7460).mix(colour(0x1C5C58), inlay) * (0.85 + 0.2 * slab.luck);
        let joint = ramp(0.0, 1.2, slab.inset);
        (stone * (grain(p, 0.45) * (0.6 + 0.4 * clouds(p, 4.0, 3)) * (0.4 + 0.7 * joint)), joint)
    })
}

/// It is the same on both sides, so that the track may lie on either.
fn platform_edge(m: &mut Model) {
    let yellow = Paint::metal(0xD0A424);
    m.block((0, 0, -1), (48, 140, 2), 0, yellow);
    m.row(4, (11, 0, 0), |m| {
        m.row(12, (0, 128.0 / 12.0, 0), |m| m.egg((-16.5, -58.7, 0), (3, 3, 1.6), yellow))
    });
    m.pair(|m| m.block((59, 0, -1), (11, 140, 3), 1, IVORY));
}

fn track() -> Picture {
    let ballast = Picture::embossed(0.0, |p| {
        let stone = shards(p, (22, 22));
        let height = ramp(0.0, 2.2, stone.inset);
        (colour(0x48443C) * ((0.5 + stone.luck) * (0.3 + 0.7 * height)), height * 1.6)
    });
    ballast.with(|m| {
        m.row(4, (0, 32, 0), |m| {
            m.block((0, -48, 0), (112, 14, 4), 1.4, Paint::stone(0x685440));
            m.pair(|m| m.block((35, -48, 2), (17, 8, 3), 1, IRON));
        });
        m.pair(|m| {
            m.block((35, 0, 4), (9, 140, 3), 1, COPPER.times(0.5));
            m.block((35, 0, 6), (5, 140, 5), 1.4, CHROME.times(1.3));
        });
    })
}

fn tube_light(m: &mut Model) {
    m.block((0, 0, 0), (64, 14, 4), 2, IRON);
    m.limb((-26, 0, 3), (26, 0, 3), (3.4, 3.4), WINDOW.times(1.2));
}
