//! The power-ups: emblems that hover in a blaze of their own colour.

use crate::catalogue::Catalogue;
use crate::studio::paint::*;
use crate::studio::{Camera, Model, Vec3, at, cos, sin, v};

const GOLD: Paint = Paint { colour: colour(0xFFD040), ..AMBER };
const VENOM: Paint = Paint { colour: colour(0x40F060), ..GREEN };

pub fn list(catalogue: &mut Catalogue) {
    type PowerUp = (&'static str, Paint, fn(&mut Model));
    let all: [PowerUp; 3] =
        [("overdrive", RED, overdrive), ("shield", GOLD, shield), ("leech", VENOM, leech)];
    for (name, lamp, emblem) in all {
        catalogue.frames(&format!("pickups/{name}"), 4, move |frame| {
            Camera::sprite(&Model::new(|m| hover(m, frame, lamp, emblem)), 220.0)
        });
    }
}

/// The emblem swings to and fro, so that it is never edge on, while three sparks go right round.
fn hover(m: &mut Model, frame: i32, lamp: Paint, emblem: fn(&mut Model)) {
    let (phase, height) = (frame * 90, 44.0 + 1.5 * cos(frame * 90));
    m.cone((0, 0, 0), (0, 4, 0), (14, 11), IRON);
    m.rod((0, 4, 0), (0, 5, 0), 8.5, lamp);
    m.ball((0, height, -24.0 - f64::from(frame)), 38, Paint { colour: lamp.colour, ..FIRE });
    m.within(at(0, height, 0).yaw(34.0 * sin(phase)), emblem);
    m.within(at(0, height, 0).roll(14).pitch(-68).roll(frame * 30), |m| {
        m.wheel(3, |m| m.ball((26, 0, 0), 2.4, WHITE.times(1.4)));
    });
}

/// Three chevrons in a spiked disc.
fn overdrive(m: &mut Model) {
    m.rod((0, 0, -3), (0, 0, 2), 17, CRIMSON.times(0.1));
    m.ring(Vec3::ZERO, 17, 2.4, CRIMSON.times(1.6));
    m.wheel(8, |m| m.cone((18, 0, 0), (25, 0, 0), (3.4, 0.3), IRON));
    m.row(3, (0, 7.4, 0), |m| {
        m.pair(|m| {
            m.beam(
                (-0.8, -3.4, 3),
                (9, -11, 3),
                (3.6, 4),
                0.5,
                Paint { colour: colour(0xFFC090), ..RED }.times(1.3),
            )
        });
    });
}

fn shield(m: &mut Model) {
    let plate = |m: &mut Model, paint: Paint| {
        m.block((0, 9, 0), (34, 18, 6), 1.6, paint);
        m.wedge((0, -3.5, 0), (34, 11, 6), 1.6, 0.78, paint);
        m.wedge((0, -14.5, 0), (27.5, 15, 6), 1.2, 0.06, paint);
    };
    m.within(at(0, 0, -2).scaled(1.12), |m| plate(m, COPPER.times(0.3)));
    plate(m, BRASS.times(1.3));
    m.within(at(0, 0.5, 1.8).scaled(0.76), |m| plate(m, COPPER.times(0.35)));
    m.within(at(0, 2, 5), |m| m.wheel(4, |m| m.cone(Vec3::ZERO, (12, 0, 0), (4, 0.3), GOLD)));
    m.ball((0, 2, 7), 3, WHITE);
}

/// A heart in a pair of jaws.
fn leech(m: &mut Model) {
    m.egg((0, 0, -3), (18, 18, 3), LEAF.times(0.08));
    m.pair(|m| {
        m.limb((5.6, 4, 2), (0, -10, 2), (6.8, 1.6), Paint { colour: colour(0x98FF90), ..VENOM });
        m.hose([v(0, 17, 0), v(33, 16, 0), v(7, -23, 2)], (4.4, 0.8), LEAF.times(0.45));
        m.cone((10, 18, 5), (10.5, 5, 10), (3, 0.4), BONE.times(1.3));
        m.cone((12, 15, 0), (21, 24, 0), (3.4, 0.3), LEAF.times(0.45));
    });
}
